"""Pausing a table, changing its pace and ending it, with the votes that these may need."""

from collections.abc import Callable

from bot.store.settings import Pace
from bot.tables import lobby, proposals
from bot.tables.state import TableState
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.actions.admin_check import is_owner
from bot.ui.actions.lobby import change_terms
from bot.ui.actions.presence import ask
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.screens import notices


async def _propose(ctx: Context, table: Table, step: Callable[[TableState], TableState]) -> TableState:
    """Apply a step. If it leaves a vote open, it is refused unless that can be posted."""

    def checked(state: TableState) -> TableState:
        after = step(state)
        if after.vote and after.vote != state.vote:
            ctx.claim_post()
        return after

    return await table.change(checked)


async def pause(ctx: Context, table_id: int | None = None) -> None:
    table = ctx.table_for(table_id, fits=lambda state: state.started)
    ctx.spend()
    state = await _propose(ctx, table, lambda state: proposals.pause(state, ctx.user_id, ctx.clock.now()))
    await (
        ctx.show_panel()
        if state.stage == "paused"
        else ctx.public(notices.vote(ctx.public_voice, table.id, state))
    )


async def pace(ctx: Context, wanted: Pace) -> None:
    table = ctx.table_for(None)
    if not table.state.started:
        await change_terms(
            ctx,
            table,
            lambda state: lobby.set_up(state, ctx.user_id, ctx.clock.now(), pace=wanted),
            lambda: ctx.private(notices.carried(ctx.voice, "pace", wanted)),
        )
        return
    ctx.claim_post()
    state = await ctx.registry.change_if_room(
        table, ctx.user_id, lambda state: proposals.change_pace(state, ctx.user_id, wanted, ctx.clock.now())
    )
    if state.pace == wanted:
        await ctx.public(notices.carried(ctx.public_voice, "pace", wanted))
    else:
        await ctx.public(notices.vote(ctx.public_voice, table.id, state))


def _moderates(ctx: Context, table: Table) -> bool:
    """Say whether the caller acts as a moderator here. One who sits in the match has a player's vote."""
    return ctx.interaction.permissions.manage_messages and (
        not table.state.started or table.state.seat_of(ctx.user_id) is None
    )


def need_outsider(ctx: Context, table: Table) -> None:
    """Refuse a moderator who may have a stake in a table, or in its tournament."""
    proposals.need_outsider(table.state, ctx.user_id, is_owner(ctx.interaction))
    ctx.services.tournaments.need_outsider(table, ctx.user_id, is_owner(ctx.interaction))


async def end_as_moderator(ctx: Context, table: Table) -> TableState:
    owner = is_owner(ctx.interaction)
    ctx.services.tournaments.need_outsider(table, ctx.user_id, owner)
    return await table.change(
        lambda state: proposals.end_as_moderator(state, ctx.user_id, ctx.person.name, owner)
    )


async def ask_to_end(ctx: Context, table_id: int | None = None) -> None:
    """Ask before ending a table: the caller if their word is enough, otherwise the other players."""
    here = ctx.registry.in_channel(ctx.channel_id)
    if (
        table_id is None
        and ctx.interaction.permissions.manage_messages
        and here
        and not ctx.registry.seats_of(ctx.channel_id, ctx.user_id)
    ):
        if len(here) > 1:
            await ctx.private(notices.which_table(ctx.voice, here, "ask.end.this", routes.AskToEnd))
            return
        table_id = here[0].id
    table = ctx.table_for(table_id)
    if _moderates(ctx, table):
        need_outsider(ctx, table)
    if _moderates(ctx, table) or proposals.would_end(table.state, table.state.own_seat(ctx.user_id)):
        await ask(ctx, table, "end", routes.End(table.id))
    else:
        await end(ctx, table.id)


async def end(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    if _moderates(ctx, table):
        state = await end_as_moderator(ctx, table)
    else:
        state = await _propose(ctx, table, lambda state: proposals.end(state, ctx.user_id, ctx.clock.now()))
    await (
        ctx.public(notices.vote(ctx.public_voice, table.id, state))
        if state.vote
        else ctx.show(Screen(ctx.voice("vote.carried.end")))
    )


async def vote(ctx: Context, table_id: int, vote_id: int, agree: bool) -> None:
    table = ctx.table_for(table_id)
    seat, asked = table.state.own_seat(ctx.user_id), table.state.vote
    state = await ctx.registry.change_if_room(
        table,
        ctx.user_id,
        lambda state: proposals.answer(state, ctx.user_id, vote_id, agree, ctx.clock.now()),
    )
    if ctx.reply.on_private_message:
        await ctx.show_panel()
    elif state.vote:
        await ctx.update(notices.vote(ctx.public_voice, table.id, state))
    elif asked and agree:
        await ctx.update(notices.carried(ctx.public_voice, asked.wish, state.pace))
    else:
        await ctx.update(Screen(ctx.public_voice("vote.declined", seat=seat)))
