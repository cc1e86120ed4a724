"""Keeps stored members' names up to date. Discord tells us of a change only when the member next appears."""

from contextlib import suppress

import discord

from bot.store import Store
from bot.store.refusals import StoreRefusal
from bot.ui.context import Context


async def refresh(store: Store, guild_id: int, user: discord.User | discord.Member) -> None:
    with suppress(StoreRefusal):  # an old name is better than no answer
        await store.members.refresh_names(guild_id, user.id, user.display_name, user.name)


async def refresh_caller(ctx: Context) -> None:
    """Correct the caller's name before an answer that may show it."""
    await refresh(ctx.store, ctx.guild_id, ctx.interaction.user)
