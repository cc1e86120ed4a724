"""Checks that the bot can keep a table in the channel where it was asked to."""

from enum import StrEnum, auto

import discord

from bot.engine.refusals import Refusal
from bot.tables import turn_clock
from bot.tables.state import Pause
from bot.tables.table import Table
from bot.ui.context import Context

_EVERYWHERE = ("view_channel", "embed_links", "attach_files")
_IN_PLACES = ("send_messages", "send_messages_in_threads", "create_public_threads")
PERMISSIONS = discord.Permissions(**dict.fromkeys((*_EVERYWHERE, *_IN_PLACES), True))
"""What the invite link asks for: the least that works in text channels, threads and forum posts."""


class ChannelReason(StrEnum):
    MISSING_PERMISSIONS = auto()
    THREAD_LOCKED = auto()
    NOT_IN_SERVER = auto()
    NOT_IN_THREAD = auto()
    CANNOT_POST_DAILY = auto()


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def check_server(ctx: Context) -> discord.Guild:
    """Refuse if only the bot's commands were added to this server, where no table would outlast a restart."""
    if (guild := ctx.interaction.client.get_guild(ctx.guild_id)) is None:
        raise Refusal(ChannelReason.NOT_IN_SERVER, fix=invite_link(ctx.interaction.client))
    return guild


def check_place(ctx: Context) -> None:
    """Refuse, naming what is missing, unless the bot can post here."""
    channel, granted = ctx.interaction.channel, ctx.interaction.app_permissions
    guild = check_server(ctx)
    needed = [
        *_EVERYWHERE,
        "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages",
    ]
    if isinstance(channel, (discord.VoiceChannel, discord.StageChannel)):
        needed.append("connect")
    if not granted.administrator and (missing := [name for name in needed if not getattr(granted, name)]):
        raise Refusal(ChannelReason.MISSING_PERMISSIONS, missing=missing)
    if isinstance(channel, discord.Thread) and not (granted.manage_threads or granted.administrator):
        if channel.locked:
            raise Refusal(ChannelReason.THREAD_LOCKED)
        # Discord tells us of every open private thread that we are in, and of no other.
        unknown = not (guild.get_thread(channel.id) or guild.unavailable or channel.archived or channel.me)
        if channel.is_private() and unknown:
            raise Refusal(ChannelReason.NOT_IN_THREAD, name=f"<@{ctx.interaction.application_id}>")


def check_daily_channel(channel: discord.TextChannel) -> None:
    granted = channel.permissions_for(channel.guild.me)
    if missing := [name for name in ("view_channel", "send_messages") if not getattr(granted, name)]:
        raise Refusal(ChannelReason.CANNOT_POST_DAILY, missing=missing, channels=[channel.id])


async def check_table(ctx: Context, table: Table) -> None:
    """Refuse if the bot can no longer post here. The table then leaves a locked thread, or else pauses."""
    if not table.state.policy.is_public:
        return
    try:
        check_place(ctx)
    except Refusal as refusal:
        why: Pause = "locked" if refusal.reason is ChannelReason.THREAD_LOCKED else "permissions"
        if why != "locked" or not await ctx.services.publisher.display(table).leave(ctx.channel_id):
            await table.change(lambda state: turn_clock.pause(state, why, ctx.clock.now()))
        raise
