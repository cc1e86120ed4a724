"""Makes requests with the bot's own token, each of which waits its turn at the throttle."""

import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import discord

from bot.tables.table import Table
from bot.ui.delivery import endpoints
from bot.ui.delivery.endpoints import Body, Delivered, Upload
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen

T = TypeVar("T")


class Channel:
    """A channel, a thread or a member's direct messages. Each task makes its own."""

    def __init__(self, services: DeliveryServices, guild_id: int | None, channel_id: int) -> None:
        self._services, self._has_turn = services, False
        self.place = services.client.get_partial_messageable(channel_id, guild_id=guild_id)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[bool]:
        """Wait for the next request's turn first, so that its screen can be drawn as late as possible.

        Yields whether there was any wait. A turn that the block does not use is given back.
        """
        waited, self._has_turn = await self._services.throttle.acquire(), True
        try:
            yield waited
        finally:
            if self._has_turn:
                self._has_turn = False
                self._services.throttle.give_back()

    async def request(self, call: Callable[..., Awaitable[T]], /, *given: Any, **named: Any) -> T:
        if not self._has_turn:
            await self._services.throttle.acquire()
        self._has_turn = False
        return await call(*given, **named)

    async def post(self, screen: Screen, *purpose: object) -> Delivered:
        """Post a message. Discord drops a recent repeat of its purpose here, even after a restart."""
        send = partial(self.post_body, purpose)
        return await self._services.sender.deliver(send, screen, self.place.guild_id, editing=False)

    async def edit(self, message_id: int, screen: Screen, has: Upload | None = None) -> Delivered:
        edit = partial(self.edit_body, message_id)
        return await self._services.sender.deliver(edit, screen, self.place.guild_id, editing=True, has=has)

    async def post_body(self, purpose: object, body: Body) -> Delivered:
        nonce = hashlib.blake2s(repr((self.place.id, purpose)).encode(), digest_size=12).hexdigest()
        return await self.request(endpoints.post, self._services.client, self.place.id, body, nonce)

    async def edit_body(self, message_id: int, body: Body) -> Delivered:
        return await self.request(endpoints.edit, self._services.client, self.place.id, message_id, body)

    async def delete(self, message_id: int) -> None:
        """Delete a message, unless it has gone or its thread is archived."""
        try:
            await self.request(self.place.get_partial_message(message_id).delete)
        except discord.HTTPException as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                raise


def channel_of(services: DeliveryServices, table: Table) -> Channel:
    """Return the channel or thread that a table is played in."""
    return Channel(services, table.guild_id, table.play_channel_id)
