"""Canasta's players and their hints, in particular positions."""

import pytest
from msgspec.structs import replace

from bot.ai import Hint, choose, hint
from bot.ai.games.canasta.judge import CanastaJudge
from bot.ai.games.canasta.reasons import CanastaExplainer
from bot.engine.drafts import drafted, whole_moves
from bot.engine.events import Discarded
from bot.engine.notation import read_cards, read_move, write_move
from tests.support.computers import checked_hint, in_words
from tests.support.positions import position
from tools.coach_check import Check
from tools.games import module_for
from tools.games.facts import Claim

OTHER = "4c 4d 5c 6c 7c 8c 9c 10c Jc Qc"
TWO_CANASTAS = ["0: Ac Ac Ad Ad Ah Ah As", "0: Kc Kc Kd Kh Kh Ks Ks"]
BIG_PILE = "4h 5h 6h 7h 8h 10h Jh Qh 4s 5s 6s 7s 8s"


def deal(hand, *others, opened=True, pile="4s", **more):
    """Return a position whose pile was seen to be thrown."""
    others = others or [OTHER]
    state = {"minimums": (0, 0)} if opened else {}
    match = position(hand, *others, game="canasta", pile=pile, state=state, **more)
    return replace(match, log=tuple(Discarded(0, card) for card in read_cards(pile)))


def chosen(level, match):
    return ", ".join(map(write_move, choose(level, match.sight(0), 0)))


@pytest.mark.parametrize(
    ("match", "moves"),
    [
        (deal("9d 9h 5d 6d Kd", pile="9s"), "take with 9d 9h"),
        (deal("9d 9h 9s 5d 5h 2c Kd 7d", drawn=True), "meld 9d 9h 9s, discard 7d"),
        (deal("3s 4h 5d 5h Kd", drawn=True), "discard 3s"),
        (deal("Ad Ah 2c 5d 7d Kd", opened=False, drawn=True), "meld Ad Ah 2c, discard 5d"),
        (deal("2c 5d 7d Kd", melds=["0: 9d 9d 9h 9h 9s 9s"], drawn=True), "layoff 2c on 1, discard 5d"),
        (deal("9d 9h 9s 5d", melds=TWO_CANASTAS, drawn=True), "meld 9d 9h 9s, discard 5d"),
    ],
)
def test_the_baseline_plays_as_described(match, moves):
    assert chosen("baseline", match) == moves


HINTS = {
    "You meld 9♠ and gain 13 more cards.": ("take with 9d 9h", deal("9d 9h 5d 6d Kd", pile=f"{BIG_PILE} 9s")),
    "That is a canasta of nines: +500.": (
        "take",
        deal("5d 6d Kd", pile="4h 5h 9c", melds=["0: 9d 9d 9h 9h 9s 9s"]),
    ),
    "Nobody can take the pile with 3♠ on top.": ("draw", deal("9d 9h 5d", pile="3s")),
    "The pile is frozen, and you hold no pair of nines.": ("draw", deal("9d 2c 5d 6d", pile="2h 9s")),
    "you need two nines in hand": ("draw", deal("9d joker 5d 6d", pile="9s", opened=False)),
    "not reach 50": ("draw", deal("5d 5h 6d 8d", pile="5s", opened=False)),
    "not worth spending a wild card": ("draw", deal("9d joker 5d 6d", pile="4h 9s")),
    "too small": ("draw", deal("9d 9h 5d 6d", pile="9s")),
    "for a turn. Meld later": (
        "discard 3s",
        deal("9d 9h 9s 3s Kd 5d", pile=f"2h {BIG_PILE}", drawn=True),
    ),
    "Play later": ("discard 3s", deal("9d 3s Kd 5d 7d", melds=["0: 9c 9h 9s"], drawn=True)),
    "That freezes the pile": (
        "discard 2c",
        deal("9d 9h Jd Js 2c", pile=BIG_PILE, melds=["9c 9s 9s", "Jc Jd Js"], drawn=True),
    ),
    "With 5♦, Ben could take the pile.": (
        "discard Kh",
        deal("5d Kd Kh", pile=BIG_PILE, melds=["5c 5d 5h"], drawn=True),
    ),
}


@pytest.mark.parametrize("words", HINTS)
def test_a_hint_is_hards_next_step_with_its_reason(words):
    step, said = checked_hint(HINTS[words][1])
    assert step == HINTS[words][0]
    assert words in said


def test_a_hint_that_throws_a_five_does_not_say_to_keep_the_fives():
    step, said = checked_hint(
        deal("5d 5d 5s Kd Qd", pile=BIG_PILE, melds=["Kc Kh Ks", "Qd Qh Qs"], drawn=True)
    )
    assert step.startswith("discard 5")
    assert said.endswith("Ben could take the pile. That breaks up 5♦ 5♦ 5♠.")


def test_a_discard_that_gives_away_the_pile_is_not_praised_for_guarding_it():
    _, said = checked_hint(deal("4c Qh", pile=BIG_PILE, melds=["4d 4h 4s", "Qc Qd Qs"], drawn=True))
    assert "could take" not in said
    assert "But Ben can take the pile with " in said


