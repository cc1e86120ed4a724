"""Buying in Contract Rummy: by seat and not by speed, with a short wait, and answers that tell nobody."""

import pytest

from bot.engine.events import Bought
from bot.engine.notation import read_cards
from tests.support.member import leave
from tests.support.messages import alt_of, buttons, text_of
from tests.support.positions import position
from tests.support.staging import case, stage

DEAL = case("contract-buy")  # Ann plays first, and 10♥ is turned up


@pytest.fixture
async def three(club):
    players = club.members(3)
    await club.start(players, DEAL, game="contract")
    return players


def buyers(club):
    return [event.seat for event in club.table.state.match.log if isinstance(event, Bought)]


def has_drawn(club):
    return club.table.state.has_drawn


async def test_the_soonest_in_turn_gets_the_card_however_slow(club, three):
    ann, bo, cy = three
    await cy.tap("Buy 10♥")
    await ann.tap("Draw")
    await club.wait(5)
    assert not has_drawn(club)
    await bo.tap("Buy 10♥")
    assert (buyers(club), has_drawn(club)) == ([1], True)
    assert "New: ten of clubs" in alt_of(bo.panel)
    assert "Bo bought 10♥" in text_of(cy.panel)
    assert "Your turn" in ann.panel.content
    assert "Bo bought 10♥" in text_of(ann.panel)


async def test_a_buy_reaches_the_public_table_though_the_turn_goes_no_further(club, three):
    ann, bo, _ = three
    await bo.tap("Buy 10♥")
    await ann.tap("Draw")
    await club.wait(10)
    assert "Bo bought 10♥" in text_of(club.table_message)


async def test_a_draw_does_not_wait_once_the_answer_is_known(club, three):
    ann, bo, cy = three
    await bo.slash("rummy pass")
    await cy.slash("rummy buy")
    assert "Your turn" in (await ann.slash("rummy draw")).content
    assert buyers(club) == [2]


async def test_a_draw_waits_six_seconds_at_most_and_three_for_a_card_long_in_sight(club, three):
    ann, bo, cy = three
    await ann.tap("Draw")
    assert "You have a few seconds" in bo.panel.content
    await club.wait(6)
    assert (buyers(club), has_drawn(club)) == ([], True)
    assert not any(label.startswith("Buy") for label in buttons(bo.panel))
    await ann.slash("rummy discard", card="9d")
    await club.wait(10)
    await bo.tap("Draw")
    await club.wait(3)
    assert has_drawn(club)
    assert "has gone by" in text_of(await cy.slash("rummy buy"))


async def test_a_claim_is_never_known_if_the_player_in_turn_takes_the_card(club, three):
    ann, bo, cy = three

    async def what_others_see():
        return [
            text_of(m)
            for m in (await ann.slash("rummy hand"), await cy.slash("rummy hand"), club.table_message)
        ]

    before = await what_others_see()
    await bo.tap("Buy 10♥")
    await bo.tap("Auto-buy: off")
    assert await what_others_see() == before
    await ann.tap("Take 10♥")
    assert (buyers(club), club.table.state.match.deal.buys_left) == ([], (3, 3, 3))


async def test_whoever_has_left_the_card_cannot_take_it_back_during_the_wait(club, three):
    await three[0].tap("Draw")
    assert "chosen to draw" in text_of(await three[0].slash("rummy take"))
    await three[0].slash("rummy draw")
    assert not has_drawn(club)


async def test_an_offer_gives_the_price_the_buys_left_and_who_is_down(club, three):
    state = {"down": (2,), "buys_left": (3, 2, 3)}
    stage(club, position("9h 2h", "4c 5d", "3s", game="contract", melds=["Jc Jd Jh"], state=state))
    offer = (await three[1].slash("rummy hand")).content
    assert "Price: one extra card. 2 buys left." in offer
    assert "Down: Cy." in offer


async def test_a_card_marked_in_a_stored_table_is_bought_once(club, three):
    club.table.state = club.table.state.with_chair(1, marks=read_cards("2h 10h"))
    await three[0].tap("Draw")
    assert (buyers(club), club.table.state.chairs[1].marks) == ([1], read_cards("2h"))


async def test_no_overrules_auto_buy_and_no_draw_waits_for_whoever_has_it_on(club, three):
    ann, bo, cy = three
    stage(club, position("9h 2h", "9c 9d Jc Jd", "4c 4d 5c 5d", game="contract", pile="9s"))
    for player in (bo, cy):
        await player.tap("Auto-buy: off", await player.slash("rummy hand"))
    assert "You will buy 9♠" in text_of(bo.panel)
    await bo.tap("No thanks")
    await ann.slash("rummy draw")
    assert (buyers(club), has_drawn(club)) == ([], True)


async def before_computers(club, hand, pace="normal", **state):
    """Ann has drawn. The two computers hold their contracts already, and want no discard."""
    ann = club.member("Ann")
    await club.start([ann], DEAL, game="contract", computers=2, pace=pace)
    theirs = ("Kc Kd Kh Qc Qd Qh 2c 3d", "Jc Jd Jh 8c 8d 8h 2d 3h")
    melds = ["0: 5c 5d 5h"] * bool(state)
    stage(club, position(hand, *theirs, game="contract", pile="7h", melds=melds, drawn=True, state=state))
    return ann


