"""/help and /rules."""

from discord import Interaction, app_commands

from bot.ui.actions import guides
from bot.ui.commands import BaseCog, game_choices
from bot.ui.context import answer
from bot.ui.services import BaseBot


class Help(BaseCog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        await answer(interaction, guides.show_help)

    @app_commands.command()
    @app_commands.choices(game=game_choices())
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, guides.rules, game)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Help(bot))
