"""Finds where a match or a tournament plays on when it loses its thread or its channel."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import discord

from bot.store.games import Person
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.faults import FAILURES, Fault
from bot.ui.delivery.services import DeliveryServices

_TO_PLAY = discord.Permissions(view_channel=True, send_messages=True, use_application_commands=True)
_TO_POST = discord.Permissions(view_channel=True, send_messages=True, embed_links=True, attach_files=True)


def once_known(services: DeliveryServices, fault: Fault) -> Fault:
    """Put off the loss of a place until the gateway has told us which channels there are to move to."""
    lost = fault in (Fault.PLACE_GONE, Fault.LOCKED)
    return Fault.PASSING if lost and not services.client.is_ready() else fault


def is_gone(services: DeliveryServices, guild_id: int, channel_id: int) -> bool:
    """Say whether a channel is known to be deleted."""
    guild = services.client.get_guild(guild_id)
    return guild is not None and not guild.unavailable and guild.get_channel(channel_id) is None


async def another_channel(
    services: DeliveryServices, guild_id: int, lost: int, players: Iterable[Person | None]
) -> int | None:
    """Return the server's first text channel in which tables may open, and all these players may play."""
    if (guild := services.client.get_guild(guild_id)) is None:
        return None
    allowed = (await services.store.settings.of(guild_id)).channels
    found = [
        each
        for each in guild.text_channels
        if each.id != lost
        and (not allowed or each.id in allowed)
        and each.permissions_for(guild.me) >= _TO_POST
    ]
    for person in filter(None, players if found else ()):
        with suppress(*FAILURES):  # someone who has left the server needs no channel
            member = await Channel(services, guild_id, lost).request(partial(guild.fetch_member, person.id))
            found = [each for each in found if each.permissions_for(member) >= _TO_PLAY]
    return found[0].id if found else None
