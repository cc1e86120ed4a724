"""What commands and buttons work with, put together once for a bot."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands, tasks

from bot.store.preferences import PreferenceBook
from bot.tables.lounge import Lounge
from bot.tables.sitting import Sitting
from bot.ui import pictures
from bot.ui.delivery import Courier
from bot.ui.emojis import Suits
from bot.ui.faults import Tally
from bot.ui.gate import Gate
from bot.ui.panels import Panels
from bot.ui.posting import Poster
from bot.ui.publisher import Publisher
from bot.ui.screen import Screen
from bot.ui.screens.controls import PLAIN, Look
from bot.ui.screens.panel import panel_screen

Buttons = dict[str, Callable[..., Awaitable[None]]]
"""Actions by the name that button ids give them."""


class Desk:
    def __init__(
        self, client: discord.Client, lounge: Lounge, preferences: PreferenceBook, tally: Tally
    ) -> None:
        self.client, self.lounge, self.preferences = client, lounge, preferences
        self.db, self.clock, self.chores = lounge.house.db, lounge.clock, lounge.house.chores
        self.gate = Gate()
        self.courier = Courier(Suits(), tally)
        self.panels = Panels(self.courier, self.gate, self.chores, self.clock.now, self.panel)
        poster = Poster(client, lounge, preferences, self.panels, self.courier, self.gate)
        self.publisher = Publisher(lounge, poster, self.panels, tally)
        self.buttons: Buttons = {}  # each cog adds its own
        lounge.house.changed = self.publisher.changed

    def panel(
        self, table_id: int, sitting: Sitting, user_id: int, look: Look = PLAIN, notice: str = ""
    ) -> Screen:
        return panel_screen(
            table_id, sitting, user_id, self.preferences.of(user_id), self.clock, look, notice
        )

    def wake(self) -> None:
        """Start the clocks and the background work."""
        self.chores.start(asyncio.to_thread(pictures.warm))
        self.lounge.wake()
        self.publisher.wake()
        self._hourly.start()

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        """The first round is at the start."""
        if not self.courier.suits.ids:
            self.chores.start(self.courier.suits.upload(self.client))
        self.panels.sweep()
        if any(table.sitting.stage == "playing" for table in self.lounge.tables.values()):
            await self.lounge.beat()

    async def close(self, patience: float) -> None:
        self._hourly.cancel()
        self.publisher.close()
        await self.lounge.close(patience)


class DeskBot(commands.AutoShardedBot):
    """A bot as the cogs see it."""

    desk: Desk
