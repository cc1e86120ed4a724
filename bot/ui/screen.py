"""A message as plain values, so that screens can be built, compared and tested without Discord."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.ui.pictures import Scene
from bot.ui.routes import MENU, Route

CONTENT_LIMIT = 2000
ALT_LIMIT = 1024
LABEL_LIMIT = 80
OPTION_LIMIT = 100  # for the label or the description of a menu's option
ROW = 5
OPTIONS = 25

GREEN, GOLD, GREY = 0x1F7A4D, 0xF1B82D, 0x80848E

Style = Literal["primary", "secondary", "success", "danger"]


class Button(Struct, frozen=True):
    label: str
    route: Route
    style: Style = "secondary"
    disabled: bool = False
    narrow: bool = False  # its suit is a sign and not an emoji, so that five fit across a phone

    @property
    def id(self) -> str:
        return self.route.id


class Option(Struct, frozen=True):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class MenuItem(NamedTuple):
    """An option that acts as a button with this route would."""

    label: str
    route: Route
    description: str = ""
    chosen: bool = False


class Select(Struct, frozen=True):
    """Build one with `menu` or `field_menu`."""

    placeholder: str
    id: str
    options: tuple[Option, ...]
    many: bool = False


Row = tuple[Button, ...] | Select


class Embed(Struct, frozen=True):
    title: str
    text: str
    colour: int = GREEN
    footer: str = ""


class LazyText:
    """Text that is put together only if it is needed. It takes no part in a screen's hash."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[], str]) -> None:
        self._make = make

    def __str__(self) -> str:
        return self._make()

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other)

    def __hash__(self) -> int:
        return 0


class Picture(Struct, frozen=True, dict=True):
    scene: Scene
    alt: str | LazyText  # if it is lazy, it must follow from the scene and the language
    instead: str | LazyText = ""  # the embed's text when there is no picture, if it must then say more
    language: str = ""

    @cached_property
    def filename(self) -> str:
        """The same for the same picture, so that a message which has it already can keep it."""
        told = self.alt if isinstance(self.alt, str) else self.language
        return hashlib.blake2s(msgspec.msgpack.encode((self.scene, told)), digest_size=6).hexdigest() + ".png"


class Screen(Struct, frozen=True):
    """Cards are written with Unicode suits; delivery swaps in our emojis where it can."""

    content: str = ""
    embed: Embed | None = None
    picture: Picture | None = None  # shown in the embed
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    role_ping: int | None = None
    file: tuple[str, bytes] | None = None  # a download: its name and content
    without_file: str = ""  # said first if Discord refuses the download
    four_colours: bool = False

    def without_picture(self) -> "Screen":
        if self.embed and self.picture and self.picture.instead:
            return replace(self, embed=replace(self.embed, text=str(self.picture.instead)), picture=None)
        return replace(self, picture=None)

    def as_text(self) -> "Screen":
        """Return the same screen with no embed and no picture."""
        if (embed := self.without_picture().embed) is None:
            return self
        title = embed.title and f"**{embed.title}**"
        return replace(
            self, content=lines(self.content, title, embed.text, embed.footer), embed=None, picture=None
        )


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def length(text: str) -> int:
    """Count as strictly as Discord might: an astral character is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if len(text) * 2 <= limit or length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def pages(text: str, limit: int) -> list[str]:
    """Split text between lines, or failing that after commas, so that nothing is lost."""
    found = [""]
    for line in text.splitlines(keepends=True):
        for piece in [line] if length(line) <= limit else line.replace(", ", ", \0").split("\0"):
            if found[-1] and length(found[-1] + piece) > limit:
                found.append("")
            found[-1] += piece
    return [page.strip() for page in found]


def button_rows(buttons: Sequence[Button], most: int = ROW) -> tuple[Row, ...]:
    """Spread buttons evenly over as few rows as hold them."""
    if not buttons:
        return ()
    width = ceil(len(buttons) / ceil(len(buttons) / most))
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))


def menu(placeholder: str, number: int, items: Iterable[MenuItem]) -> Select:
    """Return a select of any routes. `number` tells it from the others in its message."""
    options = tuple(
        Option(label, route.id, description, chosen) for label, route, description, chosen in items
    )
    return Select(placeholder, f"{MENU}{number}", options[:OPTIONS])


def field_menu(placeholder: str, items: Sequence[MenuItem]) -> Select:
    """Return a select of routes that differ only in their last field, which becomes the option's value."""
    options = tuple(
        Option(label, route.id.rpartition(":")[2], description, chosen)
        for label, route, description, chosen in items
    )
    return Select(placeholder, items[0].route.id.rpartition(":")[0], options)
