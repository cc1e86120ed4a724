"""Keeps members' names up to date. Discord tells us of a change only when the member next appears."""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.tournaments.state import TournamentState
from bot.ui.context import Context
from bot.ui.services import Services


async def _rename_in_play(services: Services, guild_id: int, person: Person) -> None:
    def in_tournament(state: TournamentState) -> TournamentState:
        organiser, *people = person.renamed_in(state.everyone)
        return replace(state, organiser=organiser, people=tuple(people))

    for table in services.registry.unclosed_in_guild(guild_id):
        if person.corrects(table.state.people):
            await table.change(
                lambda state: replace(state, people=person.renamed_in(state.people)), when_over=True
            )
    for tournament in services.tournaments.running():
        if tournament.guild_id == guild_id and person.corrects(tournament.state.everyone):
            await tournament.change(in_tournament)


async def refresh(services: Services, guild_id: int, user: discord.User | discord.Member) -> None:
    with suppress(Refusal):  # an old name is better than no answer
        if await services.store.members.refresh_names(guild_id, user.id, user.display_name, user.name):
            await _rename_in_play(services, guild_id, Person(user.id, user.display_name))


def notice(services: Services, interaction: discord.Interaction) -> None:
    """Check the name of whoever made an interaction, in the background."""
    guild_id, user = interaction.guild_id, interaction.user
    if not guild_id or services.tasks.closing:
        return
    if not services.store.members.is_current(guild_id, user.id, user.display_name, user.name):
        services.tasks.start(refresh(services, guild_id, user))


async def refresh_caller(ctx: Context) -> None:
    """Correct the caller's name before an answer that may show it."""
    await refresh(ctx.services, ctx.guild_id, ctx.interaction.user)
