import pytest
from msgspec.structs import replace

from bot.engine import Draw, Pass, Reason, Take, new_match, read_cards
from bot.engine.typed import cards
from tests.support.positions import options, play, position, refused, refuses

OTHERS = ("2c", "3c", "4c", "5c")  # five seats, so two packs


def table(hand, *others, **rest):
    return position(hand, *(others or ["2c"]), game="500", **rest)


def credit(match):
    return match.variant.tabled_points(match.sight(None).view)


@pytest.mark.parametrize(
    ("seats", "jokers", "size", "pack"),
    [(2, "no", 13, 52), (4, "no", 7, 52), (4, "yes", 7, 54), (5, "no", 7, 104), (8, "yes", 7, 108)],
)
def test_hands_and_packs_follow_the_number_of_players(seats, jokers, size, pack):
    deal = new_match("500", seats, {"jokers": jokers}).shuffled_deal(list.sort)
    assert ([len(hand) for hand in deal.hands], len(deal.stock)) == ([size] * seats, pack - seats * size - 1)


def test_nine_cannot_play():
    with refused(Reason.SEAT_COUNT, least=2, most=8):
        new_match("500", 9)


def test_the_whole_pile_is_visible_in_order():
    assert table("9d", pile="Ks 4h 7c").sight(None).view.pile == cards("Ks 4h 7c")


def test_a_set_has_no_suit_twice_even_with_two_packs():
    match = table("9c 9c 9d 9h 9s Ks", *OTHERS, drawn=True)
    refuses(match, "meld 9c 9c 9d", Reason.SET_REPEATS_SUIT)
    refuses(play(match, "meld 9c 9d 9h"), "layoff 9c on 1", Reason.SET_REPEATS_SUIT)
    refuses(play(match, "meld 9c 9d 9h 9s"), "layoff 9c on 1", Reason.SET_TOO_BIG)


@pytest.mark.parametrize(("meld", "points"), [("Ah 2h 3h", 6), ("Qh Kh Ah", 35), ("Ac Ad Ah", 45)])
def test_an_ace_is_15_except_at_the_low_end_of_a_run(meld, points):
    assert credit(play(table(f"{meld} 9s", drawn=True), f"meld {meld}")) == (points, 0)


def test_runs_do_not_wrap():
    refuses(table("Kh Ah 2h 9s", drawn=True), "meld Kh Ah 2h", Reason.NO_WRAP)


def test_an_ace_that_fits_both_ends_needs_its_end_named():
    match = table("Ah 9s", melds=["2-Kh"], drawn=True)
    refuses(match, "layoff Ah on 1", Reason.WHICH_END)
    assert [credit(play(match, f"layoff Ah on 1 {end}"))[0] for end in ("low", "high")] == [1, 15]
    assert {move.ace for move in options(match)[:2]} == {"low", "high"}
    match = table("A-Kh 9s", drawn=True)
    refuses(match, "meld A-Kh", Reason.WHICH_END)
    assert [credit(play(match, f"meld A-Kh {end}"))[0] for end in ("low", "high")] == [85, 99]


def test_with_two_packs_a_run_may_have_an_ace_at_each_end():
    match = table("Ah Ah 9s", *OTHERS, melds=["2-Kh"], drawn=True)
    assert credit(play(match, "layoff Ah Ah on 1"))[0] == 16


def test_the_top_card_need_not_be_used_but_cannot_be_thrown_back():
    match = play(table("9d 5s", pile="4h Ks"), "take")
    refuses(match, "discard Ks", Reason.JUST_TAKEN)
    assert play(match, "discard 9d").awaited == (1,)


def test_the_twin_of_the_card_taken_may_be_discarded():
    assert play(table("Ks 9d", *OTHERS, pile="Ks"), "take", "discard Ks").deal.hands[0] == cards("9d Ks")


def test_the_top_card_may_be_discarded_if_it_is_the_last():
    assert (
        play(table("4h 5h 6h", pile="Ks"), "take", "meld 4h 5h 6h", "discard Ks").results[0].ending == "out"
    )


def test_a_dig_is_refused_unless_its_deepest_card_can_be_played():
    match = table("5h 9d Qs", pile="Jc 4h Ks 6h")
    assert options(match) == [Draw(), Take(), Take(3)]
    refuses(match, "take 2", Reason.DIG_UNPLAYABLE, card=cards("Ks")[0])
    refuses(match, "take 5", Reason.PILE_TOO_SHORT, count=4)
    refuses(match, "take 0", Reason.PILE_TOO_SHORT)


def test_the_deepest_card_must_be_played_and_the_others_may_help_or_go():
    match = play(table("5h 9d", pile="4h 6h Ks"), "take 3")
    refuses(match, "discard 9d", Reason.DUTY_UNPLAYED)
    assert play(match, "meld 4h 5h 6h", "discard Ks").deal.hands[0] == cards("9d")


def test_the_deepest_card_may_be_laid_off_at_the_end_of_a_chain():
    match = play(table("7h 9d", pile="8h Ks", melds=["4h 5h 6h"]), "take 2")
    assert play(match, "layoff 7h on 1", "layoff 8h on 1", "discard Ks").awaited == (1,)


