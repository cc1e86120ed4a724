"""Rules of thumb for which card to throw, shared by the games."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from bot.ai.search.masks import Shapes
from bot.engine.cards import JOKER, Card, Cards
from bot.engine.open_rules import OpenRules


def throwable(hand: Cards, barred: Card | None, loose: Cards = ()) -> Cards:
    """Return the legal discards worth a thought: loose cards if there are any, a joker only if need be."""
    legal = [card for card in dict.fromkeys(hand) if card != barred] or list(hand)
    naturals = [card for card in legal if card != JOKER] or legal
    return tuple([card for card in naturals if card in loose] or naturals)


@lru_cache(maxsize=256)
def card_values(rules: OpenRules) -> tuple[int, ...]:
    """Return what each card costs when it is left in hand, by its number."""
    return tuple(map(rules.value, range(JOKER + 1)))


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
