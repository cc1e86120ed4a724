"""Setting up a lobby and starting its match."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.ai import Level
from bot.engine.refusals import Refusal
from bot.store.settings import Pace
from bot.tables import lobby
from bot.tables.state import TableState
from bot.tables.table import Table
from bot.ui.actions import guides
from bot.ui.actions.channel_check import check_table
from bot.ui.actions.threads import thread_plan
from bot.ui.context import Context
from bot.ui.limits import MENTIONS, NEW_TERMS
from bot.ui.screen import Screen
from bot.ui.screens import notices
from bot.ui.screens.lobby import joined_screen, new_terms_screen, setup_screen
from bot.ui.screens.my_games import link

DEFAULT_LEVEL: Level = "normal"
HOST_LOOKS_AWAY = 120  # seconds for which a lobby has stood unchanged


async def lobby_changed(ctx: Context, table: Table, said: str) -> None:
    """Answer a tap on the lobby with the lobby as it now is, and anything else with a word."""
    if ctx.on_table_message(table):
        await ctx.show_table()
    else:
        await ctx.private(Screen(ctx.voice(said)))


async def sit_down(ctx: Context, table: Table, side: int | None = None) -> None:
    """Seat the caller in a lobby or, at a match in play, enter their request for a seat."""
    state = table.state
    if state.started:
        ctx.claim_post(mentioning=notices.hosts_to_ask(state))
    ctx.spend()
    await ctx.registry.join(table, ctx.person, await thread_plan(ctx), side)
    if not state.started and (host := state.people[state.host or 0]):  # their mentions were welcome
        ctx.services.limits.give_back(MENTIONS, (host.id, ctx.user_id), MENTIONS.times)


async def welcome(ctx: Context, table: Table, before: TableState, said: Screen) -> None:
    """Answer someone who has joined a lobby, which may have started it. A host who may be away is told."""
    if table.state.started:
        await show_start(ctx, table)
    elif ctx.on_table_message(table):
        await ctx.show_table()
    else:
        await ctx.private(said)
    state, host = table.state, before.people[before.host or 0]
    seat, stood = state.seat_of(ctx.user_id), ctx.clock.now() - before.turn_began >= HOST_LOOKS_AWAY
    if not (stood and host and seat is not None) or (state.started and state.thread == "own"):
        return  # a thread mentions its players itself
    if ctx.store.preferences.of(host.id).alerts and ctx.services.limits.allows(
        MENTIONS, (ctx.user_id, host.id)
    ):
        with suppress(Refusal):  # they have their seat, even if the bot may post no more for them
            await ctx.public(joined_screen(ctx.public_voice, state, host.id, seat, link(table)))


async def change_terms(
    ctx: Context,
    table: Table,
    step: Callable[[TableState], TableState],
    answer: Callable[[], Awaitable[object]],
) -> None:
    """Apply a host's step, answer them, and tell those who joined on other terms.

    The change is refused if it could not be told. Changes that come close together are told once.
    """
    untold: list[int] = []

    def checked(state: TableState) -> TableState:
        after = step(state)
        if lobby.terms(after) != lobby.terms(state):
            for person in filter(None, (after.people[seat] for seat in after.staying)):
                subject = (table.id, person.id, after.pace)
                if person.id != ctx.user_id and ctx.services.limits.allows(NEW_TERMS, subject):
                    ctx.claim_post()
                    ctx.spend(NEW_TERMS, subject)
                    untold.append(person.id)
        return after

    ctx.spend()
    state = await ctx.registry.change_if_room(table, ctx.user_id, checked)
    await answer()
    if untold:
        await ctx.public(new_terms_screen(ctx.public_voice, table.id, state, untold, link(table)))


async def add_computer(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    level = next((chair.level for chair in table.state.chairs if chair.level), DEFAULT_LEVEL)
    await change_terms(
        ctx,
        table,
        lambda state: lobby.add_computer(state, ctx.user_id, level, ctx.clock.now()),
        lambda: lobby_changed(ctx, table, "reply.done"),
    )


async def choose_side(ctx: Context, table_id: int, side: int) -> None:
    """Take a side, and with it a seat if the caller has none."""
    table = ctx.table_for(table_id)
    ctx.spend()
    before = table.state
    if joins := before.stage == "lobby" and before.seat_of(ctx.user_id) is None:
        await sit_down(ctx, table, side)
    try:
        if not (joins and table.state.started):
            await table.change(lambda state: lobby.choose_side(state, ctx.user_id, side, ctx.clock.now()))
    finally:  # they keep their seat if the side is full
        if joins:
            await welcome(ctx, table, before, Screen(ctx.voice("reply.done")))
    if not joins:
        await lobby_changed(ctx, table, "reply.done")


async def start(ctx: Context, table_id: int | None = None) -> None:
    table = ctx.table_for(table_id, fits=lambda state: not state.started)
    await check_table(ctx, table)
    if table.state.stage == "lobby":
        ctx.registry.need_solo_room(table.channel_id, table.state)
    thread = await thread_plan(ctx)
    await table.change(lambda state: lobby.start(state, ctx.user_id, ctx.clock.now(), thread))
    await show_start(ctx, table)


async def show_start(ctx: Context, table: Table, new: bool = False) -> None:
    """Give whoever started a match their hand or, if it is to be played in a thread, the way there."""
    if table.state.thread == "own":
        await ctx.private(Screen(ctx.voice("thread.go")))
    else:
        await ctx.show_panel(new=new)


async def setup(ctx: Context, table_id: int, key: str | None = None) -> None:
    """Give the host the lobby's controls, and anyone else its rules."""
    state = ctx.table_for(table_id).state
    if state.stage == "lobby" and state.seat_of(ctx.user_id) == state.host:
        await ctx.show(setup_screen(ctx.voice, table_id, state, key))
    else:
        await guides.table_rules(ctx, table_id)


async def _set_up(
    ctx: Context, table_id: int, step: Callable[[TableState], TableState], key: str | None = None
) -> None:
    table = ctx.table_for(table_id)
    await change_terms(
        ctx, table, step, lambda: ctx.show(setup_screen(ctx.voice, table_id, table.state, key))
    )


async def set_rule(ctx: Context, table_id: int, key: str, value: str) -> None:
    await _set_up(
        ctx,
        table_id,
        lambda state: lobby.set_up(state, ctx.user_id, ctx.clock.now(), rules={key: value}),
        key,
    )


async def set_pace(ctx: Context, table_id: int, pace: Pace) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, ctx.clock.now(), pace=pace))


async def set_level(ctx: Context, table_id: int, level: Level) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, ctx.clock.now(), level=level))


async def set_hints(ctx: Context, table_id: int, allowed: bool) -> None:
    await _set_up(
        ctx, table_id, lambda state: lobby.set_up(state, ctx.user_id, ctx.clock.now(), hints=allowed)
    )


async def remove_computer(ctx: Context, table_id: int) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.remove_computer(state, ctx.user_id))


async def free_held_seats(ctx: Context, table_id: int) -> None:
    await _set_up(ctx, table_id, lambda state: lobby.stop_holding_seats(state, ctx.user_id))
