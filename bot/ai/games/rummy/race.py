"""Estimates how soon this hand may go out, and how soon the others may."""

import math
from collections.abc import Iterator, Sequence

from bot.ai.search.masks import above, below, mask_of
from bot.ai.search.sampling import ALWAYS, Piece, pieces
from bot.ai.search.tabling import MeldSpots
from bot.engine.cards import JOKER, Card, Cards, cards_of

_MOST_STEPS = 6000  # in one search for plans
_SLACK = 1  # plans may lack this many more cards than the nearest does
_SHORT_HAND_HAZARD = {1: 0.2, 2: 0.12, 3: 0.11, 4: 0.04}


def hazard(turn: int, cards: int, taken: float, opened: bool) -> float:
    """Return the chance that a seat goes out on this turn of its own, having `taken` cards from the pile.

    The constants are fitted to deals between players who hold their melds back.
    """
    if opened:
        return _SHORT_HAND_HAZARD.get(cards, 0.025)
    odds = (
        -5.84 + 1.41 * math.log(turn) + 0.44 * taken
        if cards > 7
        else -5.36 + 0.78 * math.log(turn) + 0.79 * taken
    )
    return min(0.35, 1 / (1 + math.exp(-odds)))


def _lay_offs(table: MeldSpots) -> Iterator[int]:
    """Yield the lay-offs of one or two cards; three would be a run of their own."""
    yield from (1 << card for card in cards_of(table.wanted))
    for ends, onward in ((table.tops, above), (table.bottoms, below)):
        yield from (1 << card | onward(1 << card) for card in cards_of(ends & table.shapes.inner))


def _with_joker(shapes: Sequence[int], hand: int, joker: int) -> list[int]:
    """Return the joker alone, and each near shape with the joker in place of a card that the hand lacks."""
    near = (shape for shape in shapes if shape & hand and (shape & ~hand).bit_count() <= 2)
    return [joker, *{shape ^ 1 << card | joker for shape in near for card in cards_of(shape & ~hand)}]


def plans(cards: Cards, size: int, table: MeldSpots, arrive: Sequence[int], keep: int) -> dict[int, int]:
    """Return the futures in which a hand of this size goes out, by the mask of the cards that it takes."""
    hand, shapes = mask_of(cards), (*table.shapes.melds, *_lay_offs(table))
    jokers = [1 << JOKER + at for at in range(cards.count(JOKER))]  # each has a bit past the pack's
    wild = [shape for joker in jokers for shape in _with_joker(shapes, hand, joker)]
    hand += sum(jokers)
    near = pieces((*shapes, *wild), hand, arrive)
    # Going out with no discard adds a way only where every meld is of three cards.
    spare = int(not keep and size % 3 == 2)
    found: dict[int, int] = {}
    for budget in range(size + 1):
        if found := _search(near, hand, size, spare, budget):
            return _search(near, hand, size, spare, budget + _SLACK) if budget < 5 else found
    return found


def _search(near: list[Piece], hand: int, size: int, spare: int, budget: int) -> dict[int, int]:
    found: dict[int, int] = {}
    steps = _MOST_STEPS

    def extend(options: list[Piece], used: int, room: int, budget: int, made: int) -> None:
        nonlocal steps
        for at, (cards, count, missing, when) in enumerate(options):
            if missing * room > budget * count or steps < 0:  # the pieces after it are no nearer
                return
            steps -= 1
            left, now, whole = room - count, budget - missing, used | cards
            if left <= 0:
                found[whole & hand] = found.get(whole & hand, 0) | made & when
            elif rest := [
                p for p in options[at + 1 :] if not p[0] & cards and p[2] <= now and p[1] <= left + spare
            ]:
                extend(rest, whole, left, now, made & when)

    extend([p for p in near if p.missing <= budget and p.size <= size + spare], 0, size, budget, ALWAYS)
    return found


def without_card(found: dict[int, int], hand: Cards, card: Card) -> int:
    """Return the futures in which the hand goes out though this card is thrown."""
    futures, twin = 0, hand.count(card) > 1
    for held, made in found.items():
        if twin or not held >> card & 1:
            futures |= made
    return futures
