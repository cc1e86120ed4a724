"""The long-lived objects that commands and buttons work with, built once for a bot."""

import asyncio

import discord
from discord.ext import commands

from bot.tables.registry import TableRegistry
from bot.tournaments.registry import TournamentRegistry
from bot.ui import pictures
from bot.ui.delivery.emojis import Emojis
from bot.ui.delivery.metrics import Metrics
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.services import DeliveryServices
from bot.ui.delivery.throttle import Throttle
from bot.ui.delivery.timers import Timers
from bot.ui.delivery.tournaments import TournamentPublisher


class Services:
    def __init__(self, client: discord.Client, registry: TableRegistry, metrics: Metrics) -> None:
        self.registry = registry
        self.store, self.clock, self.tasks = registry.services.store, registry.clock, registry.services.tasks
        self.role_pinged_at: dict[int, float] = {}  # by server
        self.throttle = Throttle()
        self.timers = Timers(self.clock.now)
        registry.services.call_later = self.timers.call_later
        self.sender = Sender(Emojis(), metrics)
        delivery = DeliveryServices(
            client, registry, self.store, self.clock, self.tasks, self.sender, self.throttle, self.timers
        )
        self.publisher = Publisher(delivery, registry)
        self.tournaments = TournamentRegistry(registry)
        self.tournament_publisher = TournamentPublisher(delivery, self.tournaments)

    def wake(self) -> None:
        """Start the clocks and the background work."""
        self.tasks.start(asyncio.to_thread(pictures.warm))
        self.publisher.wake()
        self.registry.wake()
        self.tournaments.wake()

    def reword(self, guild_id: int) -> None:
        """Draw a server's public messages again, in its new language."""
        for table in self.registry.in_guild(guild_id):
            self.publisher.display(table).publish()
        for tournament in self.tournaments.running():
            if tournament.guild_id == guild_id:
                self.tournament_publisher.display(tournament).publish()

    async def close(self, patience: float) -> None:
        self.publisher.close()
        self.timers.close()
        await self.registry.close(patience)


class BaseBot(commands.AutoShardedBot):
    """The bot as the cogs see it."""

    services: Services
