"""Finding the melds and lay-offs that a hand could make. Its only wild cards are jokers; see `wilds`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from bot.engine.cards import ACE, JOKER, Card, Cards, face, joker_as, pips
from bot.engine.melds import SHORTEST_SET, MeldRules, TableMeld, most_wilds, run_bounds, wanted_by, without
from bot.engine.moves import End, LayOff, Meld
from bot.engine.spot import Play, Spot

_EXACT_GROUPING = 13  # cards in melds; past this, grouping a hand for display is greedy
_ACE_PLACES = {"low": (1,), "high": (1, 14), "wrap": (1,), "only_high": (14,)}
_OF_RANK = tuple(tuple(range(index, JOKER, 13)) for index in range(13))


def playable(spot: Spot, card: Card) -> bool:
    """Say whether one play could put this card of the hand on the table."""
    return any(len(play.cards) <= len(spot.hand) - spot.keep for play in plays_with(spot, card))


def plays_with(spot: Spot, card: Card) -> Iterator[Play]:
    """Yield the plays that hold this card of the hand. A joker fills only places the hand cannot."""
    if card == JOKER:
        yield from joker_plays(spot)
        return
    if spot.melds_left != 0:
        yield from melds_with(spot.hand, card, spot.meld_rules)
    if not spot.may_lay_off:
        return
    for number, meld in enumerate(spot.melds, 1):
        first = face(meld.cards[0])
        if first // 13 == card // 13 if meld.low else first % 13 == card % 13:
            for play, outermost in lay_offs(spot.hand, number, meld, spot.meld_rules):
                if outermost == card:
                    yield play


def _chain(hand: Cards, suit: int, places: range) -> Cards:
    """Return a suit's cards for as many of these places as the hand can fill, with jokers in the gaps."""
    jokers, cards = hand.count(JOKER), []
    for place in places:
        card = suit * 13 + (place - 1) % 13
        if card in hand:
            cards.append(card)
        elif jokers:
            jokers -= 1
            cards.append(joker_as(card))
        else:
            break
    return tuple(cards)


def _below(low: int, high: int, meld_rules: MeldRules) -> range:
    """Return the places that a run could grow down into, nearest first."""
    return range(low - 1, high - 13 if meld_rules.ace == "wrap" else run_bounds(meld_rules)[0] - 1, -1)


def _above(low: int, high: int, meld_rules: MeldRules) -> range:
    return range(high + 1, low + 13 if meld_rules.ace == "wrap" else run_bounds(meld_rules)[1] + 1)


def _end(meld_rules: MeldRules, length: int, low: int) -> End | None:
    """Name the ace's end for a run of thirteen, the only length at which it could lie at either."""
    return None if length != 13 or not meld_rules.ends_matter else "low" if low == 1 else "high"


def _sets(hand: Cards, index: int, meld_rules: MeldRules) -> Iterator[Meld]:
    """Yield the sets of one rank, counted from 0."""
    jokers = hand.count(JOKER)
    if meld_rules.repeated_suits:
        cards = [*sorted(card for card in hand if card in _OF_RANK[index]), *[JOKER] * jokers]
    else:
        cards = [
            card if card in hand else joker_as(card) for card in _OF_RANK[index] if jokers or card in hand
        ]
    for size in range(len(cards), SHORTEST_SET - 1, -1):
        for chosen in dict.fromkeys(combinations(cards, size)):
            if jokers_in(chosen) <= jokers and wilds_allowed(chosen, meld_rules):
                yield Meld(chosen)


def melds_with(hand: Cards, card: Card, meld_rules: MeldRules) -> Iterator[Meld]:
    """Yield the new melds that hold this natural card."""
    if card not in hand:
        return
    suit, index = divmod(card, 13)
    yield from (meld for meld in _sets(hand, index, meld_rules) if card in meld.cards)
    rest = without(hand, (card,))
    for place in _ACE_PLACES[meld_rules.ace] if index + 1 == ACE else (index + 1,):
        below = _chain(rest, suit, _below(place, place, meld_rules))
        for depth in range(len(below) + 1):
            low, lower = place - depth, below[:depth][::-1]
            above = _chain(without(rest, lower) if depth else rest, suit, _above(low, place, meld_rules))
            for height in range(max(0, meld_rules.shortest_run - 1 - depth), len(above) + 1):
                if wilds_allowed(run := (*lower, card, *above[:height]), meld_rules):
                    yield Meld(run, _end(meld_rules, len(run), low))


