"""How low a gin hand's deadwood may get before the deal ends."""

from collections.abc import Sequence

from bot.ai.futures import ALWAYS, Piece, pieces
from bot.ai.games.gin.simple import PIPS, SHAPES
from bot.ai.masks import cards_of

_MOST_MISSING = 3
_MOST_STEPS = 1500
_HAND = 10

Plans = dict[tuple[int, int], int]
"""The futures in which melds get made, by the held cards they leave loose and the cards they lack."""


def plans(hand: int, arrive: Sequence[int]) -> Plans:
    found: Plans = {(hand, 0): ALWAYS}
    steps = _MOST_STEPS

    def extend(options: list[Piece], loose: int, room: int, lacking: int, made: int) -> None:
        nonlocal steps
        for at, (cards, count, missing, when) in enumerate(options):
            if (steps := steps - 1) < 0:
                return
            key = left, lacks = loose & ~cards, lacking + missing
            found[key] = found.get(key, 0) | (both := made & when)
            space, budget = room - count, _MOST_MISSING - lacks
            if space >= 3:
                rest = [p for p in options[at + 1 :] if not p[0] & cards and p[1] <= space and p[2] <= budget]
                extend(rest, left, space, lacks, both)

    near = [piece for piece in pieces(SHAPES.melds, hand, arrive) if piece.missing < 2 or _two_short(piece)]
    extend(near, hand, _HAND, 0, ALWAYS)
    return found


def _two_short(piece: Piece) -> bool:
    return True


def prospects(found: Plans, cards: Sequence[int], futures: int, worth: Sequence[float]) -> list[float]:
    """Return, for each card that might be thrown, the mean `worth` of the least deadwood in these futures."""
    reached: list[dict[int, int]] = [{} for _ in cards]
    for (loose, lacks), made in found.items():
        points = sorted([PIPS[card] for card in cards_of(loose)], reverse=True)
        if len(points) <= lacks:
            continue
        # Each card that arrives displaces the highest loose one.
        kept, edge = sum(points[lacks:]), points[lacks]
        for card, counts in zip(cards, reached, strict=True):
            if loose >> card & 1:
                count = kept - min(PIPS[card], edge)
                counts[count] = counts.get(count, 0) | made
    means = []
    for counts in reached:
        total, so_far, seen = 0.0, 0, 0
        for count in sorted(counts):
            so_far |= counts[count]
            now = (so_far & futures).bit_count()
            total, seen = total + (now - seen) * worth[count], now
        means.append(total / seen)
    return means
