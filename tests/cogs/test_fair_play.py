"""Nothing that one player can do alone, short of playing better, improves their result."""

import pytest
from msgspec.structs import replace

from bot.engine.state import DealResult, Shown, Sum
from bot.tables import endings
from bot.ui import routes
from tests.support.clocks import DAY, miss_two_turns, play_a_turn, seconds_left
from tests.support.member import forged, leave
from tests.support.messages import text_of
from tests.support.scoring import first_deal
from tests.support.scoring import seed as seed_matches
from tests.support.staging import as_if_moved, case


async def agree(*players):
    for player in players:
        await player.tap("Agree")


async def test_resuming_gives_back_only_the_time_that_was_left(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("going-rummy"), deals=1, pace="fast")
    await club.wait(50)
    await ann.slash("rummy pause")
    await club.wait(3600)
    await ann.slash("rummy resume")
    assert seconds_left(club) == pytest.approx(10, abs=3)
    await club.wait(11)
    assert club.table.state.awaited == 1
    assert "**Paused** by Bo" in (await bo.slash("rummy pause")).content


async def test_a_pause_that_another_player_lifts_cannot_be_repeated_that_turn(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("going-rummy"), deals=1)
    await bo.slash("rummy pause")
    await ann.slash("rummy resume")
    assert "once this turn" in (await bo.slash("rummy pause")).content
    await play_a_turn(club, ann)
    assert "Paused" in (await bo.slash("rummy pause")).content


@pytest.mark.parametrize(
    ("command", "options", "carried"),
    [
        ("pause", {}, ("paused", "normal")),
        ("pace", {"pace": "slow"}, ("playing", "slow")),
        ("end", {}, ("over", "normal")),
    ],
)
async def test_a_rated_match_needs_everyone_who_has_not_left_even_if_away(
    club, trio, command, options, carried
):
    ann, bo, cy = trio
    table = club.table
    await miss_two_turns(club, [bo, cy])
    vote = await cy.slash(f"rummy {command}", **options)
    assert {user.id for user in vote.message.mentions} == {ann.id, bo.id}
    await agree(bo)
    assert (table.state.stage, table.state.pace) == ("playing", "normal")
    await agree(ann)
    assert (table.state.stage, table.state.pace) == carried


async def test_a_proposal_cannot_be_repeated_to_pester_the_others(club, trio):
    ann, bo, _ = trio
    vote = await bo.slash("rummy end")
    assert "asked already" in (await bo.slash("rummy end")).content
    await ann.tap("No", vote)
    assert "once this turn" in (await bo.slash("rummy pause")).content


async def test_after_a_long_pause_a_clock_waits_for_its_player_to_return(club, trio):
    ann, bo, cy = trio
    await club.wait(80)
    await bo.slash("rummy pause")
    await agree(ann, cy)
    await club.wait(6 * 3600)
    await bo.slash("rummy resume")
    assert "waits until they are back" in club.table_message.content
    await club.wait(20 * 3600)
    await club.restart()
    assert club.table.state.match_revision == 1
    await ann.tap("My hand", club.table_message)
    assert seconds_left(club) == pytest.approx(100, abs=5)


async def test_the_clock_waits_a_day_at_most(club, trio):
    ann, bo, cy = trio
    await bo.slash("rummy pause")
    await agree(ann, cy)
    await club.wait(600)
    await bo.slash("rummy resume")
    await club.wait(DAY + 1)
    assert club.table.state.awaited == 1


async def test_the_first_back_to_a_deserted_rated_match_does_not_get_to_play_a_stand_in(club):
    _, bo = players = club.members(2)
    table = await club.start(players, case("gin-knock"), game="gin")
    while table.state.stage == "playing":
        await club.wait(181)
    await bo.slash("rummy resume")
    while table.state.awaited == 1:
        await bo.step(club.rng)
    revision = table.state.match_revision
    await club.wait(DAY - 600)
    assert (table.state.awaited, table.state.match_revision) == (0, revision)


async def test_whoever_is_away_at_the_end_is_placed_by_score(club):
    _, bo, cy = players = club.members(3)
    await first_deal(club, players, deals=2)
    await club.play_until(players, lambda state: state.awaited == 0)
    for _ in range(2):
        await club.wait(211)
        for player in (bo, cy):
            await play_a_turn(club, player)
    assert club.table.state.chairs[0].presence == "away"
    await bo.slash("rummy end")
    await agree(cy)
    assert await club.placings() == [(1, 0), (2, 0), (3, 0)], "Bo was caught with less than Cy"
    assert "Bo asked, and Cy agreed" in bo.find("Rematch").content