def new_melds(hand: Cards, meld_rules: MeldRules) -> Iterator[Meld]:
    """Yield each new meld that holds a natural card."""
    jokers, naturals = hand.count(JOKER), set(hand) - {JOKER}
    indexes = [card % 13 for card in hand if card != JOKER]
    for index in set(indexes):
        if indexes.count(index) + jokers >= SHORTEST_SET:
            yield from (meld for meld in _sets(hand, index, meld_rules) if min(meld.cards) < JOKER)
    for start in range(JOKER) if jokers else naturals:
        suit, index = divmod(start, 13)
        second, third = start - index + (index + 1) % 13, start - index + (index + 2) % 13
        if (start in naturals) + (second in naturals) + (third in naturals) + jokers < 3:
            continue
        if (low := index + 1) < run_bounds(meld_rules)[0]:
            continue
        run = _chain(hand, suit, range(low, low + 13 if meld_rules.ace == "wrap" else 14))
        if meld_rules.ace in ("high", "only_high") and len(run) == 14 - low:
            run += _chain(without(hand, run), suit, range(14, 15))
        for size in range(meld_rules.shortest_run, len(run) + 1):
            if min(run[:size]) < JOKER and wilds_allowed(run[:size], meld_rules):
                yield Meld(run[:size], _end(meld_rules, size, low))


def lay_offs(
    hand: Cards, number: int, meld: TableMeld, meld_rules: MeldRules
) -> Iterator[tuple[LayOff, Card]]:
    """Yield each lay-off at one end of a meld, with its outermost card."""
    if not meld.low and meld_rules.repeated_suits:
        for card in (*wanted_by(meld, meld_rules), JOKER):
            if card in hand:
                yield LayOff((card,), number), card
        return
    if not meld.low:
        for card in wanted_by(meld, meld_rules):
            if card in hand or JOKER in hand:
                placed = card if card in hand else joker_as(card)
                yield LayOff((placed,), number), placed
        return
    suit, size, low = face(meld.cards[0]) // 13, len(meld.cards), meld.low
    below = _chain(hand, suit, _below(low, low + size - 1, meld_rules))
    for count, card in enumerate(below, 1):
        yield LayOff(below[:count][::-1], number, _end(meld_rules, size + count, low - count)), card
    above = _chain(hand, suit, _above(low, low + size - 1, meld_rules))
    for count, card in enumerate(above, 1):
        yield LayOff(above[:count], number, _end(meld_rules, size + count, low)), card


def joker_lay_offs(spot: Spot) -> Iterator[LayOff]:
    for number, meld in enumerate(spot.melds if spot.may_lay_off else (), 1):
        yield from (play for play, _ in lay_offs((JOKER,), number, meld, spot.meld_rules))


def joker_plays(spot: Spot) -> Iterator[Play]:
    """Yield a joker's plays: alone, in a shortest meld, or among jokers only.

    A joker that has any play at all has one of these.
    """
    yield from joker_lay_offs(spot)
    if spot.melds_left == 0:
        return
    # Where jokers may be half of a meld, two between two natural cards make a run with no shorter one in it.
    longest = max(SHORTEST_SET + (spot.meld_rules.wild_limit == "half"), spot.meld_rules.shortest_run)
    for meld in new_melds(spot.hand, spot.meld_rules):
        if len(meld.cards) <= longest:
            yield from with_a_joker(meld)
    for size in range(spot.meld_rules.shortest_run, spot.hand.count(JOKER) + 1):
        run = tuple(map(joker_as, range(4, 4 + size)))  # mid-suit, so that either end can grow
        if wilds_allowed(run, spot.meld_rules):
            yield Meld(run)


def with_a_joker(meld: Meld) -> list[Meld]:
    """Return the meld if it has a joker, or else each way to put one in place of a card."""
    if jokers_in(cards := meld.cards):
        return [meld]
    return [Meld((*cards[:at], joker_as(card), *cards[at + 1 :]), meld.ace) for at, card in enumerate(cards)]


def wilds_allowed(meld: Cards, meld_rules: MeldRules) -> bool:
    return meld_rules.wild_limit == "any" or jokers_in(meld) <= most_wilds(meld_rules.wild_limit, len(meld))


def jokers_in(cards: Cards) -> int:
    return 0 if max(cards) < JOKER else sum(card >= JOKER for card in cards)


def plainest(play: Play) -> tuple[int, int, Cards]:
    """Return a key that sorts plays by the fewest jokers, and then by the most cards."""
    return jokers_in(play.cards), -len(play.cards), play.cards


@lru_cache(maxsize=2048)
def grouped(hand: Cards, meld_rules: MeldRules) -> tuple[Cards, ...]:
    """Return separate natural melds that cover the most of a sorted hand."""
    naturals = tuple(card for card in hand if card != JOKER)
    melds = sorted(meld.cards for meld in new_melds(naturals, meld_rules))
    if len(melds) < 2:
        return tuple(melds)
    melded = set().union(*melds)
    live = tuple(card for card in naturals if card in melded)
    if len(live) > _EXACT_GROUPING:
        longest = max(melds, key=len)
        return (longest, *grouped(without(live, longest), meld_rules))
    ways = [(meld, *grouped(without(live, meld), meld_rules)) for meld in melds if live[0] in meld]
    ways.append(grouped(live[1:], meld_rules))
    return max(ways, key=lambda way: (sum(100 + pips(card) for meld in way for card in meld), -len(way)))
