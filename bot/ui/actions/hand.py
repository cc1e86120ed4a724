"""Showing a hand and playing from it."""

from collections.abc import Awaitable, Callable, Sequence

from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.moves import Move
from bot.engine.refusals import Reason, Refusal
from bot.tables import presence, turns
from bot.tables.refusals import TableReason
from bot.tables.table import Change, Table
from bot.ui import move_codes
from bot.ui.actions.channel_check import check_table
from bot.ui.context import Context
from bot.ui.input.readings import Reader, the_one_meant
from bot.ui.screens import notices
from bot.ui.screens.hand_layout import layout_of
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import MOST_PICKED, PLAIN, Notice, PanelState

Intent = Callable[[Sight], Sequence[Move]]


async def seated(ctx: Context, table_id: int | None, panel: PanelState = PLAIN) -> Table | None:
    """Return the caller's table. If its match is over, or over for them, show how it ended instead."""
    try:
        table = ctx.table_for(table_id, fits=lambda state: state.started)
    except Refusal:
        if table_id is None or not (over := await ctx.registry.recall(ctx.guild_id, table_id)).started:
            raise
        if over.seat_of(ctx.user_id) is None:
            raise
        await ctx.show(
            panel_screen(ctx.voice, table_id, over, ctx.user_id, ctx.preferences, ctx.clock, panel)
        )
        return None
    if table.state.is_out(ctx.user_id):
        await ctx.show_panel(panel)
        return None
    table.state.own_seat(ctx.user_id)
    table.state.need_started()
    return table


async def my_hand(ctx: Context, table_id: int | None = None) -> None:
    if table := await seated(ctx, table_id):
        if table.state.chairs[table.state.own_seat(ctx.user_id)].waited_for:
            await table.change(lambda state: presence.seen(state, ctx.user_id, ctx.clock.now()))
        await ctx.show_panel()


async def look_at_hand(ctx: Context, table: Table) -> None:
    user_id, now = ctx.user_id, ctx.clock.now
    await table.change(
        lambda state: presence.finish_reading(presence.seen(state, user_id, now()), user_id, now())
    )


async def next_deal(ctx: Context, table_id: int) -> None:
    if table := await seated(ctx, table_id):
        await look_at_hand(ctx, table)
        await ctx.show_panel()


async def pick(ctx: Context, table_id: int, revision: int, card: Card, copy: int) -> None:
    if not (table := await seated(ctx, table_id)):
        return
    sight, panel = table.state.sight(table.state.own_seat(ctx.user_id)), PLAIN
    if revision == table.state.match_revision and card in sight.view.hand:
        place = sight.view.hand.index(card) + min(max(0, copy), sight.view.hand.count(card) - 1)
        panel = layout_of(sight, ctx.preferences.sort).toggled(ctx.panel_state, place)
    await ctx.show_panel(panel)


async def change_panel(ctx: Context, table_id: int, revision: int, code: str, chosen: Sequence[str]) -> None:
    """Pick cards, turn a page or ask a question. Nothing is played."""
    wanted = PanelState.decode(code)
    wanted = wanted._replace(picked=(*wanted.picked, *map(int, chosen))[:MOST_PICKED])
    if table := await seated(ctx, table_id, wanted):
        await ctx.show_panel(wanted if revision == table.state.match_revision else PLAIN)


async def _act_at(ctx: Context, table_id: int | None, act: Callable[[Table], Awaitable[object]]) -> None:
    """Change the caller's table and show their panel. A tap's refusal shows on the panel itself."""
    if not (table := await seated(ctx, table_id)):
        return
    try:
        await check_table(ctx, table)
        await act(table)
    except Refusal as refusal:
        if not ctx.reply.on_private_message:
            raise
        await ctx.show_panel(notice=Notice(ctx.voice("reply.refused", why=ctx.voice.refusal(refusal))))
    else:
        await ctx.show_panel()


async def change(ctx: Context, table_id: int | None, step: Change) -> None:
    """Apply a step that is not a move to the caller's table, and answer as for a move."""
    await _act_at(ctx, table_id, lambda table: table.change(step))


async def play(
    ctx: Context, intent: Intent, table_id: int | None = None, revision: int | None = None
) -> None:
    """Make the moves that a tap or a command means."""

    async def act(table: Table) -> None:
        state = table.state
        if revision not in (None, state.match_revision):
            raise Refusal(TableReason.STALE)
        await table.play(ctx.user_id, intent(state.sight(state.own_seat(ctx.user_id))), state.match_revision)

    await _act_at(ctx, table_id, act)


async def play_typed(ctx: Context, text: str, read: Reader) -> None:
    """Make the moves that some cards mean, typed in English or in the caller's language."""
    await play(ctx, lambda sight: the_one_meant(sight, text, ctx.voice.language, read))


async def ask_first(ctx: Context, move: Move) -> None:
    """Put the question that a move's button would. If the move is not on offer, the judge says why."""
    if not (table := await seated(ctx, None)):
        return
    sight = table.state.sight(table.state.own_seat(ctx.user_id))
    asked = [each.question for each in sight.variant.offers(sight.view) if each.move == move]
    if not asked or not asked[0] or table.state.stage != "playing":
        return await play(ctx, lambda _: [move], table.id, table.state.match_revision)
    await look_at_hand(ctx, table)
    await ctx.show_panel(PanelState(asking=asked[0].code))


async def undo(ctx: Context, table_id: int | None = None, revision: int | None = None) -> None:
    await change(ctx, table_id, lambda state: turns.undo(state, ctx.user_id, revision, ctx.clock.now()))


async def move(ctx: Context, table_id: int, revision: int, written: str) -> None:
    await play(ctx, lambda _: [move_codes.decode(written)], table_id, revision)


def _way_out(sight: Sight) -> Sequence[Move]:
    if (moves := sight.variant.go_out(sight.view)) is None:
        raise Refusal(Reason.CANNOT_GO_OUT)
    return moves


async def go_out(ctx: Context, table_id: int, revision: int) -> None:
    await play(ctx, _way_out, table_id, revision)


async def more(ctx: Context, table_id: int) -> None:
    if table := await seated(ctx, table_id):
        await ctx.show_panel(cover=notices.more(ctx.voice, table.id, table.state, ctx.user_id))
