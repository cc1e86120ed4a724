"""Keeps every open table, and opens, finds and joins them."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Self
from weakref import WeakValueDictionary

import msgspec

from bot import ai
from bot.engine.house_rules import RuleValues
from bot.engine.match import Shuffler
from bot.engine.refusals import Refusal
from bot.engine.state import Note
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import Store
from bot.store.games import Person, StoredTable
from bot.store.refusals import StoreRefusal
from bot.tables import lobby, presence, records, snapshot
from bot.tables.clock import Clock
from bot.tables.refusals import TableReason
from bot.tables.services import TableServices
from bot.tables.state import DEFAULT_PACE, Chair, TableState, Transition
from bot.tables.table import Posts, Table

TABLES_A_CHANNEL = 5
_RECENT = 600  # seconds; a table that changed this close to the stop may not have been redrawn

log = logging.getLogger(__name__)


class TableRegistry:
    def __init__(self, services: TableServices) -> None:
        self.services = services
        self.clock = services.clock
        self.tables: dict[int, Table] = {}  # until they close
        self.recently_changed: set[int] = set()  # loaded tables that changed just before the last stop
        self._store = services.store
        self._by_channel: dict[int, list[Table]] = {}
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        services.closed.listen(self._remove)

    @classmethod
    async def load(cls, store: Store, wall: Callable[[], float], shuffle: Shuffler) -> Self:
        """Read every unfinished table. Nothing moves until `wake`."""
        downtime, alive_at = await store.uptime.wake(wall())
        registry = cls(TableServices(store, Clock(wall, downtime), shuffle))
        async for stored in store.games.unfinished():
            await registry._restore(stored)
            if stored.updated_at > alive_at - _RECENT:
                registry.recently_changed.add(stored.id)
        return registry

    async def _restore(self, stored: StoredTable) -> None:
        try:
            state, posts = snapshot.load(stored), msgspec.json.decode(stored.posts, type=Posts)
            if state.match:
                for seat in range(state.match.seats):
                    state.variant.options(state.match.sight(seat).view)
        except Exception as error:
            log.error("Table %d cannot be read (%s), and is set aside.", stored.id, type(error).__name__)
            await self._store.games.set_status(stored.id, "unreadable")
            return
        self._add(Table(self.services, stored[:3], state, stored.revision, posts))

    def wake(self) -> None:
        for table in list(self.tables.values()):
            table.wake()
            if table.state.stage == "over":
                table.announce_finish()

    async def beat(self) -> None:
        """Note that the bot is still running."""
        with suppress(StoreRefusal):
            await self._store.uptime.beat(self.clock.wall())

    async def close(self, patience: float) -> None:
        """Stop the clocks, and let work in hand finish."""
        for table in self.tables.values():
            table.stop()
        await self.services.tasks.close(patience)
        await self.services.search_pool.close()
        await self.beat()

    def _add(self, table: Table) -> Table:
        self.tables[table.id] = table
        self._by_channel.setdefault(table.channel_id, []).append(table)
        return table

    def _remove(self, table: Table) -> None:
        del self.tables[table.id]
        self._by_channel[table.channel_id].remove(table)
        if not self._by_channel[table.channel_id]:
            del self._by_channel[table.channel_id]

    def in_channel(self, channel_id: int) -> list[Table]:
        return [table for table in self._by_channel.get(channel_id, ()) if table.state.stage != "over"]

    def in_guild(self, guild_id: int) -> list[Table]:
        return [t for t in self.tables.values() if t.guild_id == guild_id and t.state.stage != "over"]

    def seated_at(self, channel_id: int, user_id: int) -> Table | None:
        return next((t for t in self.in_channel(channel_id) if t.state.seat_of(user_id) is not None), None)

    def own_table(self, channel_id: int, user_id: int) -> Table:
        if (table := self.seated_at(channel_id, user_id)) is None:
            raise Refusal(TableReason.NOT_SEATED)
        return table

    def find(self, guild_id: int, table_id: int) -> Table:
        """Return one of this server's open tables."""
        table = self.tables.get(table_id)
        if table is None or table.guild_id != guild_id or table.state.stage == "over":
            raise Refusal(TableReason.TABLE_GONE)
        return table

    async def recall(self, guild_id: int, table_id: int) -> TableState:
        """Return how one of this server's tables stands, or stood at its end."""
        if (table := self.tables.get(table_id)) and table.guild_id == guild_id:
            return table.state
        stored = await self._store.games.find(guild_id, table_id)
        try:
            if stored:
                return snapshot.load(stored)
        except (msgspec.DecodeError, Refusal):
            log.warning("Table %d cannot be read.", table_id)
        raise Refusal(TableReason.TABLE_GONE)

    def _channel_lock(self, channel_id: int) -> asyncio.Lock:
        """Return the lock under which a channel's tables gain players, so that nobody sits at two."""
        return self._channel_locks.setdefault(channel_id, asyncio.Lock())

    async def _chair(self, guild_id: int, user_id: int, game: str) -> Chair:
        return Chair(newcomer=not await self._store.scores.has_played(guild_id, user_id, game))

    async def open(
        self,
        guild_id: int,
        place: Sequence[int],
        people: Sequence[Person],
        *,
        game: str | None = None,
        rules: RuleValues | None = None,
        pace: str | None = None,
        computers: Iterable[str] = (),
        hints: bool = False,
        rematch_of: int | None = None,
        deal_at_once: bool = False,
        on_open: Callable[[Table], object] | None = None,
    ) -> Table:
        """Open a table, with the server's defaults for what is not given.

        It is a lobby that the first person hosts or, with `deal_at_once`, a match with no host. `place` is
        the channel's id, then its parent's if it is a thread. `on_open` gets the table before anything
        can happen at it.
        """
        defaults = await self._store.settings.of(guild_id)
        if defaults.channels and not set(place) & set(defaults.channels):
            raise Refusal(TableReason.CHANNEL_NOT_ALLOWED, channels=defaults.channels)
        game = game or defaults.game or DEFAULT_GAME
        state = TableState(
            game=game,
            rules=variant(game).rules(defaults.rules.get(game)).amended(rules or {}),
            pace=pace or defaults.pace or DEFAULT_PACE,
            hints=hints,
            rematch_of=rematch_of,
            host=None if deal_at_once else 0,
        )
        for person in people:
            state = lobby.sit(state, await self._chair(guild_id, person.id, game), person, self.clock.now())
        for level in computers:
            state = lobby.sit(state, Chair(level), None, self.clock.now())
        opening = (
            lobby.deal(state, self.services.shuffle, self.clock.now())
            if deal_at_once
            else Transition(state, [], ())
        )
        return await asyncio.shield(
            self.services.tasks.start(self._create(guild_id, place[0], opening, on_open))
        )

    async def _create(
        self, guild_id: int, channel_id: int, opening: Transition, on_open: Callable[[Table], object] | None
    ) -> Table:
        state = opening.state
        async with self._channel_lock(channel_id):
            if any(person and self.seated_at(channel_id, person.id) for person in state.people):
                raise Refusal(TableReason.SEATED_ELSEWHERE)
            if len(self.in_channel(channel_id)) >= TABLES_A_CHANNEL:
                raise Refusal(TableReason.CHANNEL_FULL, count=TABLES_A_CHANNEL)
            table_id = await self._store.games.create(
                guild_id,
                channel_id,
                snapshot.dump(state),
                state.people,
                self.clock.wall(),
                records.journal_entry(opening),
            )
            table = self._add(Table(self.services, (table_id, guild_id, channel_id), state, 0, Posts()))
        if on_open:
            on_open(table)
        table.wake()
        return table

    async def join(self, table: Table, person: Person) -> None:
        chair = await self._chair(table.guild_id, person.id, table.state.game)
        async with self._channel_lock(table.channel_id):
            if seated := self.seated_at(table.channel_id, person.id):
                raise Refusal(TableReason.ALREADY_SEATED if seated is table else TableReason.SEATED_ELSEWHERE)
            await table.change(lambda state: lobby.sit(state, chair, person, self.clock.now()))

    async def start(self, table: Table, user_id: int) -> None:
        await table.change(lambda state: lobby.start(state, user_id, self.services.shuffle, self.clock.now()))

    async def forget(self, user_id: int) -> None:
        """Take a member, their id and their name off every open table."""
        for table in list(self.tables.values()):
            if any(person and person.id == user_id for person in table.state.people):
                await table.change(
                    lambda state: presence.forget(state, user_id, self.clock.now()), when_over=True
                )

    async def review(
        self, guild_id: int, table_id: int, number: int, user_id: int
    ) -> tuple[TableState, list[Note]]:
        """Return the moments that mattered to a player in a finished deal, counted from 1."""
        state = await self.recall(guild_id, table_id)
        seat = next((seat for seat, who in enumerate(state.people) if who and who.id == user_id), None)
        if seat is None or not 1 <= number <= state.deals_done:
            raise Refusal(TableReason.NOTHING_TO_REVIEW)
        match = state.need_match()
        steps, automatic = (await self._store.games.played_deals(table_id, number))[-1]
        if all(at in automatic for at, (mover, _) in enumerate(steps) if mover == seat):
            raise Refusal(TableReason.NOTHING_TO_REVIEW)
        earlier = match.results[: number - 1]
        # It takes some milliseconds, so a thread is enough.
        return state, await asyncio.to_thread(
            ai.review, match.game, match.rules, match.seats, steps, seat, earlier, automatic
        )
