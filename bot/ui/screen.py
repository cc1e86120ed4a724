"""A message as plain values, so that screens can be built, compared and tested without Discord."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.ui.pictures import Scene

CONTENT_LIMIT = 2000
ROW = 5
OPTIONS = 25
PREFIX = "rummy"

GREEN, GOLD, GREY = 0x1F7A4D, 0xF1B82D, 0x80848E

Style = Literal["primary", "secondary", "success", "danger"]


def button_id(action: str, *arguments: object) -> str:
    """Return the id that routes a tap to an action. Ids are a permanent format."""
    return ":".join((PREFIX, action, *map(str, arguments)))


class Button(Struct, frozen=True):
    label: str
    id: str
    style: Style = "secondary"
    disabled: bool = False


class Option(Struct, frozen=True):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Select(Struct, frozen=True):
    """The action gets the chosen values after the id's own arguments."""

    placeholder: str
    id: str
    options: tuple[Option, ...]
    many: bool = False


Row = tuple[Button, ...] | Select


class Box(Struct, frozen=True):
    """An embed."""

    title: str
    text: str
    colour: int = GREEN
    footer: str = ""


class Picture(Struct, frozen=True):
    scene: Scene
    alt: str
    instead: str = ""  # the box's text when there is no picture, if it must then say more


class Screen(Struct, frozen=True):
    """Cards are written with Unicode suits; delivery swaps in our emojis where it can."""

    content: str = ""
    box: Box | None = None
    picture: Picture | None = None  # shown in the box
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None  # a download: its name and content
    four_colours: bool = False

    def without_picture(self) -> "Screen":
        if self.box and self.picture and self.picture.instead:
            return replace(self, box=replace(self.box, text=self.picture.instead), picture=None)
        return replace(self, picture=None)

    def as_text(self) -> "Screen":
        """Return the same screen with no embed and no picture."""
        if (box := self.without_picture().box) is None:
            return self
        title = box.title and f"**{box.title}**"
        return replace(self, content=lines(self.content, title, box.text, box.footer), box=None, picture=None)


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


def button_rows(buttons: Sequence[Button]) -> tuple[Row, ...]:
    """Spread buttons evenly over as few rows as hold them."""
    if not buttons:
        return ()
    width = ceil(len(buttons) / ceil(len(buttons) / ROW))
    return tuple(tuple(buttons[at : at + width]) for at in range(0, len(buttons), width))


def menu(placeholder: str, number: int, options: Iterable[Option]) -> Select:
    """Return a select whose values are button ids, each acting as that button would."""
    return Select(placeholder, button_id("menu", number), tuple(options)[:OPTIONS])
