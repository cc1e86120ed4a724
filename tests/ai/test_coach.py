"""Hints and reviews."""

from random import Random

import pytest

from bot.ai import Hint, choose, hint, review
from bot.ai.coach import _decisions, _weighed
from bot.ai.games import STRATEGIES
from bot.ai.games.five_hundred.judge import FiveHundredJudge
from bot.ai.games.five_hundred.reasons import FiveHundredExplainer
from bot.ai.games.rummy.judge import RummyJudge
from bot.ai.games.rummy.reasons import RummyExplainer
from bot.engine import DEALER, Buy, Deal, Discard, Draw, Take, new_match, read_record
from bot.engine.events import Bought
from bot.engine.notation import read_cards, read_move, write_move
from bot.engine.state import Note
from bot.engine.variants import VARIANTS
from bot.ui.screens.review import step_label
from bot.wording import LANGUAGES, Voice, catalogue
from tests.support.computers import checked_hint, in_words
from tests.support.positions import play, position
from tests.support.staging import case
from tools.coach_check import BEGINNER, FOLLOWER, Check
from tools.games import module_for
from tools.games.facts import Claim

OTHER = "Ac Ad As 2d 2h 3s Jh Qd Qc Ks"
SHORT = "Ac 2d"
GIN = "4h 5h 6h 9c 9d 9h 4c 5c 6c"  # three melds


def rummy(hand, other=OTHER, **more):
    return position(hand, other, **more)


def gin(hand, **more):
    return position(hand, OTHER, game="gin", **more)


def rum(hand, other=OTHER, **more):
    return position(hand, other, game="500", **more)


def written(moves):
    return ", ".join(map(write_move, moves))


HINTS = {
    "You may only draw from the stock now.": ("draw", gin(f"{GIN} Kh", state={"phase": "stock"})),
    "You can play nothing from the discard pile.": ("draw", rum("4h 5h 9c")),
    "The stock is gone, and the pile is not worth playing on for.": ("pass", rum("4h 5h 9c", rest=False)),
    "6♥ lets you go out.": ("take", rummy("4h 5h 9c", pile="6h")),
    "6♥ melds with 4♥ 5♥.": ("take", rummy("4h 5h 9c 10c 2s Js 7d", pile="6h")),
    "10♦ can be laid off after a card that you hold.": (
        "take",
        rummy("9d Kh 4s 7c", pile="10d", melds=["0: 6d 7d 8d"], state={"opened": (0,)}),
    ),
    "A wild card stands for any card.": ("take", rummy("4h 9c Kh Qs", pile="joker", jokers="yes")),
    "7♥ gives you gin.": ("take", gin(f"{GIN} Kh", pile="7h")),
    "6♥ melds with 4♥ 5♥; you must play it.": ("take 2", rum("4h 5h 9c", pile="6h Kd")),
    "All in one turn earns the bonus for going rummy.": (
        "meld 4h 5h 6h, discard Kh",
        rummy("4h 5h 6h Kh", drawn=True),
    ),
    "All the cards that you keep are in melds: that is gin.": ("knock Kh", gin(f"{GIN} 7h Kh", drawn=True)),
    "That gets 15 points out of your hand.": (
        "meld 4h 5h 6h",
        rummy("4h 5h 6h 9c Kh", drawn=True, melds_="one"),
    ),
    "The deal may end soon, so shed 15 points now.": (
        "meld 4h 5h 6h",
        rummy("4h 5h 6h 9c Kh", drawn=True, state={"turns": 119}),
    ),
    "It is your costliest lone card.": ("discard Kh", rummy("4h 5h 9c Kh", drawn=True)),
    "It is your costliest lone card. Hold melds back to go rummy.": (
        "discard Kh",
        rummy("4h 5h 6h 9c 10c 3d Kh", drawn=True),
    ),
    "It has no partner.": (
        "discard 3s",
        position("4c 5c 6c 9c 9d 9h 7d 8d Ad Ah 3s", "Ks Qs", game="gin", drawn=True),
    ),
    "You hold two, and need one.": (
        "discard 7h",
        rummy("7h 7h 8h 9c 9d", drawn=True, packs=2),
    ),
}


