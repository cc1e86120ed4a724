"""Keeps one public message up to date, whatever it shows."""

from collections.abc import Awaitable, Callable
from typing import Protocol, Unpack

import discord

from bot.tables.clock import Clock
from bot.tables.table import Posted, PostedChanges
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.endpoints import Upload
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.reply import Sent
from bot.ui.screen import Screen

OLD_MESSAGE = 55 * 60  # Discord rations edits of messages over an hour old


class Owner(Protocol):
    """What the message belongs to, such as a table or a tournament. It stores where the message is."""

    id: int

    @property
    def posts(self) -> Posted: ...

    async def remember(self, **changes: Unpack[PostedChanges]) -> None: ...


class PublicMessage:
    """Posts and edits a message. If it cannot be edited, or must move, posts it anew and deletes the old one.

    Set `repost` to move it to the foot of its channel, and `maybe_sent` after a restart.
    """

    __slots__ = ("_clock", "_overwrites", "_owner", "_shows", "_upload", "maybe_sent", "repost")

    def __init__(self, owner: Owner, clock: Clock) -> None:
        self._owner, self._clock = owner, clock
        self._shows: int | None = None  # the screen's hash
        self._upload: Upload | None = None
        self._overwrites = 0
        self.repost = False
        self.maybe_sent = False  # a post may have arrived though its answer did not

    def forget(self) -> None:
        """Note that something else has edited the message, so that it may show anything."""
        self._shows, self._upload, self._overwrites = None, None, self._overwrites + 1

    def forget_picture(self) -> None:
        """Drop the address of its picture, to save memory. The next edit then uploads one."""
        self._upload = None

    async def adopt(self, sent: Sent | None, screen: Screen) -> None:
        if sent and sent.id and self._owner.posts.message is None:
            self._shows, self._upload, self.maybe_sent = hash(screen), sent.upload, False
            await self._owner.remember(message=sent.id, posted_at=self._clock.wall())

    async def update(
        self,
        channel: Channel,
        draw: Callable[[], Awaitable[Screen | None]],
        on_post: Callable[[], None] = lambda: None,
    ) -> bool:
        """Show what `draw` returns. If a request fails, calling again carries on from there.

        `draw` returns None when something else must be posted first, and then this returns False.
        """
        while True:
            await self.delete_stale(channel)
            if (screen := await draw()) is None:
                return False
            if self._editable and self._shows == hash(screen):
                return True
            async with channel.turn() as waited:
                if waited and (screen := await draw()) is None:
                    return False
                if not (message_id := self._editable):
                    await self._post(channel, screen)
                    on_post()
                elif await self._edit(channel, message_id, screen):
                    return True

    async def delete_stale(self, channel: Channel) -> None:
        if stale := self._owner.posts.stale:
            await channel.delete(stale)
            await self._owner.remember(stale=None)

    @property
    def _editable(self) -> int | None:
        """The message's id, unless it must be posted anew."""
        return self._owner.posts.message if self._owner.posts.posted_at and not self.repost else None

    async def _post(self, channel: Channel, screen: Screen) -> None:
        owner, before = self._owner, self._owner.posts.message
        repeat, self.maybe_sent = self.maybe_sent, True
        message = await channel.post(screen, type(owner).__name__, owner.id, before)
        self.maybe_sent = self.repost = False
        # Discord answers a repeat with the earlier try's message, which may show something older.
        self._shows, self._upload = None if repeat else hash(screen), message.upload
        await owner.remember(message=message.id, posted_at=self._clock.wall(), stale=before)

    async def _edit(self, channel: Channel, message_id: int, screen: Screen) -> bool:
        """Edit the message, and say whether Discord allowed that."""
        has = self._upload
        self.forget()
        overwrites = self._overwrites
        try:
            message = await channel.edit(message_id, screen, has)
        except (discord.HTTPException, discord.RateLimited) as error:
            # discord.py drops the code of a long rate limit, so only the message's age tells which it is.
            age = self._clock.wall() - self._owner.posts.posted_at
            rationed = isinstance(error, discord.RateLimited) and age > OLD_MESSAGE
            if not rationed and fault_of(error) not in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                raise
            self.repost = True
            return False
        if self._overwrites == overwrites:
            self._shows, self._upload = hash(screen), message.upload
        return True
