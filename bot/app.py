"""The bot, wired together."""

import pkgutil
import secrets
import sys
from contextlib import AsyncExitStack
from importlib import import_module
from typing import Any

import discord
from discord import app_commands

from bot.engine.match import Shuffler
from bot.settings import Settings, load_settings
from bot.store.database import Database
from bot.store.preferences import PreferenceBook
from bot.sync import sync_commands
from bot.tables.chores import log_bug
from bot.tables.lounge import Lounge
from bot.ui.call import Call, answer
from bot.ui.desk import Desk, DeskBot
from bot.ui.faults import Tally

PATIENCE = 5.0  # seconds that closing waits for redraws; moves are committed already


class _Tree(app_commands.CommandTree[DeskBot]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer what failed before it reached one of our actions, such as a command we no longer have."""

        async def command(call: Call) -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, command)


class RummyBot(DeskBot):
    def __init__(self, settings: Settings, shuffle: Shuffler) -> None:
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
            shard_count=settings.shards,
        )
        self.settings = settings
        self.tally = Tally()
        self._shuffle = shuffle
        self._opened = AsyncExitStack()

    async def setup_hook(self) -> None:
        async with AsyncExitStack() as opened:
            db = await Database.open(self.settings.database)
            opened.push_async_callback(db.close)
            lounge = await Lounge.load(db, lambda: discord.utils.utcnow().timestamp(), self._shuffle)
            self.desk = Desk(self, lounge, await PreferenceBook.load(db), self.tally)
            opened.push_async_callback(self.desk.close, PATIENCE)
            for cog in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
                await self.load_extension(cog.name)
            await sync_commands(self, self.tree)
            self.desk.wake()
            self._opened = opened.pop_all()

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_bug(event, error)

    async def close(self) -> None:
        await self._opened.aclose()
        await super().close()


def create_bot(settings: Settings | None = None, *, shuffle: Shuffler | None = None) -> RummyBot:
    """Build the bot, by default from the environment and `.env`. It needs no token, and connects nothing."""
    return RummyBot(settings or load_settings(), shuffle or secrets.SystemRandom().shuffle)
