"""What a game night posts besides its own message: the call to check in, and the server's event."""

from datetime import UTC, datetime, timedelta

import discord
from msgspec.structs import replace

from bot.tournaments import schedule
from bot.tournaments.state import Night
from bot.tournaments.tournament import Tournament
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screens.nights import calls_to_check_in, link_to
from bot.ui.screens.tournament import title_of

_EVENT_NAME = 100  # Discord's limit


async def call_to_check_in(services: DeliveryServices, tournament: Tournament) -> None:
    """Mention a night's players, once. Whoever has turned alerts off is named without a ping."""
    state = tournament.state
    if not (state.night and state.check_in) or state.is_over or tournament.posts.called:
        return
    channel = Channel(services, tournament.guild_id, tournament.channel_id)
    for number, call in enumerate(calls_to_check_in(services.public_voice(tournament.guild_id), tournament)):
        pings = tuple(id for id in call.pings if services.store.preferences.of(id).alerts)
        await channel.post(replace(call, pings=pings), "check-in", tournament.id, number)
    await tournament.remember(called=True)


async def _create_event(
    services: DeliveryServices, guild: discord.Guild, tournament: Tournament, night: Night
) -> int:
    voice = services.public_voice(guild.id)
    terms, start = tournament.state.terms, datetime.fromtimestamp(night.at, UTC)
    name, location = title_of(voice, terms, markup=False)[:_EVENT_NAME], link_to(tournament, message=False)
    # An earlier try may have made it, though its answer never came.
    for event in await services.request(guild.fetch_scheduled_events, with_counts=False):
        is_ours = event.creator_id == guild.me.id
        if is_ours and (event.name, event.start_time, event.location) == (name, start, location):
            return event.id
    created = await services.request(
        guild.create_scheduled_event,
        name=name,
        description=voice("night.event"),
        start_time=start,
        end_time=start + timedelta(seconds=max(schedule.EVENING, schedule.expected_seconds(terms))),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=location,
    )
    return created.id


async def update_event(services: DeliveryServices, tournament: Tournament) -> None:
    """List a night among the server's events if the bot may, and take it off if it is cancelled.

    Discord starts and ends the event by itself. Only a failure that is worth another try is raised.
    """
    state, event_id = tournament.state, tournament.posts.event
    night = state.night
    try:
        if event_id and state.stage == "cancelled":
            await services.request(
                services.client.http.delete_scheduled_event,
                guild_id=tournament.guild_id,
                guild_scheduled_event_id=event_id,
            )
            await tournament.remember(event=0)
        elif night and night.listed and event_id is None and state.stage == "sign_up":
            if (guild := services.client.get_guild(tournament.guild_id)) is None or guild.unavailable:
                raise ConnectionError("the gateway has not yet told of this server")
            if guild.me.guild_permissions.create_events:
                await tournament.remember(event=await _create_event(services, guild, tournament, night))
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
        await tournament.remember(event=0)
