"""Periodic work: backups, leaderboards, the data of removed servers, emojis and signs of life."""

from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.store.refusals import StoreRefusal
from bot.ui.commands import BaseCog
from bot.ui.services import BaseBot


class Upkeep(BaseCog):
    async def cog_load(self) -> None:
        self._hourly.start()

    async def cog_unload(self) -> None:
        self._hourly.cancel()
        self._six_hourly.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        services = self.bot.services
        if not services.tasks.closing:
            with suppress(StoreRefusal):  # the next upkeep notices by itself
                await services.store.removals.removed(guild.id, services.clock.wall())

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if not self.bot.services.tasks.closing:
            with suppress(StoreRefusal):
                await self.bot.services.store.removals.returned(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Only now is the list of servers whole. It includes those in an outage."""
        if not self._six_hourly.is_running():
            self._six_hourly.start()

    @tasks.loop(hours=6)
    async def _six_hourly(self) -> None:
        services = self.bot.services
        if self.bot.is_ready() and not services.tasks.closing:
            services.tasks.start(
                services.store.upkeep({guild.id for guild in self.bot.guilds}, services.clock.wall())
            )

    async def _upload_emojis(self) -> None:
        services = self.bot.services
        if wait := await services.sender.emojis.upload(self.bot):
            services.timers.call_later(wait, lambda: services.tasks.start(self._upload_emojis()))

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        services = self.bot.services
        if services.tasks.closing:
            return
        services.tasks.start(services.store.backups.keep(services.clock.wall()))
        if not services.sender.emojis.complete:
            services.tasks.start(self._upload_emojis())
        services.publisher.sweep()
        if any(table.state.stage == "playing" for table in services.registry.tables.values()):
            await services.registry.beat()


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Upkeep(bot))
