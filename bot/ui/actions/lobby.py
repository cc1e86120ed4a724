"""Opening a table, filling its lobby and starting it."""

from collections.abc import Callable

from bot.ai import LEVELS
from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.tables import lobby
from bot.tables.refusals import TableReason
from bot.tables.state import PACES, TableState
from bot.tables.table import Table
from bot.ui.actions import guides
from bot.ui.actions.channel_check import check_place, check_table, place_of
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.screens.lobby import setup_screen

DEFAULT_LEVEL = "normal"


async def _show_dealt(ctx: Context) -> None:
    await ctx.show_table()
    await ctx.show_panel(new=True)


async def new(
    ctx: Context,
    game: str | None,
    computers: int,
    level: str | None,
    rules: RuleValues,
    pace: str | None,
) -> None:
    check_place(ctx)
    levels = [level or DEFAULT_LEVEL] * (computers or bool(level))
    await ctx.registry.open(
        ctx.guild_id,
        place_of(ctx),
        [ctx.person],
        game=game,
        rules=rules,
        pace=pace,
        computers=levels,
        on_open=ctx.at,
    )
    await ctx.show_table()


async def practice(ctx: Context, game: str | None) -> None:
    """Start one deal against an easy computer."""
    check_place(ctx)
    await ctx.registry.open(
        ctx.guild_id,
        place_of(ctx),
        [ctx.person],
        game=game,
        rules={"deals": 1},
        computers=["easy"],
        deal_at_once=True,
        on_open=ctx.at,
    )
    await _show_dealt(ctx)


async def rematch(ctx: Context, table_id: int) -> None:
    """Open the same table again or, if someone just has, join it."""
    for table in ctx.registry.in_channel(ctx.channel_id):
        if table.state.rematch_of == table_id and table.state.stage == "lobby":
            await ctx.registry.join(ctx.at(table), ctx.person)
            await ctx.private(Screen(ctx.voice("lobby.joined", seat=table.state.host)))
            return
    check_place(ctx)
    old = await ctx.registry.recall(ctx.guild_id, table_id)
    table = await ctx.registry.open(
        ctx.guild_id,
        place_of(ctx),
        [ctx.person],
        game=old.game,
        rules=old.rules.by_key(),
        pace=old.pace,
        computers=[chair.level for chair in old.chairs if chair.level],
        hints=old.hints,
        rematch_of=table_id,
        deal_at_once=len(old.humans) == 1,
        on_open=ctx.at,
    )
    await (_show_dealt(ctx) if table.state.match else ctx.show_table())


async def lobby_changed(ctx: Context, table: Table, said: str) -> None:
    """Answer a tap on the lobby with the lobby as it now is, and anything else with a word."""
    if ctx.on_table_message(table):
        await ctx.show_table()
    else:
        await ctx.private(Screen(ctx.voice(said, seat=table.state.host)))


async def join(ctx: Context, table_id: int | None = None) -> None:
    if table_id is None:
        if ctx.registry.seated_at(ctx.channel_id, ctx.user_id):
            raise Refusal(TableReason.SEATED_ELSEWHERE)
        lobbies = [table for table in ctx.registry.in_channel(ctx.channel_id) if table.state.stage == "lobby"]
        if len(lobbies) != 1:
            raise Refusal(TableReason.WHICH_LOBBY if lobbies else TableReason.NO_LOBBY)
        table_id = lobbies[0].id
    table = ctx.table_for(table_id)
    await ctx.registry.join(table, ctx.person)
    await lobby_changed(ctx, table, "lobby.joined")


async def add_computer(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    level = next((chair.level for chair in table.state.chairs if chair.level), DEFAULT_LEVEL)
    await table.change(lambda state: lobby.add_computer(state, ctx.user_id, level, ctx.clock.now()))
    await lobby_changed(ctx, table, "reply.done")


async def start(ctx: Context, table_id: int | None = None) -> None:
    table = ctx.table_for(table_id)
    await check_table(ctx, table)
    await ctx.registry.start(table, ctx.user_id)
    await ctx.show_panel()


async def setup(ctx: Context, table_id: int, key: str | None = None) -> None:
    """Give the host the lobby's controls, and anyone else its rules."""
    state = ctx.table_for(table_id).state
    if state.stage == "lobby" and state.seat_of(ctx.user_id) == state.host:
        await ctx.show(setup_screen(table_id, state, key))
    else:
        await guides.table_rules(ctx, table_id)


async def _set_up(
    ctx: Context, table_id: int, step: Callable[[TableState], TableState], key: str | None = None
) -> None:
    await ctx.show(setup_screen(table_id, await ctx.table_for(table_id).change(step), key))


async def set_rule(ctx: Context, table_id: int, key: str, value: str) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, rules={key: value}), key)


async def set_pace(ctx: Context, table_id: int, pace: str) -> None:
    if pace not in PACES:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, pace=pace))


async def set_level(ctx: Context, table_id: int, level: str) -> None:
    if level not in LEVELS:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, level=level))


async def set_hints(ctx: Context, table_id: int, allowed: bool) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, hints=allowed))


async def remove_computer(ctx: Context, table_id: int) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.remove_computer(state, ctx.user_id))
