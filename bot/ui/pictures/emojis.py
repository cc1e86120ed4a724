"""Suits for buttons, and cards for text. Each fills an outlined white tile, which shows on any background."""

from collections.abc import Container
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.engine.cards import CLUBS, DIAMONDS, JOKER, RANK_NAMES, SUITS, Card, rank, suit
from bot.ui.pictures import shapes
from bot.ui.pictures.palette import WHITE, Colour, ink
from bot.ui.pictures.pen import Pen

_SIDE, _RADIUS = 128, 20
_OUTLINE: Colour = (120, 124, 134)
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)


def suit_emoji_name(which: int, four_colours: bool) -> str:
    """Names ending in 4 belong to the four-colour deck. Discord keeps emojis by name, so these are fixed."""
    return _SUITS[which] + "4" * (four_colours and which in (CLUBS, DIAMONDS))


def card_emoji_name(card: Card, four_colours: bool) -> str:
    """Screen readers speak an emoji's name."""
    return f"{_RANKS[rank(card) - 1]}_of_{suit_emoji_name(suit(card), four_colours)}"


def emoji_images(without: Container[str] = ()) -> dict[str, bytes]:
    """Return 128-pixel PNGs by emoji name, the suits first, less those named in `without`."""
    suits = {suit_emoji_name(each, four): (each, four) for four in (False, True) for each in SUITS}
    cards = {card_emoji_name(each, four): (each, four) for four in (False, True) for each in range(JOKER)}
    return {name: _suit_tile(*what) for name, what in suits.items() if name not in without} | {
        name: _card_tile(*what) for name, what in cards.items() if name not in without
    }


def _blank() -> Pen:
    pen = Pen(_SIDE, _SIDE, _OUTLINE, zoom=2)
    pen.box(4, 4, _SIDE - 8, _SIDE - 8, _RADIUS - 4, WHITE)
    return pen


@cache
def _suit_tile(which: int, four_colours: bool) -> bytes:
    pen = _blank()
    pen.shape(shapes.suit(which), _SIDE / 2, _SIDE / 2, _SIDE - 20, ink(which, four_colours))
    return _rounded(pen)


@cache
def _card_tile(card: Card, four_colours: bool) -> bytes:
    pen, colour = _blank(), ink(suit(card), four_colours)
    pen.text(RANK_NAMES[rank(card)], 38, 50, 74, 60, colour)
    pen.shape(shapes.suit(suit(card)), 92, 86, 64, colour)
    return _rounded(pen)


def _rounded(pen: Pen) -> bytes:
    alpha = Image.new("L", (4 * _SIDE, 4 * _SIDE))
    ImageDraw.Draw(alpha).rounded_rectangle((0, 0, 4 * _SIDE - 1, 4 * _SIDE - 1), 4 * _RADIUS, 255)
    image, file = pen.image(), BytesIO()
    image.putalpha(alpha.reduce(4))
    image.save(file, "PNG")
    return file.getvalue()
