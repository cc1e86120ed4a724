"""The base class of the cogs, and the choices that their commands share."""

from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.ai import LEVELS
from bot.engine.variants import VARIANTS
from bot.tables.state import PACES
from bot.ui.services import BaseBot
from bot.wording import game_name, say

C = TypeVar("C", bound=app_commands.Command[Any, ..., Any])


def game_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=game_name(game), value=game) for game in VARIANTS]


def pace_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=say(f"pace.{pace}"), value=pace) for pace in PACES]


def level_choices() -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=say(f"level.{level}"), value=level) for level in LEVELS]


def worded(command: C) -> C:
    """Describe a command and its options from the wording, under `command.NAME`."""
    key = "command." + command.qualified_name.replace(" ", ".")
    command.description = say(f"{key}.about")
    return app_commands.describe(**{each.name: say(f"{key}.{each.name}") for each in command.parameters})(
        command
    )


class BaseCog(commands.Cog):
    """A cog whose commands are described by the wording."""

    def __init__(self, bot: BaseBot) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command):
                worded(command)
            else:
                command.description = say(f"command.{command.qualified_name.replace(' ', '.')}.about")
