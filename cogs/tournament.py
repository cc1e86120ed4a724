"""/tournament: holding a tournament, and playing in one."""

from typing import get_args

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.store.settings import TimedPace
from bot.tournaments.state import MOST_ROUNDS, NAME_LIMIT, Repeat
from bot.ui.actions import tournaments
from bot.ui.actions.typed_rules import game_and_rules
from bot.ui.commands import BaseCog, choices, game_choices
from bot.ui.context import Context, answer
from bot.ui.input import autocomplete
from bot.ui.services import BaseBot


class Tournaments(BaseCog):
    tournament = app_commands.Group(name="tournament", description="…")

    @tournament.command()
    @app_commands.choices(
        game=game_choices(),
        pace=choices("pace", get_args(TimedPace)),
        repeat=choices("night.repeat", get_args(Repeat)),
    )
    @app_commands.autocomplete(rules=autocomplete.house_rules)
    async def new(
        self,
        interaction: Interaction,
        game: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        seats: Range[int, 2, 8] | None = None,
        pace: TimedPace | None = None,
        deals: Range[int, 1, 50] | None = None,
        rules: str = "",
        name: Range[str, 1, NAME_LIMIT] = "",
        at: Range[str, 1, 100] = "",
        repeat: Repeat | None = None,
    ) -> None:
        async def open_sign_up(ctx: Context) -> None:
            chosen, given = await game_and_rules(ctx, game, rules, deals=deals)
            await tournaments.new(
                ctx,
                chosen,
                given,
                round_count=rounds,
                seats=seats,
                pace=pace,
                name=name,
                at=at,
                repeat=repeat,
            )

        await answer(interaction, open_sign_up)

    @tournament.command()
    async def join(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.join)

    @tournament.command()
    async def leave(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.leave)

    @tournament.command()
    async def start(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.start)

    @tournament.command()
    async def standings(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.standings)

    @tournament.command()
    async def league(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.league)

    @tournament.command()
    async def cancel(self, interaction: Interaction) -> None:
        await answer(interaction, tournaments.ask_to_cancel)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Tournaments(bot))
