"""Showing a hand and playing from it."""

from collections.abc import Awaitable, Callable, Sequence

from bot import ai
from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.moves import Discard, Move
from bot.engine.notation import read_move
from bot.engine.refusals import Reason, Refusal
from bot.tables import presence, turns
from bot.tables.refusals import TableReason
from bot.tables.table import Table
from bot.ui.actions.channel_check import check_table
from bot.ui.context import Context
from bot.ui.screen import Screen, lines
from bot.ui.screens import notices
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import MOST_PICKED, PLAIN, Notice, PanelState
from bot.ui.screens.seats import voice_at
from bot.ui.screens.story import move_label
from bot.wording import Voice

Intent = Callable[[Sight], Sequence[Move]]


async def _seated(ctx: Context, table_id: int | None, panel: PanelState = PLAIN) -> Table | None:
    """Return the caller's table. If its match is over, show how it ended instead."""
    try:
        table = ctx.table_for(table_id)
    except Refusal:
        if table_id is None or (over := await ctx.registry.recall(ctx.guild_id, table_id)).match is None:
            raise
        if over.seat_of(ctx.user_id) is None:
            raise
        await ctx.show(panel_screen(table_id, over, ctx.user_id, ctx.preferences, ctx.clock, panel))
        return None
    table.state.own_seat(ctx.user_id)
    table.state.need_match()
    return table


async def my_hand(ctx: Context, table_id: int | None = None) -> None:
    if table := await _seated(ctx, table_id):
        if table.state.chairs[table.state.own_seat(ctx.user_id)].waited_for:
            await table.change(lambda state: presence.seen(state, ctx.user_id, ctx.clock.now()))
        await ctx.show_panel()


async def _look_at_hand(ctx: Context, table: Table) -> None:
    await table.change(
        lambda state: presence.finish_reading(presence.seen(state, ctx.user_id, ctx.clock.now()), ctx.user_id)
    )


async def next_deal(ctx: Context, table_id: int) -> None:
    if table := await _seated(ctx, table_id):
        await _look_at_hand(ctx, table)
        await ctx.show_panel()


async def pick(ctx: Context, table_id: int, revision: int, card: Card, copy: int) -> None:
    if not (table := await _seated(ctx, table_id)):
        return
    sight, panel = table.state.sight(table.state.own_seat(ctx.user_id)), PLAIN
    if revision == table.state.match_revision and card in sight.view.hand:
        place = sight.view.hand.index(card) + min(max(0, copy), sight.view.hand.count(card) - 1)
        panel = ctx.panel_state.toggled(sight, place)
    await ctx.show_panel(panel)


async def change_panel(ctx: Context, table_id: int, revision: int, code: str, chosen: Sequence[str]) -> None:
    """Pick cards, turn a page or ask a question. Nothing is played."""
    wanted = PanelState.decode(code)
    wanted = wanted._replace(picked=(*wanted.picked, *map(int, chosen))[:MOST_PICKED])
    if table := await _seated(ctx, table_id, wanted):
        await ctx.show_panel(wanted if revision == table.state.match_revision else PLAIN)


async def _act(ctx: Context, table_id: int | None, act: Callable[[Table], Awaitable[object]]) -> None:
    """Change the caller's table and show their panel. A tap's refusal shows on the panel itself."""
    if not (table := await _seated(ctx, table_id)):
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


async def play(
    ctx: Context, intent: Intent, table_id: int | None = None, revision: int | None = None
) -> None:
    """Make the moves that a tap or a command means."""

    async def act(table: Table) -> None:
        state = table.state
        if revision not in (None, state.match_revision):
            raise Refusal(TableReason.STALE)
        await table.play(ctx.user_id, intent(state.sight(state.own_seat(ctx.user_id))), state.match_revision)

    await _act(ctx, table_id, act)


async def undo(ctx: Context, table_id: int | None = None, revision: int | None = None) -> None:
    await _act(
        ctx,
        table_id,
        lambda table: table.change(lambda state: turns.undo(state, ctx.user_id, revision, ctx.clock.now())),
    )


async def move(ctx: Context, table_id: int, revision: int, written: str) -> None:
    await play(ctx, lambda _: [read_move(written)], table_id, revision)


def _way_out(sight: Sight) -> Sequence[Move]:
    if (moves := sight.variant.go_out(sight.view)) is None:
        raise Refusal(Reason.CANNOT_GO_OUT)
    return moves


async def go_out(ctx: Context, table_id: int, revision: int) -> None:
    await play(ctx, _way_out, table_id, revision)


def _steps(voice: Voice, sight: Sight, moves: Sequence[Move]) -> str:
    """Name a hint's moves: all of a short turn, but of a long one only the next. Asking again gives more."""
    if len(moves) <= 2 or voice.spelled:
        return voice("panel.then").join(move_label(voice, sight, each) for each in moves)
    return voice("panel.first_of", move=move_label(voice, sight, moves[0]), count=len(moves) - 1)


async def hint(ctx: Context, table_id: int | None = None) -> None:
    if not (table := await _seated(ctx, table_id)):
        return
    state, voice = table.state, ctx.voice
    if not state.hints_allowed:
        raise Refusal(TableReason.NO_HINTS)
    if state.awaited is None:
        raise Refusal(TableReason.PAUSED)
    sight = state.sight(state.own_seat(ctx.user_id))
    if sight.view.seat not in sight.view.awaited:
        raise Refusal(Reason.NOT_YOUR_TURN, seat=state.awaited)
    await _look_at_hand(ctx, table)
    advice = ai.hint(sight)
    first = advice.moves[0]
    why = voice(f"hint.{advice.note.code}", **advice.note.facts)
    notice = voice(
        "panel.hint",
        moves=_steps(voice, sight, advice.moves),
        why=why[0].upper() + why[1:],  # it may start with a card's name
    )
    picked = (sight.view.hand.index(first.card),) if isinstance(first, Discard) else ()
    await ctx.show_panel(PanelState(picked), Notice(notice, advice.moves))


async def more(ctx: Context, table_id: int) -> None:
    if table := await _seated(ctx, table_id):
        await ctx.show_panel(cover=notices.more(table.id, table.state, ctx.user_id))


async def review(ctx: Context, table_id: int, number: int) -> None:
    state, moments = await ctx.registry.review(ctx.guild_id, table_id, number, ctx.user_id)
    voice = voice_at(state, ctx.preferences.text_mode)
    told = [voice("deal.moment", text=voice(f"review.{note.code}", **note.facts)) for note in moments]
    text = lines(voice("deal.review", deal=number), *(told or [voice("deal.no_moments")]))
    await ctx.private(Screen(text, four_colours=ctx.preferences.four_colours))
