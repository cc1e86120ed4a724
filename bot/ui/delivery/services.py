"""What the displays of all tables share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

import discord

from bot.tables.registry import TableRegistry
from bot.tables.services import Event, TableServices
from bot.tables.table import Table
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.throttle import Throttle
from bot.ui.delivery.timers import Timers
from bot.ui.limits import Limits
from bot.ui.voices import server_voice
from bot.wording import Voice

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(eq=False)
class DeliveryServices(TableServices):
    timers: Timers
    client: discord.Client
    sender: Sender
    throttle: Throttle
    table_posted: Event[Table] = field(default_factory=Event, init=False)
    """A table has a new public message, and so a new link."""

    def __post_init__(self) -> None:
        self.registry = TableRegistry(self)
        self.limits = Limits(self.clock.wall)

    async def request(self, call: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Make a request with the bot's token, in its turn at the throttle. In a channel, use a `Channel`."""
        await self.throttle.acquire()
        return await call(*args, **kwargs)

    def public_voice(self, guild_id: int) -> Voice:
        return server_voice(self.store, guild_id)
