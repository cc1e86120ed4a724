"""Turns a screen into the arguments of a discord.py request, within Discord's limits."""

import hashlib
import io
from typing import Any, NamedTuple

import discord
import msgspec

from bot.ui import pictures
from bot.ui.delivery.emojis import SUIT_OF_CARD, Suits
from bot.ui.screen import CONTENT_LIMIT, Button, Picture, Row, Screen, Select, clip, length
from bot.wording import SUIT_SIGNS

_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_TEXT_LIMIT = 4096


class Upload(NamedTuple):
    """A picture that a message already has."""

    filename: str
    id: int | None  # Discord may leave a file that an embed uses out of the message's attachments

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "filename": self.filename}


def upload_of(message: discord.Message | None) -> Upload | None:
    if message is None:
        return None
    if message.attachments:
        return Upload(message.attachments[0].filename, message.attachments[0].id)
    url = message.embeds[0].image.url if message.embeds else None
    return Upload(url.partition("?")[0].rpartition("/")[2], None) if url else None


class _Rows(discord.ui.View):
    """Components that discord.py sends but never stores: taps are routed by id alone."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._payload = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._payload


def _text_suits(label: str, limit: int) -> str:
    """Ask for a label's suits in the label's own colour: a phone would draw them as dark emoji."""
    asked = SUIT_OF_CARD.sub("\\g<0>\N{VARIATION SELECTOR-15}", label)
    return asked if length(asked) <= limit else clip(label, limit)


class _Formatter:
    """Writes one screen's parts, with our suit emojis if there are any."""

    def __init__(self, suits: Suits | None, four_colours: bool) -> None:
        self._suits, self._four_colours = suits, four_colours

    def text(self, text: str, limit: int) -> str:
        if self._suits and length(dressed := self._suits.dress(text, self._four_colours)) <= limit:
            return dressed
        return clip(text, limit)

    def _labelled(self, label: str, limit: int) -> dict[str, Any]:
        signs = set(SUIT_OF_CARD.findall(label))
        if not self._suits or len(signs) != 1:
            return {"label": _text_suits(label, limit)}
        if len(label) <= 3:  # a card alone: the emoji is its suit
            label = label.rstrip(SUIT_SIGNS)
        return {
            "label": _text_suits(label, limit),
            "emoji": self._suits.emoji(signs.pop(), self._four_colours),
        }

    def _button(self, button: Button) -> dict[str, Any]:
        style = _STYLES[button.style]
        parts = {"type": 2, "style": style, "custom_id": button.id, "disabled": button.disabled}
        return parts | self._labelled(button.label, 80)

    def _select(self, select: Select) -> dict[str, Any]:
        options = [
            self._labelled(option.label, 100)
            | {"value": option.value, "default": option.chosen}
            | ({"description": _text_suits(option.description, 100)} if option.description else {})
            for option in select.options
        ]
        return {
            "type": 3,
            "custom_id": select.id,
            "placeholder": _text_suits(select.placeholder, 150),
            "options": options,
            "min_values": 0 if select.many else 1,
            "max_values": len(options) if select.many else 1,
        }

    def row(self, row: Row) -> dict[str, Any]:
        parts = [self._select(row)] if isinstance(row, Select) else [self._button(each) for each in row]
        return {"type": 1, "components": parts}


def filename_of(picture: Picture) -> str:
    drawn = msgspec.msgpack.encode((picture.scene, picture.alt))
    return hashlib.blake2s(drawn, digest_size=6).hexdigest() + ".png"


def arguments(
    screen: Screen, suits: Suits | None, *, editing: bool, has: Upload | None = None
) -> dict[str, Any]:
    """Return the keyword arguments for any of discord.py's send or edit calls."""
    formatter = _Formatter(suits, screen.four_colours)
    found: dict[str, Any] = {
        "content": formatter.text(screen.content, CONTENT_LIMIT) or None,
        "embeds": [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=[discord.Object(id) for id in screen.pings]
        ),
    }
    if screen.rows or editing:
        found["view"] = _Rows([formatter.row(row) for row in screen.rows if row])
    files: list[discord.File | Upload] = []
    if shown := screen.embed:
        text = formatter.text(shown.text, _TEXT_LIMIT)
        embed = discord.Embed(
            title=clip(shown.title, 256) or None, description=text or None, colour=shown.colour
        )
        found["embeds"] = [embed.set_footer(text=clip(shown.footer, 1024)) if shown.footer else embed]
        if picture := screen.picture:
            name = filename_of(picture)
            embed.set_image(url=f"attachment://{name}")
            if not has or has.filename != name:
                image = io.BytesIO(pictures.draw(picture.scene))
                files.append(discord.File(image, name, description=clip(picture.alt, 1024)))
            elif has.id is None:
                return found  # naming no attachments keeps them all
            else:
                files.append(has)
    if screen.file:
        files.append(discord.File(io.BytesIO(screen.file[1]), screen.file[0]))
    if files or editing:
        found["attachments" if editing else "files"] = files
    return found
