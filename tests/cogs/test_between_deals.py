"""The result on the panel, the log, and playing again."""

import pytest

from tests.support.clocks import seconds_left
from tests.support.member import leave
from tests.support.messages import alt_of, buttons, selects, text_of
from tests.support.scoring import first_deal


async def test_the_panel_shows_the_hands_and_the_arithmetic_until_next_deal(club):
    players = club.members(3)
    table = await first_deal(club, players, pace="fast")
    for player in players:
        assert "(17 + 18) × 2 = 70" in player.panel.content
        assert "Bo is left with" in alt_of(player.panel)
    assert seconds_left(club) == pytest.approx(90, abs=3)
    await club.restart()
    mover = players[table.state.awaited]
    assert "Draw" in buttons(await mover.taps_in_panel("Next deal"))


async def test_a_typed_move_needs_no_next_deal(club):
    players = club.members(3)
    table = await first_deal(club, players)
    assert "Your hand" in alt_of(await players[table.state.awaited].slash("rummy draw"))


async def test_anyone_may_read_the_log_of_moves_and_pick_ups(club, trio):
    ann, bo, _ = trio
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣")
    onlooker = club.member("Onlooker")
    log = await onlooker.slash("rummy log")
    assert log.ephemeral
    assert "`1` Ann took 9♠ and discarded K♠.\n`2` Bo took K♠" in text_of(log)
    assert text_of(log).endswith("not yet played**\nAnn: 9♠")
    assert text_of(await onlooker.tap("Log", club.table_message)) == text_of(log)


async def test_the_log_has_the_score_sheet_and_pages_when_long(club):
    ann, *_ = players = club.members(3)
    await first_deal(club, players, target=500)
    assert "Deal 1: Ann 70 · Bo 0 · Cy 0" in text_of(await ann.slash("rummy log"))
    for _ in range(30):
        mover = players[club.table.state.awaited]
        await mover.slash("rummy draw")
        await mover.slash(
            "rummy discard",
            card=(await mover.actor.autocomplete(mover.channel, "rummy discard", "card", ""))[0]["value"],
        )
    assert "`30`" in text_of(await ann.slash("rummy log"))
    assert "`1`" in text_of(await ann.tap("Previous", ann.panel))


async def test_an_onlooker_is_asked_which_tables_log(club, trio):
    first = club.table
    await club.start([club.member("Di"), club.member("Ed")])
    onlooker = club.member("Onlooker")
    assert "Cy dealt" in text_of(await onlooker.tap(f"Table {first.id}", await onlooker.slash("rummy log")))


async def test_rematch_is_for_those_who_played_and_invites_the_rest(club, trio):
    ann, bo, cy = trio
    await ann.slash("rummy end")
    for player in (bo, cy):
        await player.tap("Agree")
    standings = club.standings
    assert "for those who played" in text_of(await club.member("Passer").tap("Rematch", standings))
    assert list(selects(standings)["Play another game…"][1]) == [
        "500 Rum",
        "Contract Rummy",
        "Canasta",
        "Indian Rummy",
        "Rommé",
        "Kalooki",
    ]
    lobby = await bo.choose("Play another", "500 Rum", message=standings)
    assert {user.id for user in lobby.message.mentions} == {ann.id, cy.id}
    assert "500 Rum" in text_of(lobby)
    await ann.tap("Rematch", standings)
    await cy.tap("Leave", lobby)
    await bo.tap("Start", lobby)
    assert [person.name for person in club.table.state.people] == ["Bo", "Ann"]


async def test_a_newcomer_takes_a_computers_seat_at_the_next_deal_if_the_host_agrees(club):
    ann, bo, di = club.member("Ann"), club.member("Bo"), club.member("Di")
    table = await club.start([ann, bo], computers=1, level="easy", deals=2)
    await club.play_until([ann, bo], lambda state: state.match.deal.turns >= 3)
    request = await di.tap("Take a seat", club.table_message)
    assert [user.id for user in request.message.mentions] == [ann.id]
    assert "Only the host" in text_of(await bo.tap("Agree", request))
    await ann.tap("Agree", request)
    await club.restart()
    assert "no seat" in text_of(await di.slash("rummy hand"))
    for player in (ann, bo):
        await player.slash("rummy hand")
    await club.play_until([ann, bo], lambda state: state.deals_done)
    assert "Your hand" in alt_of(await di.slash("rummy hand"))
    await club.play_out([ann, bo, di])
    assert await club.query("SELECT count(member_id) FROM finishes WHERE match_id = ?", table.id) == [(3,)]


async def test_a_leavers_seat_that_has_not_played_this_deal_is_taken_at_once(club, unrated_trio):
    ann, _, cy = unrated_trio
    await leave(cy)
    assert "cannot take a seat in it again" in text_of(await cy.slash("rummy join"))
    di = club.member("Di")
    request = await di.slash("rummy join")
    assert "no seat" in text_of(await di.slash("rummy hand"))
    await ann.tap("Agree", request)
    assert "Di · 7 cards" in text_of(club.table_message)


async def test_a_rated_match_has_no_seat_to_take(club, trio):
    await leave(trio[2])
    assert "Take a seat" not in buttons(club.table_message)
    assert "only 1 match that began without you" in text_of(await club.member("Di").slash("rummy join"))


async def test_a_newcomer_inherits_neither_a_leavers_vote_nor_their_review(club):
    ann, bo, cy, di = club.members(4)
    table = await first_deal(club, [ann, bo, cy], deals=2)
    vote = await ann.slash("rummy end")
    await cy.tap("Agree", vote)
    await leave(cy)
    await ann.tap("Agree", await di.slash("rummy join"))
    assert table.state.seat_of(di.id) == 2
    assert "has been settled" in text_of(await bo.tap("Agree", vote))
    assert "Only those who played" in text_of(await di.tap("Review", club.deal_result))


async def test_a_passer_by_cannot_pester_someone_who_plays_alone(club):
    ann, di = club.members(2)
    await club.start([ann], computers=1, level="easy")
    request = await di.slash("rummy join")
    assert not request.message.mentions
    await ann.tap("No", request)
    assert "Take a seat" not in buttons(club.table_message)
    assert (await di.slash("rummy join")).ephemeral
    assert "no clock" in text_of(await ann.slash("rummy pace", pace="fast"))


async def test_no_seat_is_promised_for_a_deal_that_will_not_be_played(club):
    ann, di = club.members(2)
    await club.start([ann], computers=1, level="easy", deals=1)
    await club.play_until([ann], lambda state: state.match.deal.turns >= 2)
    assert "Take a seat" not in buttons(club.table_message)
    assert (await di.slash("rummy join")).ephemeral
