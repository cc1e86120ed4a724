"""/leaderboard, /stats and /history."""

from discord import Interaction, User, app_commands
from discord.app_commands import Range

from bot.store.games import Person
from bot.store.scores.standings import ORDERS
from bot.ui.actions import history, scores
from bot.ui.commands import BaseCog, choices, game_choices
from bot.ui.context import answer
from bot.ui.screens.leaderboard import PERIODS
from bot.ui.services import BaseBot


class Scores(BaseCog):
    @app_commands.command()
    @app_commands.choices(
        game=game_choices(),
        by=choices("board.order", ORDERS),
        period=choices("board.period", PERIODS),
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str | None = None,
        by: str = "rating",
        period: str = "season",
        season: Range[int, 1, 100_000] | None = None,
        computers: bool | None = None,
    ) -> None:
        await answer(interaction, scores.leaderboard, game, by, str(season or period), computers)

    @app_commands.command()
    @app_commands.choices(game=game_choices())
    async def stats(
        self, interaction: Interaction, member: User | None = None, game: str | None = None
    ) -> None:
        who = member or interaction.user
        await answer(interaction, scores.stats, Person(who.id, who.display_name), game)

    @app_commands.command(name="history")
    @app_commands.choices(game=game_choices())
    async def look_back(
        self,
        interaction: Interaction,
        member: User | None = None,
        game: str | None = None,
        match: Range[int, 1] | None = None,
    ) -> None:
        if match:
            await answer(interaction, history.open_match, match)
        else:
            user_id = member.id if member else history.ANYONE
            await answer(interaction, history.recent, game or history.ANY_GAME, user_id, 1)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Scores(bot))
