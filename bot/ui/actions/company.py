"""Leaving, pausing, changing pace and ending a table."""

from bot.engine.refusals import Refusal
from bot.tables import company, lobby
from bot.tables.refusals import Why
from bot.tables.table import Table
from bot.ui.actions.hand import show_panel
from bot.ui.actions.opening import lobby_changed
from bot.ui.actions.place import check_place, check_table
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import Button, Screen, button_id, lines
from bot.ui.screens import notices
from bot.ui.screens.seats import voice_at
from bot.ui.wording import say


async def _ask(call: Call, table: Table, about: str, action: str) -> None:
    playing = table.sitting.match and table.sitting.seat_of(call.user_id) is not None
    no = button_id("hand", table.id) if playing else button_id("never_mind")
    await call.show(notices.question(call.voice, about, button_id(action, table.id), no))


async def never_mind(call: Call) -> None:
    await call.show(Screen(say("reply.never_mind")))


async def leave(call: Call, table_id: int | None = None) -> None:
    """Leave a lobby at once, but ask before leaving a match."""
    table = call.table_for(table_id)
    table.sitting.own_seat(call.user_id)
    if table.sitting.match:
        await _ask(call, table, "leave", "left")
    else:
        await table.change(lambda now: lobby.stand(now, now.own_seat(call.user_id)))
        await lobby_changed(call, table, "lobby.left")


async def left(call: Call, table_id: int) -> None:
    table = call.table_for(table_id)
    await table.change(lambda now: company.leave(now, call.user_id, call.desk.clock.now()))
    await call.show(Screen(call.voice("panel.not_seated")))


async def pause(call: Call, table_id: int | None = None) -> None:
    table = call.table_for(table_id)
    await table.change(lambda now: company.host_pause(now, call.user_id, call.desk.clock.now()))
    await show_panel(call, table)


async def resume(call: Call, table_id: int | None = None) -> None:
    table = call.table_for(table_id)
    check_place(call)
    await table.change(lambda now: company.resume(now, call.user_id, call.desk.clock.now()))
    call.desk.publisher.unblock(table)
    await show_panel(call, table)


async def pace(call: Call, wanted: str) -> None:
    table = call.table_for(None)
    sitting = await table.change(lambda now: company.change_pace(now, call.user_id, wanted))
    if sitting.pace == wanted:
        await call.public(Screen(call.voice("vote.pace_set", pace=call.voice(f"pace.{wanted}"))))
    else:
        await call.public(notices.vote(table.id, sitting))


def _may_end_alone(call: Call, table: Table) -> bool:
    sitting, seat = table.sitting, table.sitting.seat_of(call.user_id)
    if call.interaction.permissions.manage_messages:
        return True
    if seat is None or sitting.stage == "lobby":
        return seat == sitting.host
    agreed = sitting.vote.agreed if sitting.vote and sitting.vote.pace is None else ()
    return set(sitting.present) <= {seat, *agreed}


async def _choose_table(call: Call, tables: list[Table]) -> None:
    told = [
        voice("ask.end.table", number=table.id, game=voice("game.name"), seats=range(len(voice.names)))
        for table in tables
        for voice in [voice_at(table.sitting)]
    ]
    buttons = tuple(
        Button(say("ask.end.this", number=table.id), button_id("end", table.id)) for table in tables
    )
    await call.private(Screen(lines(say("ask.end.which"), *told), rows=(buttons,)))


async def end(call: Call, table_id: int | None = None) -> None:
    """Ask before ending a table: the caller if they may do it alone, otherwise the other players."""
    if table_id is None and call.interaction.permissions.manage_messages:
        own, tables = (
            call.lounge.seated_at(call.channel_id, call.user_id),
            call.lounge.in_channel(call.channel_id),
        )
        if not own and len(tables) > 1:
            await _choose_table(call, tables)
            return
        table_id = tables[0].id if tables and not own else None
    table = call.table_for(table_id)
    if _may_end_alone(call, table):
        await _ask(call, table, "end", "ended")
        return
    if table.sitting.stage == "lobby":
        table.sitting.need_host(call.user_id)
    sitting = await table.change(lambda now: company.propose(now, call.user_id, None))
    await call.public(notices.vote(table.id, sitting) if sitting.vote else Screen(call.voice("vote.ended")))


async def ended(call: Call, table_id: int) -> None:
    table = call.table_for(table_id)
    if not _may_end_alone(call, table):
        await end(call, table_id)
        return
    await call.lounge.end(table)
    await call.show(Screen(call.voice("vote.ended")))


async def vote(call: Call, table_id: int, vote_id: int, agree: int) -> None:
    table = call.table_for(table_id)
    seat = table.sitting.own_seat(call.user_id)
    sitting, voice = (
        await table.change(lambda now: company.answer(now, call.user_id, vote_id, bool(agree))),
        call.voice,
    )
    if call.reply.on_private_message:
        await show_panel(call, table)
    elif sitting.vote:
        await call.update(notices.vote(table.id, sitting))
    elif not agree:
        await call.update(Screen(voice("vote.declined", seat=seat)))
    else:
        said = "vote.ended" if sitting.stage == "over" else "vote.pace_set"
        await call.update(Screen(voice(said, pace=voice(f"pace.{sitting.pace}"))))


async def repost(call: Call) -> None:
    """Bring the caller's table, or for a spectator every table here, to the foot of the channel."""
    own = call.lounge.seated_at(call.channel_id, call.user_id)
    if not (tables := [own] if own else call.lounge.in_channel(call.channel_id)):
        raise Refusal(Why.NO_LOBBY)
    for table in tables:
        await check_table(call, table)
    await call.private(Screen(say("reply.reposted")))
    for table in tables:
        call.desk.publisher.repost(table)


BUTTONS: Buttons = {
    "never_mind": never_mind,
    "leave": leave,
    "left": left,
    "pause": pause,
    "resume": resume,
    "end": end,
    "ended": ended,
    "vote": vote,
}