@pytest.mark.parametrize("pace", ["normal", "slow"])
async def test_a_computers_draw_waits_as_long_as_someone_alone_likes(club, pace):
    ann = await before_computers(club, "9s 4h 6s", pace)
    await ann.slash("rummy discard", card="9s")
    await club.wait(600)
    assert ann.panel.content.startswith("**Buy ")
    assert "seconds" not in ann.panel.content
    await ann.slash("rummy buy")
    assert (buyers(club), club.table.state.awaited) == ([0], 0)
    assert "Ann bought" in text_of(ann.panel)


async def test_auto_buy_can_be_turned_off_by_someone_who_is_never_kept_waiting(club):
    ann = await before_computers(club, "9s 4h 6s")
    await ann.slash("rummy discard", card="9s")
    await ann.tap("Auto-buy: off")
    assert "Your turn" in ann.panel.content
    await ann.tap("Auto-buy: on")
    await ann.slash("rummy draw")
    await ann.slash("rummy discard", card="4h")
    assert "No thanks" in buttons(ann.panel)


async def test_a_typed_buy_that_comes_just_too_late_does_not_buy_the_next_card(club):
    ann, _ = players = club.members(2)
    await club.start(players, game="contract", computers=3)
    await club.play_until(players, lambda state: state.awaited == 0)
    theirs = ("Kc Kd Kh Qc Qd Qh 2c", "Jc Jd Jh 8c 8d 8h 3d", "10c 10d 10h Ac Ad Ah 4c", "2s 3s")
    stage(club, position("9s 4h 6s", *theirs, game="contract", pile="7h", stock="5s 6d 7d", drawn=True))
    await ann.slash("rummy discard", card="9s")
    await club.wait(13)  # her own discard waits for Bo, and the next for both
    assert "has just gone by" in text_of(await ann.slash("rummy buy"))
    assert 0 not in buyers(club)


async def test_at_the_slow_pace_auto_buy_takes_a_rank_until_its_set_is_made(club):
    ann, bo, cy = players = club.members(3)
    await club.start(players, game="contract", pace="slow")
    await cy.tap("Auto-buy: off")
    await club.restart(after=3600)
    stage(club, position("9h 2h", "4c 5d", "9c 9d Jc Jd 3s", game="contract", pile="9s", stock="4s 6d 7d 8d"))
    await ann.slash("rummy draw")
    await ann.slash("rummy discard", card="9h")
    await bo.slash("rummy draw")
    assert (buyers(club), has_drawn(club)) == ([2], True)


async def test_a_computer_holds_a_deals_first_card_for_friends_who_are_still_reading(club):
    ann, bo = players = club.members(2)
    await club.start(players, DEAL, game="contract", computers=1)  # it sits between them
    stage(club, position("9s", "Kc Kd", "Jc Jd", game="contract", drawn=True, state={"down": (0,)}))
    club.deck.stack(DEAL, first=False)
    await ann.slash("rummy discard", card="9s")
    await club.wait(12)
    assert "A card may be bought" in bo.panel.content
    await bo.tap("Next deal")
    await club.wait(5)
    await bo.tap("Buy 10♥")
    assert buyers(club) == [2]


async def test_someone_alone_loses_no_buy_while_reading_the_last_result(club):
    ann = await before_computers(club, "9s", down=(0,))
    club.deck.stack(DEAL, first=False)
    await ann.slash("rummy discard", card="9s")
    await club.wait(600)
    await ann.tap("No thanks", await ann.tap("Next deal"))
    assert club.table.state.match.deal.turns > 0


async def test_an_open_claim_outlasts_a_restart(club, three):
    ann, bo, cy = three
    await cy.tap("Buy 10♥")
    await ann.tap("Draw")
    await club.restart(after=600)
    assert not has_drawn(club)
    await bo.tap("No thanks")
    assert (buyers(club), has_drawn(club)) == ([2], True)


async def test_a_pause_stops_the_wait_and_keeps_the_answers(club):
    ann, bo, cy = players = club.members(3)
    await club.start(players, DEAL, game="contract", deals=1)
    await cy.tap("Buy 10♥")
    await ann.tap("Draw")
    await bo.slash("rummy pause")
    await club.wait(30)
    await bo.slash("rummy resume")
    assert "chosen to draw" in text_of(await ann.slash("rummy take"))
    await club.wait(6)
    assert buyers(club) == [2]


async def test_a_stand_in_lets_others_buy_and_counts_one_missed_turn(club, three):
    await three[2].tap("Buy 10♥")
    await leave(three[1])
    await club.wait(181)
    assert (buyers(club), club.table.state.chairs[0].missed) == ([2], 1)


async def test_a_draw_in_the_last_second_still_leaves_time_to_play(club, three):
    await club.wait(179)
    await three[0].tap("Draw")
    await club.wait(9)
    assert (club.table.state.awaited, has_drawn(club)) == (0, True)


async def test_other_games_have_no_buying(trio):
    assert "no such move" in text_of(await trio[1].slash("rummy buy"))


async def test_a_waiting_draw_goes_ahead_though_the_clock_is_taken_away(club):
    ann, *_ = players = club.members(3)
    await club.start(players, DEAL, game="contract", deals=1)
    await ann.tap("Draw")
    await ann.slash("rummy pace", pace="untimed")
    await club.wait(6)
    assert club.table.state.pace == "untimed" and has_drawn(club)
