"""Playing the daily deal, seeing its board, and sharing a result."""

from contextlib import suppress

from bot.engine.refusals import Refusal
from bot.store.daily_deals import DailyBoard
from bot.tables.refusals import TableReason
from bot.ui.actions.channel_check import check_server
from bot.ui.actions.names import refresh_caller
from bot.ui.context import Context
from bot.ui.screens import daily
from bot.ui.screens.panel_state import Notice


async def play(ctx: Context) -> None:
    """Return to the caller's daily deal, or begin today's, or show its board if they have had their try."""
    check_server(ctx)
    dailies = ctx.services.dailies
    today = await dailies.today(ctx.guild_id)
    table = None
    if not dailies.in_play(ctx.guild_id, ctx.user_id):
        table = await dailies.begin(ctx.guild_id, ctx.channel_id, today, ctx.person, on_open=ctx.at)
    if table is None:
        if (table := dailies.in_play(ctx.guild_id, ctx.user_id)) is None:
            return await board(ctx, today.number)
        await ctx.registry.bring(ctx.at(table), ctx.channel_id)
    # One message, as a second would be a follow-up, and Discord allows a channel few of those in a minute.
    await ctx.show_panel(notice=Notice(daily.unfinished(ctx.voice, table.state, today.number)), new=True)


async def _board(ctx: Context, day: int) -> DailyBoard:
    await refresh_caller(ctx)
    if (found := await ctx.store.dailies.board(ctx.guild_id, day, ctx.user_id)) is None:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    return found


async def board(ctx: Context, day: int) -> None:
    found, deals = await _board(ctx, day), 0
    if found.own:
        with suppress(Refusal):  # an old day's table has been deleted, so there is nothing to review
            deals = (await ctx.registry.recall(ctx.guild_id, found.own.table_id)).deals_done
    today = await ctx.services.dailies.today(ctx.guild_id)
    await ctx.private(daily.board_screen(ctx.voice, found, today, deals))


async def share(ctx: Context, day: int) -> None:
    found = await _board(ctx, day)
    if not found.own:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    await ctx.public(daily.shared(ctx.public_voice, found, ctx.person.name))
