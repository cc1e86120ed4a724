"""What members see, and the boards record, when stand-ins play."""

from tests.support.clocks import play_a_turn, seconds_left
from tests.support.messages import text_of
from tests.support.scoring import before_going_rummy
from tests.support.staging import case
from tests.support.tournaments import Night


async def test_a_tournament_table_with_nobody_present_ends_at_once_and_counts_for_nobody(club):
    night = await Night.sign_up(club, 4, rounds=1, rules="target=2000")
    await night.players[0].tap("Start", night.message)
    (table,) = night.tables
    await club.wait(1000)
    assert await club.query("SELECT ending, deals, abandoned FROM matches") == [("abandoned", 0, 1)]
    assert await club.query("SELECT * FROM standings") == []
    assert "abandoned" in text_of(club.public(night.place_of(table))[-1])
    assert "no champion" in night.text and set(night.points.values()) == {0}


async def test_the_result_its_history_the_boards_and_the_standings_agree_about_a_no_show(club):
    night = await Night.start(club, 3, rounds=1, deals=3)
    (table,), (ann, _, cy) = night.tables, night.players
    await night.play(table, absent=[cy])
    posted = text_of(club.public(night.place_of(table))[-1])
    for result in (posted, text_of(await ann.slash("history", match=table.id))):
        assert "`3` Cy (never moved)" in result
        for name, points in night.points.items():
            line = next(each for each in result.splitlines() if each.startswith("`") and name in each)
            assert f"{name} {points:.0f}" in result.partition("Tournament points:")[2]
            assert ("🏆" in line, "rating" in line) == (points == 12, name != "Cy")
    assert "(never moved)" in text_of(await ann.slash("history"))
    assert "Cy" not in text_of(await ann.slash("leaderboard", by="points"))


async def test_a_stand_ins_moves_are_shown_as_its_own_on_the_table_the_panel_and_the_log(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.slash("rummy draw")
    await club.wait(seconds_left(club) + 1)
    await bo.slash("preferences", text_mode=True)
    for shown in (club.table_message, await bo.slash("rummy hand"), await bo.slash("rummy log")):
        assert "Ann drew." in text_of(shown) and "A stand-in for Ann " in text_of(shown)
    await play_a_turn(club, bo)
    assert "stand-in for Bo" not in text_of(await bo.slash("rummy log"))


async def test_a_deal_that_a_stand_in_ends_says_so(club):
    ann, *_ = players = club.members(3)
    await before_going_rummy(club, players)
    await club.wait(seconds_left(club) + 1)
    assert "Ann (stand-in)" in club.deal_result.content
    assert "Ann (stand-in)" in text_of(await ann.slash("rummy hand"))


async def test_a_match_that_is_decided_before_anyone_has_moved_says_why_it_does_not_count(club):
    record = (
        case("going-rummy").replace("9c 9d Ks 2c", "7h 9c 9d 9h").replace("3c 7h", "3c").split("You take")[0]
    )
    table = await club.start(club.members(3), record, deals=1)
    await club.wait(seconds_left(club) + 1)
    assert (table.state.ending, table.state.winners) == ("abandoned", ())
    assert "decided before any player had made a move" in text_of(club.public()[-1])
