"""Autocomplete for typed moves and house rules. It only ever lists the caller's own cards."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

import discord
from discord.app_commands import Choice

from bot.engine import typed
from bot.engine.cards import JOKER, Cards, held_as, rank, spell, spell_all
from bot.engine.match import Sight
from bot.engine.moves import LayOff, Meld, Take
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, VARIANTS
from bot.ui.rule_input import game_named
from bot.ui.rule_suggestions import CHOICE_LIMIT, suggestions
from bot.ui.screen import OPTIONS, clip
from bot.ui.screens.story import move_label
from bot.ui.services import BaseBot
from bot.wording import Voice, say

_SPELLED = Voice(spelled=True)


def _sight(interaction: discord.Interaction) -> Sight | None:
    registry, user_id = cast(BaseBot, interaction.client).services.registry, interaction.user.id
    table = registry.seated_at(interaction.channel_id or 0, user_id)
    return table.state.match.sight(table.state.own_seat(user_id)) if table and table.state.match else None


def _matches(text: str, cards: Cards) -> bool:
    """Say whether what is typed so far could be the start of these cards."""
    text = text.strip().lower().rstrip(".")
    if text in spell_all(cards).lower() or text in _SPELLED.cards(cards):
        return True
    held = [held_as(card) for card in cards]
    with suppress(Refusal):
        ranks = [rank(card) for card in held if card != JOKER]
        return all(
            each.card in held if each.card is not None else each.rank in ranks
            for each in typed.read_typed(text)
        )
    return False


def _choices(text: str, offers: Iterable[tuple[Cards, str]]) -> list[Choice[str]]:
    found = {spell_all(cards) + end: cards for cards, end in offers if _matches(text, cards)}
    names = {value: say.cards(cards) + value.removeprefix(spell_all(cards)) for value, cards in found.items()}
    return [Choice(name=clip(name, 100), value=value) for value, name in names.items() if len(value) <= 100][
        :OPTIONS
    ]


async def held_card(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    sight = _sight(interaction)
    cards = [card for card in dict.fromkeys(sight.view.hand if sight else ()) if _matches(text, (card,))]
    return [
        Choice(name=say("card.choice", card=card, spelled=_SPELLED.card(card)), value=spell(card))
        for card in cards[:OPTIONS]
    ]


def _ready(sight: Sight | None, kind: type[Meld | LayOff]) -> list[tuple[Cards, str]]:
    options = sight.variant.options(sight.view) if sight else []
    return [(move.cards, f" {move.ace}" if move.ace else "") for move in options if isinstance(move, kind)]


async def meld(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    sight = _sight(interaction)
    groups = sight.variant.groups(sight.view) if sight else ()
    return _choices(text, _ready(sight, Meld) or [(group, "") for group in groups])


async def lay_off(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return _choices(text, _ready(_sight(interaction), LayOff)) or await held_card(interaction, text)


async def meld_number(interaction: discord.Interaction, text: str) -> list[Choice[int]]:
    sight = _sight(interaction)
    return [
        Choice(name=clip(say("card.meld_choice", number=number, cards=each.cards), 100), value=number)
        for number, each in enumerate(sight.view.melds if sight else (), 1)
        if str(number).startswith(str(text).strip())
    ][:OPTIONS]


async def take_count(interaction: discord.Interaction, text: str) -> list[Choice[int]]:
    if (sight := _sight(interaction)) is None:
        return []
    return [
        Choice(name=move_label(say, sight, move), value=move.count)
        for move in sight.variant.options(sight.view)
        if isinstance(move, Take) and str(move.count).startswith(str(text).strip())
    ][:OPTIONS]


async def house_rules(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    """Complete the rules of the game that the command or the text names, or else of the server's own."""
    game = interaction.namespace.game
    if game not in VARIANTS:
        settings = await cast(BaseBot, interaction.client).services.store.settings.of(
            interaction.guild_id or 0
        )
        game = game_named(text[:CHOICE_LIMIT]) or settings.game or DEFAULT_GAME
    return [Choice(name=name, value=value) for name, value in suggestions(text, game)[:OPTIONS]]