def test_a_play_that_would_strand_the_deepest_card_is_refused():
    match = play(table("5h 6h 6c 6d Jc Jd Js", pile="4h Ks"), "take 2")
    refuses(match, "meld 6c 6d 6h", Reason.DUTY_STRANDED, card=cards("4h")[0])
    assert play(match, "meld Jc Jd Js", "meld 4h 5h 6h").deal.duty is None


def test_a_dig_must_leave_a_discard_when_one_is_required():
    assert play(table("5h", pile="4h 6h"), "take 2", "meld 4h 5h 6h").results
    refuses(table("5h", pile="4h 6h", last_discard="required"), "take 2", Reason.DIG_UNPLAYABLE)


def test_each_card_is_credited_to_whoever_played_it_and_hands_count_against():
    match = table("7h 8h", "Ac Kc", "9s", melds=["4h 5h 6h"], drawn=True)
    match = play(match, "layoff 7h on 1", "layoff 8h on 1")
    assert match.results[0].points == match.totals == (15, -25, 15 - 9)


def test_the_pile_is_never_recycled_and_declining_it_ends_the_deal():
    refuses(table("9d"), "pass", Reason.CANNOT_PASS)
    match = table("9d", pile="4h Ks", rest=False)
    assert options(match) == [Take(), Pass()]
    refuses(match, "draw", Reason.STOCK_EMPTY)
    last = play(match, "pass").results[0]
    assert (last.ending, last.points) == ("declined", (-9, -2))


def test_two_idle_circuits_without_stock_end_the_deal():
    match = table("9d 7h", "2c Jd", pile="Ks", melds=["4h 5h 6h"], rest=False)
    match = play(match, "take", "discard 9d", "take", "discard 2c", "take")
    assert play(match, "discard Ks", "take", "discard Jd").results[0].ending == "stalled"
    assert not play(match, "layoff 7h on 1", "discard Ks", "take", "discard Jd").results


def test_the_200th_turn_ends_the_deal():
    match = play(table("9d Ks", drawn=True, state={"turns": 198}), "discard Ks", "take")
    assert play(match, "discard 2c").results[0].ending == "stalled"


@pytest.mark.parametrize(
    ("totals", "winners"), [((484, 0), None), ((485, 0), (0,)), ((485, 502), None), ((485, 503), (1,))]
)
def test_at_500_the_highest_total_wins_and_a_shared_lead_plays_on(totals, winners):
    match = play(replace(table("4h 5h 6h", drawn=True), totals=totals), "meld 4h 5h 6h")
    assert (match.outcome and match.outcome.winners) == winners


def test_a_joker_is_wild_and_worth_15_on_the_table_or_in_hand():
    match = table("joker 2h 3h", "joker", drawn=True, jokers="yes")
    assert play(match, "meld joker=Ah 2h 3h").results[0].points == (20, -15)


def test_a_joker_that_could_be_two_cards_must_be_declared():
    match = table("joker 4h 5h 7h 9c 9d", drawn=True, jokers="yes")
    refuses(match, "meld joker 4h 5h", Reason.WHICH_JOKER)
    refuses(match, "meld joker 9c 9d", Reason.WHICH_JOKER)
    assert play(match, "meld 7h joker 5h").deal.melds[0].cards == cards("5h joker=6h 7h")


def test_a_joker_stays_what_it_was_declared_and_is_never_swapped():
    match = table("6h 8h Ks", melds=["5h joker=6h 7h"], drawn=True, jokers="yes")
    refuses(match, "layoff 6h on 1", Reason.NOT_THAT_RUN, wanted=cards("4h 8h"))


def test_a_joker_is_never_a_fifth_card_in_a_set():
    match = table("joker Ks", melds=["9c 9d 9h 9s"], drawn=True, jokers="yes")
    refuses(match, "layoff joker on 1", Reason.SET_TOO_BIG)


def test_a_joker_dug_for_must_be_played():
    match = play(table("4h 5h 9d", pile="joker Ks", jokers="yes"), "take 2")
    refuses(match, "discard joker", Reason.DUTY_UNPLAYED)
    assert match.play(0, options(match)[0])[0].deal.duty is None


def test_a_joker_is_discarded_undeclared():
    match = table("joker 9d", drawn=True, jokers="yes")
    refuses(match, "discard joker=4h", Reason.NOT_IN_HAND)
    assert play(match, "discard joker").deal.pile[-1:] == cards("joker")


def test_going_out_plays_an_ace_where_it_scores_most():
    match = position("Ah 5c", "9s", game="500", melds=("2h 3h 4h", "Jh Qh Kh"), drawn=True)
    plan = match.variant.go_out(match.sight(0).view)
    assert match.play_all(0, plan, list.reverse)[0].results[0].points[0] == 15


def test_a_card_cut_off_from_ones_own_run_is_shown_as_laid_off():
    match = position("Ac 2c 3c 5c 9d", "4c 8s 8d", game="500", stock="Ks Kh", drawn=True)
    match = play(match, "meld Ac 2c 3c", "discard 9d", "draw", "layoff 4c on 1", "discard Ks")
    shown = play(match, "draw", "layoff 5c on 1", "discard Kh").results[0].shown[0]
    assert (shown.melds, shown.laid_off) == ((read_cards("Ac 2c 3c"),), read_cards("5c"))
