"""Turns a screen into the body of a request, within Discord's limits."""

from functools import lru_cache

from bot.ui import pictures
from bot.ui.delivery.emojis import SUIT_OF_CARD, Emojis
from bot.ui.delivery.endpoints import Body, File, Json, Upload
from bot.ui.screen import (
    ALT_LIMIT,
    CONTENT_LIMIT,
    LABEL_LIMIT,
    Button,
    Embed,
    Row,
    Screen,
    Select,
    clip,
    length,
)
from bot.wording import SUIT_SIGNS

_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_TEXT_LIMIT = 4096


@lru_cache(maxsize=1024)
def _text_suits(label: str, limit: int) -> str:
    """Ask for a label's suits in the label's own colour: a phone would draw them as dark emoji."""
    asked = SUIT_OF_CARD.sub("\\g<0>\N{VARIATION SELECTOR-15}", label)
    return asked if length(asked) <= limit else clip(label, limit)


@lru_cache(maxsize=1024)
def _only_suit(label: str) -> str | None:
    signs = set(SUIT_OF_CARD.findall(label))
    return signs.pop() if len(signs) == 1 else None


class _Formatter:
    """Writes one screen's parts, with our emojis if there are any."""

    def __init__(self, emojis: Emojis | None, four_colours: bool, bare: frozenset[str]) -> None:
        self._emojis, self._four_colours, self._bare = emojis, four_colours, bare

    def text(self, text: str, limit: int) -> str:
        if self._emojis and length(dressed := self._emojis.in_text(text, self._four_colours)) <= limit:
            return dressed
        return clip(text, limit)

    def _labelled(self, label: str, limit: int, path: str) -> Json:
        sign = _only_suit(label) if path not in self._bare else None
        if not (emoji := sign and self._emojis and self._emojis.suit(sign, self._four_colours)):
            return {"label": _text_suits(label, limit)}
        if len(label) <= 3:  # a card alone: the emoji is its suit
            label = label.rstrip(SUIT_SIGNS)
        return {"label": _text_suits(label, limit), "emoji": emoji}

    def _button(self, button: Button, path: str) -> Json:
        style = _STYLES[button.style]
        parts = {"type": 2, "style": style, "custom_id": button.id, "disabled": button.disabled}
        # Plays stand side by side, and their suits show well enough on green.
        if button.narrow or button.style == "success":
            return parts | {"label": _text_suits(button.label, LABEL_LIMIT)}
        return parts | self._labelled(button.label, LABEL_LIMIT, path)

    def _select(self, select: Select, path: str) -> Json:
        options = [
            self._labelled(option.label, 100, f"{path}.options.{at}")
            | {"value": option.value, "default": option.chosen}
            | ({"description": _text_suits(option.description, 100)} if option.description else {})
            for at, option in enumerate(select.options)
        ]
        return {
            "type": 3,
            "custom_id": select.id,
            "placeholder": _text_suits(select.placeholder, 150),
            "options": options,
            "min_values": 0 if select.many else 1,
            "max_values": len(options) if select.many else 1,
        }

    def embed(self, embed: Embed, picture_name: str | None) -> Json:
        parts = {
            "title": clip(embed.title, 256),
            "description": self.text(embed.text, _TEXT_LIMIT),
            "footer": embed.footer and {"text": clip(embed.footer, 1024)},
            "image": picture_name and {"url": f"attachment://{picture_name}"},
        }
        return {"type": "rich", "color": embed.colour} | {name: part for name, part in parts.items() if part}

    def row(self, row: Row, number: int) -> Json:
        path = f"components.{number}.components"
        if isinstance(row, Select):
            parts = [self._select(row, f"{path}.0")]
        else:
            parts = [self._button(each, f"{path}.{at}") for at, each in enumerate(row)]
        return {"type": 1, "components": parts}


def body_of(
    screen: Screen,
    emojis: Emojis | None,
    *,
    editing: bool,
    kept: Upload | None = None,
    bare: frozenset[str] = frozenset(),
) -> Body:
    """An edit always lists the files that stay, since Discord may delete any that it does not name."""
    formatter = _Formatter(emojis, screen.four_colours, bare)
    files, picture_name = [], kept and kept.filename
    if screen.embed and (picture := screen.picture) and not kept:
        picture_name = picture.filename
        files.append(File(picture_name, pictures.draw(picture.scene), clip(str(picture.alt), ALT_LIMIT)))
    if screen.file:
        files.append(File(*screen.file))
    listed: list[Json] = [kept._asdict()] if kept else []
    listed += (
        {"id": at, "filename": name} | ({"description": alt} if alt else {})
        for at, (name, _, alt) in enumerate(files)
    )
    pinged = {"users": list(screen.pings)} | ({"roles": [screen.role_ping]} if screen.role_ping else {})
    fields = {
        "content": formatter.text(screen.content, CONTENT_LIMIT) or None,
        "embeds": [formatter.embed(screen.embed, picture_name)] if screen.embed else [],
        "components": [formatter.row(row, at) for at, row in enumerate(filter(None, screen.rows))],
        "allowed_mentions": {"parse": [], **pinged},
    }
    return Body(fields | {"attachments": listed} if listed or editing else fields, tuple(files))