async def test_level_scores_go_by_the_cards_caught_with_but_a_shared_win_stays_shared(club, trio):
    as_if_moved(club.table, *trio)
    state = club.table.state
    shown = tuple(Shown((), count) for count in (43, 0, 16))
    match = replace(state.match, totals=(0, 59, 0), results=(DealResult("out", 0, 1, shown, (Sum(),) * 3),))
    assert endings.finish(replace(state, match=match), "ended").places == (3, 1, 2)
    level = replace(match, totals=(59, 59, 0))
    level = replace(
        level, outcome=state.variant.conclude(replace(state.rules, deals=1), level.results, level.totals)
    )
    assert endings.finish(replace(state, match=level), "played").winners == (0, 1)


async def test_a_moderator_who_plays_has_one_vote_and_gains_none_by_leaving(club):
    mod = club.member("Mod", manage_messages=True, manage_guild=True)
    table = await club.start([mod, *club.members(2)])
    assert "Waiting for Ann and Bo" in (await mod.slash("rummy end")).content
    await leave(mod)
    assert "no more say" in (await mod.slash("rummy end")).content
    for route in (routes.End(table.id), routes.AdminAskToEnd(table.id), routes.AdminEnd(table.id)):
        assert "no more say" in (await forged(club, mod, route.id)).content
    assert table.state.stage == "playing"


async def test_an_ending_names_the_moderator_but_does_not_store_the_name(club, trio):
    mod = club.member("Morgan", manage_messages=True)
    table = club.table
    await mod.tap("End it", await mod.slash("rummy end"))
    assert "ended early by Morgan, a moderator" in trio[0].find("Rematch").content
    assert "Morgan" not in str(await club.query("SELECT snapshot FROM tables"))
    assert "a moderator" in text_of(await mod.slash("history", match=table.id))


async def test_leaving_in_the_first_deal_dodges_no_loss_of_rating(club):
    ann, bo = players = club.members(2)
    as_if_moved(await club.start(players), bo)
    await leave(ann)
    assert "Ann −" in club.standings.content


async def test_an_agreed_pause_that_is_lifted_at_once_still_waits_for_whoever_walked_off(club):
    ann, bo = players = club.members(2)
    table = await club.start(players, case("gin-knock"), game="gin", pace="fast")
    await ann.slash("rummy pause")
    await agree(bo)
    await club.wait(55)
    await bo.slash("rummy resume")
    await club.wait(3600)
    assert [chair.missed for chair in table.state.chairs] == [0, 0]


async def test_pausing_and_resuming_by_oneself_works_once_a_turn(unrated_trio):
    bo = unrated_trio[1]
    await bo.slash("rummy pause")
    await bo.slash("rummy resume")
    assert "once this turn" in (await bo.slash("rummy pause")).content


async def test_a_moderator_cannot_become_an_outsider_by_erasing_their_data(club):
    ann, bo, cy = club.member("Ann"), club.member("Bo", manage_messages=True), club.member("Cy")
    table = await club.start([ann, bo, cy])
    await forged(club, bo, routes.Erase().id)
    assert "has erased their data" in text_of(await bo.slash("rummy end"))
    assert table.state.stage == "playing"


async def test_an_admin_cannot_void_their_own_loss_but_another_can(club):
    ann, bo = club.member("Ann"), club.member("Bo", manage_guild=True)
    table = await club.start([ann, bo])
    as_if_moved(table, ann)
    assert "It ends, and you finish in last place" in text_of(await bo.slash("rummy leave"))
    await bo.tap("Leave the match")
    assert "You lost this match" in text_of(await bo.slash("rummy-admin void", match=table.id))
    assert "You lost this match" in text_of(await forged(club, bo, routes.AdminVoid(table.id).id))
    await forged(club, club.member("Boss", manage_guild=True), routes.AdminVoid(table.id).id)
    assert await club.query("SELECT void FROM matches") == [(1,)]


async def test_an_admin_cannot_void_their_own_loss_by_erasing_their_data_first(club):
    ann, bo = club.member("Ann"), club.member("Bo", manage_guild=True)
    (match,) = await seed_matches(club, [ann, bo])
    await forged(club, bo, routes.Erase().id)
    assert "has erased their data" in text_of(await forged(club, bo, routes.AdminVoid(match).id))
    assert await club.query("SELECT void FROM matches") == [(0,)]
