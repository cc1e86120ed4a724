"""Arranging ready-made sprites into a picture. This is all the drawing that a click pays for."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO

from PIL import Image

from bot.ui.pictures import palette
from bot.ui.pictures.palette import Colour

WIDTH = 560
TALLEST = WIDTH * 3 // 4  # desktop apps fit a picture into 400 × 300, and narrow its embed to match
MARGIN = 10
ROOM = WIDTH - 2 * MARGIN


class Sprite:
    """A palette image, opaque unless it has a mask. Sprites are shared, and never changed."""

    __slots__ = ("height", "image", "mask", "width")

    def __init__(self, image: Image.Image, mask: Image.Image | None = None) -> None:
        self.image, self.mask = image, mask
        self.width, self.height = image.size

    def paint(self, canvas: Image.Image, x: int, y: int) -> None:
        canvas.paste(self.image, (x, y, x + self.width, y + self.height), self.mask)


class Fill:
    """A rectangle of one colour."""

    __slots__ = ("colour", "height", "width")

    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self.width, self.height, self.colour = width, height, colour

    def paint(self, canvas: Image.Image, x: int, y: int) -> None:
        canvas.paste(palette.index(self.colour), (x, y, x + self.width, y + self.height))


class Group:
    """Parts at fixed offsets, later ones on top. It grows to hold whatever is put in it."""

    __slots__ = ("height", "parts", "width")

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self.width, self.height = width, height
        self.parts: list[tuple[Part, int, int]] = []

    def put(self, part: "Part", x: int, y: int) -> "Group":
        self.parts.append((part, x, y))
        self.width = max(self.width, x + part.width)
        self.height = max(self.height, y + part.height)
        return self

    def paint(self, canvas: Image.Image, x: int, y: int) -> None:
        for part, right, down in self.parts:
            part.paint(canvas, x + right, y + down)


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


def _painted(picture: Part) -> Image.Image:
    canvas = Image.new("P", (picture.width, picture.height))
    picture.paint(canvas, 0, 0)
    canvas.putpalette(palette.entries())
    return canvas


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def png(picture: Part) -> bytes:
    return _encoded(_painted(picture))


def framed(arrange: Callable[[int, int], Part], height: int) -> bytes:
    """Return a PNG of exactly this height. What will not fit is arranged on a larger canvas, and shrunk.

    `arrange` takes a width and a height, and fills at least that.
    """
    width = WIDTH
    while (picture := arrange(width, tall := height * width // WIDTH)).height > tall:
        width += width // 12
    if width == WIDTH:
        return png(picture)
    shrunk = _painted(picture).convert("RGB").resize((WIDTH, height), Image.Resampling.HAMMING)
    return _encoded(palette.quantise(shrunk))
