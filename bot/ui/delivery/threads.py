"""Moves a match into a thread of its own, out of a place that it loses, and its result to the channel."""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tables import turn_clock
from bot.tables.state import PACES
from bot.tables.table import Table
from bot.ui.delivery import refuge
from bot.ui.delivery.channel import Channel, channel_of
from bot.ui.delivery.faults import Fault, fault_of
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen
from bot.ui.screens.table import thread_screen, thread_title, thread_welcome

_HAS_THREAD = 160004  # an earlier try made it, and it shares the message's id


def is_owed(table: Table) -> bool:
    had_one = table.posts.thread or table.posts.moved_out
    return table.state.thread == "own" and not had_one and table.state.stage != "over"


async def parent_of(services: DeliveryServices, guild_id: int, channel_id: int) -> int | None:
    """Return the channel above a thread, if tables may be played there. Ask before the thread is deleted."""
    thread = services.client.get_channel(channel_id)
    if not isinstance(thread, discord.Thread) or not isinstance(thread.parent, discord.TextChannel):
        return None
    allowed = (await services.store.settings.of(guild_id)).channels
    return thread.parent_id if not allowed or thread.parent_id in allowed else None


async def way_out(services: DeliveryServices, table: Table, *, for_good: bool) -> int | None:
    """Return the channel in which a table would play on if it lost its place, perhaps only for a while.

    It leaves a place that a member made only if it counts for a rating or a tournament, so that a moderator
    who is losing gains nothing. Such a match's players and result are public in any case.
    """
    posts, state = table.posts, table.state
    counts = state.started and (state.rated or state.tournament is not None)
    above = table.channel_id if posts.thread else posts.parent if counts and not posts.moved_out else None
    if above and not posts.reported and not refuge.is_gone(services, table.guild_id, above):
        return above
    if not (counts and for_good) or state.stage == "over":
        return None
    players = [state.people[seat] for seat in state.staying]
    return await refuge.another_channel(services, table.guild_id, table.play_channel_id, players)


async def move_out(services: DeliveryServices, table: Table, channel_id: int) -> None:
    """Move a table to a channel, and give the player in turn a whole turn in which to find it."""
    await services.registry.move_out(table, channel_id)
    with suppress(Refusal):  # the match is over, or a failed save gives them the time
        await table.change(lambda state: turn_clock.extended(state, services.clock.now(), PACES[state.pace]))


async def _create(services: DeliveryServices, table: Table, message_id: int) -> int:
    channel = channel_of(services, table)
    message = channel.place.get_partial_message(message_id)
    if message.guild is None:
        raise ConnectionError("the gateway has not yet told of this server")
    name = thread_title(services.public_voice(table.guild_id), table.id, table.state)
    minutes = 10080 if table.state.policy.is_slow else 1440
    try:
        return (await channel.request(message.create_thread, name=name, auto_archive_duration=minutes)).id
    except discord.HTTPException as error:
        if error.code != _HAS_THREAD:
            raise
        return message_id


async def open_thread(services: DeliveryServices, table: Table) -> None:
    """Open the thread from the lobby's message. If Discord refuses, the match stays in the channel."""
    voice, channel = services.public_voice(table.guild_id), channel_of(services, table)
    if (lobby := table.posts.message) is None:
        opening = thread_screen(voice, table.id, table.state, None)
        lobby = (await channel.post(opening, "lobby", table.id, table.revision)).id
        await table.remember(message=lobby, posted_at=services.clock.wall())
    try:
        thread_id = await _create(services, table, lobby)
    except (discord.HTTPException, discord.RateLimited) as error:
        rationed = isinstance(error, discord.RateLimited)  # the next thread may be minutes away
        if (fault := fault_of(error)) in (Fault.PASSING, Fault.PLACE_GONE) and not rationed:
            raise
        if fault is Fault.MESSAGE_GONE:
            await table.remember(message=None)
        else:
            services.sender.metrics.failed(error)
            await table.change(lambda state: replace(state, thread="refused"), when_over=True)
            services.table_posted.emit(table)
        return
    # A mention also makes them members of the thread. A tournament has mentioned them already.
    if table.state.policy.mentions and table.state.policy.announces_itself:
        await Channel(services, table.guild_id, thread_id).post(thread_welcome(voice, table.state), "welcome")
    await channel.edit(lobby, thread_screen(voice, table.id, table.state, thread_id))
    await services.registry.move_to_thread(table, thread_id)


async def report(services: DeliveryServices, table: Table, result: Screen) -> None:
    """Post a finished match's standings in the channel that its thread belongs to, once."""
    if table.posts.thread and not table.posts.reported:
        await Channel(services, table.guild_id, table.channel_id).post(result, "result", table.id)
        await table.remember(reported=True)
