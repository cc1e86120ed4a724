"""The long-lived objects that commands and buttons work with, built once for a bot."""

import asyncio
from typing import cast

import discord
from discord.ext import commands

from bot.daily.dailies import Dailies
from bot.tournaments.registry import TournamentRegistry
from bot.ui import pictures
from bot.ui.delivery.daily_posts import DailyPosts
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.services import DeliveryServices
from bot.ui.delivery.tournaments import TournamentPublisher
from bot.ui.questions import Questions


class Services(DeliveryServices):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.questions = Questions(self.timers)
        self.publisher = Publisher(self)
        self.dailies = Dailies(self.registry)
        self.daily_posts = DailyPosts(self, self.dailies)
        self.tournaments = TournamentRegistry(self.registry)
        self.tournament_publisher = TournamentPublisher(self, self.tournaments)

    def wake(self) -> None:
        """Start the clocks and the background work."""
        self.tasks.start(asyncio.to_thread(pictures.warm))
        self.publisher.wake()
        self.registry.wake()
        self.dailies.wake()
        self.tasks.start(self.daily_posts.wake())
        self.tournaments.wake()

    def reword(self, guild_id: int) -> None:
        """Draw a server's public messages again, in its new language."""
        for table in self.registry.in_guild(guild_id):
            self.publisher.display(table).publish()
        for tournament in self.tournaments.running():
            if tournament.guild_id == guild_id:
                self.tournament_publisher.display(tournament).publish()

    async def close(self, patience: float) -> None:
        """Stop the clocks, and give the work in hand some seconds to finish."""
        self.publisher.close()
        self.registry.stop()
        await self.tasks.close(patience)
        self.timers.close()
        await self.search_pool.close()
        await self.registry.beat()


class BaseBot(commands.AutoShardedBot):
    """The bot as the cogs see it."""

    services: Services


def services_of(interaction: discord.Interaction) -> Services:
    return cast(BaseBot, interaction.client).services