@pytest.mark.parametrize("words", HINTS)
def test_a_hint_is_hards_next_step_with_its_reason(words):
    expected, match = HINTS[words]
    assert checked_hint(match) == (expected, words)
    assert expected.startswith(write_move(choose("hard", match.sight(0), 1)[0]))


def test_a_dig_says_that_the_meld_which_it_needs_breaks_others():
    sight = rum("Ac Ad As Qc Qd Qs 4h", "2d 3c 5c 6c 8d", pile="Ks 9d").sight(0)
    advice = Hint((Take(2),), FiveHundredExplainer(FiveHundredJudge(sight)).advise((Take(2),)))
    assert advice.reasons[-1] == Note("breaks_many", {"count": 2})
    assert Check("500").broken_rules(sight, advice) == []


def test_a_card_that_could_be_laid_off_is_not_called_safer_than_one_that_could_not():
    sight = rum("2s Qh 5c 9c", "Ac 4d 3c 6c 8d", pile="Kh", melds=["2c 2d 2h"], drawn=True).sight(0)
    two, queen = (read_move(f"discard {card}").card for card in ("2s", "Qh"))
    scales = FiveHundredExplainer(FiveHundredJudge(sight)).safety_scales(two, queen)
    assert [scale(two).size > scale(queen).size for scale in scales] == [False]


def test_in_500_rum_a_card_that_could_be_laid_off_is_weighed_as_bait_and_called_that():
    sight = rum("2s Qh 5c 9c", "Ac 4d 3c 6c 8d", pile="Kh", melds=["2c 2d 2h"], drawn=True).sight(0)
    judge, two = FiveHundredJudge(sight), (read_move("discard 2s"),)
    assert {"discard 2s", "layoff 2s on 1, discard Qh"} <= set(map(written, judge.candidates()))
    explainer, bait = FiveHundredExplainer(judge), "It is bait, to dig back later."
    assert in_words("500", explainer.advise(two)).startswith(bait)
    assert in_words("500", [explainer.compare(two, (read_move("discard Qh"),))]) == bait


def test_a_card_that_the_player_has_picked_up_is_not_pointed_to_as_thrown():
    match = position("Kh 4c 9d", "Qh 2d", stock="7s 8s")
    match = play(match, "draw", "discard 7s", "draw", "discard Qh")
    risks = [
        RummyExplainer(RummyJudge(play(match, start).sight(0))).risk(read_cards("Kh")[0]).code
        for start in ("draw", "take")
    ]
    assert risks == ["threw", ""]


def test_a_discard_is_not_called_safer_because_its_own_twin_is_in_the_pile():
    sight = rum("Ks As 4d 8h", SHORT, pile="5c Ks 8c", drawn=True, packs=2).sight(0)
    reason = FiveHundredExplainer(FiveHundredJudge(sight)).compare_discards(*read_cards("Ks As"))
    assert reason is None or reason.code != "safer_pile"


def test_a_queen_thrown_from_a_set_is_called_bait_and_the_broken_meld_is_named():
    sight = rum("Qc Qh Qs 4h 5h 9c Kd 7s", "Ac 2d 3c 5c 6c 8d", pile="2h", drawn=True).sight(0)
    explainer, queen = FiveHundredExplainer(FiveHundredJudge(sight)), (read_move("discard Qs"),)
    bait = "It is bait, to dig back later."
    assert in_words("500", explainer.advise(queen)) == f"{bait} That breaks up Q♣ Q♥ Q♠."
    assert in_words("500", [explainer.compare(queen, (read_move("discard Kd"),))]) == bait


def advised(match, step):
    """Return the words for a step, whether or not `hard` would make it, once the checker has passed them."""
    sight, moves = match.sight(0), (read_move(step),)
    strategy = STRATEGIES[match.game]
    reasons = strategy.explainer(strategy.judge(sight)).advise(moves)
    assert Check(match.game).broken_rules(sight, Hint(moves, reasons)) == []
    return in_words(match.game, reasons)


