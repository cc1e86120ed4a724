"""Exact deadwood for one pack with low aces.

A hand is a 52-bit mask, thirteen bits a suit. Once the sets are chosen the suits are independent, and
what runs leave over in a suit is a table look-up; a hand has very few ways to choose its sets.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from bot.engine.cards import SUITS, Card, Cards, cards_of, pips

_SUIT = 0x1FFF
_BITS = tuple(1 << card for card in range(52))
_HALF_BITS = _BITS[:26] * 2  # in a mask of two suits
_RANK = sum(1 << 13 * each for each in SUITS)


def _tables() -> tuple[list[int], list[int]]:
    """For each holding in a suit: its deadwood, and its best discard as 64 × the change, plus the rank."""
    total = [0] * (_SUIT + 1)
    left, discard = [0] * (_SUIT + 1), [999 << 6] * (_SUIT + 1)
    for held in range(1, _SUIT + 1):
        top = held.bit_length() - 1
        total[held] = total[held ^ 1 << top] + pips(top)
        starts = held & held >> 1 & held >> 2
        left[held] = total[held & ~(starts | starts << 1 | starts << 2)]
        for bit in range(top, -1, -1):
            if held >> bit & 1 and (change := left[held ^ 1 << bit] - left[held]) < discard[held] >> 6:
                discard[held] = change << 6 | bit
    return left, discard


def _for_suit(discards: list[int], suit: int) -> list[int]:
    """Name a suit's cards in the table. Equal entries are one object, so that it fits a processor's cache."""
    named = {each: each + 13 * suit for each in discards}
    return [named[each] for each in discards]


_LEFT, _DISCARD = _tables()
_CLUB, _DIAMOND, _HEART, _SPADE = (_for_suit(_DISCARD, suit) for suit in SUITS)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(_BITS.__getitem__, cards))


def _less_sets(mask: int) -> list[tuple[int, int, int, int]]:
    """Return the four suits as they are left by each choice of sets."""
    c, d, h, s = mask & _SUIT, mask >> 13 & _SUIT, mask >> 26 & _SUIT, mask >> 39
    ways = [(c, d, h, s)]
    threes, fours = c & d & (h | s) | h & s & (c | d), c & d & h & s
    while threes:
        bit = threes & -threes
        threes ^= bit
        k = ~bit
        for c, d, h, s in ways[:]:
            ways.append((c & k, d & k, h & k, s & k))
            if fours & bit:
                ways += [(c, d & k, h & k, s & k), (c & k, d, h & k, s & k)]
                ways += [(c & k, d & k, h, s & k), (c & k, d & k, h & k, s)]
    return ways


def least(mask: int) -> int:
    """Return the least deadwood of a hand."""
    best = 999
    for c, d, h, s in _less_sets(mask):
        if (count := _LEFT[c] + _LEFT[d] + _LEFT[h] + _LEFT[s]) < best:
            best = count
    return best


def _best_without_sets(c: int, d: int, h: int, s: int) -> int:
    """Return 64 × the least deadwood that a discard leaves, plus that card."""
    best = _CLUB[c]
    if _DIAMOND[d] < best:
        best = _DIAMOND[d]
    if _HEART[h] < best:
        best = _HEART[h]
    if _SPADE[s] < best:
        best = _SPADE[s]
    return (_LEFT[c] + _LEFT[d] + _LEFT[h] + _LEFT[s]) * 64 + best


def best_discard(hand: Sequence[Card], barred: Card | None = None) -> tuple[int, Card]:
    """Return the least deadwood that one discard can leave of a hand, and that discard.

    Computers call this in their inner loops, so it is written out for speed.
    """
    low = high = 0  # two suits each, since small integers are quicker
    for card in hand:
        if card < 26:
            low += _HALF_BITS[card]
        else:
            high += _HALF_BITS[card]
    c, d, h, s = low & _SUIT, low >> 13, high & _SUIT, high >> 13
    best = _best_without_sets(c, d, h, s)
    chosen = threes = c & d & (h | s) | h & s & (c | d)
    while chosen:  # each choice of ranks to meld whole
        k = _SUIT ^ chosen
        if (other := _best_without_sets(c & k, d & k, h & k, s & k)) < best:
            best = other
        chosen = chosen - 1 & threes
    if threes and c & d & h & s:  # one of four may be wanted elsewhere
        if threes & threes - 1:
            ways = _less_sets(high << 26 | low)
        else:  # they are the only set
            cc, dd, hh, ss = c ^ threes, d ^ threes, h ^ threes, s ^ threes
            ways = [(c, dd, hh, ss), (cc, d, hh, ss), (cc, dd, h, ss), (cc, dd, hh, s)]
        for way in ways:
            if (other := _best_without_sets(*way)) < best:
                best = other
    card = best & 63
    if barred is not None and card == barred:
        return min((least(mask_of(hand) ^ _BITS[other]), other) for other in hand if other != barred)
    return best >> 6, card


def _melds_from(mask: int, card: Card) -> Iterator[int]:
    """Yield the melds in a hand whose lowest card is this one."""
    mates = cards_of(mask & _RANK << card % 13 & ~_BITS[card])
    for size in (3, 2):
        for others in combinations(mates, size):
            yield _BITS[card] | mask_of(others)
    run = _BITS[card]
    for other in range(card + 1, card - card % 13 + 13):
        if not mask & _BITS[other]:
            break
        run |= _BITS[other]
        if other - card >= 2:
            yield run


def arrangements(mask: int, limit: int) -> Iterator[tuple[Cards, ...]]:
    """Yield every choice of melds that leaves at most this much deadwood."""
    if least(mask) > limit:
        return
    if not mask:
        yield ()
        return
    card = (mask & -mask).bit_length() - 1
    for meld in _melds_from(mask, card):
        for rest in arrangements(mask ^ meld, limit):
            yield (cards_of(meld), *rest)
    yield from arrangements(mask ^ _BITS[card], limit - pips(card))


def best_melds(mask: int) -> tuple[Cards, ...]:
    """Return melds that leave the least deadwood; among equals, the fewest ways to lay off on them."""

    def openings(melds: tuple[Cards, ...]) -> tuple[int, int]:
        return sum(len(_lay_offs(meld, ~mask, 1)) - 1 for meld in melds), len(melds)

    return min(arrangements(mask, least(mask)), key=openings)


def _lay_offs(meld: Cards, mask: int, longest: int = 13) -> list[int]:
    """Return every group of cards from a hand that could extend a sorted meld, the empty one included."""
    first, last = meld[0], meld[-1]
    if first % 13 == last % 13:
        fourth = mask & _RANK << first % 13 & ~mask_of(meld)
        return [0, fourth] if fourth else [0]
    ace = first - first % 13
    ends = []
    for outward in (range(first - 1, ace - 1, -1), range(last + 1, ace + 13)):
        chains = [0]
        for card in outward[:longest]:
            if not mask & _BITS[card]:
                break
            chains.append(chains[-1] | _BITS[card])
        ends.append(chains)
    return [below | above for below, above in product(*ends)]


def best_lay_offs(mask: int, melds: Sequence[Cards]) -> int:
    """Return the cards a defender should lay off to be left with the least deadwood, chains included."""
    groups = {0}
    for meld in melds:
        groups = {laid | more for laid in groups for more in _lay_offs(meld, mask) if not laid & more}
    return min(groups, key=lambda laid: (least(mask ^ laid), laid.bit_count(), laid))
