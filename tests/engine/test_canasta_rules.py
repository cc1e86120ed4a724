"""Canasta's house rules, and Hand and Foot, which is made of them."""

import pytest
from msgspec.structs import replace

from bot.engine import DEALER, Reason, new_match, read_cards
from bot.engine.drafts import drafted
from bot.engine.notation import read_move
from bot.engine.state import DealResult, Sum
from tests.support.canasta import OTHERS, SEVEN_KINGS, at, before_draw
from tests.support.positions import options, play, refused, refuses

FOOT = "4h 4h 4s 6h 6s 7h 7s 10h 10s Ah 3s"
DIRTY_QUEENS = "0: Qc Qc Qd Qd Qh Qh 2h"


def footed(hand, *melds, feet=(FOOT, "", "", ""), **given):
    """Only the seats with cards in `feet` have yet to pick theirs up."""
    return at(hand, *melds, foot=11, state={"feet": tuple(map(read_cards, feet))}, **given)


def sizes(match):
    return [len(meld.cards) for meld in match.deal.melds]


@pytest.mark.parametrize(
    ("seats", "sides", "needed"),
    [(2, (0, 1), 1), (4, (0, 1) * 2, 2), (5, (0, 1, 2, 3, 4), 1), (6, (0, 1) * 3, 2)],
)
def test_hand_and_foot_has_a_pack_more_than_players_and_partners_need_more_books(seats, sides, needed):
    match = new_match("handfoot", seats)
    deal = match.shuffled_deal(list.sort)
    assert ({*map(len, deal.hands + deal.feet)}, len(deal.stock)) == ({11}, 54 * (seats + 1) - 22 * seats - 1)
    view = match.play(DEALER, deal)[0].sight(None).view
    assert (match.sides, match.variant.ranks.arrange(view).sides[0].lacking) == (sides, (needed, needed, 0))
    with refused(Reason.WRONG_FOOT_SIZE):
        match.play(DEALER, replace(deal, feet=(), stock=deal.stock + sum(deal.feet, ())))


def test_minimums_by_the_deal_make_a_match_of_four_deals_at_most():
    match, found = new_match("canasta", 2, {"minimums": 60, "deals": 0}), []
    for number in range(match.house_rules.deal_count):
        later = replace(match, results=(DealResult("out", 0, 0, ((),) * 2, (Sum((9000,)), Sum())),) * number)
        found.append(later.play(DEALER, later.shuffled_deal(list.sort))[0].deal.minimums)
    assert found == [(60, 60), (90, 90), (120, 120), (150, 150)]
    for changes in ({"deals": 5}, {"deals": 0, "target": 3000}):
        with refused(Reason.MINIMUMS_BY_DEAL):
            new_match("handfoot", 2, changes)


def test_a_foot_counts_among_the_cards_that_the_pack_must_have():
    with refused(Reason.TOO_FEW_CARDS, needed=145, count=108):
        new_match("handfoot", 6, {"packs": 2})


def test_the_cards_drawn_and_the_values_of_jokers_and_aces_are_the_tables():
    assert len(play(before_draw("9c", stock="4h 3h 5h 6h 7h", draw=3), "draw").deal.hands[0]) == 4
    match = at("Ac Ad joker 9c 9d", joker_points=25, ace_points=11)
    refuses(match, "meld Ac Ad joker", Reason.BELOW_MINIMUM, count=47)


@pytest.mark.parametrize(
    ("limit", "legal", "meld", "reason"),
    [
        (1, "9c 9d 2c", "9c 9d 9h 2c 2d", Reason.TOO_MANY_WILDS),
        ("fewer", "9c 9d 9h 2c 2d", "9c 9d 2c 2d", Reason.FEWER_WILDS),
    ],
)
def test_the_limit_on_wild_cards(limit, legal, meld, reason):
    match = at("9c 9d 9h 2c 2d Jc Jd", SEVEN_KINGS, wild_limit=limit)
    refuses(match, f"meld {meld}", reason)
    assert len(sizes(play(match, f"meld {legal}"))) == 2


def test_a_canasta_that_closes_at_seven_lets_its_rank_start_again():
    match = at("Kh Kh Ks Ks Kd Jc Jd", "0: Kc Kc Kc Kd Kd", closed="yes", packs=3)
    refuses(match, "meld Kh Kh Ks", Reason.PAST_SEVEN, count=8)
    assert sizes(play(match, "meld Kh Kh / Ks Ks Kd")) == [7, 3]
    closed = play(match, "layoff Kh Kh on 1")
    refuses(closed, "layoff Ks on 1", Reason.MELD_CLOSED)
    assert read_move("meld Kd Ks Ks") in options(closed)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"canastas": 3}, Reason.KEEP_TWO),
        ({"clean": 2}, Reason.KEEP_FOR_CLEAN),
        ({"dirty": 2}, Reason.KEEP_FOR_DIRTY),
        ({"clean": 1, "dirty": 1, "canastas": 3}, Reason.KEEP_TWO),
    ],
)
def test_going_out_needs_the_canastas_of_each_kind(rules, reason):
    refuses(at("Ks Jc", SEVEN_KINGS, DIRTY_QUEENS, **rules), "meld Ks", reason)


