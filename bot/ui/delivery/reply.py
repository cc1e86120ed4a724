"""Answers one interaction: directly when the work is quick, and after a deferral when it runs late."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.ui.delivery.endpoints import ORIGINAL, Body, Delivered, Token, Upload, upload_of
from bot.ui.delivery.faults import FAILURES, Fault
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen
from bot.wording import Voice

T = TypeVar("T")
Request = Callable[[Body], Awaitable[Delivered | None]]

DEFER_AFTER = 1.5  # seconds; Discord allows three
GIVE_UP_UPLOAD_AFTER = 2.0  # which leaves a second for a deferral in its place
_TOO_LATE, _ANSWERED_ALREADY = 10062, 40060


class _Deferred(Exception):
    """The first response is spent, so a screen must go through the token."""


class Sent(NamedTuple):
    """A message that an interaction's token can edit. It keeps the token, not the bulky interaction."""

    id: int | None
    upload: Upload | None
    token: Token
    address: int | str  # the message's id, or `ORIGINAL`

    async def edit(self, body: Body) -> Delivered:
        return await self.token.edit(self.address, body)

    async def delete(self) -> None:
        await self.token.delete(self.address)


async def _persist(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request that is safe to repeat, and again if the connection drops, which discord.py does not."""
    try:
        return await request()
    except (aiohttp.ClientError, ConnectionError):
        return await request()


class Reply:
    """Each method returns None if Discord did not take the message; nothing is ever sent twice."""

    def __init__(
        self,
        interaction: discord.Interaction,
        services: DeliveryServices,
        voice: Voice,
        on_late: Callable[[], None],
    ) -> None:
        self._interaction, self._sender = interaction, services.sender
        self._voice, self._timers, self._now = voice, services.timers, services.clock.now
        self._began, self._arrived = self._now(), time.perf_counter()  # the second is for the metrics
        self._token = Token.of(interaction)
        self._answered = False  # a first response has been tried
        self._acknowledged = False  # and Discord has said that it took one
        self._thinking = False
        self._fault: Fault | None = None  # of the latest request that failed
        self._found: Sent | None = None  # a new message that we posted without hearing so
        self._deferring: asyncio.Task[None] | None = None
        # Only the timer holds `on_late`, so that no cycle leaves the interaction to the garbage collector.
        self._timer = services.timers.call_later(DEFER_AFTER, partial(self._late, on_late))

    @property
    def on_private_message(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    async def close(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _late(self, on_late: Callable[[], None]) -> None:
        on_late()
        if not self._answered:
            self._answered = True
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # On a component this is silent, and "the original" becomes the message that was tapped.
        self._thinking = self._interaction.message is None
        await self._first(partial(self._token.defer, thinking=self._thinking))

    async def _first(self, request: Callable[[], Awaitable[Delivered | None]]) -> Sent | None:
        self._answered = True
        try:
            message = await _persist(request)
        except FAILURES as error:
            self._fault = self._sender.metrics.failed(error)
            code = getattr(error, "code", 0)
            self._sender.metrics.missed_deadlines += code == _TOO_LATE
            return await self._find_original() if code == _ANSWERED_ALREADY else None
        self._sender.metrics.replied(time.perf_counter() - self._arrived)
        self._acknowledged = True
        return self._original(message)

    async def _find_original(self) -> Sent | None:
        """An earlier try arrived though we never heard so: ask which message it made."""
        try:
            message = await _persist(partial(self._token.fetch, ORIGINAL))
        except FAILURES as error:
            self._fault = self._sender.metrics.failed(error)
            return None
        sent = self._original(message)
        tapped = self._interaction.message
        if not message.is_loading and not (tapped and tapped.id == message.id):
            self._found = sent
        return sent

    def _original(self, message: Delivered | None) -> Sent:
        message_id, upload = (message.id, message.upload) if message else (None, None)
        return Sent(message_id, upload, self._token, ORIGINAL)

    async def _edit_original(self, body: Body) -> Delivered:
        return await self._token.edit(ORIGINAL, body)

    def _uploads(self, screen: Screen, has: Upload | None) -> bool:
        return self._sender.first_attempt(screen, self._interaction.guild_id, has).uploads

    async def _deliver(
        self, request: Request, screen: Screen, editing: bool, has: Upload | None, uploads: bool
    ) -> Delivered | None:
        guild_id, began = self._interaction.guild_id, self._now()
        try:
            return await self._sender.deliver(
                request, screen, guild_id, editing=editing, has=has, edit_again=self._edit_original
            )
        finally:
            if uploads:
                self._sender.upload_times.append(self._now() - began)

    async def _directly(
        self, request: Request, screen: Screen, editing: bool, has: Upload | None = None
    ) -> Sent | None:
        """Make the screen the first response. Raises `_Deferred` if it has to follow a deferral instead.

        An upload is part of its request, and spends the same three seconds. So while uploads are slow
        the deferral goes first, and an upload that turns out to be slow is given up for one.
        """
        if self._answered:
            raise _Deferred
        uploads = self._uploads(screen, has)
        deliver = partial(self._deliver, request, screen, editing, has, uploads)
        if not uploads:
            return await self._first(deliver)
        if not self._sender.uploads_are_slow:
            with suppress(TimeoutError):
                async with self._timers.timeout(self._began + GIVE_UP_UPLOAD_AFTER - self._now()):
                    return await self._first(deliver)
        gave_up = self._answered
        if not self._acknowledged:
            await self._defer()
        if gave_up and self._found and not editing:  # it arrived after all, and must not be sent twice
            self._thinking = False
            return self._found
        raise _Deferred

    async def _later(
        self, request: Request, screen: Screen, editing: bool, has: Upload | None = None
    ) -> Sent | None:
        deliver = partial(self._deliver, request, screen, editing, has, self._uploads(screen, has))
        try:
            message = await (_persist(deliver) if editing else deliver())
        except FAILURES as error:
            self._fault = self._sender.metrics.failed(error)
            return None
        sent = self._original(message)
        return sent if editing or not sent.id else sent._replace(address=sent.id)

    async def send(self, screen: Screen, *, private: bool) -> Sent | None:
        """Answer with a new message."""
        with suppress(_Deferred):
            return await self._directly(partial(self._token.respond, private=private), screen, editing=False)
        if self._deferring:
            await self._deferring
        if self._thinking:
            # The placeholder is private for good, so a public answer must follow it.
            self._thinking = False
            shown = screen if private else Screen(self._voice("reply.done"))
            sent = await self._later(self._edit_original, shown, editing=True)
            if private:
                return sent
        return await self._later(partial(self._token.follow_up, private=private), screen, editing=False)

    async def edit(self, screen: Screen) -> Sent | None:
        """Answer by changing the message that was tapped or, if that has gone, with a private one."""
        has = upload_of(self._interaction.message)
        try:
            sent = await self._directly(self._token.respond_by_editing, screen, editing=True, has=has)
        except _Deferred:
            if self._deferring:
                await self._deferring
            sent = await self._later(self._edit_original, screen, editing=True, has=has)
        if sent is None and self._fault is Fault.MESSAGE_GONE:
            if not self._acknowledged:
                # Whether or not the failed response used up the first, a follow-up is allowed after this.
                await self._defer()
            return await self.send(screen, private=True)
        return sent
