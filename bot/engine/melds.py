"""Sets and runs: reading cards as a meld, extending one, and saying why they are neither."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from bot.engine.cards import ACE, JOKER, SUITS, Card, Cards, Seat, face, joker_as, make, rank, suit
from bot.engine.moves import End
from bot.engine.refusals import IllegalMove, Reason

_LAST_JOKER = joker_as(JOKER - 1)


class Style(NamedTuple):
    """What counts as a meld at a table."""

    ace: str = "low"  # or "high" (either end), or "wrap"
    ends_matter: bool = False  # whether an ace that fits both ends needs its end named


class TableMeld(Struct, frozen=True, array_like=True, gc=False):
    """A meld on the table. A run's cards are in order, and its jokers are declared."""

    cards: Cards
    low: int  # the rank a run starts at; 0 for a set
    owner: Seat
    played_by: tuple[Seat, ...]  # for each card


def without(hand: Cards, played: Sequence[Card]) -> Cards:
    """Return the hand less one copy of each played card."""
    left, missing = list(hand), []
    for card in played:
        held = JOKER if JOKER < card <= _LAST_JOKER else card
        try:
            left.remove(held)
        except ValueError:
            missing.append(min(card, JOKER))
    if missing:
        raise IllegalMove(Reason.NOT_IN_HAND, cards=tuple(missing))
    return tuple(left)


def run_fits(low: int, length: int, style: Style) -> bool:
    if style.ace == "wrap":
        return length <= 13
    return low >= 1 and low + length - 1 <= (14 if style.ace == "high" else 13)


def _fill(wanted: Sequence[Card], cards: Cards) -> Cards | None:
    """Put each card in the place it stands for, and undeclared jokers in the rest."""
    places: list[Card | None] = [None] * len(wanted)
    for card in cards:
        if card != JOKER:
            shown = face(card)
            at = next((i for i, want in enumerate(wanted) if want == shown and places[i] is None), None)
            if at is None:
                return None
            places[at] = card
    return tuple(joker_as(want) if card is None else card for want, card in zip(wanted, places, strict=True))


def readings(cards: Cards, style: Style, seat: Seat = 0) -> Iterator[TableMeld]:
    """Yield every meld that these cards could be."""
    size = len(cards)
    if not 3 <= size <= 14:
        return
    known = [card for card in cards if card != JOKER]
    ranks, suits = {rank(card) for card in known}, {suit(card) for card in known}
    by = (seat,) * size
    if len(ranks) <= 1:
        for number in ranks or range(1, 14):
            for chosen in combinations(SUITS, size):
                if placed := _fill([make(number, each) for each in chosen], cards):
                    yield TableMeld(placed, 0, seat, by)
    if len(suits) <= 1:
        for each in suits or SUITS:
            for low in range(1, 14):
                if (
                    all((number - low) % 13 < size for number in ranks)
                    and run_fits(low, size, style)
                    and (placed := _fill([make(low + i, each) for i in range(size)], cards))
                ):
                    yield TableMeld(placed, low, seat, by)


def extensions(meld: TableMeld, cards: Cards, style: Style, seat: Seat) -> Iterator[tuple[TableMeld, Cards]]:
    """Yield every way these cards could extend the meld: the longer meld, and the cards as placed."""
    size, first = len(cards), meld.cards[0]
    if not meld.low:
        for chosen in combinations(open_suits(meld), size):
            if placed := _fill(chosen, cards):
                yield TableMeld(meld.cards + placed, 0, meld.owner, meld.played_by + (seat,) * size), placed
        return
    end = meld.low + len(meld.cards)
    for below in range(size + 1):
        low = meld.low - below
        if not run_fits(low, len(meld.cards) + size, style):
            continue
        places = (*range(low, meld.low), *range(end, end + size - below))
        if placed := _fill([make(place, suit(first)) for place in places], cards):
            by = (seat,) * below + meld.played_by + (seat,) * (size - below)
            longer = placed[:below] + meld.cards + placed[below:]
            yield TableMeld(longer, (low - 1) % 13 + 1, meld.owner, by), placed


def open_suits(meld: TableMeld) -> Cards:
    """Return the cards that a set still lacks."""
    if len(meld.cards) == len(SUITS):
        return ()
    there = {suit(card) for card in meld.cards}
    return tuple(make(rank(meld.cards[0]), each) for each in SUITS if each not in there)


def wanted_by(meld: TableMeld, style: Style) -> Cards:
    """Return the natural cards that would each extend the meld."""
    if not meld.low:
        return open_suits(meld)
    size, each = len(meld.cards), suit(meld.cards[0])
    ends = ((meld.low - 1, meld.low - 1), (meld.low, meld.low + size))
    return tuple(make(place, each) for low, place in ends if run_fits(low, size + 1, style))


def _choose(found: list[tuple[TableMeld, Cards]], ace: End | None, style: Style) -> tuple[TableMeld, Cards]:
    """Return the one reading meant, or ask which."""
    ways = list(dict.fromkeys(tuple(sorted(placed)) for _, placed in found))
    if len(ways) > 1:
        raise IllegalMove(Reason.WHICH_JOKER, ways=ways[:6])
    if len(found) > 1 and style.ends_matter and ace is None:
        raise IllegalMove(Reason.WHICH_END, cards=found[0][1])
    return (max if ace == "high" else min)(found, key=lambda each: each[0].low)


def lay(cards: Cards, ace: End | None, style: Style, seat: Seat) -> TableMeld:
    """Return the cards as a new meld, or refuse with the rule they break."""
    found = [(meld, meld.cards) for meld in readings(cards, style, seat)]
    if not found:
        raise IllegalMove(_fault(cards, style), cards=cards)
    return _choose(found, ace, style)[0]


def extend(
    meld: TableMeld, number: int, cards: Cards, ace: End | None, style: Style, seat: Seat
) -> tuple[TableMeld, Cards]:
    """Return the extended meld and the cards as placed, or refuse with the rule they break."""
    if found := list(extensions(meld, cards, style, seat)):
        return _choose(found, ace, style)
    fault = _fault(meld.cards + cards, style)
    if fault in (Reason.ACE_IS_LOW, Reason.NO_WRAP, Reason.SET_TOO_BIG, Reason.SET_REPEATS_SUIT):
        raise IllegalMove(fault, cards=meld.cards + cards)
    reason = Reason.NOT_THAT_RUN if meld.low else Reason.NOT_THAT_SET
    raise IllegalMove(reason, cards=cards, meld=number, tabled=meld.cards, wanted=wanted_by(meld, style))


def _fault(cards: Cards, style: Style) -> Reason:
    known = [card for card in cards if card != JOKER]
    if len(cards) < 3:
        return Reason.TOO_FEW
    if len({rank(card) for card in known}) == 1:
        return Reason.SET_TOO_BIG if len(cards) > 4 else Reason.SET_REPEATS_SUIT
    if len({suit(card) for card in known}) > 1:
        return Reason.NOT_A_MELD
    if any(rank(card) == ACE for card in known) and any(readings(cards, Style("wrap"))):
        return Reason.ACE_IS_LOW if style.ace == "low" else Reason.NO_WRAP
    return Reason.RUN_HAS_GAP
