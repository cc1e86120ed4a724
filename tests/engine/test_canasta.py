"""The rules of Canasta."""

import pytest
from msgspec.structs import replace

from bot.engine import DEALER, Deal, Reason, new_match, read_cards
from bot.engine.drafts import drafted
from bot.engine.notation import read_move
from bot.engine.state import DealResult, Sum
from tests.support.canasta import OTHERS, SEVEN_KINGS, at, before_draw
from tests.support.positions import options, play, refused, refuses


def dealt(seats, first_hand="", upcard="8d", stock="", earlier=()):
    """Deal some named cards, and fill up with the rest of the pack in order, red threes last."""
    match = replace(new_match("canasta", seats), results=earlier)
    named = [read_cards(text) for text in (first_hand, upcard, stock)]
    rest = sorted(match.variant.pack(seats, match.house_rules), key=lambda card: card in (15, 28))
    for card in (card for cards in named for card in cards):
        rest.remove(card)
    hands = [
        (*cards, *(rest.pop(0) for _ in range(match.hand_size - len(cards))))
        for cards in [named[0]] + [()] * (seats - 1)
    ]
    return match.play(DEALER, Deal(seats - 1, tuple(hands), named[1][0], (*named[2], *rest)))[0]


@pytest.mark.parametrize(
    ("seats", "cards", "sides"), [(2, 17, (0, 1)), (3, 14, (0, 1, 2)), (4, 12, (0, 1, 0, 1))]
)
def test_hands_draws_and_sides_follow_the_number_of_players(seats, cards, sides):
    match = play(dealt(seats), "draw")
    assert (len(match.deal.hands[0]), match.sides) == (cards, sides)


def test_the_upcard_is_covered_before_red_threes_are_replaced():
    deal = dealt(4, "3h", upcard="joker", stock="3d 9s 3d Ks").deal
    assert (deal.pile, deal.red_threes) == (read_cards("joker 3d 9s"), (read_cards("3h 3d"), ()))
    assert deal.hands[0][-1:] == read_cards("Ks")


@pytest.mark.parametrize(
    ("total", "least"), [(-5, 15), (0, 50), (1495, 50), (1500, 90), (2995, 90), (3000, 120)]
)
def test_the_minimum_follows_the_sides_total(total, least):
    earlier = (DealResult("out", 2, 0, ((),) * 4, (Sum((total,)), Sum())),)
    assert dealt(4, earlier=earlier).deal.minimums == (least, 50)


def test_a_draw_of_nothing_but_red_threes_ends_the_deal():
    assert play(before_draw("9c 9d", stock="3h", rest=False), "draw").results[0].ending == "last_three"
    last = before_draw("9c 9d", others=OTHERS[:1], stock="3h 7c", rest=False)
    assert play(last, "draw").deal.drawn == read_cards("7c")


@pytest.mark.parametrize(
    ("meld", "reason"),
    [
        ("9c 9d", Reason.TOO_FEW),
        ("9c 2c 2d", Reason.TWO_NATURALS),
        ("2c 2d joker", Reason.NO_NATURAL),
        ("9c 9d 2c 2d 2h joker", Reason.TOO_MANY_WILDS),
        ("6h 7h 8h", Reason.ONE_RANK),
        ("3c 3c 3s", Reason.BLACK_THREES),
    ],
)
def test_what_is_no_meld(meld, reason):
    refuses(at(f"{meld} Jc Jd", SEVEN_KINGS), f"meld {meld}", reason)


def test_cards_of_a_rank_join_the_sides_meld_and_never_the_others():
    match = at("Ks 9c 9d 9h Jc Jd", SEVEN_KINGS, "1: 9s 9s 9h")
    assert [len(meld.cards) for meld in play(match, "meld Ks / 9c 9d 9h").deal.melds] == [8, 3, 3]
    refuses(match, "layoff 9c on 2", Reason.NOT_YOUR_MELD)
    refuses(match, "layoff 9c on 1", Reason.NOT_THAT_RANK)


