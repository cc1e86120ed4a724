"""Penalty scoring, one meld a turn, jokers and two packs in Rummy, and fives in 500 Rum."""

import pytest
from msgspec.structs import replace

from bot.engine import Meld, Reason, new_match
from bot.engine.cards import JOKER
from bot.engine.notation import write_move
from tests.support.positions import options, play, position, refuses

OUT = ("meld 4h 5h 6h", "discard Ks")


def penalties(*others, totals=None, **rules):
    match = position("4h 5h 6h Ks", *others, drawn=True, scoring="penalty", **rules)
    return replace(match, totals=totals or match.totals)


def way_out(match):
    return [write_move(move) for move in match.variant.go_out(match.sight(0).view) or ()]


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ({"state": {"opened": (0,)}}, (0, 12, 7)),
        ({}, (0, 24, 14)),
        ({"rummy_bonus": 25}, (0, 37, 32)),
        ({"rummy_bonus": "none"}, (0, 12, 7)),
    ],
)
def test_each_hand_is_its_holders_penalty_and_going_rummy_raises_each(rules, points):
    result = play(penalties("2c Qd", "7s", **rules), *OUT).results[0]
    assert (result.points, result.winner) == (points, 0)


@pytest.mark.parametrize(("other", "points", "winner"), [("2c Qd", (15, 12), 1), ("5c Qd", (15, 15), None)])
def test_everyone_takes_a_penalty_in_a_blocked_deal(other, points, winner):
    result = play(penalties(other, state={"turns": 119}), "discard Ks").results[0]
    assert (result.points, result.winner) == (points, winner)


@pytest.mark.parametrize(
    ("totals", "rules", "winners"),
    [
        ((40, 75, 10), {}, None),
        ((40, 76, 10), {}, (2,)),
        ((24, 76, 10), {}, None),
        ((24, 76, 10), {"deals": 1}, (0, 2)),
    ],
)
def test_the_lowest_total_wins_and_a_shared_lowest_means_another_deal(totals, rules, winners):
    match = play(penalties("2c Qd", "7s", totals=totals, **rules), *OUT)
    assert (match.outcome and match.outcome.winners) == winners
    assert match.merit == tuple(-total for total in match.totals)


def test_one_new_meld_a_turn_does_not_limit_lay_offs_or_the_next_turn():
    match = position("4h 5h 6h 9c 9d 9h 7h 8h 2s Ks", "2c 3d 8s", drawn=True, melds_="one")
    match = play(match, "meld 4h 5h 6h")
    refuses(match, "meld 9c 9d 9h", Reason.ONE_MELD)
    assert not [move for move in options(match) if isinstance(move, Meld)]
    match = play(match, "layoff 7h on 1", "layoff 8h on 1", "discard Ks", "take", "discard 2c", "draw")
    assert len(play(match, "meld 9c 9d 9h").deal.melds) == 2


def test_going_out_takes_one_meld_at_most():
    hand = "4h 5h 6h 9c 9d 9h Ks"
    assert way_out(position(hand, "2c", drawn=True, melds_="one")) == []
    assert len(way_out(position(hand, "2c", drawn=True, melds_="one", melds=["Ah 2h 3h"]))) > 1


def test_a_joker_is_wild_and_costs_15_whatever_an_ace_does():
    match = position(
        "4h joker 6h Ks", "joker Ac", drawn=True, jokers="yes", ace_points=11, rummy_bonus="none"
    )
    assert play(match, "meld 4h joker 6h", "discard Ks").results[0].points == (26, 0)


def test_a_joker_keeps_the_rule_for_aces_and_is_no_fifth_card_of_a_set():
    match = position("Qh Kh joker 2s", "2c", drawn=True, jokers="yes", melds=["9c 9d 9h 9s"])
    refuses(match, "meld Qh Kh joker=Ah", Reason.ACE_IS_LOW)
    refuses(match, "layoff joker on 1", Reason.SET_TOO_BIG)


@pytest.mark.parametrize(
    ("seats", "rules", "size", "pack", "jokers"),
    [
        (6, {}, 6, 52, 0),
        (7, {}, 6, 104, 0),
        (8, {"packs": 1, "jokers": "yes"}, 6, 108, 4),
        (2, {"packs": 2}, 10, 104, 0),
        (3, {"jokers": "yes"}, 7, 54, 2),
    ],
)
def test_packs_and_hands_follow_the_seats_and_the_rules(seats, rules, size, pack, jokers):
    match = new_match("rummy", seats, rules)
    deal = match.shuffled_deal(list.sort)
    assert (match.hand_size, len(deal.stock) + seats * size + 1, deal.stock.count(JOKER)) == (
        size,
        pack,
        jokers,
    )


def test_a_sets_suits_differ_with_two_packs_too():
    refuses(position("9c 9c 9d 2s", "2c", drawn=True, packs=2), "meld 9c 9c 9d", Reason.SET_REPEATS_SUIT)


FOURS = ["3c 3d 3h 3s", "7c 7d 7h 7s"]


@pytest.mark.parametrize(
    ("melds", "rules", "blocked"),
    [
        ([*FOURS, "4h 5h 6h"], {}, True),
        ([*FOURS, "4h 5h 6h"], {"packs": 2}, False),
        ([*FOURS, "4h 5h 6h"], {"jokers": "yes"}, False),
        ([*FOURS, "joker=4h 5h joker=6h"], {"jokers": "yes"}, True),
        (["3c 3d joker=3h 3s", "7c 7d joker=7h 7s", "4h 5h 6h"], {"jokers": "yes"}, False),
        (FOURS, {"packs": 2, "jokers": "yes"}, True),
    ],
)
def test_a_deal_is_not_blocked_while_a_twin_or_a_joker_could_be_laid_off(melds, rules, blocked):
    match = play(position("Ks Qs", "2c", drawn=True, melds=melds, **rules), "discard Ks")
    assert bool(match.results) == blocked


def test_fives_make_2_to_9_and_a_low_ace_worth_5():
    match = position(
        "Ah 2h 3h Qs Ks As 9d",
        "Ac 2c 9c 10c joker",
        game="500",
        drawn=True,
        values="fives",
        jokers="yes",
        pile="Jd",
    )
    assert play(match, "meld Ah 2h 3h", "meld Qs Ks As", "discard 9d").results[0].points == (50, -50)
