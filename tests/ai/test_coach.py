"""Hints and reviews."""

import pytest

from bot.ai import hint, review
from bot.ai.games import STRATEGIES
from bot.engine import DEALER, Deal, new_match
from bot.engine.notation import read_cards, read_move, write_move
from bot.wording import catalogue
from tests.support.computers import in_words
from tests.support.positions import play, position

OTHER = "Ac Ad As 2d 2h 3s Jh Qd Qc Ks"
SHORT = "Ac 2d"
GIN = "4h 5h 6h 9c 9d 9h 4c 5c 6c"  # three melds
DRAWING = {"phase": "draw"}


def rummy(hand, other=OTHER, **more):
    return position(hand, other, **more)


def gin(hand, **more):
    return position(hand, OTHER, game="gin", **more)


def rum(hand, other=OTHER, **more):
    return position(hand, other, game="500", **more)


HINTS = {
    "only_draw": ("draw", gin(f"{GIN} Kh", state={"phase": "stock"})),
    "draw": ("draw", rummy("4h 5h 9c")),
    "draw_pile": ("draw", rum("4h 5h 9c")),
    "pass_upcard": ("pass", gin(f"{GIN} 2c")),
    "pass_ends": ("pass", rummy("4h 5h 9c", rest=False, stock_="block")),
    "pass_pile": ("pass", rum("4h 5h 9c", rest=False)),
    "take_fits": ("take", rummy("4h 5h 9c", pile="6h")),
    "take_deadwood": ("take", gin(f"{GIN} Kh", pile="7h")),
    "dig": ("take 2", rum("4h 5h 9c", pile="6h Kd")),
    "duty": ("meld 4h 5h 6h, discard Kd", play(rum("4h 5h 9c 10c", pile="6h Kd"), "take 2")),
    "go_out": ("meld 4h 5h 6h, discard Kh", rum("4h 5h 6h Kh", drawn=True)),
    "go_rummy": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h Kh", drawn=True)),
    "gin": ("knock Kh", gin(f"{GIN} 7h Kh", drawn=True)),
    "knock": ("knock Kh", gin(f"{GIN} 2s Kh", drawn=True)),
    "lay_down": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h 9c Kh", drawn=True, rummy_bonus="none")),
    "take_joker": ("take", rummy("4h 9c Kh", pile="joker", jokers="yes")),
    "lay_one": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h 9c Kh", drawn=True, melds_="one")),
    "lay_penalty": (
        "meld 4h 5h 6h, discard Kh",
        position("4h 5h 6h 9c Kh", OTHER, "7c 8d 9s Jd 10h", drawn=True, scoring="penalty"),
    ),
    "score_now": ("meld 4h 5h 6h, discard Kh", rum("4h 5h 6h 9c Kh", drawn=True)),
    "unload": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h 9c Kh", SHORT, drawn=True)),
    "unload_blocked": (
        "meld 4h 5h 6h, discard Kh",
        rummy("4h 5h 6h 9c Kh", drawn=True, state={"turns": 119}),
    ),
    "hold_for_rummy": ("discard Kh", rummy("4h 5h 6h 9c Kh", drawn=True)),
    "discard_unconnected": ("discard Kh", rummy("4h 5h Kh", drawn=True)),
    "discard_weakest": ("discard 7h", rummy("4h 5h 7h", drawn=True)),
    "discard_forced": ("discard 9c", rummy("4h 5h 6h 9c 9d 9h", drawn=True, last_discard="required")),
    "discard_high": ("discard Kh", rum("4h 5h Kh", SHORT, drawn=True)),
    "discard_deadwood": ("discard Kh", gin("4h 5h 6h 9c 9d 9h 4c 5c 2s 7d Kh", drawn=True)),
}

