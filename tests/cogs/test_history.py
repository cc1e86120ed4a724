"""/history."""

import json
import random
import re

from click.testing import CliRunner

from bot.ai import choose
from bot.cli.replay import replay
from bot.engine import DEALER, new_match, read_record
from bot.store.games import Person
from bot.store.preferences import Preferences
from bot.store.scores.history import PastMatch, PastSeat
from bot.tables.endings import finish
from bot.tables.state import Chair, TableState
from bot.ui import routes
from bot.ui.screens.history import deal_screen, list_screen, result_screen
from bot.wording import say
from tests.support.club import elsewhere
from tests.support.member import leave
from tests.support.messages import buttons, download, text_of
from tests.support.scoring import first_deal, seed
from tests.support.screens import ODD_NAMES, assert_fits


def numbers(message):
    return [int(number) for number in re.findall(r"\*\*Match (\d+)\*\*", text_of(message))]


async def test_recent_matches_are_listed_with_who_played_paged_and_filtered(club):
    ann, bo, cy = club.members(3)
    assert "No finished match" in text_of(await ann.slash("history"))
    ids = await seed(club, *[[ann, bo]] * 5, [cy, None]) + await seed(club, [bo, cy], game="gin")
    page = await ann.slash("history")
    assert numbers(page) == ids[:1:-1]
    assert "🏆 Cy 10 · Computer 0" in text_of(page)
    assert numbers(await ann.tap("Next")) == ids[1::-1]
    assert numbers(await ann.slash("history", member=cy.actor)) == ids[:4:-1]
    assert numbers(await ann.slash("history", game="gin")) == ids[-1:]
    assert numbers(await ann.slash("history", member=club.member("Di").actor)) == []


async def test_a_match_is_stepped_through_and_its_record_replays_whatever_the_names(club, tmp_path):
    players = [club.member(name) for name in ODD_NAMES[-3:]]
    await first_deal(club, players, deals=1, rules="ace=high")
    onlooker = club.member("Di")
    await onlooker.slash("history")
    assert "wins the match" in text_of(await onlooker.tap("Match 1"))
    deal = await onlooker.tap("Deal 1")
    assert "(17 + 18) × 2 = 70" in text_of(deal)
    assert deal.attachments[0].description
    assert "Standings after 1 deal" in text_of(await onlooker.tap("Result"))
    name, record = download(club, await onlooker.tap("Download"))
    (tmp_path / name).write_bytes(record)
    judged = json.loads(CliRunner().invoke(replay, ["--json", str(tmp_path / name)]).output)
    assert (judged["ok"], judged["deals"], judged["winners"]) == (True, [[70, 0, 0]], ["P1"])
    assert b"ace=high" in record


async def test_never_a_deal_in_play_nor_one_that_was_left_unfinished(club):
    ann, bo, cy = players = club.members(3)
    await first_deal(club, players)
    assert numbers(await ann.slash("history")) == []
    assert "no finished match 1" in text_of(await ann.slash("history", match=1))
    await leave(cy)
    await leave(bo)
    assert "🏆 Ann 70 · Bo 0 (left) · Cy 0 (left)" in text_of(await ann.slash("history"))
    assert list(buttons(await ann.slash("history", match=1))) == ["Deal 1", "Download"]
    assert list(buttons(await ann.tap("Deal 1"))) == ["Turn by turn", "Review", "Result", "Download"]
    record = download(club, await ann.tap("Download"))[1].decode()
    assert len(re.findall(r"^deal ", record, re.MULTILINE)) == 1
    assert read_record(record).match.awaited == ()

    await club.start([ann, bo])
    await leave(bo)
    assert buttons(await ann.slash("history", match=2)) == {}
    stranger = await elsewhere(club, "Zed")
    assert numbers(await stranger.slash("history")) == []
    assert "no finished match 1" in text_of(await stranger.slash("history", match=1))


async def test_a_voided_match_has_no_cup(club):
    boss = club.member("Boss", manage_guild=True)
    await first_deal(club, club.members(3), deals=1)
    await boss.tap("Void the match", await boss.slash("rummy-admin void", match=1))
    for shown in (await boss.slash("history"), await boss.tap("Match 1")):
        assert "voided" in text_of(shown)
        assert "🏆" not in text_of(shown)


def test_eight_players_with_the_oddest_names_fit_and_text_mode_loses_no_card():
    rng, match = random.Random(0), new_match("500", 8, {"deals": 1, "jokers": "yes"})
    match = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
    while match.awaited:
        seat = match.awaited[0]
        match = match.play_all(seat, choose("easy", match.sight(seat), 0), rng.shuffle)[0]
    people = tuple(Person(seat + 1, "@" * 32) for seat in range(8))
    table = TableState(
        game="500",
        rules=match.house_rules,
        pace="slow",
        chairs=(Chair(has_moved=True),) * 8,
        people=people,
        match=match,
    )
    state = finish(table, "played")
    seats = (PastSeat(1, "@" * 32, None, 1, True, -10_000, 0, 1000, 1999, True, tag="@" + "_" * 32),) * 8
    past = PastMatch(10**9, 1, "500", 1, 2e9, "played", 1, True, False, False, False, seats)
    assert_fits(list_screen(say, [past._replace(id=past.id + n) for n in range(6)], 2, routes.AdminTables))
    assert_fits(result_screen(say, past, state, None))
    told = list(
        {
            deal_screen(say.spelling(), past, state, 1, part, [], Preferences(text_mode=True))
            for part in (1, 2, 3, 4)
        }
    )
    assert len(told) > 1
    for part in told:
        assert_fits(part)
    cards = [
        card
        for each in match.results[0].shown
        for group in (each.loose, each.laid_off, *each.melds)
        for card in group
    ]
    spelled = " ".join(part.as_text().content for part in told)
    assert len(re.findall(r" of (?:clubs|diamonds|hearts|spades)", spelled)) >= len(cards) - 4  # less jokers


async def test_history_steps_through_a_deal_with_every_hand_and_offers_its_players_their_review(club):
    _, bo, _ = players = club.members(3)
    await first_deal(club, players, deals=1)
    onlooker = club.member("Di")
    await onlooker.slash("history", match=1)
    assert "Review" not in buttons(await onlooker.tap("Deal 1"))
    dealt = await onlooker.tap("Turn by turn")
    assert "As dealt" in text_of(dealt) and dealt.attachments
    assert "Ann took 9♠ and discarded K♠" in text_of(await onlooker.tap("Next"))
    last = await onlooker.choose("Go to", "Turn 4 of 4")
    assert "Ann drew" in text_of(last) and "Review" not in buttons(last)

    await bo.slash("preferences", text_mode=True)
    await bo.slash("history", match=1)
    await bo.taps_in_panel("Deal 1", "Turn by turn", "Next", "Next")
    assert "Turn 2 of 4" in text_of(bo.panel) and "Cy** holds six of clubs, two of diamonds" in text_of(
        bo.panel
    )
    assert re.search(r"Bo\*\* holds(?!.*king)", text_of(bo.panel))
    assert "eal 1" in text_of(await bo.tap("Review", bo.panel))
