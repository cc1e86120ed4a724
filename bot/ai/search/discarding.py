"""Rules of thumb for which card to throw, shared by the games."""

from collections.abc import Sequence
from random import Random

from bot.ai.search.masks import Shapes, mask_of
from bot.engine.cards import JOKER, Card, Cards, face
from bot.engine.melds import TableMeld


def throwable(hand: Cards, barred: Card | None, loose: Cards = ()) -> Cards:
    """Return the legal discards worth a thought: loose cards if there are any, a joker only if need be."""
    legal = [card for card in dict.fromkeys(hand) if card != barred] or list(hand)
    naturals = [card for card in legal if card != JOKER] or legal
    return tuple([card for card in naturals if card in loose] or naturals)


def tabled(melds: Sequence[TableMeld]) -> int:
    """Return the natural cards on the table."""
    return mask_of(card for meld in melds for card in meld.cards if face(card) == card)


def chances(card: Card, loose: int, live: int, shapes: Shapes) -> int:
    """Count the melds this card would make with one other loose card and one that may still turn up."""
    if card == JOKER:
        return 0
    return sum((loose >> a & live >> b | loose >> b & live >> a) & 1 for a, b in shapes.mates[card])


def carelessly(cards: Cards, loose: int, values: Sequence[int], shapes: Shapes, rng: Random) -> Card:
    """Pick as a beginner does: usually a high card, and usually not one of a pair."""
    return max(
        cards,
        key=lambda card: values[card] - 3 * bool(chances(card, loose, ~loose, shapes)) + rng.uniform(0, 6),
    )
