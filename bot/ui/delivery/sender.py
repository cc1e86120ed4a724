"""Sends a screen, and falls back to a plainer one if Discord rejects it."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.delivery.emojis import Suits
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.metrics import Metrics
from bot.ui.delivery.payload import Upload, arguments, filename_of
from bot.ui.screen import Screen

T = TypeVar("T")

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, suits: Suits, metrics: Metrics) -> None:
        self.suits, self.metrics = suits, metrics

    async def deliver(
        self,
        request: Callable[..., Awaitable[T]],
        screen: Screen,
        *,
        editing: bool,
        has: Upload | None = None,
    ) -> T:
        """Make a request with the screen. If Discord rejects it, try again with no emoji or picture."""
        suits = self.suits if self.suits.ids else None
        try:
            return await request(**arguments(screen, suits, editing=editing, has=has))
        except discord.HTTPException as error:
            if fault_of(error) is not Fault.REJECTED:
                raise
            self.metrics.failed(error)
            code = error.code
        if has and screen.picture and has.filename == filename_of(screen.picture):
            # Another edit may have replaced the file that we asked to keep.
            return await self.deliver(request, screen, editing=editing)
        log.warning("Discord rejected a message (code %d); sending it plain.", code)
        return await request(**arguments(screen.without_picture(), None, editing=editing))
