"""Leaving a table, and coming back to one."""

from bot.engine.refusals import Refusal
from bot.tables import presence
from bot.tables.refusals import TableReason
from bot.tables.state import TableState
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.actions.channel_check import check_place
from bot.ui.actions.lobby import lobby_changed
from bot.ui.context import Context
from bot.ui.routes import Route
from bot.ui.screen import Screen
from bot.ui.screens import daily, notices


async def ask(ctx: Context, table: Table, about: str, yes: Route) -> None:
    """Ask the caller to confirm something about a table."""
    playing = table.state.started and table.state.seat_of(ctx.user_id) is not None
    no = routes.MyHand(table.id) if playing else routes.NeverMind()
    await ctx.show(notices.question(ctx.voice, about, yes, no))


async def never_mind(ctx: Context) -> None:
    await ctx.show(Screen(ctx.voice("reply.never_mind")))


async def ask_to_leave(ctx: Context, table_id: int | None = None) -> None:
    """Leave a lobby at once, but ask before leaving a match."""
    invited_to = [
        table
        for table in ctx.registry.in_channel(ctx.channel_id)
        if table.state.named_seat(ctx.user_id) in table.state.invited
    ]
    if table_id is None and invited_to and not ctx.registry.seats_of(ctx.channel_id, ctx.user_id):
        table = ctx.one_of(invited_to)
    else:
        table = ctx.table_for(table_id)
    if table.state.started:
        seat = table.state.own_seat(ctx.user_id)
        about = "leave_alone" if presence.leaving_ends(table.state, seat) else "leave"
        about = "leave_daily" if table.state.daily else about
        await ask(ctx, table, "leave_round" if table.state.tournament else about, routes.Leave(table.id))
        return

    def step(state: TableState) -> TableState:
        if state.started:  # it began a moment ago, and leaving would now be last place
            raise Refusal(TableReason.ALREADY_STARTED)
        return presence.leave(state, ctx.user_id, ctx.clock.now())

    await table.change(step)
    await lobby_changed(ctx, table, "lobby.left")


async def leave(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    await table.change(lambda state: presence.leave(state, ctx.user_id, ctx.clock.now()))
    deal = table.state.daily
    await ctx.show(daily.given_up(ctx.voice, deal) if deal else Screen(ctx.voice("panel.not_seated")))


async def resume(ctx: Context, table_id: int | None = None) -> None:
    def waits_for_caller(state: TableState) -> bool:
        chair = state.chairs[state.own_seat(ctx.user_id)]
        return state.stage == "paused" or chair.presence == "away" or bool(chair.waited_for)

    table = ctx.table_for(table_id, fits=waits_for_caller)
    check_place(ctx)
    await ctx.registry.change_if_room(
        table, ctx.user_id, lambda state: presence.resume(state, ctx.user_id, ctx.clock.now())
    )
    await ctx.show_panel()
