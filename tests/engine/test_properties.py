"""What must hold in every game. A variant joins by being in `VARIANTS`."""

import random
from itertools import chain, islice

import msgspec
import pytest

from bot.engine import (
    DEALER,
    Buy,
    Deal,
    Declare,
    Discard,
    Draw,
    Drop,
    IllegalMove,
    Knock,
    LayOff,
    Meld,
    Melds,
    Pass,
    Shuffle,
    Swap,
    Take,
    new_match,
    read_record,
    write_record,
)
from bot.engine.cards import JOKER, held_as
from bot.engine.match import dump_match, load_match
from bot.engine.melds import without
from bot.engine.notation import read_move, write_move
from bot.engine.variants import VARIANTS
from tests.support.positions import TEMPERS, played, random_match, random_positions, with_hidden_cards_swapped

LONGEST_DEAL = 1000  # moves


@pytest.fixture(scope="module", params=VARIANTS)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def matches(game):
    """Each (seat, move, match) of eight random matches of two deals, played once for all the properties."""
    return [list(played(random_match(game, rng), rng, deals=2)) for rng in map(random.Random, range(8))]


def assert_whole_pack(match):
    deal = match.deal
    tabled = [held_as(card) for meld in deal.melds for card in meld.cards]
    cards = [*(card for hand in deal.hands for card in hand), *deal.stock, *deal.pile, *tabled]
    cards += [card for shown in getattr(deal, "red_threes", ()) for card in shown]
    cards += [card for foot in getattr(deal, "feet", ()) for card in foot]
    cards += [deal.cut, *deal.dropped_cards] if match.variant.cuts else []
    assert sorted(cards) == sorted(match.variant.pack(match.seats, match.house_rules))


def first_deals(matches, every=1):
    """Yield the positions of each match's first deal, the one that ends it included."""
    for steps in matches:
        positions = [match for _, _, match in steps]
        end = next(at for at, match in enumerate(positions) if match.results)
        yield from positions[: end + 1 : every]


def in_play(matches, every=1):
    return (match for match in first_deals(matches, every) if match.awaited)


def test_every_card_is_in_exactly_one_place(matches):
    for _, _, match in chain(*matches):
        assert_whole_pack(match)


def test_an_awaited_seat_has_options_and_each_is_accepted(matches):
    shuffle = random.Random(0).shuffle
    for match in in_play(matches):
        for seat in (None, *range(match.seats)):
            view = match.sight(seat).view
            offered = match.variant.options(view)
            assert bool(offered) == (seat in match.awaited)
            assert len(set(offered)) == len(offered)
            for move in offered:
                match.play_all(seat, [move], shuffle)
            if plan := match.variant.go_out(view):
                after = match.play_all(seat, plan, shuffle)[0]
                assert after.deal.result and not after.deal.hands[seat]


def test_groups_are_separate_cards_of_the_hand(matches):
    for match in in_play(matches[:5], every=3):
        view = match.sight(match.awaited[0]).view
        groups = match.variant.groups(view)
        without(view.hand, [card for group in groups + match.variant.begun_melds(view) for card in group])
        assert all(len(group) >= 3 for group in groups)


def junk(match, rng):
    hand = match.deal.hands[match.deal.turn]

    def card():
        if hand and rng.random() < 0.85:
            return held if (held := rng.choice(hand)) != JOKER else rng.choice([JOKER, rng.randint(53, 120)])
        return rng.randint(-3, 120)

    def cards():
        return tuple(card() for _ in range(rng.randint(0, 4)))

    end = rng.choice([None, "low", "high"])
    return [
        Draw(),
        Pass(),
        Buy(),
        Drop(),
        Declare(card()),
        Swap(card(), rng.randint(-1, 5)),
        Melds(tuple(cards() for _ in range(rng.randint(0, 3)))),
        Take(melds=(cards(), cards())[: rng.randint(1, 2)]),
        Take(rng.randint(-2, 9)),
        Discard(card()),
        Meld(cards(), end),
        LayOff(cards()[: rng.randint(1, 4)], rng.randint(-1, 5), end),
        Knock(rng.choice([None, card()]), rng.choice([None, (), (cards(), cards())])),
        Shuffle(cards()),
        Deal(rng.randint(-1, 9), (cards(),) * rng.randint(0, 3), card(), cards()),
    ]


def test_junk_is_refused_as_an_illegal_move_and_changes_nothing(matches):
    rng = random.Random(0)
    for match in first_deals(matches[2:]):
        before = dump_match(match)
        for move in junk(match, rng):
            seat = rng.choice([match.deal.turn, match.deal.turn, DEALER, rng.randint(-2, 9)])
            try:
                after = match.play(seat, move)[0]
            except IllegalMove:
                continue
            assert seat in (*match.awaited, *match.sight(None).buyers, DEALER)
            assert_whole_pack(after)
        assert dump_match(match) == before


@pytest.mark.parametrize("temper", TEMPERS)
def test_every_deal_ends(game, temper):
    for seed in range(5):
        rng = random.Random(f"{temper} {seed}")
        match = random_match(game, rng)
        *_, (_, _, last) = islice(played(match, rng, tempers=[temper] * match.seats), LONGEST_DEAL)
        assert len(last.results) == 1 and not last.awaited


def test_snapshots_and_records_round_trip(game, matches):
    rng = random.Random(0)
    for history in matches[:5]:
        for seat, move, match in history:
            assert load_match(msgspec.to_builtins(dump_match(match)), match.house_rules) == match
            assert seat == DEALER or read_move(write_move(move)) == move
        steps, names = [(seat, move) for seat, move, _ in history], ["A # b\ndeal P1"] * match.seats
        for stop in (rng.randint(1, len(steps)), len(steps)):
            replay = read_record(write_record(game, match.rules, names, steps[:stop]))
            assert (replay.match, list(replay.steps)) == (history[stop - 1][2], steps[:stop])


def known_to(match, seat):
    sight, variant = match.sight(seat), match.variant
    asks = (variant.options, variant.notes, variant.groups, variant.go_out, variant.tabled_points)
    asks += (variant.buying.wanted,) if variant.buying else ()
    asks += (variant.ranks.arrange,) if variant.ranks else ()
    return sight, sight.buyers, variant.offers(sight.view), [ask(sight.view) for ask in asks]


def test_swapping_hidden_cards_changes_nothing_that_others_see(matches):
    rng = random.Random(0)
    for match in in_play(matches[3:], every=3):
        for seat in (None, match.awaited[0], rng.randrange(match.seats)):
            swapped = with_hidden_cards_swapped(match, seat, rng)
            assert known_to(swapped, seat) == known_to(match, seat)
            mover = match.awaited[0]
            theirs = swapped.variant.options(swapped.sight(mover).view)
            both = [move for move in match.variant.options(match.sight(mover).view) if move in theirs]
            for move in both[:2]:
                one, _, events = match.play_all(mover, [move], list.sort)
                other, _, same = swapped.play_all(mover, [move], list.sort)
                assert events == same
                if seat != mover and one.awaited and other.awaited:
                    assert one.sight(seat) == other.sight(seat)


def test_the_dealers_seat_sees_no_hand(game):
    match = next(random_positions(game, 0))
    assert match.sight(DEALER) == match.sight(None)


def test_play_all_reports_the_events_of_a_later_deal(game):
    rng = random.Random(0)
    *_, (_, _, match) = played(new_match(game, VARIANTS[game].seats[0]), rng, tempers=["stalling"] * 8)
    after, _, events = match.play_all(DEALER, [match.shuffled_deal(list.sort)], list.sort)
    assert events == after.log != ()
