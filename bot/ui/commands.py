"""What every cog needs to declare its commands."""

from typing import Any, ClassVar, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.ai import LEVELS
from bot.engine.variants import VARIANTS
from bot.tables.sitting import PACES
from bot.ui.desk import Buttons, DeskBot
from bot.ui.wording import game_name, say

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


class DeskCog(commands.Cog):
    """A cog whose commands are described by the wording, and whose buttons the desk routes."""

    buttons: ClassVar[Buttons] = {}

    def __init__(self, bot: DeskBot) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.bot.desk.buttons.update(self.buttons)
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command):
                worded(command)
            else:
                command.description = say(f"command.{command.qualified_name.replace(' ', '.')}.about")