@pytest.mark.parametrize(
    ("match", "step", "ending"),
    [
        (
            rum("Ac Ah As Qc Qh Qs Ks 4d", "2c 3d 5h 7s 9c", drawn=True),
            "meld Qs Ks As",
            "up 2 of your melds.",
        ),
        (rummy("8s Kh 3d joker", pile="8d", jokers="yes"), "draw", "only by using up a wild card."),
        (rummy("4c 4d 4h 2c 9c 9s", pile="3c"), "take", "2♣ 4♣, if you regroup your cards."),
        (rum("Kc Kh Qs As 4d 7c", SHORT, pile="Ks 2h"), "take 2", "You can play K♠ at once, and must."),
        (rum("Kc Kh Qs As 4d 7c", SHORT, pile="Ks"), "take", "in more than one way."),
        (rum("Jd Jh Js 5c 6c 7c Kh 2s", SHORT, drawn=True), "meld Jd Jh Js", "once they are on the table."),
        (
            gin("4h 5h 6h 9c 9d 9h 7c 7d 3c Ah 8d", drawn=True, state={"drawn": read_cards("8d")}),
            "discard Ah",
            "Deadwood rises to 25 for now.",
        ),
        (rummy("8s 3d joker joker", pile="Kh", jokers=4, wild_limit=1), "draw", "no meld with your cards."),
        (
            rum("4d Kh 9c", melds=["4c 4h 4s"], drawn=True),
            "discard Kh",
            "Lay off 4♦ later, to stay flexible.",
        ),
        (
            rum("Jc Jd Jh Qh Qs Qd 4h 9c", "Js Qc", drawn=True, minimum=51, melds=["2c 3c 4c"]),
            "discard 9c",
            "Melding now invites lay-offs.",
        ),
    ],
)
def test_a_reason_agrees_with_the_hand_and_with_the_rest_of_the_turn(match, step, ending):
    assert advised(match, step).endswith(ending)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_reason_starts_with_the_card_to_keep_which_would_read_as_a_second_discard(language):
    reasons = {key: text for key, text in catalogue("canasta", language).items() if key.startswith("reason.")}
    assert [key for key, text in reasons.items() if text.startswith("{other")] == []


def test_a_run_with_a_high_ace_is_named_in_its_order():
    sight = rum("As Qs Ks 4d 7c", SHORT, drawn=True).sight(0)
    assert step_label(Voice("500"), sight, (read_move("meld As Qs Ks"),)) == "Meld Q♠ K♠ A♠"


def test_two_discards_that_nothing_plain_tells_apart_get_no_reason():
    explainer = RummyExplainer(RummyJudge(rummy("4h 5h 8c 8d", SHORT, drawn=True).sight(0)))
    eights = [(read_move(f"discard {card}"),) for card in ("8c", "8d")]
    assert explainer.compare(*eights) is explainer.compare(*eights[::-1]) is None
    assert checked_hint(rummy("8c 8d", SHORT, drawn=True))[1].startswith("It is a close call with 8")


def test_every_reason_has_a_sentence_and_a_check():
    worded = {key for game in VARIANTS for key in catalogue(game) if key.startswith("reason.")}
    assert {f"reason.{code}" for game in VARIANTS for code in module_for(game).FACTS} == worded


@pytest.mark.parametrize("game", VARIANTS)
def test_hints_are_true_and_a_review_faults_a_beginner_but_never_a_player_who_followed_them(game):
    check = Check(game).run(deals=3, seed=0)
    assert check.faults == []
    assert check.counts["easy deals with a moment"]