def test_going_out_spoils_a_clean_canasta_only_if_one_is_left():
    def plan(*melds):
        match = at("2c 2d Jc", SEVEN_KINGS, *melds, clean=1, dirty=1)
        return match.variant.go_out(match.sight(0).view)

    assert plan() is None
    assert len(plan("0: Qc Qc Qd Qd Qh Qh Qs")) == 2


def test_red_threes_as_a_penalty_stay_in_the_hand_and_only_stop_the_pile():
    match = play(before_draw("3c 3s", SEVEN_KINGS, stock="3h", red_threes=500), "draw")
    refuses(match, "meld 3c 3s 3h", Reason.NEVER_MELDED)
    assert not play(match, "discard 3h").sight(1).view.frozen
    caught = at("Jc", SEVEN_KINGS, others=("3h 4c", *OTHERS[1:]), red_threes=500)
    assert play(caught, "discard Jc").results[0].points[1] == -515


def test_flat_red_threes_score_even_for_a_side_that_never_melded():
    match = at("Jc", SEVEN_KINGS, red_threes="flat", state={"red_threes": ((), read_cards("3d 3d 3h 3h"))})
    assert play(match, "discard Jc").results[0].sums[1].terms[3] == 400


def test_black_threes_may_be_barred_even_from_going_out():
    match = at("3c 3c 3s Jc", SEVEN_KINGS, black_threes="never")
    refuses(match, "meld 3c 3c 3s", Reason.NEVER_MELDED)
    assert match.variant.go_out(match.sight(0).view) is None


def test_only_the_top_of_the_pile_is_taken_and_a_wild_card_left_behind_still_freezes_it():
    after = play(before_draw("9c 9d Jc", SEVEN_KINGS, pile="2c 7c 7d 8h 9s", pile_=3), "take with 9c 9d")
    assert (after.deal.pile, after.sight(0).view.hand) == (read_cards("2c 7c"), read_cards("Jc 7d 8h"))
    assert after.sight(0).view.frozen


def test_with_no_stock_a_pile_that_is_always_frozen_may_be_passed():
    match = before_draw("9c 9d", SEVEN_KINGS, pile="Ks", rest=False, frozen="yes")
    assert play(match, "pass").results[0].ending == "declined"


def test_the_foot_comes_at_once_and_the_turn_goes_on_unless_a_discard_ended_it():
    for last, turn in (("meld 9s", 0), ("discard 9s", 1)):
        after = play(footed("9c 9d 9h 9s", "0: Kc Kd Kh"), "meld 9c 9d 9h", last)
        assert (after.deal.hands[0], after.awaited, after.deal.drawn) == (read_cards(FOOT), (turn,), ())


def test_a_draft_that_picks_up_the_foot_cannot_be_taken_back():
    match = footed("9c 9d 9h 9s", "0: Kc Kd Kh")
    assert not drafted(match, 0, [read_move("meld 9c 9d 9h")]).final
    assert drafted(match, 0, [read_move("meld 9c 9d 9h 9s")]).final


def test_reaching_the_foot_waives_no_minimum_and_melds_no_black_threes():
    refuses(footed("9c 9d 9h"), "meld 9c 9d 9h", Reason.BELOW_MINIMUM)
    refuses(footed("3c 3c 3s", SEVEN_KINGS), "meld 3c 3c 3s", Reason.BLACK_THREES)


def test_a_foot_whose_red_threes_the_stock_cannot_replace_ends_the_deal():
    match = footed("Jc", SEVEN_KINGS, feet=("3h 3d 4h", "", "", ""), stock="5h", rest=False)
    result = play(match, "discard Jc").results[0]
    assert (result.ending, result.sums[0].terms[2:]) == ("short_foot", (0, 200, -20))


def test_nobody_goes_out_before_a_partner_is_in_the_foot_and_never_concealed():
    hand = "6c 6c 6d 6d 6h 6h 6s Jc"
    waiting = footed(hand, SEVEN_KINGS, feet=("", "", FOOT, ""))
    refuses(waiting, f"meld {hand[:-3]}", Reason.KEEP_FOR_PARTNER, seat=2)
    assert waiting.variant.go_out(waiting.sight(0).view) is None
    free = footed(hand, SEVEN_KINGS, feet=("", FOOT, "", ""))
    assert play(free, f"meld {hand[:-3]}", "discard Jc").results[0].ending == "out"
