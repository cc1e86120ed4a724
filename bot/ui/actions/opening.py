"""Opening a table, filling its lobby and starting it."""

from collections.abc import Callable, Mapping

from bot.ai import LEVELS
from bot.engine.house_rules import Value
from bot.engine.refusals import Refusal
from bot.tables import lobby
from bot.tables.refusals import Why
from bot.tables.sitting import PACES, Sitting
from bot.tables.table import Table
from bot.ui.actions import guides
from bot.ui.actions.hand import show_panel
from bot.ui.actions.place import check_place, check_table, place_of
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.posting import Board
from bot.ui.screen import Screen
from bot.ui.screens.lobby import setup_screen
from bot.ui.screens.table import table_screen

DEFAULT_LEVEL = "normal"


async def _announce(call: Call, table: Table) -> None:
    """Answer with a new table's first message. If that is lost, the publisher posts it."""
    screen = table_screen(table.id, table.sitting, call.desk.clock)
    if (sent := await call.public(screen)) and sent.id:
        await call.desk.publisher.adopt(table, sent.id, Board(hash(screen), sent.upload))


async def _deal_at_once(call: Call, table: Table) -> None:
    await call.lounge.start(table, call.user_id)
    await _announce(call, table)
    await show_panel(call, table, new=True)


async def new(
    call: Call,
    game: str | None,
    computers: int,
    level: str | None,
    rules: Mapping[str, Value],
    pace: str | None,
) -> None:
    check_place(call)
    levels = [level or DEFAULT_LEVEL] * (computers or bool(level))
    table = await call.lounge.open(
        call.guild_id, place_of(call), call.person, game=game, rules=rules, pace=pace, computers=levels
    )
    await _announce(call, call.at(table))


async def practice(call: Call) -> None:
    """Start one deal against an easy computer."""
    check_place(call)
    table = await call.lounge.open(
        call.guild_id, place_of(call), call.person, rules={"deals": 1}, computers=["easy"]
    )
    await _deal_at_once(call, call.at(table))


async def rematch(call: Call, table_id: int) -> None:
    """Open the same table again or, if someone just has, join it."""
    for table in call.lounge.in_channel(call.channel_id):
        if table.sitting.rematch_of == table_id and table.sitting.stage == "lobby":
            await call.lounge.join(call.at(table), call.person)
            await call.private(Screen(call.voice("lobby.joined", seat=table.sitting.host)))
            return
    check_place(call)
    old = await call.lounge.recall(call.guild_id, table_id)
    table = await call.lounge.open(
        call.guild_id,
        place_of(call),
        call.person,
        game=old.game,
        rules=old.rules,
        pace=old.pace,
        computers=[chair.level for chair in old.chairs if chair.level],
        hints=old.hints,
        rematch_of=table_id,
    )
    await (_deal_at_once if len(old.humans) == 1 else _announce)(call, call.at(table))


async def lobby_changed(call: Call, table: Table, said: str) -> None:
    """Answer a tap on the lobby with the lobby as it now is, and anything else with a word."""
    message = call.interaction.message
    if message and message.id == table.posts.message:
        await call.update(table_screen(table.id, table.sitting, call.desk.clock))
        call.desk.publisher.doubt(table)  # two answers can cross, so it draws once more
    else:
        await call.private(Screen(call.voice(said, seat=table.sitting.host)))


async def join(call: Call, table_id: int | None = None) -> None:
    if table_id is None:
        if call.lounge.seated_at(call.channel_id, call.user_id):
            raise Refusal(Why.SEATED_ELSEWHERE)
        lobbies = [
            table for table in call.lounge.in_channel(call.channel_id) if table.sitting.stage == "lobby"
        ]
        if len(lobbies) != 1:
            raise Refusal(Why.WHICH_LOBBY if lobbies else Why.NO_LOBBY)
        table_id = lobbies[0].id
    table = call.table_for(table_id)
    await call.lounge.join(table, call.person)
    await lobby_changed(call, table, "lobby.joined")


async def add_computer(call: Call, table_id: int) -> None:
    table = call.table_for(table_id)
    level = next((chair.level for chair in table.sitting.chairs if chair.level), DEFAULT_LEVEL)
    await table.change(lambda now: lobby.add_computer(now, call.user_id, level, call.desk.clock.now()))
    await lobby_changed(call, table, "reply.done")


async def start(call: Call, table_id: int | None = None) -> None:
    table = call.table_for(table_id)
    await check_table(call, table)
    await call.lounge.start(table, call.user_id)
    await show_panel(call, table)


async def setup(call: Call, table_id: int, key: str = "") -> None:
    """Give the host the lobby's controls, and anyone else its rules."""
    sitting = call.table_for(table_id).sitting
    if sitting.stage == "lobby" and sitting.seat_of(call.user_id) == sitting.host:
        await call.show(setup_screen(table_id, sitting, key))
    else:
        await guides.table_rules(call, table_id)


async def _set_up(call: Call, table_id: int, step: Callable[[Sitting], Sitting], key: str = "") -> None:
    await call.show(setup_screen(table_id, await call.table_for(table_id).change(step), key))


async def set_rule(call: Call, table_id: int, key: str, value: str) -> None:
    await _set_up(call, table_id, lambda now: lobby.set_up(now, call.user_id, rules={key: value}), key)


async def set_pace(call: Call, table_id: int, pace: str) -> None:
    if pace not in PACES:
        raise Refusal(Why.UNKNOWN_BUTTON)
    await _set_up(call, table_id, lambda now: lobby.set_up(now, call.user_id, pace=pace))


async def set_level(call: Call, table_id: int, level: str) -> None:
    if level not in LEVELS:
        raise Refusal(Why.UNKNOWN_BUTTON)
    await _set_up(call, table_id, lambda now: lobby.set_up(now, call.user_id, level=level))


async def set_hints(call: Call, table_id: int, allowed: int) -> None:
    await _set_up(call, table_id, lambda now: lobby.set_up(now, call.user_id, hints=bool(allowed)))


async def remove_computer(call: Call, table_id: int) -> None:
    await _set_up(call, table_id, lambda now: lobby.remove_computer(now, call.user_id))


BUTTONS: Buttons = {
    "practice": practice,
    "rematch": rematch,
    "join": join,
    "add": add_computer,
    "start": start,
    "setup": setup,
    "rule": set_rule,
    "lobby_pace": set_pace,
    "level": set_level,
    "hints": set_hints,
    "remove": remove_computer,
}
