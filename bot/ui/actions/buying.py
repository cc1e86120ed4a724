"""Buying the top discard."""

from bot.engine.moves import PASS
from bot.tables import buying
from bot.ui.actions import hand
from bot.ui.context import Context


async def answer(
    ctx: Context, wanted: bool, table_id: int | None = None, revision: int | None = None
) -> None:
    await hand.change(
        ctx, table_id, lambda state: buying.answer(state, ctx.user_id, wanted, revision, ctx.clock.now())
    )


async def decline_pile(ctx: Context) -> None:
    """Pass: in turn as a move, and out of turn as the answer that one would not buy."""
    state = ctx.table_for(None, fits=lambda state: state.started).state
    if state.own_seat(ctx.user_id) in buying.buyers(state):
        await answer(ctx, False)
    else:
        await hand.play(ctx, lambda _: [PASS])


async def set_auto_buy(ctx: Context, table_id: int, on: bool) -> None:
    await hand.change(
        ctx, table_id, lambda state: buying.set_auto_buy(state, ctx.user_id, on, ctx.clock.now())
    )
