"""Hints during a deal, and reviews after it."""

from functools import partial

from bot import ai
from bot.engine.moves import Discard
from bot.engine.refusals import Reason, Refusal
from bot.tables import reviews
from bot.tables.refusals import TableReason
from bot.ui.actions.hand import look_at_hand, seated
from bot.ui.context import Context
from bot.ui.screens.panel_state import Notice, PanelState
from bot.ui.screens.review import reasons_text, review_screen, step_label
from bot.wording import capitalised


async def hint(ctx: Context, table_id: int | None = None) -> None:
    if not (table := await seated(ctx, table_id)):
        return
    state, voice = table.state, ctx.voice
    if not state.hints_allowed:
        if state.daily:
            raise Refusal(TableReason.NO_DAILY_HINTS)
        raise Refusal(TableReason.NO_TOURNAMENT_HINTS if state.tournament else TableReason.NO_HINTS)
    if state.awaited is None:
        raise Refusal(TableReason.PAUSED)
    seat = state.own_seat(ctx.user_id)
    sight = state.sight(seat)
    if seat not in sight.view.awaited:
        raise Refusal(Reason.NOT_YOUR_TURN, seat=state.awaited)
    await look_at_hand(ctx, table)
    moves, reasons = await ctx.services.search_pool.run(partial(ai.hint, sight))
    if table.state.sight(seat) != sight:  # the game moved on during the search
        return await ctx.show_panel()
    notice = voice(
        "panel.hint", moves=capitalised(step_label(voice, sight, moves)), why=reasons_text(voice, reasons)
    )
    picked = (sight.view.hand.index(moves[0].card),) if isinstance(moves[0], Discard) else ()
    await ctx.show_panel(PanelState(picked), Notice(notice, moves))


async def review(ctx: Context, table_id: int, number: int, moment: int | None = None) -> None:
    """Open a review in a message of its own or, given a moment's number, turn to it in place."""
    state, moments = await reviews.review(ctx.registry, ctx.guild_id, table_id, number, ctx.user_id)
    screen = review_screen(ctx.voice, table_id, state, number, moments, moment or 1, ctx.preferences)
    await (ctx.private if moment is None else ctx.show)(screen)
