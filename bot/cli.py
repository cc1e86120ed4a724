"""The `rummy-bot` command."""

import asyncio
import signal

import click
import discord

from bot.ai.arena_command import arena
from bot.app import create_bot
from bot.replay import replay


@click.group()
def main() -> None:
    """Rummy, Gin Rummy and 500 Rum for Discord."""


@main.command()
def run() -> None:
    """Connect to Discord."""

    async def serve() -> None:
        discord.utils.setup_logging()
        async with create_bot() as bot:
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, lambda: asyncio.create_task(bot.close())
            )
            await bot.start(bot.settings.token or "")

    asyncio.run(serve())


main.add_command(replay)
main.add_command(arena)