def test_first_melds_must_reach_the_minimum_in_one_move():
    match = at("9c 9d 9h 6c 6d 6h 6s Jc Jd")
    refuses(match, "meld 9c 9d 9h / 6c 6d 6h", Reason.BELOW_MINIMUM, count=45, least=50)
    assert play(match, "meld 9c 9d 9h / 6c 6d 6h 6s").deal.minimums == (0, 50)


def test_the_minimum_is_waived_for_going_out_after_a_draw_but_not_for_taking_the_pile():
    sixes = "6c 6c 6d 6d 6h 6h"
    assert play(at(f"{sixes} 6s Jc", minimum=120), f"meld {sixes} 6s", "discard Jc").results[0].rummy
    refuses(before_draw(f"{sixes} Jc", pile="6s"), f"take with {sixes}", Reason.BELOW_MINIMUM)


@pytest.mark.parametrize("take", ["take with 9c 9d", "take with 9c 2c"])
def test_an_open_pile_is_taken_with_any_legal_meld(take):
    match = play(before_draw("9c 9d 2c Jc", SEVEN_KINGS, pile="7c 7d 9s"), take)
    assert (match.deal.pile, len(match.deal.hands[0]), len(match.deal.melds[1].cards)) == ((), 4, 3)


def test_the_top_card_alone_may_join_even_a_canasta():
    assert len(play(before_draw("9c 9d", SEVEN_KINGS, pile="Ks"), "take").deal.melds[0].cards) == 8


@pytest.mark.parametrize(
    ("hand", "melds", "pile", "move", "reason"),
    [
        ("9c 9d Jc", [SEVEN_KINGS], "9s 2c", "take", Reason.PILE_BLOCKED),
        ("3c 3c Jc", [SEVEN_KINGS], "9s 3s", "take with 3c 3c", Reason.PILE_BLOCKED),
        ("Jc", [SEVEN_KINGS], "Ks", "take", Reason.PILE_OF_ONE),
        ("9c 2d Jc", [SEVEN_KINGS], "2c 9s", "take with 9c 2d", Reason.PILE_FROZEN),
        ("9c 2d Jc", [SEVEN_KINGS], "3h Ks", "take", Reason.PILE_FROZEN),
        ("Ac joker Jc Jd", [], "As", "take with Ac joker", Reason.PILE_BEFORE_MELDING),
        ("9c Jc Jd", [SEVEN_KINGS], "9s", "take with 9c", Reason.PILE_NEEDS_MELD),
        ("9c 9d Jc", ["2: Kc Kd Kh"], "9s", "take with 9c 9d", Reason.KEEP_TWO),
        ("9c 9d Jc", ["2: Kc Kd Kh"], "3h 9s", "take with 9c 9d", Reason.KEEP_TWO),
        ("9c 9d Jc Jd", [], "Ac Ad Ah 9s", "take with 9c 9d", Reason.BELOW_MINIMUM),
    ],
)
def test_why_the_pile_cannot_be_taken(hand, melds, pile, move, reason):
    match = before_draw(hand, *melds, pile=pile)
    refuses(match, move, reason)
    (why,) = (offer.move for offer in match.variant.offers(match.sight(0).view) if offer.group == "refused")
    with refused(reason):
        match.play(0, why)


def test_a_red_three_in_the_pile_is_shown_and_not_replaced():
    match = before_draw("9c 9d Jc Jd", SEVEN_KINGS, pile="3h 9s")
    after = play(match, "take with 9c 9d").deal
    assert (after.red_threes[0], after.hands[0]) == (read_cards("3h"), read_cards("Jc Jd"))


def test_two_players_need_two_canastas_to_go_out():
    refuses(
        at("Ks Jc", SEVEN_KINGS.replace("2:", "0:"), others=OTHERS[:1]), "meld Ks", Reason.KEEP_TWO, needed=2
    )


def test_with_no_stock_a_card_that_joins_a_meld_by_itself_must_be_taken():
    forced = before_draw("9c 9d", SEVEN_KINGS, pile="Ks", rest=False)
    refuses(forced, "pass", Reason.MUST_TAKE)
    assert options(forced) == [read_move("take")]
    assert (
        play(before_draw("9c 9d", SEVEN_KINGS, pile="9s", rest=False), "pass").results[0].ending == "declined"
    )


