"""Suits and other signs, each a list of polygons inside the unit square."""

from collections.abc import Iterator
from functools import cache
from math import cos, pi, sin

from bot.engine.cards import CLUBS, DIAMONDS, HEARTS, JACK, QUEEN

Point = tuple[float, float]
Polygon = list[Point]
Shape = list[Polygon]


@cache
def suit(which: int) -> Shape:
    """Return a pip. The club's lobes stand well apart and the spade is sharp, to differ when tiny."""
    if which == CLUBS:
        lobes = [_disc(0.5, 0.205, 0.21), _disc(0.19, 0.63, 0.205), _disc(0.81, 0.63, 0.205)]
        return [*lobes, _box(0.445, 0.3, 0.555, 0.7), _box(0.3, 0.56, 0.7, 0.66), _stem()]
    if which == DIAMONDS:
        upper = _curve((0.5, 0), (0.61, 0.18), (0.76, 0.36), (0.92, 0.5))
        return [_mirrored([*upper, *_curve((0.92, 0.5), (0.76, 0.64), (0.61, 0.82), (0.5, 1))])]
    if which == HEARTS:
        lobe = _curve((0.5, 0.25), (0.58, -0.06), (0.99, -0.03), (0.99, 0.32))
        return [_mirrored([*lobe, *_curve((0.99, 0.32), (0.99, 0.58), (0.66, 0.74), (0.5, 1))])]
    blade = _curve((0.5, 0), (0.63, 0.23), (0.94, 0.38), (0.94, 0.61))
    return [_mirrored([*blade, *_curve((0.94, 0.61), (0.94, 0.85), (0.6, 0.88), (0.5, 0.66))]), _stem()]


@cache
def court(rank: int) -> Shape:
    """Return a jack's shield, a queen's coronet or a king's crown."""
    if rank == JACK:
        top = _curve((0.5, 0.04), (0.62, 0.14), (0.76, 0.17), (0.9, 0.17))
        return [_mirrored([*top, *_curve((0.9, 0.17), (0.92, 0.62), (0.8, 0.84), (0.5, 1))])]
    if rank == QUEEN:
        rays = [(0.5, 0.16), (0.58, 0.55), (0.72, 0.24), (0.72, 0.6), (0.93, 0.38), (0.78, 0.92)]
        pearls = [(0.07, 0.36), (0.28, 0.22), (0.5, 0.14), (0.72, 0.22), (0.93, 0.36)]
        return [_mirrored(rays), *(_disc(x, y, 0.07) for x, y in pearls)]
    points = _mirrored([(0.5, 0.2), (0.7, 0.52), (1, 0.26), (0.86, 0.94)])
    return [points, _box(0.455, 0, 0.545, 0.3), _box(0.37, 0.07, 0.63, 0.16)]


@cache
def jester_cap() -> Shape:
    horn = [
        *_curve((0.5, 0.12), (0.56, 0.26), (0.59, 0.38), (0.59, 0.54)),
        *_curve((0.59, 0.54), (0.68, 0.22), (0.96, 0.24), (0.93, 0.58)),
        *_curve((0.93, 0.58), (0.84, 0.36), (0.7, 0.56), (0.73, 0.79)),
    ]
    bells = [_disc(0.5, 0.11, 0.09), _disc(0.08, 0.63, 0.08), _disc(0.92, 0.63, 0.08)]
    return [_mirrored(horn), _box(0.23, 0.84, 0.77, 0.96), *bells]


@cache
def star() -> Shape:
    reach = (0.525, 0.235)
    return [
        [(0.5 + reach[i % 2] * sin(i * pi / 5), 0.54 - reach[i % 2] * cos(i * pi / 5)) for i in range(10)]
    ]


def footprint() -> Shape:
    sole = [
        *_curve((0.3, 0.36), (0.44, 0.24), (0.8, 0.34), (0.76, 0.56)),
        *_curve((0.76, 0.56), (0.72, 0.72), (0.7, 1), (0.52, 1)),
        *_curve((0.52, 1), (0.32, 1), (0.36, 0.82), (0.42, 0.7)),
        *_curve((0.42, 0.7), (0.46, 0.58), (0.2, 0.5), (0.3, 0.36)),
    ]
    return [
        sole,
        _disc(0.3, 0.14, 0.115),
        _disc(0.52, 0.12, 0.08),
        _disc(0.69, 0.17, 0.07),
        _disc(0.83, 0.28, 0.06),
    ]


def card() -> Shape:
    return [_box(0.17, 0.02, 0.83, 0.98)]


def tick() -> Shape:
    return [[(0, 0.56), (0.16, 0.4), (0.37, 0.6), (0.84, 0.1), (1, 0.26), (0.37, 0.92)]]


def cross() -> Shape:
    bar = [(0.04, 0.2), (0.2, 0.04), (0.96, 0.8), (0.8, 0.96)]
    return [bar, [(1 - x, y) for x, y in bar]]


def snowflake() -> Shape:
    arm = [(-0.05, 0), (-0.05, 0.2), (-0.2, 0.33), (-0.14, 0.4), (-0.05, 0.32), (-0.05, 0.5)]
    arm += [(-x, y) for x, y in reversed(arm)]
    turns = [(cos(i * pi / 3), sin(i * pi / 3)) for i in range(6)]
    return [[(0.5 + x * c - y * s, 0.5 + x * s + y * c) for x, y in arm] for c, s in turns]


def arrow() -> Shape:
    """Return an arrow pointing up."""
    return [_mirrored([(0.5, 0), (0.95, 0.52), (0.65, 0.52), (0.65, 1)])]


def _stem() -> Polygon:
    return _mirrored(_curve((0.54, 0.6), (0.54, 0.8), (0.58, 0.93), (0.7, 1)))


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _disc(x: float, y: float, radius: float) -> Polygon:
    return [(x + radius * cos(i * pi / 24), y + radius * sin(i * pi / 24)) for i in range(48)]


def _curve(a: Point, b: Point, c: Point, d: Point) -> Polygon:
    """Return points along a cubic Bézier curve."""

    def along(axis: int) -> Iterator[float]:
        for step in range(21):
            t, u = step / 20, 1 - step / 20
            yield u**3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t**3 * d[axis]

    return list(zip(along(0), along(1), strict=True))


def _mirrored(right_half: Polygon) -> Polygon:
    return [*right_half, *((1 - x, y) for x, y in reversed(right_half))]
