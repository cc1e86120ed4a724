"""Builds the bot, and starts and stops its parts in order."""

import asyncio
import pkgutil
import sys
from contextlib import AsyncExitStack
from importlib import import_module
from typing import Any

import discord
from discord import app_commands

from bot.ai import SearchPool
from bot.connection import ReconnectingBot
from bot.engine.match import Shuffler
from bot.gateway_events import skip_unread_parts
from bot.settings import Settings, load_settings
from bot.store import Store
from bot.tables.chance import ChanceSource, chance_source
from bot.tables.clock import Clock
from bot.tables.tasks import BackgroundTasks, log_bug
from bot.ui.commands import CommandTranslator
from bot.ui.context import Context, answer
from bot.ui.delivery.emojis import Emojis
from bot.ui.delivery.metrics import Metrics
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.sync import keep_syncing
from bot.ui.delivery.throttle import CALLS_A_SECOND, Throttle
from bot.ui.delivery.timers import Timers
from bot.ui.services import BaseBot, Services

PATIENCE = 5.0  # seconds that closing waits for redraws; moves are committed already
_YEAR = 365 * 86400


def _wall() -> float:
    """Read the time from discord.py, whose clock a simulator can move."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree[BaseBot]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer what failed before it reached one of our actions, such as a command we no longer have."""

        async def command(ctx: Context) -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, command)


class RummyBot(ReconnectingBot):
    def __init__(self, settings: Settings, chances: ChanceSource, calls_a_second: int) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no use for voice
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            # Neither is privileged. Guild messages tell us when a table is deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shards=settings.shards,
        )
        skip_unread_parts(self)
        self.settings = settings
        self.metrics = Metrics()
        self._chances, self._calls_a_second = chances, calls_a_second
        self._store: Store | None = None
        self._opened = AsyncExitStack()
        self._releasing = asyncio.Lock()
        self._keeper: asyncio.Task[None] | None = None

    async def open_store(self) -> Store:
        """Open the database, unless that is done already. Raises `StoreRefusal`."""
        if self._store is None:
            self._store = await Store.open(self.settings.database)
            self._opened.push_async_callback(self._store.close)
        return self._store

    def _build_services(self, store: Store, clock: Clock) -> Services:
        timers = Timers(clock.now)
        return Services(
            store=store,
            clock=clock,
            tasks=BackgroundTasks(),
            timers=timers,
            search_pool=SearchPool(self.settings.search_processes, timers.timeout),
            chances=self._chances,
            client=self,
            sender=Sender(Emojis(), self.metrics),
            throttle=Throttle(self._calls_a_second),
        )

    async def setup_hook(self) -> None:
        try:
            store = await self.open_store()
            downtime, stopped_at = await store.uptime.wake(_wall())
            self.services = self._build_services(store, Clock(_wall, downtime))
            self._opened.push_async_callback(self.services.close, PATIENCE)
            await self.services.registry.load(stopped_at)
            await self.services.tournaments.load()
            for cog in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
                await self.load_extension(cog.name)
            await self.tree.set_translator(CommandTranslator())
            await keep_syncing(self.services, self.tree)
            self.services.wake()
            self._keeper = asyncio.create_task(self._keep())
        except BaseException:
            await self._release()
            raise

    async def _keep(self) -> None:
        """Release the database if our tasks are cancelled without `close`, as a simulator does.

        Its threads would otherwise keep the process from ending, and its lock the next bot from starting.
        """
        try:
            while True:  # noqa: ASYNC110 (SimCord takes a wait on an event for a hang)
                await asyncio.sleep(_YEAR)
        finally:
            await self._release()

    async def _release(self) -> None:
        async with self._releasing:
            await self._opened.aclose()
            self._store = None

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_bug(event, error)

    async def close(self) -> None:
        """Stop listening, finish the work in hand, and release everything. Safe at any time, and twice."""
        if self.asked_to_close_by_a_shard:
            return
        if not isinstance(self.loop, asyncio.AbstractEventLoop):
            await self.__aenter__()  # discord.py cannot close what it never set up
        try:
            # The gateway goes first, so that no tap arrives to find the database closed.
            await self.disconnect()
        finally:
            await self._release()
            if self._keeper:
                self._keeper.cancel()
            await super().close()


def create_bot(
    settings: Settings | None = None, *, shuffle: Shuffler | None = None, calls_a_second: int = CALLS_A_SECOND
) -> RummyBot:
    """Build the bot, by default from the environment and `.env`. It needs no token, and connects nothing.

    `shuffle` takes the place of the shuffles that follow from each table's secret seed.
    A simulator that has no rate limit may raise `calls_a_second`, so that its requests never wait.
    """
    return RummyBot(settings or load_settings(), chance_source(shuffle), calls_a_second)
