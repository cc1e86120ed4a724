"""Finding tables and following them, for players and onlookers alike."""

import discord

from bot.engine.refusals import Refusal
from bot.tables.places import IN_A_CHANNEL
from bot.tables.refusals import TableReason
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.actions.channel_check import check_table
from bot.ui.actions.hand import my_hand
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.screens import notices
from bot.ui.screens.log import log_screen
from bot.ui.screens.my_games import games_screen


def _tables_meant(ctx: Context) -> list[Table]:
    """Return the caller's tables here or, for an onlooker, the channel's."""
    registry = ctx.registry
    if tables := registry.tables_meant(ctx.channel_id, ctx.user_id) or registry.in_channel(ctx.channel_id):
        return tables
    refusal = registry.not_seated(ctx.guild_id, ctx.user_id)
    raise Refusal(TableReason.NO_TABLE) if refusal.reason is TableReason.NOT_SEATED else refusal


async def repost(ctx: Context) -> None:
    """Bring the caller's tables, or for an onlooker the active ones played here, to the channel's foot."""
    meant = [table for table in _tables_meant(ctx) if table.state.policy.is_public]
    if not meant and not (meant := ctx.registry.in_channel(ctx.channel_id)):
        return await my_hand(ctx)  # a private table has only its panel
    tables = [
        table
        for table in meant
        if table.play_channel_id == ctx.channel_id or table.state.seat_of(ctx.user_id) is not None
    ]
    if not tables:
        threads = [table.play_channel_id for table in meant[-IN_A_CHANNEL["live"] :]]
        raise Refusal(TableReason.TABLES_IN_THREADS, channels=threads)
    tables = ([table for table in tables if table.state.is_active] or tables)[-IN_A_CHANNEL["live"] :]
    for table in tables:
        await check_table(ctx, table)
    ctx.claim_post(times=len(tables))
    elsewhere = [table.play_channel_id for table in tables if table.play_channel_id != ctx.channel_id]
    await ctx.private(
        Screen(ctx.voice("reply.reposted_in" if elsewhere else "reply.reposted", channels=elsewhere))
    )
    for table in tables:
        ctx.services.publisher.display(table).repost()


async def log(ctx: Context, table_id: int | None = None, page: int | None = None) -> None:
    tables = _tables_meant(ctx) if table_id is None else [ctx.find_table(table_id)]
    tables = [table for table in tables if table.state.started] or tables[:1]
    if len(tables) > 1:
        await ctx.private(notices.which_table(ctx.voice, tables, "log.this", routes.Log))
        return
    table, preferences = tables[0], ctx.preferences
    screen = log_screen(ctx.voice, table.id, table.state, page, preferences.four_colours)
    await (ctx.show if page else ctx.private)(screen)  # the first page must not replace a panel


def _can_see(ctx: Context, channel_id: int) -> bool:
    guild, member = ctx.interaction.guild, ctx.interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel_id == ctx.channel_id:
        return True
    if channel is None or not isinstance(member, discord.Member):
        return False
    # Nothing tells us who is in a private thread.
    return (
        not (isinstance(channel, discord.Thread) and channel.is_private())
        and channel.permissions_for(member).view_channel
    )


async def my_games(ctx: Context) -> None:
    tables = ctx.registry.in_guild(ctx.guild_id)
    own = [table for table in tables if table.state.seat_of(ctx.user_id) is not None]
    others = [
        table
        for table in tables
        if table not in own and table.state.policy.is_public and _can_see(ctx, table.channel_id)
    ]
    await ctx.private(games_screen(ctx.voice, own, others, ctx.user_id, ctx.clock))
