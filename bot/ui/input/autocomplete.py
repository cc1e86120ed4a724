"""Autocomplete for the options of commands. It only ever lists the caller's own cards."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import TypeVar

import discord
from discord.app_commands import Choice

from bot.engine import typed
from bot.engine.cards import (
    JOKER,
    RANK_NAMES,
    SUIT_LETTERS,
    Cards,
    face,
    held_as,
    is_joker,
    rank,
    spell_all,
    suit,
)
from bot.engine.keyboard import MAX_TEXT, plain
from bot.engine.match import Sight
from bot.engine.moves import End, LayOff, Meld, Melds, Move, Swap, Take
from bot.engine.notation import write_melds
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, GAMES
from bot.store.refusals import StoreRefusal
from bot.store.settings import ServerSettings
from bot.ui.actions.admin_check import is_admin
from bot.ui.input import saved_rules
from bot.ui.input.moves import open_melds
from bot.ui.input.rule_suggestions import CHOICE_LIMIT, Suggestion, fitting, suggestions
from bot.ui.input.rules import game_named
from bot.ui.input.time_zones import zones_like
from bot.ui.screen import OPTIONS, clip
from bot.ui.screens.names import short_name
from bot.ui.screens.story import move_label
from bot.ui.services import services_of
from bot.ui.voices import caller_voice
from bot.wording import ENGLISH, SUIT_SIGNS, Voice
from bot.wording.dialects import dialect

M = TypeVar("M", bound=Move)


def _voice(interaction: discord.Interaction) -> Voice:
    return caller_voice(services_of(interaction).store, interaction).spelling()


def _sight(interaction: discord.Interaction) -> Sight | None:
    """Return the caller's sight at the table that they mean or, of several, at the one that awaits them."""
    registry, user_id = services_of(interaction).registry, interaction.user.id
    tables = registry.tables_meant(interaction.channel_id or 0, user_id, lambda state: state.started)
    states = [table.state for table in tables if table.state.started]
    states = [state for state in states if state.awaited == state.own_seat(user_id)] or states
    return states[0].sight(states[0].own_seat(user_id)) if len(states) == 1 else None


def _matcher(voice: Voice, typed_so_far: str) -> Callable[[Cards], bool]:
    """Return a test of whether what is typed so far could be the start of some cards."""
    text, readings = plain(typed_so_far[:CHOICE_LIMIT])[:CHOICE_LIMIT].strip().rstrip("."), []
    for reading in dialect(voice.language).readings(text):
        with suppress(Refusal):
            readings.append(typed.read_typed(reading))

    def matches(cards: Cards) -> bool:
        names = (spell_all(cards), _legible(voice, cards), voice.cards(cards))
        held = [held_as(card) for card in cards]
        ranks = [rank(card) for card in held if card != JOKER]
        return any(text in plain(name[:MAX_TEXT]) for name in names) or any(
            all(each.card in held if each.card is not None else each.rank in ranks for each in wanted)
            for wanted in readings
        )

    return matches


def _value(voice: Voice, written: str) -> str:
    """Return cards in the records' notation, but with signs where a language has other suits' letters."""
    if voice.language == ENGLISH:
        return written
    return re.sub(
        rf"(?<=[\dAJQKT])[{SUIT_LETTERS}]\b", lambda found: SUIT_SIGNS[SUIT_LETTERS.index(found[0])], written
    )


def _legible(voice: Voice, cards: Cards) -> str:
    """Name cards with their suits spelled out, once for each stretch of a suit: `4, 5, 6 of hearts`."""
    parts = []
    for own, group in groupby(cards, lambda card: None if card >= JOKER else suit(card)):
        if own is None:
            parts += [
                voice.card(card)
                if card == JOKER or not is_joker(card)
                else voice("card.joker_choice", card=_legible(voice, (face(card),)))
                for card in group
            ]
        else:
            ranks = ", ".join(RANK_NAMES[rank(card)] for card in group)
            parts.append(voice("card.choice", ranks=ranks, suit=voice(f"card.suit.{own}")))
    return ", ".join(parts)


def _choices(found: Iterable[Suggestion]) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for name, value in fitting(found)[:OPTIONS]]


def _cards(voice: Voice, text: str, offers: Iterable[tuple[Cards, End | None]]) -> Iterator[Suggestion]:
    """Suggest each of these groups of cards that the text could begin, with the end that its ace takes."""
    matches = _matcher(voice, text)
    for cards, ace in dict.fromkeys(offers):
        if matches(cards):
            name, value = _legible(voice, cards), _value(voice, spell_all(cards))
            if ace:
                name, value = voice(f"card.ace_choice.{ace}", cards=name), f"{value} {ace}"
            yield Suggestion(name, value)


