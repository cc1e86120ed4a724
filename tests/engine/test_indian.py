"""Indian Rummy's rules, as docs/games/indian.md gives them."""

import random

import pytest

from bot.engine import Declare, Draw, Drop, Reason, RecordError, read_cards, read_record
from bot.engine.cards import spell_all
from bot.engine.variants.indian.arrangement import arrange
from tests.support.indian_check import faults, random_hand
from tests.support.positions import options, play, position, refuses
from tests.support.staging import case

READY = "6h 7h 8h 9s 10s joker Kc Kd Kh 2c 2d 2s 2h"
POOR = "Ac 3c 5c 9c Qd 4d 6d 3h 5h Jh Qs 4s Ks"


def indian(*hands, pile="Js", **more):
    return position(*hands, game="indian", pile=pile, cut="7c", **more)


def test_the_arrangement_is_the_best_of_all():
    rng = random.Random(0)
    hands = [random_hand(rng) for _ in range(150)]
    assert [(hand, wild) for hand, wild in hands if faults(hand, wild, arrange(hand, wild))] == []
    assert {arrange(*each).lacks for each in hands} == {"pure", "second", "nothing"}


@pytest.mark.parametrize(
    ("hand", "points", "melds"),
    [
        ("6h 7s 8h Kc Kd Kh", 44, ""),
        ("6h 7h 8h Kc Kd Kh", 30, "6h 7h 8h"),
        ("Ks As 2s 3c 4c 5c", 22, "3c 4c 5c"),
        ("Qs Ks As Ac 2c 3c", 0, "Ac 2c 3c / Qs Ks As"),
        ("8c 9c 10c Jc Qc Kc 2d", 2, "8c 9c 10c / Jc Qc Kc"),
        ("2c 3c 4c 7d 7s joker 9d", 0, "2c 3c 4c / 9d joker 7s 7d"),
        ("2c 3c 4c 2h 3h 4h Kd Kd Kh", 30, "2c 3c 4c / 2h 3h 4h"),
    ],
)
def test_what_a_hand_scores_with_sevens_wild(hand, points, melds):
    best = arrange(tuple(sorted(read_cards(hand))), 7)
    assert best.points == points
    assert sorted(map(spell_all, best.melds)) == sorted(filter(None, melds.split(" / ")))


def test_declaring_is_offered_only_when_it_is_valid_and_else_refused_with_the_reason():
    match = indian(f"{READY} 4d", POOR, drawn=True)
    assert options(match)[0] == Declare(*read_cards("4d"))
    refuses(match, "declare 6h", Reason.NO_PURE_SEQUENCE)
    refuses(match, "declare 2h", Reason.NOT_ALL_MELDED, cards=read_cards("4d"))
    sets = indian("3s 4s 5s 6s Kc Kd Kh 2c 2d 2s 9d 9h 9s Jc", POOR, drawn=True)
    assert not any(isinstance(move, Declare) for move in options(sets))
    refuses(sets, "declare Jc", Reason.NO_SECOND_SEQUENCE)


def test_the_card_just_taken_cannot_be_declared_with_unless_its_twin_was_held():
    refuses(play(indian(READY, POOR, pile="4d"), "take"), "declare 4d", Reason.JUST_TAKEN)
    assert play(indian(READY, POOR, pile="Kc"), "take", "declare Kc").totals == (0, 40)


@pytest.mark.parametrize(
    ("rules", "first"), [({}, 20), ({"target": 201}, 25), ({"target": 201, "drop": 30, "cap": 10}, 30)]
)
def test_a_drop_costs_double_after_the_first_turn_and_is_never_capped(rules, first):
    match = indian(READY, POOR, stock="Jc Jc", **rules)
    assert play(match, "drop").totals == (first, 0)
    assert play(match, "draw", "discard Jc", "draw", "discard Jc", "drop").totals == (2 * first, 0)
    refuses(play(match, "draw"), "drop", Reason.ALREADY_DREW)


def test_a_wild_upcard_goes_to_the_first_who_does_not_drop_and_a_dropped_hand_is_not_shown():
    match = play(indian(POOR, READY, POOR, pile="7d"), "drop", "take", "declare 2h")
    assert match.totals == (20, 0, 40)
    assert (match.results[0].shown[0].loose, match.results[0].shown[0].melds) == ((), ())


def test_a_wild_discard_is_not_offered():
    assert options(play(indian(READY, POOR), "draw", "discard joker")) == [Draw(), Drop()]


def test_an_empty_stock_is_made_again_from_the_pile():
    match = indian(READY, POOR, pile="3d 8d Js", rest=False).play_all(0, [Draw()], list.sort)[0]
    assert (match.deal.pile, match.deal.stock) == (read_cards("Js"), read_cards("8d"))


def test_the_200th_discard_ends_a_deal_that_counts_and_in_which_only_drops_score():
    match = indian(POOR, READY, POOR, state={"turns": 199}, deals=1)
    match = play(match, "drop", "draw", "discard 2c")
    assert (match.totals, match.outcome.winners) == ((20, 0, 0), (1, 2))


def test_a_record_may_neither_deal_to_a_seat_that_is_out_nor_leave_out_the_cut():
    for old, new, reason in (
        ("deal B\nhand B", "deal B\nhand A", Reason.SEAT_IS_OUT),
        ("deal B\n", "deal A\n", Reason.WRONG_DEALER),
        ("wild Kd\n", "", Reason.EXPECTED_LINE),
    ):
        with pytest.raises(RecordError) as caught:
            read_record(case("indian-pool").replace(old, new))
        assert caught.value.refusal.reason is reason
