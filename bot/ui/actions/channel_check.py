"""Checks that the bot can keep a table in the channel where it was asked to."""

from enum import StrEnum, auto

import discord

from bot.engine.refusals import Refusal
from bot.tables import turns
from bot.tables.state import Pause
from bot.tables.table import Table
from bot.ui.context import Context
from bot.wording import say

_EVERYWHERE = ("view_channel", "embed_links", "attach_files")
PERMISSIONS = discord.Permissions(
    **dict.fromkeys((*_EVERYWHERE, "send_messages", "send_messages_in_threads"), True)
)
"""The least that works in text channels, threads and forum posts."""


class ChannelReason(StrEnum):
    MISSING_PERMISSIONS = auto()
    THREAD_LOCKED = auto()


def place_of(ctx: Context) -> tuple[int, ...]:
    """Return the channel's id, then its parent's if it is a thread."""
    channel = ctx.interaction.channel
    return (channel.id, channel.parent_id) if isinstance(channel, discord.Thread) else (ctx.channel_id,)


def check_place(ctx: Context) -> None:
    """Refuse, naming what is missing, unless the bot can post here."""
    channel, granted = ctx.interaction.channel, ctx.interaction.app_permissions
    needed = [
        *_EVERYWHERE,
        "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages",
    ]
    if isinstance(channel, (discord.VoiceChannel, discord.StageChannel)):
        needed.append("connect")
    if not granted.administrator and (missing := [name for name in needed if not getattr(granted, name)]):
        raise Refusal(
            ChannelReason.MISSING_PERMISSIONS,
            missing=say.join([say(f"permission.{name}") for name in missing]),
        )
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        raise Refusal(ChannelReason.THREAD_LOCKED)


async def check_table(ctx: Context, table: Table) -> None:
    """Pause the table and refuse if the bot can no longer post here."""
    try:
        check_place(ctx)
    except Refusal as refusal:
        why: Pause = "locked" if refusal.reason is ChannelReason.THREAD_LOCKED else "permissions"
        await table.change(lambda state: turns.pause(state, why, ctx.clock.now()))
        raise
