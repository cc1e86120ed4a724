"""Ratings at the end of a match, and /leaderboard."""

import re
from itertools import product

from bot.store.refusals import ScoreReason
from bot.store.scores.champions import Champion
from bot.store.scores.counting import Line
from bot.store.scores.standings import ORDERS, Page, Standing
from bot.ui.screens.leaderboard import BoardChoice, board_screen, posted_screen
from bot.wording import catalogue, say
from tests.support.clocks import DAY
from tests.support.club import elsewhere
from tests.support.member import Member, leave
from tests.support.messages import buttons, text_of
from tests.support.scoring import first_deal, seed
from tests.support.screens import ODD_NAMES, assert_fits
from tests.support.staging import as_if_moved


def listed(message):
    return re.findall(r"`\d+` \*\*(.+?)\*\*", text_of(message))


async def test_a_rated_match_shows_each_change_and_leaving_is_last_place(club):
    ann, _, cy = players = club.members(3)
    table = await first_deal(club, players)
    await leave(ann)
    assert table.state.rated, "a stand-in does not unrate it"
    await leave(cy)
    changes = re.findall(r"(Ann|Bo|Cy).* rating (\d+) \(([+−])\d+\)", text_of(club.standings))
    assert [(name, sign) for name, _, sign in changes] == [("Bo", "+"), ("Ann", "−"), ("Cy", "−")]
    assert re.search(r"Ann −\d+ · Bo \+\d+", club.standings.content), "for those who see no embeds"
    board = await ann.slash("leaderboard")
    assert board.ephemeral
    assert f"`1` **Bo** · {changes[0][1]} (provisional)\n\u2003\u20021 match · 1 win" in text_of(board)
    assert f"`2` **Ann** · {changes[1][1]} (provisional) ◂\n\u2003\u20021 match · 0 wins" in text_of(board)
    assert "**Your place:** 2 of 3" in text_of(board)


async def test_a_short_match_is_on_the_board_at_once_but_unrated(club):
    ann, *_ = players = club.members(3)
    assert "No match has been finished" in text_of(await ann.slash("leaderboard"))
    await first_deal(club, players, deals=1)
    assert "rating" not in text_of(ann.find("Rematch"))
    assert "`1` **Ann** · unrated ◂\n\u2003\u20021 match · 1 win · 70 pts" in text_of(
        await ann.slash("leaderboard")
    )
    assert "**Ann** · 1 rummy" in text_of(await ann.slash("leaderboard", by="rummies"))


async def test_boards_by_game_order_and_period(club):
    ann, bo, cy = club.members(3)
    await seed(club, *[[ann, bo]] * 2, ago=29 * DAY)
    await seed(club, [bo, cy], points=[500, 0], rated=False, rummy=True)
    await seed(club, [cy, ann], game="gin")
    assert listed(await cy.slash("leaderboard")) == ["Ann", "Bo", "Cy"]
    assert listed(await cy.choose("Sort by", "Points")) == ["Bo", "Ann", "Cy"]
    assert listed(await cy.choose("Sort by", "Wins")) == ["Ann", "Bo", "Cy"]
    assert listed(await cy.choose("Period", "Last 30 days")) == ["Ann", "Bo", "Cy"]
    await club.wait(DAY + 1)
    assert listed(await cy.slash("leaderboard", period="month", by="wins")) == ["Bo", "Cy"]
    assert listed(await cy.choose("Period", "All time")) == ["Ann", "Bo", "Cy"]
    assert listed(await cy.choose("Game", "Gin Rummy")) == ["Cy", "Ann"]
    assert "no season 2" in text_of(await cy.slash("leaderboard", season=2))


async def test_the_last_30_days_hold_nothing_older_however_long_the_backlog(club):
    ann, bo = club.members(2)
    await seed(club, *[[ann, bo]] * 25, ago=31 * DAY)
    assert listed(await ann.slash("leaderboard", period="month")) == []


async def test_it_is_paged_and_always_shows_the_callers_own_place(club):
    ann, bo = club.members(2)
    for number in range(24):
        await seed(club, [(100 + number, f"P{number}"), ann], points=[50 - number, 0])
    first = await ann.slash("leaderboard", by="points")
    assert listed(first) == [*(f"P{number}" for number in range(10)), "Ann"]
    assert "**Your place:** 25 of 25\n`25` **Ann**" in text_of(first)
    second = await ann.tap("Next")
    assert (second.id, listed(second)[0], listed(second)[-1]) == (first.id, "P10", "Ann")
    own = await ann.tap("My place")
    assert "page 3 of 3" in text_of(own)
    assert not {"Next", "My place"} & set(buttons(own))
    await ann.tap("Previous")
    await ann.tap("Post here")
    (posted,) = club.public()
    assert listed(posted) == listed(second)[:10]
    assert posted.content == "The Rummy leaderboard, shared by Ann."
    theirs = await bo.tap("My place", posted)
    assert theirs.ephemeral
    assert "You are not on this board yet" in text_of(theirs)


