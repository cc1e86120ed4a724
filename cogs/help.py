"""/help and /rules."""

from discord import Interaction, app_commands

from bot.ui.actions import guides
from bot.ui.call import answer
from bot.ui.commands import DeskCog, game_choices
from bot.ui.desk import DeskBot


class Help(DeskCog):
    buttons = guides.BUTTONS

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        await answer(interaction, guides.show_help)

    @app_commands.command()
    @app_commands.choices(game=game_choices())
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        await answer(interaction, guides.rules, game)


async def setup(bot: DeskBot) -> None:
    await bot.add_cog(Help(bot))
