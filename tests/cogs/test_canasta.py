"""Partners, the pile and playing by rank at Canasta, through the real bot."""

import pytest
from msgspec.structs import replace

from bot.engine.cards import spell
from bot.engine.events import Covered, Showed
from bot.tables import takeover
from tests.support.member import leave
from tests.support.messages import alt_of, buttons, text_of
from tests.support.positions import position
from tests.support.staging import as_if_moved, case, stage

DEAL = case("canasta-partners")
OPENED = {"minimums": (0, 50)}


@pytest.fixture
async def four(club):
    players = club.members(4)
    await club.start(players, DEAL, game="canasta", deals=3)
    return players


def names(club):
    return [person.name if person else None for person in club.table.state.people]


async def test_friends_choose_a_side_and_sit_opposite_each_other(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new", game="canasta")
    for player in (bo, ann):
        await player.tap("Side B", lobby)
    await cy.tap("Side B", lobby)
    assert "side is full" in text_of(cy.panel)
    await ann.tap("Add computer", lobby)
    await ann.tap("Start", lobby)
    assert names(club)[1::2] in (["Ann", "Bo"], ["Bo", "Ann"])
    assert names(club)[club.table.state.host] == "Ann"


async def test_a_red_three_shown_in_dealing_does_not_close_a_seat_to_a_newcomer(club):
    await club.start([club.member("Ann")], DEAL, game="canasta", computers=3, deals=1)
    match = club.table.state.match
    club.table.state = replace(
        club.table.state, match=replace(match, log=(*match.log, Covered(3, 0), Showed(1, 15)))
    )
    assert takeover.free_seats(club.table.state) == [1, 2, 3]


async def test_a_red_three_that_comes_with_a_draw_is_shown_to_everyone(club, four):
    ann, bo, *_ = four
    stage(club, position("4c 5c", "6c 7c", "8c 9c", "Tc Jc", game="canasta", stock="3h Qs"))
    await ann.slash("rummy draw")
    await club.wait(10)
    assert "1 red three" in alt_of(bo.panel)
    assert "1 red three" in alt_of(club.table_message)


async def test_a_rematch_keeps_the_partners(club, four):
    for player in four:
        await player.slash("rummy end")
    if "End it" in buttons(four[-1].panel):
        await four[-1].tap("End it")
    await four[1].tap("Rematch", club.standings)
    assert sorted(names(club)[::2]) == ["Ann", "Cy"]


async def test_the_pile_is_offered_with_its_cards_or_with_the_reason_why_not(club, four):
    ann, bo, cy, _ = four
    assert "Name them as `cards`" in text_of(await ann.slash("rummy take"))
    assert (
        "kings ×3 / aces ×3, worth 90"
        in (await ann.tap("Take the pile…", await ann.slash("rummy hand"))).content
    )
    await ann.taps_in_panel("Take the pile (1)", "4", "Discard 4♥")
    assert not any(label.startswith("Take") for label in buttons(bo.panel))
    assert "two natural fours" in (await bo.tap("Why not the pile?")).content
    assert "The pile is frozen." in alt_of(bo.panel)
    assert "frozen" not in alt_of(cy.panel)
    await bo.taps_in_panel("Draw", "K", "Discard K♠")  # a plain turn is three taps
    assert "Bo and Di: no melds yet, and 50 needed; 1 red three." in alt_of(club.table_message)


async def test_partners_win_together_and_the_score_is_itemised(club):
    ann, bo, cy, di = players = club.members(4)
    await club.start(players, DEAL, game="canasta", deals=1)
    await ann.slash("rummy take", cards="aces / K K")
    await ann.slash("rummy discard", card="4")
    for player, start, card in ((bo, "draw", "K"), (cy, "take", "4h"), (di, "draw", "8h")):
        await player.slash(f"rummy {start}")
        await player.slash("rummy discard", card=card)
    await ann.taps_in_panel("Draw", "Go out")
    assert "Ann and Cy: **460** (melds 155, canastas 300, going out 100, in hand −95)" in text_of(
        club.deal_result
    )
    assert "**Ann and Cy** win the match" in text_of(club.standings)
    assert await club.placings() == [(1, 1), (3, 0)] * 2
    assert "not played each other" in text_of(await ann.slash("stats", member=cy.actor))


async def test_a_leaver_comes_last_alone_and_two_leavers_of_a_side_end_the_match(club, four):
    ann, bo, cy, di = four
    as_if_moved(club.table, cy)
    for player in (bo, ann):
        await leave(player)
    assert club.table.state.stage == "playing"
    await leave(di)
    assert await club.placings() == [(2, 0), (2, 0), (1, 1), (2, 0)]
    assert "**Cy** wins" in text_of(club.standings)


async def test_a_first_meld_shows_its_running_total_and_can_be_taken_back(club, four):
    ann = four[0]
    stage(club, position("9c 9d 9h Jc Jd Js 2c 4h 5h", "4c", "4d", "4s", game="canasta", drawn=True))
    await ann.slash("rummy hand")
    await ann.taps_in_panel("9 ×3", "Meld nines ×3")
    assert "30 of 50" in ann.panel.content
    assert "not reached the minimum" in text_of(await ann.slash("rummy discard", card="4"))
    await ann.slash("rummy undo")
    await ann.taps_in_panel("J ×3", "Meld jacks ×3", "2", "Add 2♣ to jacks", "4", "Discard 4♥")
    assert "melded jacks ×3 + 2♣" in text_of(club.table_message)


async def test_a_hand_of_30_is_played_by_rank(club, four):
    hand = " ".join(f"{rank}{suit}" for rank in "456789K" for suit in "cdhs") + " 2c joker"
    stage(
        club,
        position(
            hand, "Jc", "Jd", "Js", game="canasta", drawn=True, pile="Qd", melds=["2: Kc Kd Kh"], state=OPENED
        ),
    )
    labels = list(buttons(await four[0].slash("rummy hand")))
    assert labels[:9] == [*(f"{rank} ×4" for rank in "456789K"), "2", "Joker"]
    await four[0].taps_in_panel("K ×4", "Add kings ×4")
    assert "kings ×7 (natural canasta)" in alt_of(four[0].panel)


@pytest.mark.parametrize(
    ("command", "typed", "meld"),
    [
        ("meld", "queens", "queens ×4"),
        ("meld", "Queens ×3", "queens ×3"),
        ("meld", "q x3 + 2c", "queens ×3 + two of clubs"),
        ("meld", "Q Q 2", "queens ×2 + two of clubs"),
        ("meld", "jacks and a wild", "jacks ×2 + Joker"),
        ("meld", "jacks with two wilds", "jacks ×2 + two of clubs + Joker"),
        ("meld", "kings / queens", "queens ×4; kings ×5"),
        ("meld", "jacks and a two", "jacks ×2 + two of clubs"),
        ("meld", "kings, queens", "queens ×4; kings ×5"),
        ("layoff", "2♣ to kings", "kings ×3 + two of clubs"),
        ("layoff", "joker on K", "kings ×3 + Joker"),
        ("layoff", "kings", "kings ×5"),
        ("layoff", "2", "kings ×3 + two of clubs"),
    ],
)
async def test_cards_are_typed_by_rank(club, four, command, typed, meld):
    melds = ["1: 9c 9d 9h", "2: Kc Kd Kh"]
    hand = "Qc Qd Qh Qs Jc Jd Kc Ks 2c joker 4h 5h"
    stage(club, position(hand, "4c", "4d", "4s", game="canasta", drawn=True, melds=melds, state=OPENED))
    assert meld in alt_of(await four[0].slash(f"rummy {command}", cards=typed)).partition("Ann and Cy:")[2]


async def test_hand_and_foot_at_six_seats_is_played_to_its_end_by_buttons(club):
    ann = club.member("Ann")
    table = await club.start([ann], game="handfoot", computers=5, deals=1)
    assert "to go out: 2 clean books and 2 dirty books" in alt_of(ann.panel)
    await club.play_out([ann])
    assert (table.state.ending, table.state.sides) == ("played", (0, 1) * 3)
    assert "books" in text_of(club.deal_result)


async def test_melds_that_bring_the_foot_cannot_be_undone_and_everyone_is_told(club):
    ann, bo = players = club.members(2)
    await club.start(players, case("handfoot-out"), game="handfoot")
    await ann.slash("rummy draw")
    await ann.slash("rummy meld", cards="kings")
    assert "Undo" in buttons(ann.panel) and "queen" not in alt_of(ann.panel)
    await ann.slash("rummy meld", cards="9 9 9 9 9 2")
    assert "Undo" not in buttons(ann.panel) and "queen" in alt_of(ann.panel)
    await club.wait(10)
    assert "in the foot: Ann" in alt_of(bo.panel) and "in the foot: Ann" in alt_of(club.table_message)


async def test_three_friends_on_one_side_of_hand_and_foot_can_still_start_as_four(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new", game="handfoot")
    for player in (bo, cy, ann):
        await player.tap("Side B", lobby)
    await ann.tap("Add computer", lobby)
    await ann.tap("Start", lobby)
    assert sorted(names(club)[1::2]) == ["Ann", "Bo"]


@pytest.mark.parametrize(("typed", "thrown"), [("3", "3h"), ("red 3", "3h"), ("black three", "3c")])
async def test_a_three_typed_without_its_suit_is_the_red_one_that_costs_points(club, typed, thrown):
    ann, _ = players = club.members(2)
    await club.start(players, game="canasta", rules="red threes cost 500")
    stage(club, position("3c 3h 9c", "4c 5c", game="canasta", drawn=True, red_threes=500))
    await ann.slash("rummy discard", card=typed)
    assert spell(club.table.state.match.deal.pile[-1]) == thrown


async def test_cards_typed_for_a_rank_join_its_new_meld_and_not_its_closed_canasta(club):
    ann, _ = players = club.members(2)
    await club.start(players, game="canasta", rules="closed=yes packs=3")
    melds = ("0: Kc Kc Kc Kd Kd Kd Kh", "0: Kh Ks Ks")
    table = {"pile": "8d", "melds": melds, "drawn": True, "state": OPENED}
    stage(club, position("2c 4c 9c", "5c", game="canasta", closed="yes", packs=3, **table))
    await ann.slash("rummy layoff", cards="2 to kings")
    assert [play.meld for play in club.table.state.draft] == [2]


async def test_a_newcomer_who_will_draw_two_cards_is_not_told_to_draw_one(club):
    (ann,) = club.members(1)
    await club.start([ann], game="handfoot", computers=1, level="easy")
    assert "Draw from the stock." in ann.panel.content
