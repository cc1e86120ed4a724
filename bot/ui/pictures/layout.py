"""Arranging ready-made sprites into a picture. This is all the drawing that a click pays for."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from typing import Any, TypeAlias

from PIL import Image

from bot.ui.pictures import palette
from bot.ui.pictures.palette import Colour

WIDTH = 560
TALLEST = WIDTH * 3 // 4  # desktop apps fit a picture into 400 × 300, and narrow its embed to match
MARGIN = 10
ROOM = WIDTH - 2 * MARGIN

Canvas: TypeAlias = Any
"""An image's pixels, its `im`. `Image.paste` takes longer over its checks than over a sprite."""


@cache
def _shrunk_mask(bits: bytes, size: tuple[int, int], smaller: tuple[int, int]) -> Image.Image:
    """All cards of one size have the same mask, so they share it at each scale too."""
    return Image.frombytes("1", size, bits).resize(smaller, Image.Resampling.NEAREST)


class Sprite:
    """An image of palette entries, opaque unless it has a mask. Sprites are shared, and never changed."""

    __slots__ = ("_pixels", "_shrunk", "_stencil", "height", "image", "mask", "width")

    def __init__(self, image: Image.Image, mask: Image.Image | None = None) -> None:
        self.image, self.mask = image, mask
        self._pixels, self._stencil = image.im, (mask.im,) if mask else ()
        self.width, self.height = image.size
        self._shrunk: dict[float, Sprite] = {}  # by scale; shrinking whole pictures would triple their cost

    def _at(self, scale: float) -> "Sprite":
        if scale not in self._shrunk:
            size, image = (ceil(self.width * scale), ceil(self.height * scale)), self.image.copy()
            image.putpalette(palette.entries())
            self._shrunk[scale] = Sprite(
                palette.quantise(image.convert("RGB").resize(size, Image.Resampling.HAMMING)),
                self.mask and _shrunk_mask(self.mask.tobytes(), self.mask.size, size),
            )
        return self._shrunk[scale]

    def paint(self, canvas: Canvas, x: int, y: int, scale: float, left: int) -> None:
        own, x, y = self if scale == 1 else self._at(scale), left + round(x * scale), round(y * scale)
        canvas.paste(own._pixels, (x, y, x + own.width, y + own.height), *own._stencil)


class Fill:
    """A rectangle of one colour."""

    __slots__ = ("colour", "height", "width")

    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self.width, self.height, self.colour = width, height, colour

    def paint(self, canvas: Canvas, x: int, y: int, scale: float, left: int) -> None:
        corner = left + round((x + self.width) * scale), round((y + self.height) * scale)
        canvas.paste(palette.index(self.colour), (left + round(x * scale), round(y * scale), *corner))


class Group:
    """Parts at fixed offsets, later ones on top. It grows to hold whatever is put in it."""

    __slots__ = ("height", "parts", "width")

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width, self.height = width, height
        self.parts: list[tuple[Part, int, int]] = []

    def put(self, part: "Part", x: int, y: int) -> "Group":
        self.parts.append((part, x, y))
        if x + part.width > self.width:  # quicker than `max`, and a picture has a hundred parts
            self.width = x + part.width
        if y + part.height > self.height:
            self.height = y + part.height
        return self

    def paint(self, canvas: Canvas, x: int, y: int, scale: float, left: int) -> None:
        for part, right, down in self.parts:
            part.paint(canvas, x + right, y + down, scale, left)


Part = Sprite | Fill | Group


def row(parts: Sequence[Part], gap: int) -> Group:
    """Set parts side by side, their middles level."""
    group, x = Group(0, max((part.height for part in parts), default=0)), 0
    for part in parts:
        group.put(part, x, (group.height - part.height) // 2)
        x += part.width + gap
    return group


def column(parts: Sequence[Part], gap: int, centred: bool = True) -> Group:
    group, y = Group(max((part.width for part in parts), default=0)), 0
    for part in parts:
        group.put(part, (group.width - part.width) // 2 if centred else 0, y)
        y += part.height + gap
    return group


def wrap(parts: Iterable[Part], room: int, gap: int) -> list[Group]:
    """Break parts, in order, into rows no wider than `room`."""
    rows: list[list[Part]] = []
    used = 0
    for part in parts:
        if not rows or used + part.width > room:
            rows.append([])
            used = 0
        rows[-1].append(part)
        used += part.width + gap
    return [row(line, gap) for line in rows]


def band(
    content: Part, ground: Colour, above: int = MARGIN, below: int = MARGIN, width: int = WIDTH
) -> Group:
    """Centre something on a stripe as wide as the picture."""
    group = Group().put(Fill(width, above + content.height + below, ground), 0, 0)
    return group.put(content, (width - content.width) // 2, above)
