"""The draft turn and Undo, and what a panel offers while cards are being picked."""

from msgspec.structs import replace

from tests.support.member import leave
from tests.support.messages import alt_of, buttons, hand_of, text_of
from tests.support.positions import position
from tests.support.staging import case


def tabled(club):
    return len(club.table.state.match.deal.melds)


async def test_undo_takes_back_each_play_in_turn_but_never_the_draw(club, trio):
    ann = trio[0]
    before = hand_of(await ann.taps_in_panel("Take 9♠"))
    assert "Undo" not in buttons(ann.panel)
    await ann.taps_in_panel("Meld 4♥ 5♥ 6♥", "Meld 9♣ 9♦ 9♠")
    assert "2 melds" in alt_of(ann.panel)
    assert "1 meld." in alt_of(await ann.taps_in_panel("Undo"))
    assert hand_of(await ann.slash("rummy undo")) == before
    assert "nothing to take back" in text_of(await ann.slash("rummy undo"))


async def test_nobody_else_sees_a_draft_until_the_discard(club, trio):
    ann, bo, _ = trio
    await ann.taps_in_panel("Take 9♠", "Meld 4♥ 5♥ 6♥")
    await club.wait(30)
    assert "nothing to take back" in text_of(await bo.slash("rummy undo"))
    for message in (club.table_message, await bo.slash("rummy hand"), await bo.slash("rummy log")):
        assert "5♥" not in text_of(message)
        assert "five of hearts" not in alt_of(message)
    assert "Ann** · 8 cards" in text_of(club.table_message)
    await ann.taps_in_panel("K♠", "Discard K♠")
    assert "melded 4♥ 5♥ 6♥" in text_of(club.table_message)
    assert "nothing to take back" in text_of(await ann.slash("rummy undo"))


async def test_a_draft_outlasts_a_restart_and_can_still_be_undone_or_played(club, trio):
    ann = trio[0]
    await ann.taps_in_panel("Take 9♠", "Meld 4♥ 5♥ 6♥", "Meld 9♣ 9♦ 9♠")
    await club.restart(after=60)
    await ann.taps_in_panel("Undo", "K♠", "Discard K♠")
    assert tabled(club) == 1


async def test_a_stand_in_keeps_the_draft_of_one_who_runs_out_of_time_or_leaves(club, trio):
    ann, bo, _ = trio
    await ann.taps_in_panel("Take 9♠", "Meld 4♥ 5♥ 6♥")
    await club.wait(181)
    assert "Ann took 9♠ and melded 4♥ 5♥ 6♥.\nA stand-in for Ann " in text_of(club.table_message)
    await bo.slash("rummy draw")
    await leave(bo)
    assert (club.table.state.draft, club.table.state.awaited) == ((), 2)


async def test_a_meld_that_empties_the_hand_is_final(club, trio):
    table, match = club.table, position("4h 5h 6h 9c 9d 9s", "2c", "3c", drawn=True)
    table.state = replace(table.state, match=replace(match, log=table.state.match.log))
    await trio[0].slash("rummy meld", cards="4-6h")
    assert not table.state.deals_done
    await trio[0].slash("rummy meld", cards="9 9 9")
    assert (table.state.match.results[0].ending, table.state.draft) == ("rummy", ())


async def test_undoing_a_dug_cards_meld_brings_its_duty_back(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("500-credit"), game="500")
    await ann.taps_in_panel("Draw", "Q♦", "Discard Q♦")
    await bo.choose("Dig deeper", "Take 2 cards, down to 9♠")
    assert "Discard J♠" not in buttons(await bo.taps_in_panel("Meld 9♣ 9♦ 9♠", "Undo", "J♠"))


async def test_cards_that_are_no_meld_get_the_reason_and_no_button(club, trio):
    ann, bo, _ = trio
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    panel = await bo.taps_in_panel("Draw", "3♦", "8♦", "K♦")
    assert "3♦ 8♦ K♦ is not a run" in text_of(panel)
    assert not [label for label in buttons(panel) if label.startswith("Meld")]


async def test_ids_stay_the_same_through_a_turn_wherever_their_meaning_does(club, trio):
    ann = trio[0]
    first = buttons(await ann.taps_in_panel("Take 9♠"))
    for label in ("4♥", "5♥", "Meld 4♥ 5♥ 6♥", "9♣", "Undo"):
        now = buttons(await ann.taps_in_panel(label))
        assert {name: now[name] for name in now.keys() & first.keys()}.items() <= first.items()
        assert "K♠" in now


async def test_picks_outlast_a_redraw_that_someone_else_causes(club, trio):
    ann, bo, _ = trio
    await ann.taps_in_panel("Draw", "K♠")
    await bo.slash("rummy end")
    assert "Discard K♠" in buttons(ann.panel)