def _several(voice: Voice, text: str, ways: Iterable[tuple[Cards, ...]]) -> list[Suggestion]:
    """Suggest each way to lay several melds at once that the text could begin."""
    matches = _matcher(voice, text)
    return [
        Suggestion(" / ".join(_legible(voice, meld) for meld in melds), _value(voice, write_melds(melds)))
        for melds in ways
        if matches(tuple(chain(*melds)))
    ]


def _offered(sight: Sight | None, kind: type[M]) -> list[M]:
    offers = sight.variant.offers(sight.view) if sight else ()
    return [move for move, group, _ in offers if group != "refused" and isinstance(move, kind)]


async def held_card(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    hand = sight.view.hand if (sight := _sight(interaction)) else ()
    return _choices(_cards(_voice(interaction), text, (((card,), None) for card in hand)))


async def meld(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    if (sight := _sight(interaction)) is None:
        return []
    voice, whole = _voice(interaction), (move.melds for move in _offered(sight, Melds))
    ready = [(move.cards, move.ace) for move in _offered(sight, Meld)]
    ready = ready or [(group, None) for group in sight.variant.groups(sight.view)]
    return _choices([*_several(voice, text, whole), *_cards(voice, text, ready)])


async def take_cards(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    ways = (move.melds for move in _offered(_sight(interaction), Take) if move.melds)
    return _choices(_several(_voice(interaction), text, ways))


async def swap_card(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    cards = (((move.card,), None) for move in _offered(_sight(interaction), Swap))
    return _choices(_cards(_voice(interaction), text, cards))


async def lay_off(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    ready = ((move.cards, move.ace) for move in _offered(_sight(interaction), LayOff))
    return _choices(_cards(_voice(interaction), text, ready)) or await held_card(interaction, text)


async def meld_number(interaction: discord.Interaction, text: str) -> list[Choice[int]]:
    if (sight := _sight(interaction)) is None:
        return []
    voice, melds = _voice(interaction), sight.view.melds
    names = {
        number: voice("card.meld_choice", number=number, cards=_legible(voice, melds[number - 1].cards))
        for number in open_melds(sight)
        if str(number).startswith(str(text).strip())
    }
    return [Choice(name=clip(name, CHOICE_LIMIT), value=number) for number, name in names.items()][:OPTIONS]


async def take_count(interaction: discord.Interaction, text: str) -> list[Choice[int]]:
    if (sight := _sight(interaction)) is None:
        return []
    return [
        Choice(name=move_label(_voice(interaction).about(sight.variant.key), sight, move), value=move.count)
        for move in sight.variant.options(sight.view)
        if isinstance(move, Take) and not move.melds and str(move.count).startswith(str(text).strip())
    ][:OPTIONS]


async def _settings(interaction: discord.Interaction) -> ServerSettings:
    return await services_of(interaction).store.settings.of(interaction.guild_id or 0)


async def house_rules(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    """Offer saved sets, and rules of the game that the command or the text names, or else the server's."""
    game, language = interaction.namespace.game, _voice(interaction).language
    settings = await _settings(interaction)
    saved = [each for each in settings.saved if game not in GAMES or each.game == game]
    if game not in GAMES:
        game = game_named(text[:CHOICE_LIMIT], language) or settings.game or DEFAULT_GAME
    return _choices(saved_rules.completions(saved, text, language) + suggestions(text, game, language))


async def saved_name(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    begun = saved_rules.folded(text[:CHOICE_LIMIT])
    names = [each.name for each in (await _settings(interaction)).saved]
    return [Choice(name=name, value=name) for name in names if begun in saved_rules.folded(name)]


async def time_zone(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    zones = zones_like(text[:CHOICE_LIMIT], _voice(interaction).language)
    return _choices(Suggestion(zone.replace("_", " "), zone) for zone in zones)


async def _members(interaction: discord.Interaction, text: str, hidden: bool) -> list[Choice[str]]:
    """Offer stored names to an admin, since Discord's own picker cannot find a member who has left."""
    if not (guild_id := interaction.guild_id) or not is_admin(interaction):
        return []
    members, voice = services_of(interaction).store.members, _voice(interaction)
    try:
        found = (await members.search(guild_id, text, hidden))[:OPTIONS]
        tags = await members.tags(guild_id, [each.user_id for each in found])
    except StoreRefusal:  # the command itself will say why
        return []
    names = {each.user_id: short_name(voice, each.name, tags.get(each.user_id, "")) for each in found}
    return _choices(Suggestion(voice("admin.hide.choice", name=names[id], id=id), str(id)) for id in names)


async def listed_members(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await _members(interaction, text, hidden=False)


async def hidden_members(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await _members(interaction, text, hidden=True)
