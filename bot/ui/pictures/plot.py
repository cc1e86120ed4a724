"""A rating over time, with matches along the bottom."""

from bot.ui.pictures.layout import MARGIN, WIDTH, Sprite
from bot.ui.pictures.palette import FELT, GOLD, MINT, SHADE, WHITE
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import PlotScene

_HEIGHT = 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 74, WIDTH - 84, 22, _HEIGHT - 42
_MOST_POINTS = 200


def arrange(scene: PlotScene) -> Sprite:
    pen, ratings = Pen(WIDTH, _HEIGHT, SHADE, zoom=2), scene.ratings
    if not ratings:
        pen.line([(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], 2, FELT)
        return pen.sprite()
    levels = _levels(min(ratings), max(ratings))
    last = len(ratings) - 1

    def x(match: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (match / last if last else 0.5)

    def y(rating: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) / (levels[-1] - levels[0])

    for level in levels:
        pen.line([(_LEFT, y(level)), (_RIGHT, y(level))], 1.5, FELT)
        pen.text(str(level), MARGIN + 27, y(level), 15, 54, MINT)
    for match in {0, last // 2, last}:
        pen.text(str(match + 1), x(match), _BOTTOM + 23, 15, 70, MINT)
    shown = [*range(0, last, last // _MOST_POINTS + 1), last]
    points = [(x(match), y(ratings[match])) for match in shown]
    pen.line(points, 3, GOLD)
    if len(points) <= 30:
        for point in points:
            pen.disc(*point, 4, GOLD)
    pen.disc(*points[-1], 6, WHITE)
    pen.text(str(ratings[-1]), points[-1][0] + 42, points[-1][1], 19, 62, WHITE)
    return pen.sprite()


def _levels(low: int, high: int) -> range:
    """Return two to six round numbers that enclose the ratings."""
    if low == high:
        low, high = low - 1, high + 1
    power = 10 ** (len(str((high - low) // 4)) - 1)
    step = next(power * factor for factor in (1, 2, 5, 10) if 4 * power * factor >= high - low)
    return range(low // step * step, high + step, step)
