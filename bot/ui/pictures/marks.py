"""Sprites other than cards: numbers, names, fans and signs. Each is opaque, on a given ground."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from bot.caches import table_cache
from bot.engine.cards import KING
from bot.ui.pictures import names, shapes
from bot.ui.pictures.faces import LARGE
from bot.ui.pictures.layout import Group, Sprite
from bot.ui.pictures.palette import EDGE, FELT, GOLD, MINT, NAVY, RED, SHADE, WHITE, Colour
from bot.ui.pictures.pen import Pen, text_width

NAME_SIZE, NAME_HEIGHT = 19, 22


@table_cache(4096)  # most are scores
def label(text: str, height: int, colour: Colour, ground: Colour, room: int = 60) -> Sprite:
    width = min(ceil(text_width(text, height)), room)
    pen = Pen(width, height, ground)
    pen.text(text, width / 2, height / 2, height, width, colour)
    return pen.sprite()


def name(text: str, room: int, colour: Colour, ground: Colour) -> Group:
    """Return a player's name at the left of its room."""
    return Group(room).put(written_name(text, room, colour, ground), 0, 0)


@table_cache(4096)
def written_name(text: str, room: int, colour: Colour, ground: Colour) -> Sprite:
    return names.written(text, NAME_SIZE, room, colour, ground)


@lru_cache(maxsize=64)
def rounded(width: int, height: int, colour: Colour) -> Sprite:
    pen = Pen(width, height, FELT)
    pen.box(0, 0, width, height, height / 5, colour)
    return pen.sprite()


@lru_cache(maxsize=512)
def fan(count: int, width: int, height: int, ground: Colour) -> Sprite:
    """Return up to five card backs, the front one upright and bearing the count."""
    pen = Pen(width, height, ground)
    wide, tall = height * 0.72, height * 0.9
    x, foot = width - wide / 2 - 1, height * 0.95
    spare = width - wide - 2
    for behind in range(min(count, 5) - 1, 0, -1):
        at, lean = (x - behind * spare * 0.11, foot - behind * 0.7), -behind * spare * 8 / height
        pen.leaning_box(at, wide, tall - behind, lean, WHITE)
        pen.leaning_box((at[0], at[1] - 1.1), wide - 2.2, tall - behind - 2.2, lean, NAVY)
    pen.box(x - wide / 2, foot - tall, wide, tall, 3.5, WHITE if count else EDGE)
    pen.box(x - wide / 2 + 1.4, foot - tall + 1.4, wide - 2.8, tall - 2.8, 2.4, NAVY if count else SHADE)
    pen.text(str(count), x, foot - tall / 2, height * 0.44, wide - 6, WHITE)
    return pen.sprite()


@lru_cache(maxsize=2)
def slot(text: str) -> Sprite:
    """Return the place where a large card would lie."""
    pen = Pen(LARGE.width, LARGE.height, FELT)
    pen.box(0, 0, LARGE.width, LARGE.height, 6, MINT)
    pen.box(1.5, 1.5, LARGE.width - 3, LARGE.height - 3, 4.5, SHADE)
    if text:
        pen.text(text, LARGE.width / 2, LARGE.height / 2, 23, LARGE.width, MINT)
    return pen.sprite()


@lru_cache(maxsize=2)
def verdict(allowed: bool) -> Sprite:
    pen = Pen(32, 32, FELT)
    pen.disc(16, 16, 15.6, WHITE)
    pen.disc(16, 16, 14, WHITE if allowed else RED)
    pen.shape(shapes.tick() if allowed else shapes.cross(), 16, 16, 18, FELT if allowed else WHITE)
    return pen.sprite()


@lru_cache(maxsize=16)
def sign(shape: Callable[[], shapes.Shape], size: int, colour: Colour, ground: Colour) -> Sprite:
    pen = Pen(size, size, ground)
    pen.shape(shape(), size / 2, size / 2, size, colour)
    return pen.sprite()


def crown(ground: Colour) -> Sprite:
    return sign(_crown, 20, GOLD, ground)


def _crown() -> shapes.Shape:
    return shapes.court(KING)
