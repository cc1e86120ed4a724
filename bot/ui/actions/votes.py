"""Changing a table's pace and ending it, with the votes that these may need."""

from bot.tables import votes
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.actions.presence import ask
from bot.ui.context import Context
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens import notices
from bot.ui.screens.seats import voice_at
from bot.wording import say


async def pace(ctx: Context, wanted: str) -> None:
    table = ctx.table_for(None)
    state = await table.change(lambda state: votes.change_pace(state, ctx.user_id, wanted))
    if state.pace == wanted:
        await ctx.public(Screen(ctx.voice("vote.pace_set", pace=ctx.voice(f"pace.{wanted}"))))
    else:
        await ctx.public(notices.vote(table.id, state))


def _may_end_alone(ctx: Context, table: Table) -> bool:
    state, seat = table.state, table.state.seat_of(ctx.user_id)
    if ctx.interaction.permissions.manage_messages:
        return True
    if seat is None or state.stage == "lobby":
        return seat == state.host
    agreed = state.vote.agreed if state.vote and state.vote.pace is None else ()
    return set(state.present) <= {seat, *agreed}


async def _choose_table(ctx: Context, tables: list[Table]) -> None:
    told = [
        voice("ask.end.table", number=table.id, game=voice("game.name"), seats=range(len(voice.names)))
        for table in tables
        for voice in [voice_at(table.state)]
    ]
    buttons = tuple(
        Button(say("ask.end.this", number=table.id), routes.AskToEnd(table.id)) for table in tables
    )
    await ctx.private(Screen(lines(say("ask.end.which"), *told), rows=(buttons,)))


async def ask_to_end(ctx: Context, table_id: int | None = None) -> None:
    """Ask before ending a table: the caller if they may do it alone, otherwise the other players."""
    if table_id is None and ctx.interaction.permissions.manage_messages:
        own, tables = (
            ctx.registry.seated_at(ctx.channel_id, ctx.user_id),
            ctx.registry.in_channel(ctx.channel_id),
        )
        if not own and len(tables) > 1:
            await _choose_table(ctx, tables)
            return
        table_id = tables[0].id if tables and not own else None
    table = ctx.table_for(table_id)
    if _may_end_alone(ctx, table):
        await ask(ctx, table, "end", routes.End(table.id))
        return
    if table.state.stage == "lobby":
        table.state.need_host(ctx.user_id)
    state = await table.change(lambda state: votes.propose(state, ctx.user_id, None))
    await ctx.public(notices.vote(table.id, state) if state.vote else Screen(ctx.voice("vote.ended")))


async def end(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    if not _may_end_alone(ctx, table):
        await ask_to_end(ctx, table_id)
        return
    await table.end()
    await ctx.show(Screen(ctx.voice("vote.ended")))


async def vote(ctx: Context, table_id: int, vote_id: int, agree: bool) -> None:
    table = ctx.table_for(table_id)
    seat = table.state.own_seat(ctx.user_id)
    state, voice = (
        await table.change(lambda state: votes.answer(state, ctx.user_id, vote_id, agree)),
        ctx.voice,
    )
    if ctx.reply.on_private_message:
        await ctx.show_panel()
    elif state.vote:
        await ctx.update(notices.vote(table.id, state))
    elif not agree:
        await ctx.update(Screen(voice("vote.declined", seat=seat)))
    else:
        said = "vote.ended" if state.stage == "over" else "vote.pace_set"
        await ctx.update(Screen(voice(said, pace=voice(f"pace.{state.pace}"))))
