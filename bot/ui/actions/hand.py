"""Showing a hand and playing from it."""

from collections.abc import Callable, Sequence

from bot import ai
from bot.engine.match import Sight
from bot.engine.moves import Discard, Move
from bot.engine.notation import read_move
from bot.engine.refusals import Reason, Refusal
from bot.tables.refusals import Why
from bot.tables.table import Table
from bot.ui.actions.place import check_table
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import Screen, lines
from bot.ui.screens import notices
from bot.ui.screens.controls import MOST_PICKED, PLAIN, Look
from bot.ui.screens.seats import voice_at
from bot.ui.screens.story import move_label

Intent = Callable[[Sight], Sequence[Move]]


async def show_panel(
    call: Call,
    table: Table,
    look: Look = PLAIN,
    notice: str = "",
    cover: Screen | None = None,
    new: bool = False,
) -> None:
    """Answer with the caller's panel, or a screen that covers it until the game moves on."""
    sitting, desk = table.sitting, call.desk
    plain = desk.panel(table.id, sitting, call.user_id)
    screen = cover or (
        desk.panel(table.id, sitting, call.user_id, look, notice) if notice or look != PLAIN else plain
    )
    sent = await (call.private if new else call.show)(screen)
    desk.panels.opened(table, call.user_id, sent, hash(plain))
    if table.sitting is not sitting:
        desk.panels.follow(table)


async def _seated(call: Call, table_id: int | None, look: Look = PLAIN) -> Table | None:
    """Return the caller's table. If its match is over, show how it ended instead."""
    try:
        table = call.table_for(table_id)
    except Refusal:
        if table_id is None or (over := await call.lounge.recall(call.guild_id, table_id)).match is None:
            raise
        if over.seat_of(call.user_id) is None:
            raise
        await call.show(call.desk.panel(table_id, over, call.user_id, look))
        return None
    table.sitting.own_seat(call.user_id)
    table.sitting.need_match()
    return table


async def my_hand(call: Call, table_id: int | None = None) -> None:
    if table := await _seated(call, table_id):
        await show_panel(call, table)


async def look(call: Call, table_id: int, plays: int, code: str, *chosen: int) -> None:
    """Pick cards, turn a page or ask a question. Nothing is played."""
    wanted = Look.decode(code)
    wanted = wanted._replace(picked=(*wanted.picked, *chosen)[:MOST_PICKED])
    if table := await _seated(call, table_id, wanted):
        await show_panel(call, table, wanted if plays == table.sitting.plays else PLAIN)


async def play(call: Call, intent: Intent, table_id: int | None = None, plays: int | None = None) -> None:
    """Make the moves that a tap or a command means. A tap's refusal shows on the panel itself."""
    if not (table := await _seated(call, table_id)):
        return
    try:
        await check_table(call, table)
        sitting = table.sitting
        if plays not in (None, sitting.plays):
            raise Refusal(Why.STALE)
        moves = intent(sitting.need_match().sight(sitting.own_seat(call.user_id)))
        await table.play(call.user_id, moves, sitting.plays)
    except Refusal as refusal:
        if not call.reply.on_private_message:
            raise
        await show_panel(call, table, notice=call.voice("reply.refused", why=call.voice.refusal(refusal)))
    else:
        await show_panel(call, table)


async def move(call: Call, table_id: int, plays: int, written: str) -> None:
    await play(call, lambda _: [read_move(written)], table_id, plays)


def _way_out(sight: Sight) -> Sequence[Move]:
    if (moves := sight.variant.go_out(sight.view)) is None:
        raise Refusal(Reason.CANNOT_GO_OUT)
    return moves


async def go_out(call: Call, table_id: int, plays: int) -> None:
    await play(call, _way_out, table_id, plays)


async def hint(call: Call, table_id: int | None = None) -> None:
    if not (table := await _seated(call, table_id)):
        return
    sitting, voice = table.sitting, call.voice
    if not sitting.hints_allowed:
        raise Refusal(Why.NO_HINTS)
    if sitting.awaited is None:
        raise Refusal(Why.PAUSED)
    sight = sitting.need_match().sight(sitting.own_seat(call.user_id))
    if sight.view.seat not in sight.view.awaited:
        raise Refusal(Reason.NOT_YOUR_TURN, seat=sitting.awaited)
    advice = ai.hint(sight)
    first = advice.moves[0]
    why = voice(f"hint.{advice.note.code}", **advice.note.facts)
    notice = voice(
        "panel.hint",
        moves=voice("panel.then").join(move_label(voice, sight.view, each) for each in advice.moves),
        why=why[0].upper() + why[1:],  # it may start with a card's name
    )
    picked = (sight.view.hand.index(first.card),) if isinstance(first, Discard) else ()
    await show_panel(call, table, Look(picked), notice)


async def more(call: Call, table_id: int) -> None:
    if table := await _seated(call, table_id):
        await show_panel(call, table, cover=notices.more(table.id, table.sitting, call.user_id))


async def review(call: Call, table_id: int, number: int) -> None:
    sitting, moments = await call.lounge.review(call.guild_id, table_id, number, call.user_id)
    voice = voice_at(sitting, call.preferences.text_mode)
    told = [voice("deal.moment", text=voice(f"review.{note.code}", **note.facts)) for note in moments]
    text = lines(voice("deal.review", deal=number), *(told or [voice("deal.no_moments")]))
    await call.private(Screen(text, four_colours=call.preferences.four_colours))


BUTTONS: Buttons = {
    "hand": my_hand,
    "look": look,
    "move": move,
    "out": go_out,
    "hint": hint,
    "more": more,
    "review": review,
}
