"""The gin solver's answers for one hand, set against the exhaustive search's."""

from bot.engine.variants.gin.deadwood import best_discard, best_lay_offs, least, mask_of
from tests.support import exhaustive


def disagreements(hand, melds):
    """Name what the solver gets wrong for eleven cards; ten of them defend against the melds."""
    after = exhaustive.deadwood_after_each_discard(hand)
    ten, mask = hand[:10], mask_of(hand[:10])
    count, card = best_discard(hand)
    second_count, second = best_discard(hand, barred=card)
    checks = {
        "least of ten": least(mask) == after[hand[10]],
        "least of eleven": least(mask_of(hand)) == exhaustive.deadwood(hand),
        "best discard": count == after[card] == min(after.values()),
        "barred discard": second != card
        and second_count == after[second] == min(after[other] for other in hand if other != card),
        "lay-offs": least(mask ^ best_lay_offs(mask, melds)) == exhaustive.defence(ten, melds),
    }
    return [name for name, agrees in checks.items() if not agrees]
