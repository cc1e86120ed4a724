"""The one palette of every picture: flat colours, and a ramp between each two that meet at an edge."""

from functools import cache

from PIL import Image

from bot.engine.cards import CLUBS, DIAMONDS, HEARTS

Colour = tuple[int, int, int]

FELT: Colour = (22, 108, 74)
SHADE: Colour = (12, 66, 48)
EDGE: Colour = (72, 112, 98)
MINT: Colour = (160, 226, 190)
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (22, 24, 32)
RED: Colour = (212, 24, 40)
GREEN: Colour = (0, 134, 48)
BLUE: Colour = (16, 88, 224)
NAVY: Colour = (32, 54, 122)
SKY: Colour = (132, 176, 244)
GOLD: Colour = (252, 196, 56)
CREAM: Colour = (255, 234, 150)
PURPLE: Colour = (122, 44, 186)
LILAC: Colour = (234, 216, 255)
CORAL: Colour = (255, 156, 140)

_INKS = (BLACK, RED, GREEN, BLUE, PURPLE, EDGE)
_MEETINGS = {
    WHITE: (*_INKS, NAVY, GOLD, FELT, SHADE),
    CREAM: _INKS,
    LILAC: _INKS,
    GOLD: (BLACK, RED, PURPLE, NAVY, FELT, SHADE),
    FELT: (MINT, SHADE, CORAL, SKY, RED),
    SHADE: (MINT, CORAL, SKY),
    NAVY: (SKY,),
}
_RAMP_STEPS = 6


def ink(suit: int, four_colours: bool) -> Colour:
    if four_colours and suit in (CLUBS, DIAMONDS):
        return GREEN if suit == CLUBS else BLUE
    return RED if suit in (DIAMONDS, HEARTS) else BLACK


@cache
def entries() -> bytes:
    """Return the palette as red, green and blue bytes."""
    colours = dict.fromkeys(
        bytes(a + (b - a) * step // _RAMP_STEPS for a, b in zip(start, end, strict=True))
        for start, ends in _MEETINGS.items()
        for end in ends
        for step in range(_RAMP_STEPS + 1)
    )
    return b"".join(colours)


def quantise(image: Image.Image) -> Image.Image:
    """Return an RGB image as the numbers of the nearest entries, without a copy of the palette."""
    nearest = image.quantize(palette=_reference(), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())


@cache
def index(colour: Colour) -> int:
    """Return the entry that `quantise` gives this colour, so that fills and sprites join unseen."""
    return quantise(Image.new("RGB", (1, 1), colour)).tobytes()[0]


@cache
def _reference() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(entries())
    return image
