"""/privacy."""

from discord import Interaction, app_commands

from bot.ui.actions import privacy
from bot.ui.commands import BaseCog
from bot.ui.context import answer
from bot.ui.services import BaseBot


class Privacy(BaseCog):
    @app_commands.command(name="privacy")
    async def explain(self, interaction: Interaction) -> None:
        await answer(interaction, privacy.explain)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Privacy(bot))
