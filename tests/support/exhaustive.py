"""Plain searches that share no code with the engine's fast ones."""

from functools import cache
from itertools import combinations


def count(cards):
    return sum(min(card % 13 + 1, 10) for card in cards)


def is_gin_meld(cards):
    ranks, suits = sorted(card % 13 for card in cards), {card // 13 for card in cards}
    in_sequence = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(cards) >= 3 and (ranks[0] == ranks[-1] or (len(suits) == 1 and in_sequence))


def gin_melds(hand):
    alike = [[card for card in hand if card % 13 == rank] for rank in range(13)]
    alike += [[card for card in hand if card // 13 == suit] for suit in range(4)]
    return [
        frozenset(cards)
        for group in alike
        for size in range(3, len(group) + 1)
        for cards in combinations(group, size)
        if is_gin_meld(cards)
    ]


def leftovers(hand):
    """Return what is left of a hand by every choice of separate melds."""
    found = {frozenset(hand)}
    for meld in gin_melds(hand):
        found |= {left - meld for left in found if meld <= left}
    return found


def deadwood(hand):
    return min(map(count, leftovers(hand)))


def deadwood_after_each_discard(hand):
    ways = leftovers(hand)
    return {card: min(count(left - {card}) for left in ways if card in left) for card in hand}


def defence(hand, melds):
    """Return the least deadwood after any melds, and any lay-offs made one card at a time."""

    @cache
    def lay_off(left, table):
        best = count(left)
        for card in left:
            for meld in table:
                if is_gin_meld(meld | {card}):
                    best = min(best, lay_off(left - {card}, table - {meld} | {meld | {card}}))
        return best

    return min(lay_off(left, frozenset(map(frozenset, melds))) for left in leftovers(hand))


def gin_cards(rng, size, dense):
    """Return cards from the whole pack or, if dense, from four to six adjacent ranks."""
    width = rng.randint(4, 6) if dense else 13
    low = rng.randint(0, 13 - width)
    pool = [suit * 13 + rank for suit in range(4) for rank in range(low, low + width)]
    return rng.sample(pool, min(size, len(pool)))


def gin_case(rng, dense):
    """Return eleven cards, and the melds of a knocker who holds none of them."""
    cards = gin_cards(rng, 21, dense)
    melds = []
    found = gin_melds(cards[11:])
    for meld in rng.sample(found, len(found)):
        if not any(meld & set(other) for other in melds):
            melds.append(tuple(sorted(meld)))
    return cards[:11], melds
