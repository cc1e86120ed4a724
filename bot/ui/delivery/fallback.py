"""Works out what to leave out of a message that Discord has rejected."""

import re
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.ui.delivery.emojis import Emojis
from bot.ui.delivery.endpoints import Upload
from bot.ui.delivery.faults import UPLOAD_REFUSALS
from bot.ui.screen import Screen, lines

_FIELD = re.compile(r"^In (?:data\.)?([\w.]+):", re.MULTILINE)
_OF_UPLOAD = re.compile(r"attachments|files|embeds\.\d+\.image")


def fields_named(error: discord.HTTPException) -> list[str]:
    """Return the paths that Discord found fault with, such as `components.0.components.2.emoji.id`."""
    return _FIELD.findall(error.text)


class Attempt(NamedTuple):
    """One way to send a screen."""

    screen: Screen
    emojis: Emojis | None
    kept: Upload | None  # the picture, if the message has it already
    bare: frozenset[str] = frozenset()  # the paths of the buttons and options that get no emoji

    @property
    def uploads(self) -> bool:
        return bool(self.screen.file or (self.screen.picture and not self.kept))

    def without_uploads(self) -> "Attempt":
        screen = self.screen.without_picture()
        if screen.file:
            screen = replace(screen, file=None, content=lines(screen.without_file, screen.content))
        return self._replace(screen=screen, kept=None)

    def after(self, error: discord.HTTPException) -> "Attempt | None":
        """Return the next attempt, if any is left. With no field named, the least loss comes first."""
        fields = fields_named(error)
        emojis = {field.partition(".emoji")[0] for field in fields if ".emoji" in field}
        if self.emojis and emojis - self.bare:
            return self._replace(bare=self.bare | emojis)
        if self.kept and not emojis:  # another edit may have replaced the file that we asked to keep
            return self._replace(kept=None)
        if self.uploads and (error.code in UPLOAD_REFUSALS or any(map(_OF_UPLOAD.match, fields))):
            return self.without_uploads()
        if self.emojis:
            return self._replace(emojis=None)
        return self.without_uploads() if self.uploads else None
