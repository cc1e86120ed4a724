"""Builds a PNG from horizontal strips, each painted and compressed once.

A turn shows much the same table to everyone, above a hand that seldom changes. Deflate blocks that end in a
flush can be joined end to end, so a picture whose strips are known costs little more than copying them.
"""

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.ui.pictures import palette
from bot.ui.pictures.layout import WIDTH, Fill, Part
from bot.ui.pictures.palette import Colour

try:
    from isal import isal_zlib as zlib
except ImportError:  # it is only faster, and is not built for every platform
    import zlib  # type: ignore[no-redef]

_ADLER = 65521  # the modulus of zlib's checksum
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class _Painted(NamedTuple):
    height: int
    chunk: bytes
    checksum: int  # of its rows before they were compressed


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))


def _paint(part: Part, height: int) -> _Painted:
    canvas = Image.new("L", (WIDTH + 1, height))
    part.paint(canvas.im, 0, 0, WIDTH / part.width, 1)  # each row starts with a zero, which means no filter
    rows, deflater = canvas.tobytes(), zlib.compressobj(1, wbits=-15)
    data = deflater.compress(rows) + deflater.flush(zlib.Z_FULL_FLUSH)
    return _Painted(height, _chunk(b"IDAT", data), zlib.adler32(rows))


class Strip:
    """A part as wide as a picture, or shrunk to that. It is not painted until a picture has room for it."""

    __slots__ = ("_content", "height")

    def __init__(self, part: Part) -> None:
        self.height = part.height * WIDTH // part.width
        self._content: Part | _Painted = part

    def painted(self) -> _Painted:
        if not isinstance(content := self._content, _Painted):
            content = self._content = _paint(content, self.height)
        return content


@lru_cache(maxsize=512)
def blank(height: int, colour: Colour) -> Strip:
    return Strip(Fill(WIDTH, height, colour))


@cache
def _palette() -> bytes:
    return _chunk(b"PLTE", palette.entries()) + _chunk(b"IDAT", _ZLIB_HEADER)


def _checksum(strips: Iterable[_Painted]) -> int:
    """Return the Adler-32 of all the strips' rows, from that of each."""
    low, high = 1, 0
    for height, _, own in strips:
        high = (high + (own >> 16) + height * (WIDTH + 1) * (low - 1)) % _ADLER
        low = (low + (own & 0xFFFF) - 1) % _ADLER
    return high << 16 | low


def png(strips: Sequence[Strip]) -> bytes:
    painted = [each.painted() for each in strips]
    header = struct.pack(">IIBBBBB", WIDTH, sum(each.height for each in strips), 8, 3, 0, 0, 0)
    ending = _chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", _checksum(painted))) + _chunk(b"IEND", b"")
    chunks = (each.chunk for each in painted)
    return b"".join((b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", header), _palette(), *chunks, ending))


def framed(arrange: Callable[[int], Sequence[Strip] | None]) -> bytes:
    """Return the first picture that fits. `arrange` takes ever wider canvases, which are shrunk."""
    width = WIDTH
    while (strips := arrange(width)) is None:
        width += width // 12
    return png(strips)
