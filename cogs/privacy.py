"""/privacy, and the upkeep that deletes a server's data once the bot has been off it for 30 days."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands, tasks

from bot.store import removal
from bot.store.database import StoreRefusal, Work
from bot.store.upkeep import upkeep
from bot.ui.actions import privacy
from bot.ui.call import answer
from bot.ui.commands import DeskCog
from bot.ui.desk import DeskBot


class Privacy(DeskCog):
    buttons = privacy.BUTTONS

    @app_commands.command(name="privacy")
    async def explain(self, interaction: Interaction) -> None:
        await answer(interaction, privacy.explain)

    async def _note(self, work: Work[None]) -> None:
        if not self.bot.desk.chores.closing:
            with suppress(StoreRefusal):  # the next upkeep notices by itself
                await self.bot.desk.db.write(work)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(partial(removal.removed, guild_id=guild.id, now=self.bot.desk.clock.wall()))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        await self._note(partial(removal.returned, guild_id=guild.id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Only now is the list of servers whole. It includes those in an outage."""
        if not self._upkeep.is_running():
            self._upkeep.start()

    @tasks.loop(hours=6)
    async def _upkeep(self) -> None:
        desk = self.bot.desk
        if self.bot.is_ready() and not desk.chores.closing:
            desk.chores.start(upkeep(desk.db, {guild.id for guild in self.bot.guilds}, desk.clock.wall()))

    async def cog_unload(self) -> None:
        self._upkeep.cancel()


async def setup(bot: DeskBot) -> None:
    await bot.add_cog(Privacy(bot))