LATE = {"turns": 12}
MOMENTS = {
    "missed_out": ("discard Kh", rum("4h 5h 6h Kh", drawn=True)),
    "missed_rummy": ("discard Kh", rummy("4h 5h 6h Kh", drawn=True)),
    "missed_gin": ("discard Kh", gin(f"{GIN} 7h Kh", drawn=True)),
    "missed_knock": ("discard Kh", gin(f"{GIN} 2s Kh", drawn=True)),
    "missed_take": ("draw", rummy("4h 5h 9c Kh", pile="6h")),
    "missed_take_out": ("draw", rummy("4h 5h 9c", pile="6h")),
    "missed_take_gin": ("draw", gin(f"{GIN} Kh", pile="7h", state=DRAWING)),
    "missed_upcard": ("draw", gin("4h 5h 6h 9c 9d 4c 5c 2s 7d Kh", pile="9h", state=DRAWING)),
    "missed_dig": ("draw", rum("9c 9d 4h", pile="9h Kd")),
    "costly_dig": ("take 5", rum("2c 3c 9d", SHORT, pile="4c Kd Qh 10s 8h")),
    "idle_take": ("take", gin(f"{GIN} 2s", state=DRAWING)),
    "broke_meld": ("discard 4h", rummy("4h 5h 6h 9c Kh", drawn=True)),
    "threw_lay_off": ("discard 7h", rummy("7h 9c Kh", melds=["4h 5h 6h"], drawn=True)),
    "fed": (
        "discard 9h",
        play(
            rummy("9c 9d 9h 4s Kh", pile="Kd", stock="7c 2c 5d"),
            *("draw", "discard 9c", "take", "discard Ks", "draw", "discard 9d", "take", "discard Qd", "draw"),
        ),
    ),
    "kept_deadwood": ("discard 2s", gin("4h 5h 6h 9c 9d 9h 4c 5c 2s 7d Kh", drawn=True, state=LATE)),
    "loose_knock": ("knock 2s", gin(f"{GIN} 2s Kh", drawn=True)),
    "held_too_long": ("discard Kh", rummy("4h 5h 6h 9c Kh", SHORT, drawn=True)),
    "gave_up_rummy": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h 9c Kh", drawn=True)),
    "went_rummy": ("meld 4h 5h 6h, discard Kh", rummy("4h 5h 6h Kh", drawn=True)),
    "went_gin": ("knock Kh", gin(f"{GIN} 7h Kh", drawn=True)),
    "good_dig": ("take 3", rum("10c 10d 4h", pile="10h 10s 2c")),
}


@pytest.mark.parametrize(("section", "examples"), [("hint", HINTS), ("review", MOMENTS)])
def test_every_sentence_has_an_example_here(section, examples):
    assert {f"{section}.{code}" for code in examples} == {
        k for k in catalogue() if k.startswith(f"{section}.")
    }


@pytest.mark.parametrize("reason", HINTS)
def test_a_hint_is_a_legal_move_and_one_sentence(reason):
    expected, match = HINTS[reason]
    moves, note = hint(match.sight(0))
    assert (", ".join(map(write_move, moves)), note.code) == (expected, reason)
    assert match.play_all(0, moves, list.reverse)[1] == [(0, move) for move in moves]
    assert in_words(match.game, "hint", note).count(".") == 1


@pytest.mark.parametrize("code", MOMENTS)
def test_a_decision_is_judged_and_put_into_one_sentence(code):
    made, match = MOMENTS[code]
    play(match, *made.split(", "))
    moments = STRATEGIES[match.game].judge(match.sight(0), tuple(map(read_move, made.split(", "))))
    note = max(moments, key=lambda moment: moment.weight).note
    assert note.code == code
    assert in_words(match.game, "review", note._replace(facts={**note.facts, "turn": 9})).count(".") == 1


def reviewed(stock, *turns):
    """Review seat 0's turns. Seat 1 throws back each card it draws, which is every second one."""
    hands = read_cards(f"{GIN} Kh"), read_cards(OTHER)
    top, upcard = read_cards(stock), read_cards("Kd")[0]
    rest = tuple(card for card in range(52) if card not in (*hands[0], *hands[1], *top, upcard))
    steps = [(DEALER, Deal(1, hands, upcard, top + rest))]
    for turn, thrown in zip(turns, stock.split()[1::2], strict=True):
        steps += [(0, read_move(move)) for move in turn.split(", ")]
        steps += [(1, read_move("draw")), (1, read_move(f"discard {thrown}"))]
    notes = review("rummy", new_match("rummy", 2).rules, 2, steps, 0)
    return [in_words("rummy", "review", note) for note in notes]


def test_a_review_finds_the_turn_on_which_the_player_could_have_gone_out():
    sentences = reviewed("Js 8s 7h 2s", "draw, discard Js", "draw, meld 9c 9d 9h, discard Kh")
    assert sentences == ["On turn 3 you could have put your whole hand down and gone rummy."]
    sentences = reviewed("Js 8s 7h 2s", "draw, meld 9c 9d 9h, discard Js", "draw, discard Kh")
    assert sentences[-1] == "On turn 3 you could have gone out."


def test_a_review_keeps_the_three_weightiest_moments_in_the_order_they_happened():
    turns = (
        "draw, meld 9c 9d 9h, discard Js",  # gives up going rummy, the least of the four
        "draw, discard 10d",  # leaves the 7h that would have gone out
        "draw, discard Kh",  # could have gone out
        "draw, discard 4h",  # could have again, which is not told twice
        "draw, discard 5c",  # breaks a run
    )
    sentences = reviewed("Js 7h 10d 8s 7c 2s 9s 10s Qs 8d", *turns)
    assert [sentence.split()[2] for sentence in sentences] == ["3", "5", "9"]


def test_sound_play_leaves_nothing_to_review():
    assert reviewed("Js 8s", "draw, discard Js") == []