def test_a_play_is_explained_by_its_own_rank_and_not_by_a_later_ones_canasta():
    theirs = [meld.removeprefix("0: ") for meld in TWO_CANASTAS]
    ours = ["0: Jc Jc Jd", "0: 10c 10c 10d 10d 10h 10h"]
    match = deal("Jh Jh Js 10s 5d 7d 8d", "4c", melds=[*theirs, *ours], drawn=True)
    explainer = CanastaExplainer(CanastaJudge(match.sight(0)))
    jacks, ten = (
        in_words("canasta", explainer.advise((read_move(move),)))
        for move in ("layoff Jh Jh Js on 3", "layoff 10s on 4")
    )
    assert (jacks, ten) == (
        "Your jacks are then 1 card short of a canasta.",
        "That is a canasta of tens: +500.",
    )


@pytest.mark.parametrize(
    ("hand", "staged"),
    [
        ("9c 9d 9h Jc Jd Js 4h 5h", ["meld 9c 9d 9h"]),
        ("4c 4d 4h 2c 2d 9h Kd", ["meld 4c 4d 4h"]),  # two wild cards alone
        ("4c 4d 4h 5c 5d 5h 9h Kd 2c", ["meld 4c 4d 4h", "meld 5c 5d 5h"]),
        ("5c 5d 5d 5h 5h 5s 5s Kd", ["meld 5c 5d 5h"]),  # only going out waives the minimum
    ],
)
def test_a_hint_finishes_first_melds_that_are_staged(hand, staged):
    match, plays = deal(hand, OTHER, "Kc", opened=False, drawn=True), list(map(read_move, staged))
    sight = drafted(match, 0, plays).match.sight(0)
    moves = choose("hard", sight, 0)
    assert sight.view.staged
    assert 0 not in match.play_all(0, whole_moves(match, 0, [*plays, *moves]), list)[0].awaited
    assert Check("canasta").broken_rules(sight, hint(sight)) == []


def test_a_one_card_hand_is_no_threat_to_an_empty_pile():
    for other, risk in (("4c", 0), ("4c 6d", 1)):
        match = deal("5d Kd Kh", other, melds=["5c 5d 5h"], drawn=True)
        match = replace(match, deal=replace(match.deal, pile=()), log=())
        assert CanastaJudge(match.sight(0)).danger.risk(5, frozen=False) == risk


def test_hard_goes_out_to_win_the_match_and_stays_in_rather_than_lose_it():
    match = deal("9d 9h 9s 5d", melds=[*TWO_CANASTAS, "Qd Qd Qh Qh Qs Qs Qc"], drawn=True)
    ahead, behind = (hint(replace(match, totals=totals).sight(0)) for totals in ((4000, 0), (0, 4900)))
    assert (ahead.reasons[0].code, behind.reasons[-1].code) == ("out_wins", "stay_in")
    assert match.play_all(0, ahead.moves, list)[0].deal.result
    assert not match.play_all(0, behind.moves, list)[0].deal.result


def test_hard_melds_what_it_was_holding_once_the_other_seat_may_go_out():
    theirs = [meld.removeprefix("0: ") for meld in TWO_CANASTAS]
    hand = "Qd Qh Qs Jd Jh Js 5d 7d"
    assert "meld" not in chosen("hard", deal(hand, pile=f"2h {BIG_PILE}", drawn=True))
    assert chosen("hard", deal(hand, "4c", melds=theirs, drawn=True)).count("meld") == 2


def test_hard_finishes_its_partners_canasta():
    match = deal(
        "9d 5d 7d Kd", "4c 4d 5c", "6c 7c 8c", "10c Jc Qc", melds=["2: 9c 9c 9h 9h 9s 9s"], drawn=True
    )
    assert chosen("hard", match).startswith("layoff 9d on 1")


def test_normal_leaves_a_small_pile_that_easy_takes():
    match = deal("9d 9h 5d 6d Kd", pile="4h 9s")
    assert (chosen("normal", match), chosen("easy", match)) == ("draw", "take with 9d 9h")


def test_the_checker_rejects_an_open_pile_called_frozen_and_a_wrong_count():
    facts = module_for("canasta").FACTS
    claim = Claim(deal("9d 5d 6d", pile="4h 9s").sight(0), (read_move("draw"),))
    assert not facts["canasta_draw_frozen"](claim, rank=9)
    claim = Claim(deal("9d 9h 5d 6d", pile="4h 5h 9s").sight(0), (read_move("take with 9d 9h"),))
    assert [facts["canasta_take_pile"](claim, card=claim.top[0], count=count) for count in (2, 3)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("meld", "warned"), [("9d 9d 9h 9h 9s", True), ("9d 9d 9h 9h 2s", False)])
def test_a_wild_card_on_a_meld_that_had_none_is_warned_of(meld, warned):
    sight, step = (
        deal("joker 5d 7d Kd", melds=[f"0: {meld}"], drawn=True).sight(0),
        (read_move("layoff joker on 1"),),
    )
    reasons = CanastaExplainer(CanastaJudge(sight)).advise(step)
    assert in_words("canasta", reasons).endswith("It could earn 200 more with no wild card.") == warned
    assert Check("canasta").broken_rules(sight, Hint(step, reasons)) == []


@pytest.mark.parametrize(("hand", "weighed"), [("9s 5d 7d Kd", False), ("9s 2c 2d", True)])
def test_a_card_that_an_unfinished_meld_needs_is_thrown_only_to_save_a_wild_card(hand, weighed):
    judge = CanastaJudge(deal(hand, melds=["0: 9d 9d 9h 9h 9c"], drawn=True).sight(0))
    assert any(moves[-1] == read_move("discard 9s") for moves in judge.candidates()) == weighed
