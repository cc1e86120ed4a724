"""Contract Rummy's players, their buys and their hints, in particular positions."""

import pytest

from bot.ai import choose
from bot.ai.games import STRATEGIES
from bot.ai.games.contract.judge import ContractJudge
from bot.ai.games.contract.reasons import ContractExplainer
from bot.ai.players import wants_to_buy
from bot.ai.wild_twos import real_reason, with_jokers
from bot.engine.notation import read_cards, read_move, write_move
from bot.engine.state import Note
from tests.support.computers import checked_hint, in_words
from tests.support.positions import play, position
from tools.games import module_for
from tools.games.facts import Claim

OTHER = "Ac Ad 2d 2h 3s 6d 7s Jh Qd Qc"
TABLE = ["8c 8d 8h", "4s 5s joker=6s 7s"]


def deal(hand, *others, **more):
    return position(hand, *others or [OTHER], game="contract", **more)


def down(hand, other="Ac 2d", **more):
    return deal(hand, other, first=2, melds=TABLE, state={"down": (0, 1)}, **more)


def chosen(level, match):
    return ", ".join(map(write_move, choose(level, match.sight(0), 0)))


@pytest.mark.parametrize(
    ("match", "moves"),
    [
        (deal("9c 9d 5h 5s Kh", pile="9h"), "take"),
        (deal("9c 9d 5h 5s Kh", pile="Kd"), "draw"),
        (deal("Kc Kd 10h 10s Jc 4d", drawn=True), "discard Jc"),
        (deal("9c 9d 9h 5h 5s 5d Kh 2c 3c", drawn=True), "meld 9c 9d 9h / 5d 5h 5s, discard Kh"),
        (down("8s Kh 3c 2c", drawn=True), "layoff 8s on 2, discard Kh"),
        (down("Kh 3c", pile="8d"), "take"),
    ],
)
def test_the_baseline_plays_as_described(match, moves):
    assert chosen("baseline", match) == moves


HINTS = {
    "5♣ completes your contract.": ("take", deal("9c 9d 9h 5h 5s Kh", pile="5c")),
    "5♣ brings the contract nearer: 1 card to go.": ("take", deal("9c 9d 5h 5s Kh 2c", pile="5c")),
    "8♦ can be laid off.": ("take", down("Kh 3c", pile="8d")),
    "Once you go down, 10♣ can join your 10♦ 10♥ 10♠.": (
        "take",
        deal("10d 10h 10s 5h 5s 5d Kh 2c 7d", pile="10c"),
    ),
    "K♦ would bring you no nearer to the contract.": ("draw", deal("9c 9d 5h 5s 3c 2c", pile="Kd")),
    "K♦ fits none of the melds.": ("draw", down("4h 3c", pile="Kd")),
    "It has no partner.": ("discard Kh", deal("9c 9d 5h 5s Kh", drawn=True)),
    "No unplayable card of yours costs more.": ("discard Kh", down("Kh 3c 4d", drawn=True)),
    "You hold the contract, so shed 42 points.": (
        "meld 9c 9d 9h / 5d 5h 5s",
        deal("9c 9d 9h 5h 5s 5d Kh 2c 3c", drawn=True),
    ),
    "That frees a wild card, which fits anywhere.": (
        "swap 6s on 2",
        down("6s Kh 3c 4d", "Ac 2d 9h Qd", drawn=True),
    ),
}


@pytest.mark.parametrize("words", HINTS)
def test_a_hint_is_hards_next_step_with_its_reason(words):
    assert checked_hint(HINTS[words][1]) == (HINTS[words][0], words)


def test_a_discard_that_lets_the_next_seat_out_is_blamed_for_that():
    match = deal("9c 9d 4h 5h 8s 2c", "Ac", first=2, melds=TABLE, drawn=True, state={"down": (1,)})
    judge = ContractJudge(match.sight(0))
    reason = ContractExplainer(judge).compare(judge.best, (read_move("discard 8s"),))
    assert in_words("contract", [reason]) == "Safer than 8♠, which Ben could lay off."


def test_hard_gives_up_a_pair_whose_rank_it_has_seen_thrown():
    match = deal("5c 5d 9c 9d Jc Jd", pile="5h", stock="5h 5s 5s 4c 4d 4h")
    for thrown in ("5h", "5s", "5s", "4c"):
        match = play(match, "draw", f"discard {thrown}")
    match = play(match, "draw", "discard 4d")
    match = play(match, "draw", "discard 4h", "draw")
    sight = match.sight(0)
    judge = STRATEGIES["contract"].judge(sight)
    assert judge.points((read_move("discard 5c"),)) > judge.points((read_move("discard Jc"),))


def test_hard_keeps_a_card_beside_one_that_the_next_seat_picked_up():
    match = deal("2c 3c 4c 5d 6d 7d Qh Jh", first=3, stock="Js 9c")
    match = play(match, "draw", "discard Qh", "take", "discard 3s")
    judge = STRATEGIES["contract"].judge(play(match, "draw").sight(0))
    assert judge.points((read_move("discard Js"),)) > judge.points((read_move("discard Jh"),))


@pytest.mark.parametrize(
    ("hand", "top", "rules", "buyers"),
    [
        ("9c 9d 9h 5h 5s Kh", "5c", {}, ["easy", "normal", "hard"]),
        ("9c 9d 5h 5s Kh 2c", "5c", {}, ["normal", "hard"]),
        ("9c 9d 5h 5s Kh 2c", "7d", {}, []),
        ("9c 9d 9h 5h 5s 5d Kh", "5c", {}, []),
        ("2c 3c 4c 6h 7h 9s 10s Js Ad 8d Qh Ah", "5c", {"first": 7}, []),
    ],
)
def test_each_level_buys_only_what_it_needs(hand, top, rules, buyers):
    sight = deal(OTHER, hand, "Kc Ks 4d 4h", pile=top, **rules).sight(1)
    assert 1 in sight.buyers
    assert [level for level in ("baseline", "easy", "normal", "hard") if wants_to_buy(level, sight)] == buyers


def test_the_checker_rejects_a_lay_off_that_does_not_fit_and_a_pair_called_lone():
    facts = module_for("contract").FACTS
    sight = down("Kh 3c", pile="9d").sight(0)
    assert not facts["take_lay_off"](Claim(sight, (read_move("take"),)), card=sight.view.pile[-1])
    throw = read_move("discard 9c")
    claim = Claim(deal("9c 9d 5h 5s Kh", drawn=True).sight(0), (throw,))
    assert not facts["discard_lone"](claim, card=throw.card)


@pytest.mark.parametrize(("swaps", "move"), [("runs", "take"), ("no", "draw")])
def test_the_card_that_a_joker_stands_for_is_worth_taking_only_if_it_may_be_swapped(swaps, move):
    assert checked_hint(down("Kh 4c", pile="6s", swaps=swaps))[0] == move


def test_a_reason_names_a_meld_with_the_wild_card_that_the_panel_shows_in_it():
    sight = deal("5c 5h joker Jd Qd Kd 2s 9d", first=2, twos="wild", drawn=True).sight(0)
    groups = sight.variant.groups(with_jokers(sight).view)
    named = [real_reason(Note("breaks", {"cards": cards}), (), sight).facts["cards"] for cards in groups]
    assert named == [read_cards("5c 5h joker"), read_cards("Jd Qd Kd 2s")]
