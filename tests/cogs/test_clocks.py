"""Pace, alerts, missed turns and being away."""

import pytest

from tests.support.clocks import DAY, alerts, miss_two_turns, play_a_turn, seconds_left
from tests.support.messages import buttons, text_of
from tests.support.staging import case


@pytest.mark.parametrize(("pace", "seconds"), [(None, 180), ("fast", 60), ("normal", 180), ("slow", DAY)])
async def test_the_table_shows_the_deadline_of_its_pace(club, pace, seconds):
    await club.start(club.members(2), **({"pace": pace} if pace else {}))
    assert seconds_left(club) == pytest.approx(seconds, abs=5)


async def test_a_player_with_a_live_panel_is_mentioned_only_after_20_seconds(club, trio):
    ann = trio[0]
    await club.wait(12)
    assert not alerts(club)
    await club.wait(9)
    (alert,) = alerts(club)
    assert [user.id for user in alert.mentions] == [ann.id]
    await ann.tap("My hand", alert)
    await ann.tap("Draw", ann.panel)
    assert not alerts(club)


async def test_a_player_with_no_panel_is_mentioned_at_once(club):
    ann, bo = club.members(2)
    club.deck.stack(case("gin-knock"))
    await bo.tap("Join", await ann.slash("rummy new", game="gin"))
    await ann.slash("rummy start")
    await ann.slash("rummy pass")
    (alert,) = alerts(club)
    assert [user.id for user in alert.mentions] == [bo.id]


async def test_with_alerts_off_nobody_is_mentioned_though_the_warning_still_shows(club, trio):
    await trio[0].slash("preferences", alerts=False)
    await club.wait(100)
    assert not alerts(club)
    await club.wait(50)
    (warning,) = alerts(club)
    assert "Ann, your turn runs out" in warning.content
    assert not warning.mentions


async def test_a_player_is_warned_once_before_the_deadline(club, trio):
    seen = set()
    for _ in range(16):
        await club.wait(10)
        seen |= {message.id for message in alerts(club) if "runs out" in message.content}
    assert len(seen) == 1
    assert club.table.state.awaited == 0


@pytest.mark.parametrize("taps", [(), ("Draw",), ("Take 9♠",), ("Take 9♠", "Meld 4♥ 5♥ 6♥")], ids=str)
async def test_when_time_runs_out_a_stand_in_finishes_the_turn_from_any_step(club, trio, taps):
    ann = trio[0]
    await ann.taps_in_panel(*taps)
    await club.wait(181)
    state = club.table.state
    assert (state.awaited, state.present) == (1, [0, 1, 2])
    assert sum(type(event).__name__ in ("Drew", "Took") for event in state.match.log) == 1
    assert "Your time ran out" in ann.panel.content
    assert "**Bo** to play" in club.table_message.content


@pytest.mark.parametrize(
    ("game", "record", "move", "options"),
    [("gin", "gin-knock", None, {}), ("500", "500-credit", "rummy take", {"count": 1})],
)
async def test_a_stand_in_plays_every_game(club, game, record, move, options):
    players = club.members(2 if game == "gin" else 3)
    table = await club.start(players, case(record), game=game)
    if move:
        await players[0].slash(move, **options)
    await club.wait(181)
    assert table.state.awaited == 1


async def test_after_two_missed_turns_a_seat_is_played_at_once_until_one_tap_brings_its_owner_back(
    club, trio
):
    ann, bo, cy = trio
    await miss_two_turns(club, [bo, cy])
    assert "Ann (away)" in text_of(club.table_message)
    assert club.table.state.awaited == 1, "her third turn did not wait for the clock"
    await ann.tap("I'm back", club.table_message)
    await play_a_turn(club, bo)
    await play_a_turn(club, cy)
    assert "**Ann** to play" in club.table_message.content