async def test_wins_against_computers_cannot_be_farmed_but_are_shown_apart(club):
    ann, bo = club.members(2)
    await seed(club, [ann, None], [ann, None])
    assert "against computers · Wins\n`1` **Ann** · 2 wins" in text_of(await ann.slash("leaderboard"))
    await seed(club, [bo, ann])
    assert "**Ann** · 0 wins" in text_of(await ann.slash("leaderboard", by="wins"))
    assert listed(await ann.tap("Against computers")) == ["Ann"]


async def test_an_empty_board_says_where_the_matches_are(club):
    ann, bo = club.members(2)
    await seed(club, [ann, None], ago=31 * DAY)
    await seed(club, [ann, bo], game="gin")
    for options, pointer in (
        ({"game": "rummy", "computers": False}, "matches **Against computers**"),
        ({"game": "rummy", "period": "month"}, "matches **Against computers**"),
        ({"game": "rummy", "period": "month", "computers": True}, "Choose **All time**"),
        ({"game": "gin", "computers": True}, "matches **Against people**"),
        ({"game": "500"}, "Choose another game"),
    ):
        assert pointer in text_of(await ann.slash("leaderboard", **options))


async def test_namesakes_are_told_apart_wherever_they_are_named(club):
    one, two = (
        Member(club, club.guild.add_member(club.env.create_user(username), nick="Kit"), club.channel)
        for username in ("kitw", "christopher")
    )
    boss = club.member("Boss", manage_guild=True)
    as_if_moved(await club.start([one, two]), one)
    await leave(two)
    first, second = "Kit (@kitw)", "Kit (@christopher)"

    def read(message):
        return text_of(message).replace("\\", "").replace("\u200b", "")

    assert re.findall(r"Kit \(.*?\)", read(await boss.slash("leaderboard"))) == [first, second]
    assert second in read(await boss.slash("stats", member=two.actor))
    assert f"🏆 {first} 0 · {second} 0 (left)" in read(await boss.slash("history"))
    assert f"**{first}** wins" in read(await boss.tap("Match 1"))
    (choice,) = await boss.actor.autocomplete(club.channel, "rummy-admin hide", "member", "chris")
    assert choice["name"].startswith(second)
    assert f"**{second}** is hidden" in read(await boss.slash("rummy-admin hide", member="@christopher"))
    await boss.tap("Start a new season", await boss.slash("rummy-admin season"))
    assert f"**{first}** is the Rummy champion" in read(club.public()[-1])
    assert f"Champion: **{first}**" in read(await boss.slash("leaderboard", season=1))


async def test_another_server_sees_none_of_it(club):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    stranger = await elsewhere(club, "Zed")
    for options in ({}, {"period": "all"}, {"period": "month"}):
        assert listed(await stranger.slash("leaderboard", **options)) == []


async def test_text_mode_needs_no_embed(club):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    await ann.slash("preferences", text_mode=True)
    board = await ann.slash("leaderboard")
    assert (board.embeds, listed(board)) == ([], ["Ann", "Bo"])


def test_a_full_page_of_the_oddest_names_and_largest_numbers_fits():
    line = Line(99_999, 99_999, -99_999_999, 99_999, 1, 1999)
    for name, order in product(ODD_NAMES, ORDERS):
        own, *rows = (Standing(99_990 + number, number, name, line, "@" + "_" * 32) for number in range(11))
        page = Page(9999, 10_000, 100_000, tuple(rows), own, stale=True)
        found = (BoardChoice("gin", order, "99998"), page, 99_999, Champion(1, name, False, line, own.tag))
        for screen in (board_screen(say, *found), posted_screen(say, *found, by=name)):
            assert_fits(screen)
            assert not re.search(r"@everyone|(?<!\\)[<\[|]", screen.as_text().content)


def test_every_objection_has_a_sentence():
    assert [each for each in ScoreReason if f"refusal.{each.value}" not in catalogue()] == []
