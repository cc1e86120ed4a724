"""/rummy: opening a table and playing at it."""

from collections.abc import Callable

from discord import Interaction, User, app_commands
from discord.app_commands import Range

from bot.ai import Level
from bot.engine.match import Sight
from bot.engine.moves import Declare, Discard, Draw, Drop, Knock, Move
from bot.store.settings import Pace
from bot.ui.actions import buying, coach, hand, joining, lobby, opening, presence, votes, watching
from bot.ui.actions.typed_rules import game_and_rules
from bot.ui.commands import BaseCog, game_choices, level_choices, pace_choices
from bot.ui.context import Context, answer
from bot.ui.input import autocomplete, moves
from bot.ui.services import BaseBot


async def _play(interaction: Interaction, typed: str, read: Callable[[Sight, str], Move]) -> None:
    """Make the one move that some typed cards mean."""
    await answer(interaction, hand.play_typed, typed, lambda sight, text: [read(sight, text)])


class Play(BaseCog):
    rummy = app_commands.Group(name="rummy", description="…")

    @rummy.command()
    @app_commands.choices(game=game_choices(), level=level_choices(), pace=pace_choices())
    @app_commands.autocomplete(rules=autocomplete.house_rules)
    async def new(
        self,
        interaction: Interaction,
        game: str | None = None,
        computers: Range[int, 0, 7] = 0,
        level: Level | None = None,
        target: Range[int, 1, 10_000] | None = None,
        deals: Range[int, 0, 50] | None = None,
        pace: Pace | None = None,
        rules: str = "",
        opponent: User | None = None,
    ) -> None:
        async def open_lobby(ctx: Context) -> None:
            chosen, typed = await game_and_rules(ctx, game, rules, target=target, deals=deals)
            await opening.new(ctx, chosen, computers, level, typed, pace, opponent)

        await answer(interaction, open_lobby)

    @rummy.command()
    async def join(self, interaction: Interaction) -> None:
        await answer(interaction, joining.join)

    @rummy.command()
    async def start(self, interaction: Interaction) -> None:
        await answer(interaction, lobby.start)

    @rummy.command()
    async def leave(self, interaction: Interaction) -> None:
        await answer(interaction, presence.ask_to_leave)

    @rummy.command(name="hand")
    async def my_hand(self, interaction: Interaction) -> None:
        await answer(interaction, hand.my_hand)

    @rummy.command()
    async def table(self, interaction: Interaction) -> None:
        await answer(interaction, watching.repost)

    @rummy.command()
    async def games(self, interaction: Interaction) -> None:
        await answer(interaction, watching.my_games)

    @rummy.command()
    async def log(self, interaction: Interaction) -> None:
        await answer(interaction, watching.log)

    @rummy.command()
    async def undo(self, interaction: Interaction) -> None:
        await answer(interaction, hand.undo)

    @rummy.command()
    async def pause(self, interaction: Interaction) -> None:
        await answer(interaction, votes.pause)

    @rummy.command()
    async def resume(self, interaction: Interaction) -> None:
        await answer(interaction, presence.resume)

    @rummy.command()
    @app_commands.choices(pace=pace_choices())
    async def pace(self, interaction: Interaction, pace: Pace) -> None:
        await answer(interaction, votes.pace, pace)

    @rummy.command()
    async def end(self, interaction: Interaction) -> None:
        await answer(interaction, votes.ask_to_end)

    @rummy.command()
    async def hint(self, interaction: Interaction) -> None:
        await answer(interaction, coach.hint)

    @rummy.command()
    async def draw(self, interaction: Interaction) -> None:
        await answer(interaction, hand.play, lambda _: [Draw()])

    @rummy.command()
    @app_commands.autocomplete(count=autocomplete.take_count)
    @app_commands.autocomplete(cards=autocomplete.take_cards)
    async def take(self, interaction: Interaction, count: Range[int, 1, 108] = 1, cards: str = "") -> None:
        await _play(interaction, cards, lambda sight, text: moves.typed_take(sight, count, text))

    @rummy.command()
    async def buy(self, interaction: Interaction) -> None:
        await answer(interaction, buying.answer, True)

    @rummy.command(name="pass")
    async def decline(self, interaction: Interaction) -> None:
        await answer(interaction, buying.decline_pile)

    @rummy.command()
    @app_commands.autocomplete(cards=autocomplete.meld)
    async def meld(self, interaction: Interaction, cards: str) -> None:
        await answer(interaction, hand.play_typed, cards, moves.typed_melds)

    @rummy.command()
    @app_commands.autocomplete(cards=autocomplete.lay_off)
    @app_commands.autocomplete(meld=autocomplete.meld_number)
    async def layoff(self, interaction: Interaction, cards: str, meld: int | None = None) -> None:
        await _play(interaction, cards, lambda sight, text: moves.typed_lay_off(sight, text, meld))

    @rummy.command()
    @app_commands.autocomplete(card=autocomplete.swap_card)
    @app_commands.autocomplete(meld=autocomplete.meld_number)
    async def swap(self, interaction: Interaction, card: str, meld: int | None = None) -> None:
        await _play(interaction, card, lambda sight, text: moves.typed_swap(sight, text, meld))

    @rummy.command()
    @app_commands.autocomplete(card=autocomplete.held_card)
    async def discard(self, interaction: Interaction, card: str) -> None:
        await _play(interaction, card, lambda sight, text: Discard(moves.typed_card(sight, text)))

    @rummy.command()
    @app_commands.autocomplete(card=autocomplete.held_card)
    async def knock(self, interaction: Interaction, card: str = "") -> None:
        await _play(
            interaction,
            card,
            lambda sight, text: Knock(moves.typed_card(sight, text, Knock) if card else None),
        )

    @rummy.command()
    @app_commands.autocomplete(card=autocomplete.held_card)
    async def declare(self, interaction: Interaction, card: str) -> None:
        await _play(interaction, card, lambda sight, text: Declare(moves.typed_card(sight, text, Declare)))

    @rummy.command()
    async def drop(self, interaction: Interaction) -> None:
        await answer(interaction, hand.ask_first, Drop())


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Play(bot))
