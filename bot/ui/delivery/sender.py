"""Sends a screen, and leaves out whatever part of it Discord rejects."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.delivery.emojis import Emojis
from bot.ui.delivery.endpoints import Body, Delivered, Upload
from bot.ui.delivery.fallback import Attempt, fields_named
from bot.ui.delivery.faults import UPLOADS_LIMITED, Fault, fault_of
from bot.ui.delivery.metrics import Metrics
from bot.ui.delivery.payload import body_of
from bot.ui.screen import Screen

T = TypeVar("T", bound=Delivered | None)

SLOW_UPLOAD = 1.0  # seconds
NO_UPLOADS_FOR = 10 * 60  # each refusal counts toward the number for which Discord bans an address
_LOSSES = 3  # kept pictures lost in a row, after which every edit uploads its picture

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, emojis: Emojis, metrics: Metrics) -> None:
        self.emojis, self.metrics = emojis, metrics
        self.upload_times: deque[float] = deque(maxlen=3)  # of the latest answers that had a file
        self._losses = 0
        self._no_uploads: dict[int | None, float] = {}  # by server, until when

    @property
    def uploads_are_slow(self) -> bool:
        return max(self.upload_times, default=0) > SLOW_UPLOAD

    def first_attempt(self, screen: Screen, guild_id: int | None, has: Upload | None) -> Attempt:
        same = has and screen.picture and has.filename == screen.picture.filename
        kept = has if same and self._losses < _LOSSES else None
        attempt = Attempt(screen, self.emojis if self.emojis.ids else None, kept)
        if attempt.uploads and self._no_uploads.get(guild_id, 0) > time.monotonic():
            return attempt.without_uploads()
        return attempt

    async def deliver(
        self,
        request: Callable[[Body], Awaitable[T]],
        screen: Screen,
        guild_id: int | None,
        *,
        editing: bool,
        has: Upload | None = None,
        edit_again: Callable[[Body], Awaitable[T]] | None = None,
    ) -> T:
        """Make a request with the screen. `edit_again` is for a request that can succeed only once."""
        attempt = first = self.first_attempt(screen, guild_id, has)
        while True:
            shown, emojis, kept, bare = attempt
            try:
                answer = await request(body_of(shown, emojis, editing=editing, kept=kept, bare=bare))
            except discord.HTTPException as error:
                attempt = self._rejected(attempt, error, guild_id)
                continue
            if kept and isinstance(answer, Delivered) and answer.lacks_picture:
                # Discord took the edit, but deleted the file that we asked it to keep.
                request, attempt = edit_again or request, attempt._replace(kept=None)
                continue
            if first.kept:
                self._losses = 0 if attempt.kept else self._losses + 1
            return answer

    def _rejected(self, attempt: Attempt, error: discord.HTTPException, guild_id: int | None) -> Attempt:
        """Return what to try next, or raise the error if no change to the message can help."""
        if fault_of(error) is not Fault.REJECTED:
            raise error
        following = attempt.after(error)
        log.log(
            logging.DEBUG if attempt.kept and following and not following.kept else logging.WARNING,
            "Discord rejected a message: code %d, field %s.",
            error.code,
            ", ".join(fields_named(error)) or "not named",
        )
        if following is None:
            raise error
        self.metrics.failed(error)
        if error.code == UPLOADS_LIMITED:
            self._no_uploads[guild_id] = time.monotonic() + NO_UPLOADS_FOR
        return following
