"""Leaving, pausing, resuming, and bringing a table back into view."""

from bot.engine.refusals import Refusal
from bot.tables import lobby, presence
from bot.tables.refusals import TableReason
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.actions.channel_check import check_place, check_table
from bot.ui.actions.lobby import lobby_changed
from bot.ui.context import Context
from bot.ui.routes import Route
from bot.ui.screen import Screen
from bot.ui.screens import notices
from bot.wording import say


async def ask(ctx: Context, table: Table, about: str, yes: Route) -> None:
    """Ask the caller to confirm something about a table."""
    playing = table.state.match and table.state.seat_of(ctx.user_id) is not None
    no = routes.MyHand(table.id) if playing else routes.NeverMind()
    await ctx.show(notices.question(ctx.voice, about, yes, no))


async def never_mind(ctx: Context) -> None:
    await ctx.show(Screen(say("reply.never_mind")))


async def ask_to_leave(ctx: Context, table_id: int | None = None) -> None:
    """Leave a lobby at once, but ask before leaving a match."""
    table = ctx.table_for(table_id)
    table.state.own_seat(ctx.user_id)
    if table.state.match:
        await ask(ctx, table, "leave", routes.Leave(table.id))
    else:
        await table.change(lambda state: lobby.stand(state, state.own_seat(ctx.user_id)))
        await lobby_changed(ctx, table, "lobby.left")


async def leave(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    await table.change(lambda state: presence.leave(state, ctx.user_id, ctx.clock.now()))
    await ctx.show(Screen(ctx.voice("panel.not_seated")))


async def pause(ctx: Context, table_id: int | None = None) -> None:
    table = ctx.table_for(table_id)
    await table.change(lambda state: presence.host_pause(state, ctx.user_id, ctx.clock.now()))
    await ctx.show_panel()


async def resume(ctx: Context, table_id: int | None = None) -> None:
    table = ctx.table_for(table_id)
    check_place(ctx)
    await table.change(lambda state: presence.resume(state, ctx.user_id, ctx.clock.now()))
    await ctx.show_panel()


async def repost(ctx: Context) -> None:
    """Bring the caller's table, or for a spectator every table here, to the foot of the channel."""
    own = ctx.registry.seated_at(ctx.channel_id, ctx.user_id)
    if not (tables := [own] if own else ctx.registry.in_channel(ctx.channel_id)):
        raise Refusal(TableReason.NO_LOBBY)
    for table in tables:
        await check_table(ctx, table)
    await ctx.private(Screen(say("reply.reposted")))
    for table in tables:
        ctx.services.publisher.display(table).repost()
