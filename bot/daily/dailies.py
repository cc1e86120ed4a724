"""Opens each member's table for the day, closes it when its time is up, and tells it how its player did."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.daily import cards, days
from bot.engine.refusals import Refusal
from bot.store.daily_deals import Day
from bot.store.games import Person
from bot.tables import records
from bot.tables.chance import Chance
from bot.tables.plan import TablePlan
from bot.tables.registry import TableRegistry
from bot.tables.services import Timer
from bot.tables.state import DailyDeal, DailyResult
from bot.tables.table import RETRY, Table


class Dailies:
    def __init__(self, tables: TableRegistry) -> None:
        self._tables, self._services, self._store = tables, tables.services, tables.services.store
        self._member_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._closers: dict[int, Timer] = {}  # by table
        self._pars: dict[tuple[int, int], asyncio.Task[None]] = {}  # being worked out, by server and day
        self._services.finished.listen(self._finished)

    def wake(self) -> None:
        for table in self._tables.tables.values():
            if table.state.daily and table.state.stage != "over":
                self._close_at(table, table.state.daily.closes_at)

    async def today(self, guild_id: int) -> Day:
        settings = await self._store.settings.of(guild_id)
        latest = await self._store.dailies.latest_day(guild_id)
        return days.day_at(self._services.clock.wall(), settings.time_zone, latest)

    def in_play(self, guild_id: int, user_id: int) -> Table | None:
        """Return the one daily deal that a member is playing, which may be yesterday's."""
        tables = (each for each in self._tables.in_guild(guild_id) if each.state.daily)
        return next((each for each in tables if each.state.seat_of(user_id) is not None), None)

    async def begin(
        self, guild_id: int, channel_id: int, day: Day, person: Person, on_open: Callable[[Table], object]
    ) -> Table | None:
        """Open a member's table for today, or return None if they have had their try.

        `on_open` gets the table before anything can happen at it.
        """
        async with self._member_locks.setdefault((guild_id, person.id), asyncio.Lock()):
            if await self._store.dailies.has_begun(guild_id, day.number, person.id):
                return None
            if (todays := await self._store.dailies.cards(guild_id, day.number)) is None:
                new = cards.choose(await self._store.settings.of(guild_id), self._services.chances(None).seed)
                todays = await self._store.dailies.store_cards(guild_id, day, new)
                self._work_out_par(guild_id, day.number)
            plan = TablePlan(
                [person],
                computers=[cards.LEVEL],
                game=todays.game,
                rules=todays.rules,
                hints_off=True,
                deal_at_once=True,
                daily=DailyDeal(day.number, day.closes_at),
            )
            opening = await self._tables.prepare(guild_id, plan, Chance(todays.seed))
            stored = records.new_table(opening)
            table_id = await self._store.dailies.begin(
                guild_id, channel_id, day.number, person.id, stored, self._services.clock.wall()
            )
            on_open(table := self._tables.adopt((table_id, guild_id, channel_id), opening.state))
            self._close_at(table, day.closes_at)
            return table

    def _close_at(self, table: Table, moment: float) -> None:
        """A table's own deadlines wait while the bot is off, and the calendar does not."""
        seconds = moment - self._services.clock.wall()
        self._closers[table.id] = self._services.timers.call_later(seconds, partial(self._close, table))

    def _close(self, table: Table) -> None:
        if table.state.stage != "over" and not self._services.tasks.closing:
            self._close_at(table, self._services.clock.wall() + RETRY)  # in case the end cannot be saved
            self._services.tasks.start(table.end("lapsed"))

    def _work_out_par(self, guild_id: int, day: int) -> asyncio.Task[None]:
        async def work() -> None:
            if todays := await self._store.dailies.cards(guild_id, day):
                await self._store.dailies.set_par(
                    guild_id, day, await cards.par(self._services.search_pool, todays)
                )

        if (key := (guild_id, day)) not in self._pars:
            self._pars[key] = self._services.tasks.start(work())
            self._pars[key].add_done_callback(lambda _: self._pars.pop(key))
        return self._pars[key]

    def _finished(self, table: Table) -> None:
        if closer := self._closers.pop(table.id, None):
            closer.cancel()
        state = table.state
        if state.daily and state.ending == "played" and (person := state.people[cards.PLAYER]):
            table.retain()
            self._services.tasks.start(self._tell_result(table, state.daily, person.id))

    async def _tell_result(self, table: Table, daily: DailyDeal, user_id: int) -> None:
        """Put the result on a finished table, for its panel. The margin was stored with the last move."""
        find_board = partial(self._store.dailies.board, table.guild_id, daily.day, user_id)
        with suppress(Refusal):  # the day's board has it all too
            if (board := await find_board()) and board.par is None:
                await asyncio.wait([self._work_out_par(table.guild_id, daily.day)])
                board = await find_board()
            if board and (own := board.own):
                result = DailyResult(own.margin, board.par, own.place, board.players, board.streak)
                told = replace(daily, result=result)
                await table.change(lambda state: replace(state, daily=told), when_over=True)
        table.release()
