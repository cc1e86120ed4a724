"""What a game night posts besides its own message: the call to check in, and the server's event."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tournaments import rounds, schedule
from bot.tournaments.state import Night
from bot.tournaments.tournament import Tournament
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screens.nights import calls_to_check_in, link_to
from bot.ui.screens.tournament import title_of

_EVENT_NAME = 100  # Discord's limit


async def stop_if_not_allowed(services: DeliveryServices, tournament: Tournament) -> None:
    """Close a series' next sign-up before it is shown, if tables may no longer open in its channel."""
    state, place = tournament.state, tournament.channel_id
    if not state.repeats or state.stage != "sign_up" or tournament.posts.message:
        return
    allowed = (await services.store.settings.of(tournament.guild_id)).channels
    if not allowed or place in allowed:
        return
    found = await services.request(services.client.fetch_channel, place)  # an archived thread is in no cache
    if not (isinstance(found, discord.Thread) and found.parent_id in allowed):
        with suppress(Refusal):  # the next night's sign-up is checked in its turn
            await tournament.change(lambda state: rounds.cancel(state, "not_allowed"))


async def call_to_check_in(services: DeliveryServices, tournament: Tournament) -> None:
    """Mention a night's players, once. Whoever has turned alerts off is named without a ping."""
    state = tournament.state
    if not (state.night and state.check_in) or state.is_over or tournament.posts.called:
        return
    channel = Channel(services, tournament.guild_id, tournament.channel_id)
    posted = []
    for number, call in enumerate(calls_to_check_in(services.public_voice(tournament.guild_id), tournament)):
        pings = tuple(id for id in call.pings if services.store.preferences.of(id).alerts)
        posted.append((await channel.post(replace(call, pings=pings), "check-in", tournament.id, number)).id)
    await tournament.remember(called=True, calls=tuple(posted))


async def remove_calls(services: DeliveryServices, tournament: Tournament) -> None:
    """Delete the calls to check in, once it is too late to."""
    state = tournament.state
    while (calls := tournament.posts.calls) and (state.is_over or not state.check_in):
        await Channel(services, tournament.guild_id, tournament.channel_id).delete(calls[0])
        await tournament.remember(calls=calls[1:])


def _event_name(services: DeliveryServices, tournament: Tournament) -> str:
    voice = services.public_voice(tournament.guild_id)
    return title_of(voice, tournament.state.terms, markup=False)[:_EVENT_NAME]


async def _find_event(
    services: DeliveryServices, guild: discord.Guild, tournament: Tournament, night: Night
) -> int | None:
    """Return the event that an earlier try made, though its answer was never stored."""
    ours = (guild.me.id, _event_name(services, tournament), night.at, link_to(tournament, message=False))
    for event in await services.request(guild.fetch_scheduled_events, with_counts=False):
        if (event.creator_id, event.name, event.start_time.timestamp(), event.location) == ours:
            return event.id
    return None


async def _create_event(
    services: DeliveryServices, guild: discord.Guild, tournament: Tournament, night: Night
) -> int:
    start, expected = datetime.fromtimestamp(night.at, UTC), schedule.expected_seconds(tournament.state.terms)
    created = await services.request(
        guild.create_scheduled_event,
        name=_event_name(services, tournament),
        description=services.public_voice(guild.id)("night.event"),
        start_time=start,
        end_time=start + timedelta(seconds=max(schedule.EVENING, expected)),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=link_to(tournament, message=False),
    )
    return created.id


async def update_event(services: DeliveryServices, tournament: Tournament) -> None:
    """List a night among the server's events if the bot may, and take it off if it is cancelled.

    Discord starts and ends the event by itself. Only a failure that is worth another try is raised.
    """
    state, event_id = tournament.state, tournament.posts.event
    night = state.night
    try:
        if night and night.listed and event_id is None and state.stage in ("sign_up", "cancelled"):
            guild = services.client.get_guild(tournament.guild_id)
            if guild.unavailable if guild else not services.client.is_ready():
                raise ConnectionError("the gateway has not yet told of this server")
            if guild and guild.me.guild_permissions.create_events:
                event_id = await _find_event(services, guild, tournament, night)
                if state.stage == "sign_up":
                    event_id = event_id or await _create_event(services, guild, tournament, night)
                    await tournament.remember(event=event_id)
        if event_id and state.stage == "cancelled":
            await services.request(services.client.http.delete_scheduled_event, tournament.guild_id, event_id)
            await tournament.remember(event=0)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.PASSING:
            raise
        await tournament.remember(event=0)
