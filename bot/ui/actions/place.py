"""Whether the bot can keep a table where a call was made."""

import discord

from bot.engine.refusals import Refusal
from bot.tables import turns
from bot.tables.refusals import Why
from bot.tables.sitting import Pause
from bot.tables.table import Table
from bot.ui.call import Call
from bot.ui.wording import say

_EVERYWHERE = ("view_channel", "embed_links", "attach_files")
PERMISSIONS = discord.Permissions(
    **dict.fromkeys((*_EVERYWHERE, "send_messages", "send_messages_in_threads"), True)
)
"""The least that works in text channels, threads and forum posts."""


def place_of(call: Call) -> tuple[int, ...]:
    """Return the channel's id, then its parent's if it is a thread."""
    channel = call.interaction.channel
    return (channel.id, channel.parent_id) if isinstance(channel, discord.Thread) else (call.channel_id,)


def check_place(call: Call) -> None:
    """Refuse, naming what is missing, unless the bot can post here."""
    channel, granted = call.interaction.channel, call.interaction.app_permissions
    needed = [
        *_EVERYWHERE,
        "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages",
    ]
    if isinstance(channel, (discord.VoiceChannel, discord.StageChannel)):
        needed.append("connect")
    if not granted.administrator and (missing := [name for name in needed if not getattr(granted, name)]):
        raise Refusal(
            Why.MISSING_PERMISSIONS, missing=say.join([say(f"permission.{name}") for name in missing])
        )
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        raise Refusal(Why.THREAD_LOCKED)


async def check_table(call: Call, table: Table) -> None:
    """Pause the table and refuse if the bot can no longer post here; if it can, let it try again."""
    try:
        check_place(call)
    except Refusal as refusal:
        why: Pause = "locked" if refusal.reason is Why.THREAD_LOCKED else "permissions"
        await table.change(lambda now: turns.pause(now, why, call.desk.clock.now()))
        raise
    if table.sitting.stage != "paused":
        call.desk.publisher.unblock(table)