@pytest.mark.parametrize(
    ("step", "code", "cards", "rule"),
    [
        ("discard 9c", "discard_lone", "9c", "a meld is broken in silence"),
        ("discard 9c", "discard_lone", "9c", "discard_lone is untrue, or as true of the other step"),
        ("discard 9c", "keep_meld", "9c 9d", "keep_meld is untrue, or as true of the other step"),
        ("discard 7s", "safer_lay_off", "7s Js", "safer_lay_off is untrue, or as true of the other step"),
        ("discard 7s", "close_discard", "7s Kh", "a risk is run in silence"),
        ("discard 3d", "discard_costliest", "Kh", "a reason is about another card"),
        ("meld 9c 9d 9h, discard Kh", "close_take", "", "more than one step"),
    ],
)
def test_the_checker_holds_a_hint_to_each_rule(step, code, cards, rule):
    sight = rummy("9c 9d 9h 7s Js Kh 3d", melds=["8s 9s 10s"], drawn=True).sight(0)
    facts = dict(zip(("card", "other"), read_cards(cards), strict=False))
    facts |= {"seat": 1} if code.startswith(("keep", "safer")) else {}
    advice = Hint(tuple(map(read_move, step.split(", "))), (Note(code, facts),))
    assert rule in Check("rummy").broken_rules(sight, advice)


@pytest.mark.parametrize("game", ["rummy", "500", "contract"])
def test_hints_are_true_where_twos_are_wild(game):
    check = Check(game)
    check.deal(new_match(game, 2, {"twos": "wild"}), Random(0))
    assert check.faults == []


@pytest.mark.parametrize(("layoff", "true"), [("anytime", False), ("after_meld", True)])
def test_the_checker_counts_a_lay_off_only_when_the_house_rules_allow_it(layoff, true):
    sight = rummy("4c 6d 5s", pile="10d", melds=["10c 10h 10s"], layoff=layoff).sight(0)
    assert module_for("rummy").FACTS["draw"](Claim(sight, (Draw(),)), card=sight.view.pile[-1]) == true


def test_a_hint_does_not_feed_the_rank_that_was_just_picked_up():
    match = position(
        "4h 5h 6h 9c 9d 2s 3s Ks Kc Qd",
        "Ac Ad As 2d 2h 7s Jh 8c Kh 5d",
        game="gin",
        pile="10c",
        stock="7c 4d",
    )
    match = play(match, "pass", "pass", "draw", "discard Ks", "take", "discard 5d", "draw")
    assert checked_hint(match) == ("discard Qd", "Safer than K♣: Ben took K♠.")


def test_a_hint_knows_that_the_card_awaited_has_been_discarded():
    match = gin("4h 5h 6h 2s 2c 4d 5s Jc Kc Ah", stock="8h 8d 4s")
    match = play(match, "pass", "pass", "draw", "discard 8h", "draw", "discard Qc", "draw")
    assert checked_hint(match) == ("discard Kc", "It needs Q♣, which is gone.")


def test_a_warning_names_the_shortest_hand():
    melds = ["3c 4c 5c", "10d 10h 10s", "7s 8s 9s", "6d 7d 8d"]
    match = position("4h 5h 6h 9c Kh 2s", "Ac 2d", "3s", game="500", drawn=True, melds=melds)
    assert hint(match.sight(0)).reasons == (Note("unload", {"points": 15, "seat": 2, "count": 1}),)


def test_a_dig_is_explained_against_the_dig_that_was_made():
    match = rum("Jc Js 4h 5h 9c", "Ad 2d", pile="3h Ks Qd 8s Jd", melds=["10d 10h 10s"])
    reason = FiveHundredExplainer(FiveHundredJudge(match.sight(0))).compare((Take(1),), (Take(5),))
    assert in_words("500", [reason]) == "Going on down to 3♥ leaves you more loose points."


def reviewed(stock, *turns, automatic=frozenset()):
    """Review seat 0's turns. Seat 1 throws back each card it draws, which is every second one."""
    hands = read_cards(f"{GIN} Kh"), read_cards(OTHER)
    top, upcard = read_cards(stock), read_cards("10c")[0]
    rest = tuple(card for card in range(52) if card not in (*hands[0], *hands[1], *top, upcard))
    steps = [(DEALER, Deal(1, hands, upcard, top + rest))]
    for turn, thrown in zip(turns, stock.split()[1::2], strict=True):
        steps += [(0, read_move(move)) for move in turn.split(", ")]
        steps += [(1, read_move("draw")), (1, read_move(f"discard {thrown}"))]
    return review("rummy", new_match("rummy", 2).rules, 2, steps, 0, automatic=automatic)


