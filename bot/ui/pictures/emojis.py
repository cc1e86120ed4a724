"""Suits for buttons and text: each fills an outlined white tile, which shows on any background."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES
from bot.ui.pictures import shapes
from bot.ui.pictures.palette import WHITE, Colour, ink
from bot.ui.pictures.pen import Pen

_SIDE, _RADIUS = 128, 24
_OUTLINE: Colour = (120, 124, 134)


def suit_emojis() -> dict[str, bytes]:
    """Return 128-pixel PNGs by emoji name. Names ending in 4 belong to the four-colour deck."""
    suits = {"clubs": CLUBS, "diamonds": DIAMONDS, "hearts": HEARTS, "spades": SPADES}
    tiles = {name: _tile(shapes.suit(suit), ink(suit, False)) for name, suit in suits.items()}
    for name in ("clubs", "diamonds"):
        tiles[f"{name}4"] = _tile(shapes.suit(suits[name]), ink(suits[name], True))
    return tiles


def _tile(shape: shapes.Shape, colour: Colour) -> bytes:
    pen = Pen(_SIDE, _SIDE, _OUTLINE)
    pen.box(4, 4, _SIDE - 8, _SIDE - 8, _RADIUS - 4, WHITE)
    pen.shape(shape, _SIDE / 2, _SIDE / 2, _SIDE - 20, colour)
    alpha = Image.new("L", (4 * _SIDE, 4 * _SIDE))
    ImageDraw.Draw(alpha).rounded_rectangle((0, 0, 4 * _SIDE - 1, 4 * _SIDE - 1), 4 * _RADIUS, 255)
    image, file = pen.image(), BytesIO()
    image.putalpha(alpha.reduce(4))
    image.save(file, "PNG")
    return file.getvalue()
