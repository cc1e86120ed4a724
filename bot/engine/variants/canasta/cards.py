"""What each card is in Canasta."""

from bot.engine.cards import ACE, DIAMONDS, HEARTS, JOKER, Card, Cards, make, rank

TWO, THREE = 2, 3
RED_THREES = (make(THREE, DIAMONDS), make(THREE, HEARTS))
RANKS = (*range(THREE, 14), ACE)
"""The ranks that are not wild, from low to high."""


def is_wild(card: Card) -> bool:
    return card >= JOKER or card % 13 + 1 == TWO


def naturals_by_rank(hand: Cards) -> dict[int, Cards]:
    """Return the natural cards of each rank that is held, from low to high. A red three is not one."""
    found: dict[int, Cards] = dict.fromkeys(RANKS, ())
    for card in sorted(hand):
        if not is_wild(card) and card not in RED_THREES:
            found[rank(card)] += (card,)
    return {number: cards for number, cards in found.items() if cards}


def wilds_of(cards: Cards) -> Cards:
    """Return the wild cards, jokers first: they do the same work as twos, and cost more to be caught with."""
    return tuple(sorted(filter(is_wild, cards), reverse=True))