def test_a_review_shows_the_position_in_which_the_player_could_have_gone_out():
    (moment,) = reviewed("Js 8s 7h 2s", "draw, discard Js", "draw, discard Kh")
    assert (moment.turn, written(moment.made), moment.better.reasons[0].code) == (3, "discard Kh", "go_rummy")
    assert moment.sight.view.hand == tuple(sorted(read_cards(f"{GIN} Kh 7h")))
    assert moment.better == hint(moment.sight)


def test_a_review_blames_the_plays_and_not_a_sound_discard_after_them():
    (moment,) = reviewed("Js 8s", "draw, meld 9c 9d 9h, discard Kh")
    assert (written(moment.made), moment.better.reasons[0].code) == ("meld 9c 9d 9h", "hold_rummy")


def test_a_review_names_the_meld_that_differs_and_not_the_discard_that_both_turns_share():
    sight = rummy("Kc Kd Kh 7d 2s 3h", "Ac", pile="9s", drawn=True, state={"turns": 119}).sight(0)
    judge = RummyJudge(sight)
    moment = _weighed(judge, judge.best[-1:])
    assert (written(moment.made), written(moment.better.moves)) == ("discard 7d", "meld Kc Kd Kh")


def test_a_dig_that_was_missed_three_times_is_told_once():
    hands = (
        read_cards("Ac Ad 3s 5h 7c 9s Js 2d 4c 6d 8h 10c Qd"),
        read_cards("2c 2h 3d 3h 4d 4h 5d 6s 7h 8c 9d 10h Jh"),
    )
    top, upcard = read_cards("Kc Kd Kh Ks Qc Qs"), read_cards("As")[0]
    rest = tuple(card for card in range(52) if card not in (*hands[0], *hands[1], *top, upcard))
    steps = [(DEALER, Deal(1, hands, upcard, top + rest))]
    steps += [(at % 2, move) for at, card in enumerate(top) for move in (Draw(), Discard(card))]
    with_digs = [
        moment
        for moment in review("500", new_match("500", 2).rules, 2, steps, 0)
        if isinstance(moment.better.moves[0], Take)
    ]
    assert len(with_digs) == 1


def test_a_review_ranks_its_moments_by_cost_and_repeats_no_advice():
    turns = (
        "draw, discard Js",
        "draw, discard 10d",
        "draw, discard Kh",
        "draw, discard 4h",
        "draw, discard 9c",
    )
    moments = reviewed("Js 7h 10d 8s 7c 2s 9s 10s Qs 8d", *turns)
    costs = [moment.cost for moment in moments]
    assert costs == sorted(costs, reverse=True)
    assert len({in_words("rummy", moment.better.reasons) for moment in moments}) == len(moments) > 1


def test_a_beginner_who_loses_a_deal_heavily_is_shown_three_decisions():
    check, routs = Check("500"), []
    for number in range(4):
        points = check.deal(new_match("500", 2), Random(number)).totals
        if points[FOLLOWER] - points[BEGINNER] >= 150:
            routs.append(check.reviews[-1])
    assert routs
    assert all(len(moments) == 3 for moments in routs)


def test_sound_play_and_a_stand_ins_leave_nothing_to_review():
    assert reviewed("Js 8s", "draw, discard Js") == []
    assert reviewed("Js 8s", "draw, discard 4h")
    assert reviewed("Js 8s", "draw, discard 4h", automatic={2}) == []


def test_a_draw_is_judged_as_it_was_chosen_before_another_seat_bought():
    record = read_record(case("contract-buy"))
    steps = [step[:2] for step in record.steps]
    at = next(at for at, (_, move) in enumerate(steps) if isinstance(move, Buy))
    buyer, drawer = steps[at][0], steps[at + 1][0]
    match = new_match("contract", len(steps[0][1].hands), record.match.rules)
    assert not list(_decisions(match, steps[: at + 1], buyer, set(range(at))))
    ((sights, moves),) = _decisions(match, steps[: at + 2], drawer, set(range(at)))
    assert (moves, sights[0].view.phase) == ((Draw(),), "draw")
    assert not any(isinstance(event, Bought) for event in sights[0].log)
