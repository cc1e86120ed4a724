"""/stats."""

from tests.support.club import elsewhere
from tests.support.member import leave
from tests.support.messages import download, text_of
from tests.support.scoring import seed


async def rivals(club):
    ann, bo, cy = club.members(3)
    await seed(club, [ann, bo], [ann, cy], [ann, bo], [cy, bo, ann])
    await seed(club, [ann, bo], points=[88, 0], rummy=True, deals=2)
    await seed(club, [bo, ann], ending="ended")
    await seed(club, [ann, cy])
    await seed(club, [ann, None], points=[200, 0])
    return ann, bo, cy


async def test_a_members_record_best_deal_rummies_streak_and_plot(club):
    ann, *_ = await rivals(club)
    stats = await ann.slash("stats")
    for fact in (
        "Place: **1** of 3",
        "Won **5** of 7 matches (71%)",
        "216 points in all",
        "Best deal: 88 points",
        "Rummies: 2",
        "Winning streak: 2 (best 3)",
        "**Against computers**\nWon **1** of 1 match",
    ):
        assert fact in text_of(stats)
    assert "Head to head" not in text_of(stats)
    assert download(club, stats)[1].startswith(b"\x89PNG")
    assert "over 6 rated matches: 1053 after the first" in stats.attachments[0].description


async def test_head_to_head_is_from_the_callers_side_and_text_mode_tells_the_plot(club):
    ann, bo, _ = await rivals(club)
    await bo.slash("preferences", text_mode=True)
    stats = await bo.slash("stats", member=ann.actor)
    assert "you finished ahead 1 time, behind 3 and level 0" in stats.content
    assert "over 6 rated matches" in stats.content
    assert not stats.embeds + stats.attachments
    assert "not played each other" in text_of(await club.member("Di").slash("stats", member=ann.actor))
    assert "**Ann** has not finished a match of Gin Rummy" in text_of(await bo.choose("Game", "Gin Rummy"))


async def test_stats_open_at_the_game_played_last_and_stay_on_their_server(club):
    ann, bo = club.members(2)
    await seed(club, [ann, bo], game="gin")
    assert "Gin Rummy · Record" in text_of(await ann.slash("stats"))
    stranger = await elsewhere(club, "Zed")
    visitor = stranger.channel.guild.add_member(ann.actor.user)
    assert "has not finished a match" in text_of(await stranger.slash("stats", member=visitor, game="gin"))


async def test_matches_against_computers_have_a_whole_record_of_their_own(club):
    ann, bo = club.members(2)
    await seed(club, [ann, None], [ann, None, None])
    await seed(club, [ann, None], level="hard", points=[88, 0], rummy=True)
    await seed(club, [None, ann, bo], level="hard", ending="ended")
    assert text_of(await ann.slash("stats")).splitlines()[1:] == [
        "**Ann**",
        "",
        "**Against computers**",
        "Won **3** of 4 matches (75%)",
        "128 points in all",
        "Best deal: 88 points",
        "Rummies: 1",
        "Winning streak: 0 (best 3)",
        "Computers on easy: won 2 of 2",
        "Computers on hard: won 1 of 2",
    ]
    assert "had computers in them" in text_of(await bo.slash("stats", member=ann.actor))


async def test_a_table_ended_in_its_first_deal_is_no_match_and_a_beginner_stays_one(club):
    ann = club.member("Ann")
    await club.start([ann], computers=1)
    await leave(ann)
    assert "no match of Rummy that counts" in text_of(await ann.slash("stats"))
    assert "abandoned, not counted" in text_of(await ann.slash("history"))
    assert "Nobody is on this board" in text_of(await ann.slash("leaderboard"))
    assert (await club.start([ann], computers=1)).state.chairs[0].newcomer