async def test_missed_turns_must_be_running_ones(club, trio):
    ann, bo, cy = trio
    await club.wait(181)
    for player in (bo, cy, ann, bo, cy):
        await play_a_turn(club, player)
    await club.wait(181)
    assert 0 in club.table.state.present


async def test_computers_never_play_on_alone(club):
    ann, bo = club.members(2)
    table = await club.start([ann, bo], computers=2, level="easy", target=1000)
    for _ in range(4):
        await club.wait(181)
    assert "everybody is away" in club.table_message.content
    plays = table.state.match_revision
    await club.wait(DAY)
    assert table.state.match_revision == plays
    await ann.tap("Resume", club.table_message)
    assert table.state.awaited == 0


async def test_the_host_slows_the_pace_at_once_and_the_running_turn_grows(club, unrated_trio):
    ann, bo, _ = unrated_trio
    assert "Waiting for Ann and Cy" in (await bo.slash("rummy pace", pace="slow")).content
    await ann.slash("rummy pace", pace="slow")
    assert seconds_left(club) == pytest.approx(DAY, abs=5)
    await club.wait(DAY - 600)
    assert club.table.state.awaited == 0


async def test_a_faster_pace_needs_everyone_and_never_shortens_the_running_turn(club, trio):
    ann, bo, cy = trio
    vote = await ann.slash("rummy pace", pace="fast")
    await bo.tap("Agree", vote)
    assert club.table.state.pace == "normal"
    await cy.tap("Agree", vote)
    await club.wait(100)
    assert (club.table.state.pace, club.table.state.awaited) == ("fast", 0)
    await play_a_turn(club, ann)
    assert seconds_left(club) == pytest.approx(60, abs=5)


async def test_one_no_keeps_the_pace(club, trio):
    ann, bo, cy = trio
    vote = await ann.slash("rummy pace", pace="fast")
    assert "no seat" in (await club.member("Onlooker").tap("No", vote)).content
    await bo.tap("Agree", vote)
    await cy.tap("No", vote)
    assert club.table.state.pace == "normal"
    assert "Cy said no" in vote.content
    assert not buttons(vote)


async def test_a_pause_takes_nothing_off_a_turn_from_a_slower_pace(club, unrated_trio):
    ann, bo, cy = unrated_trio
    await ann.slash("rummy pace", pace="slow")
    await ann.slash("rummy pace", pace="fast")
    await bo.slash("rummy pace", pace="fast")
    await cy.taps_in_panel("More", "Agree")
    await ann.slash("rummy pause")
    await bo.slash("rummy resume")
    assert club.table.state.pace == "fast"
    assert seconds_left(club) == pytest.approx(DAY, abs=5)


async def test_slowing_down_withdraws_a_request_to_speed_up(club, unrated_trio):
    vote = await unrated_trio[0].slash("rummy pace", pace="fast")
    await unrated_trio[0].slash("rummy pace", pace="slow")
    assert "settled" in (await unrated_trio[1].tap("Agree", vote)).content


async def test_a_vote_is_carried_when_the_last_one_undecided_goes_away(club, unrated_trio):
    _, bo, cy = unrated_trio
    await cy.tap("Agree", await bo.slash("rummy end"))
    await club.wait(181)
    for player in (bo, cy):
        await play_a_turn(club, player)
    assert not await club.placings()
    await club.wait(181)
    assert await club.query("SELECT ending FROM matches") == [("ended",)]
    assert "ended early" in text_of(bo.find("Rematch"))


async def test_a_vote_lapses_when_everybody_is_away(club):
    ann, _ = players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin", deals=2)
    await ann.slash("rummy end")
    await club.wait(1)
    while club.table.state.stage == "playing":
        await club.wait(181)
    assert (club.table.state.pause, club.table.state.vote) == ("away", None)
    assert not await club.placings()


async def test_an_away_host_holds_up_no_pause(club, unrated_trio):
    _, bo, cy = unrated_trio
    await miss_two_turns(club, [bo, cy])
    assert "Paused" in (await cy.slash("rummy pause")).content
