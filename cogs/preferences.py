"""/preferences."""

from typing import Literal

from discord import Interaction, app_commands

from bot.ui.actions import preferences
from bot.ui.call import answer
from bot.ui.commands import DeskCog
from bot.ui.desk import DeskBot


class Preferences(DeskCog):
    buttons = preferences.BUTTONS

    @app_commands.command(name="preferences")
    async def choose(
        self,
        interaction: Interaction,
        sort: Literal["suit", "rank"] | None = None,
        four_colours: bool | None = None,
        alerts: bool | None = None,
        text_mode: bool | None = None,
    ) -> None:
        await answer(
            interaction,
            preferences.change,
            sort=sort,
            four_colours=four_colours,
            alerts=alerts,
            text_mode=text_mode,
        )


async def setup(bot: DeskBot) -> None:
    await bot.add_cog(Preferences(bot))
