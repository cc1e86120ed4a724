"""Listens to Discord's events. Taps on buttons and menus enter here, in `on_interaction`."""

from collections.abc import Collection
from contextlib import suppress

import discord
from discord.ext import commands

from bot.engine.refusals import Refusal
from bot.tournaments import rounds
from bot.ui.actions import names
from bot.ui.commands import BaseCog
from bot.ui.context import answer
from bot.ui.dispatch import dispatch_component
from bot.ui.services import BaseBot


class Events(BaseCog):
    def _guilds(self, shard_id: int | None = None) -> set[int]:
        """Return the servers that have tables or tournaments, all of them or those of one shard."""
        guilds = {table.guild_id for table in self.bot.services.registry.tables.values()}
        guilds |= {tournament.guild_id for tournament in self.bot.services.tournaments.running()}
        return {id for id in guilds if shard_id in (None, (id >> 22) % (self.bot.shard_count or 1))}

    async def _close(self, guild_id: int, channel_ids: Collection[int] | None = None) -> None:
        """Close the tournaments and tables of a server, or of some of its channels.

        Whatever cannot be saved now is closed by its next failed post.
        """
        registry = self.bot.services.registry
        for tournament in self.bot.services.tournaments.running():
            if tournament.guild_id == guild_id and (not channel_ids or tournament.channel_id in channel_ids):
                with suppress(Refusal):
                    await tournament.change(lambda state: rounds.cancel(state, "closed"))
        in_channels = [table for id in channel_ids or () for table in registry.in_channel(id)]
        for table in in_channels if channel_ids else registry.in_guild(guild_id):
            with suppress(Refusal):
                await table.end("closed")

    async def _leave(self, place: int) -> None:
        """Move whatever may play on elsewhere out of a thread or channel that is locked or deleted."""
        services = self.bot.services
        for tournament in services.tournaments.at([place]):
            await services.tournament_publisher.display(tournament).leave(place)
        for table in services.registry.in_channel(place):
            await services.publisher.display(table).leave(table.play_channel_id)

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for table in self.bot.services.registry.in_channel(channel_id):
            if table.posts.message in message_ids:
                self.bot.services.publisher.display(table).repost()
        for tournament in self.bot.services.tournaments.at([channel_id]):
            if tournament.posts.message in message_ids:
                self.bot.services.tournament_publisher.display(tournament).repost()

    async def cog_load(self) -> None:
        self.bot.services.clock.outage_begins(self._guilds())  # nobody can play until the gateway is up

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        names.notice(self.bot.services, interaction)
        if interaction.type is discord.InteractionType.component:
            await answer(interaction, dispatch_component)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Count the messages that bury a table. Without the privileged intent they come with no content."""
        if message.author != self.bot.user:
            for table in self.bot.services.registry.all_in_channel(message.channel.id):
                self.bot.services.publisher.display(table).note_message(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for place in (channel.id, *threads):
            await self._leave(place)
        await self._close(channel.guild.id, (channel.id, *threads))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._leave(event.thread_id)
        await self._close(event.guild_id, [event.thread_id])

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._leave(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Close the tables of servers that removed us while we were off, of which no event tells."""
        for guild_id in self._guilds():
            if (guild := self.bot.get_guild(guild_id)) is None:
                await self._close(guild_id)
            elif not guild.unavailable:
                self.bot.services.clock.outage_ends([guild_id])

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.bot.services.clock.outage_begins([guild.id])

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        self.bot.services.clock.outage_ends([guild.id])

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.services.clock.outage_begins(self._guilds(shard_id))

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_ready")
    async def on_shard_back(self, shard_id: int) -> None:
        self.bot.services.clock.outage_ends(
            guild.id for guild in self.bot.guilds if guild.shard_id == shard_id and not guild.unavailable
        )


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Events(bot))