@pytest.mark.parametrize(
    ("moves", "opened", "bonus"),
    [
        (["meld 6c 6c 6d 6d 6h 6h 6s", "discard Ks"], (), 200),
        (["meld 6c 6c 6d 6d 6h 6h 6s", "meld Ks"], (), 100),
        (["meld 6c 6c 6d 6d 6h 6h 6s", "discard Ks"], (0,), 100),
    ],
)
def test_going_out_is_concealed_only_with_new_melds_and_nothing_tabled_before(moves, opened, bonus):
    match = at("6c 6c 6d 6d 6h 6h 6s Ks", SEVEN_KINGS, state={"opened": opened})
    assert play(match, *moves).results[0].sums[0].terms[2] == bonus


def test_all_four_red_threes_count_800_and_against_a_side_that_never_melded():
    threes = read_cards("3d 3d 3h 3h")
    for shown, terms in (((threes, ()), (800, 0)), (((), threes), (0, -800))):
        result = play(at("Jc", SEVEN_KINGS, state={"red_threes": shown}), "discard Jc").results[0]
        assert tuple(each.terms[3] for each in result.sums) == terms


@pytest.mark.parametrize(
    ("hand", "offered"),
    [
        ("4c 4d 4h 5c 7d Ac Ad 2c joker", "meld Ac Ad 2c"),
        ("4c 4d 4h 5c 7d joker", "meld 4c 4d 4h joker"),
        ("4c 4d 4h 5c joker", "meld 4c 4d joker"),  # the third four is needed to keep a card
    ],
)
def test_the_ready_made_first_meld_spares_a_joker_and_strands_no_card(hand, offered):
    match = at(hand)
    offers = match.variant.offers(match.sight(0).view)
    assert [offer.move for offer in offers if offer.group == "opening"] == [read_move(offered)]


def test_a_first_meld_is_built_in_the_draft_with_a_running_total():
    match = at("9c 9d 9h 6c 6d 6h 2c Jc Jd 7s", minimum=90)
    plays = [read_move(move) for move in ("meld 9c 9d 9h", "meld Jc Jd 2c")]
    with refused(Reason.MINIMUM_OUT_OF_REACH, count=85, least=90):
        drafted(match, 0, plays)
    match = at("9c 9d 9h 2c Jc Jd 7s")
    half = drafted(match, 0, plays[:1])
    assert (half.moves, match.variant.notes(half.match.sight(0).view)[0].facts["count"]) == ((), 30)
    assert drafted(match, 0, [plays[0], read_move("layoff 2c on 1")]).moves == (
        read_move("meld 9c 9d 9h 2c"),
    )


def test_going_out_completes_two_canastas_in_the_one_move_that_is_legal():
    match = at("Ks Qs", "0: Kc Kc Kd Kd Kh Kh", "0: Qc Qc Qd Qd Qh Qh", others=OTHERS[:1])
    refuses(match, "meld Ks", Reason.KEEP_TWO)
    assert match.play_all(0, match.variant.go_out(match.sight(0).view), list.sort)[0].deal.hands[0] == ()


def test_a_first_meld_is_not_begun_if_finishing_it_would_leave_too_few_cards():
    match = at("9c 9d 9h Qc Qd Qh")
    assert match.variant.notes(match.sight(0).view)[0].code == "minimum_takes_all"
    with refused(Reason.MINIMUM_TAKES_ALL):
        drafted(match, 0, [read_move("meld Qc Qd Qh")])


def test_going_out_below_the_minimum_can_be_built_piece_by_piece():
    match = at("6c 6c 6d 6d 6h 6h 6s 7c 7d 7h 9s", minimum=90)
    assert match.variant.notes(match.sight(0).view)[0].code == "minimum_waived"
    pieces = [read_move("meld 6c 6c 6d 6d 6h 6h 6s"), read_move("meld 7c 7d 7h")]
    assert len(drafted(match, 0, pieces).moves) == 1


def test_a_pair_is_offered_with_either_kind_of_wild_card():
    offered = options(at("Qc Qd 2c joker 4h 5h", SEVEN_KINGS))
    assert {read_move("meld Qc Qd 2c"), read_move("meld Qc Qd joker")} <= set(offered)
