"""Every open table: opening, finding, joining and closing them."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Self
from weakref import WeakValueDictionary

import msgspec

from bot import ai
from bot.engine.house_rules import Value, amended
from bot.engine.match import Shuffler
from bot.engine.refusals import Refusal
from bot.engine.state import Note
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import games, results, servers, uptime
from bot.store.database import Database, StoreRefusal
from bot.store.games import Person
from bot.tables import company, lobby, sitting, turns
from bot.tables.clock import Clock
from bot.tables.refusals import Why
from bot.tables.sitting import DEFAULT_PACE, Chair, Ending, Sitting
from bot.tables.table import House, Posts, Table

TABLES_A_CHANNEL = 5
_RECENT = 600  # seconds; a table that changed this close to the stop may not have been redrawn
_PAGE = 200

log = logging.getLogger(__name__)


class Lounge:
    def __init__(self, house: House) -> None:
        self.house = house
        self.clock = house.clock
        self.tables: dict[int, Table] = {}  # until their last message is posted
        self.unsure: list[Table] = []  # loaded, and perhaps ahead of what Discord shows
        self._by_channel: dict[int, list[Table]] = {}
        self._doors: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def load(cls, db: Database, wall: Callable[[], float], shuffle: Shuffler) -> Self:
        """Read every unfinished table. Nothing moves until `wake`."""
        downtime, alive_at = await db.write(partial(uptime.wake, now=wall()))
        lounge, last = cls(House(db, Clock(wall, downtime), shuffle)), 0
        while page := await db.read(partial(games.unfinished, after=last, limit=_PAGE)):
            last = page[-1].id
            for stored in page:
                await lounge._restore(stored, recent=stored.updated_at > alive_at - _RECENT)
        return lounge

    async def _restore(self, stored: games.StoredTable, recent: bool) -> None:
        try:
            found, posts = sitting.load(stored), msgspec.json.decode(stored.posts, type=Posts)
            if found.match:
                for seat in range(found.match.seats):
                    found.variant.options(found.match.sight(seat).view)
        except Exception as error:
            log.error("Table %d cannot be read (%s), and is set aside.", stored.id, type(error).__name__)
            await self.house.db.write(partial(games.set_status, table_id=stored.id, status="unreadable"))
            return
        table = self._add(Table(self.house, stored[:3], found, stored.revision, posts))
        if recent or found.stage == "over" or not posts.message or posts.deals != found.deals_done:
            self.unsure.append(table)

    def wake(self) -> None:
        for table in self.tables.values():
            table.wake()

    async def beat(self) -> None:
        """Note that the bot is still running."""
        with suppress(StoreRefusal):
            await self.house.db.write(partial(uptime.beat, now=self.clock.wall()))

    async def close(self, patience: float) -> None:
        """Stop the clocks, and let work in hand finish."""
        for table in self.tables.values():
            table.stop()
        await self.house.chores.close(patience)
        await self.house.thinkers.close()
        await self.beat()

    def _add(self, table: Table) -> Table:
        self.tables[table.id] = table
        self._by_channel.setdefault(table.channel_id, []).append(table)
        return table

    async def retire(self, table: Table) -> None:
        """Let go of a table that is over and has had its last message. A lobby leaves no trace."""
        if self.tables.pop(table.id, None) is None:
            return
        self._by_channel[table.channel_id].remove(table)
        if not self._by_channel[table.channel_id]:
            del self._by_channel[table.channel_id]
        tidy = partial(games.set_status, status="done") if table.sitting.match else games.delete
        await self.house.db.write(lambda db: tidy(db, table.id))

    def in_channel(self, channel_id: int) -> list[Table]:
        return [table for table in self._by_channel.get(channel_id, ()) if table.sitting.stage != "over"]

    def in_guild(self, guild_id: int) -> list[Table]:
        return [t for t in self.tables.values() if t.guild_id == guild_id and t.sitting.stage != "over"]

    def seated_at(self, channel_id: int, user_id: int) -> Table | None:
        return next((t for t in self.in_channel(channel_id) if t.sitting.seat_of(user_id) is not None), None)

    def own_table(self, channel_id: int, user_id: int) -> Table:
        if (table := self.seated_at(channel_id, user_id)) is None:
            raise Refusal(Why.NOT_SEATED)
        return table

    def find(self, guild_id: int, table_id: int) -> Table:
        """Return one of this server's open tables."""
        table = self.tables.get(table_id)
        if table is None or table.guild_id != guild_id or table.sitting.stage == "over":
            raise Refusal(Why.TABLE_GONE)
        return table

    async def recall(self, guild_id: int, table_id: int) -> Sitting:
        """Return how one of this server's tables stands, or stood at its end."""
        if (table := self.tables.get(table_id)) and table.guild_id == guild_id:
            return table.sitting
        stored = await self.house.db.read(lambda db: games.find(db, guild_id, table_id))
        try:
            if stored:
                return sitting.load(stored)
        except (msgspec.DecodeError, Refusal):
            log.warning("Table %d cannot be read.", table_id)
        raise Refusal(Why.TABLE_GONE)

    def _door(self, channel_id: int) -> asyncio.Lock:
        """The lock under which a channel's tables gain players, so that nobody sits at two."""
        return self._doors.setdefault(channel_id, asyncio.Lock())

    async def _chair(self, guild_id: int, user_id: int, game: str) -> Chair:
        played = await self.house.db.read(lambda db: results.has_played(db, guild_id, user_id, game))
        return Chair(newcomer=not played)

    async def open(
        self,
        guild_id: int,
        place: Sequence[int],
        host: Person,
        *,
        game: str | None = None,
        rules: Mapping[str, Value] | None = None,
        pace: str | None = None,
        computers: Iterable[str] = (),
        hints: bool = False,
        rematch_of: int | None = None,
    ) -> Table:
        """Open a lobby, with the server's defaults for what is not given.

        `place` is the channel's id, then its parent's if it is a thread.
        """
        defaults = await self.house.db.read(lambda db: servers.settings(db, guild_id))
        if defaults.channels and not set(place) & set(defaults.channels):
            raise Refusal(Why.CHANNEL_NOT_ALLOWED, channels=defaults.channels)
        game = game or defaults.game or DEFAULT_GAME
        opened = Sitting(
            game=game,
            rules=variant(game).rules(amended(defaults.rules.get(game, {}), rules or {})),
            pace=pace or defaults.pace or DEFAULT_PACE,
            hints=hints,
            rematch_of=rematch_of,
        )
        opened = lobby.sit(opened, await self._chair(guild_id, host.id, game), host, self.clock.now())
        for level in computers:
            opened = lobby.sit(opened, Chair(level), None, self.clock.now())
        return await asyncio.shield(self.house.chores.start(self._create(guild_id, place[0], host, opened)))

    async def _create(self, guild_id: int, channel_id: int, host: Person, opened: Sitting) -> Table:
        now = self.clock.wall()

        def create(db: Connection) -> int:
            table_id = games.create(db, guild_id, channel_id, sitting.dump(opened), now)
            games.seat(db, table_id, guild_id, opened.people)
            return table_id

        async with self._door(channel_id):
            if self.seated_at(channel_id, host.id):
                raise Refusal(Why.SEATED_ELSEWHERE)
            if len(self.in_channel(channel_id)) >= TABLES_A_CHANNEL:
                raise Refusal(Why.CHANNEL_FULL, count=TABLES_A_CHANNEL)
            ids = (await self.house.db.write(create), guild_id, channel_id)
            table = self._add(Table(self.house, ids, opened, 0, Posts()))
        table.wake()
        return table

    async def join(self, table: Table, person: Person) -> None:
        chair = await self._chair(table.guild_id, person.id, table.sitting.game)
        async with self._door(table.channel_id):
            if seated := self.seated_at(table.channel_id, person.id):
                raise Refusal(Why.ALREADY_SEATED if seated is table else Why.SEATED_ELSEWHERE)
            await table.change(lambda now: lobby.sit(now, chair, person, self.clock.now()))

    async def start(self, table: Table, user_id: int) -> None:
        await table.change(lambda now: lobby.start(now, user_id, self.house.shuffle, self.clock.now()))

    async def end(self, table: Table, ending: Ending = "ended") -> None:
        """End a table with no winner, if it is not over already."""
        await table.change(
            lambda now: now if now.stage == "over" else turns.finish(now, ending), when_over=True
        )

    async def forget(self, user_id: int) -> None:
        """Take a member, their id and their name off every open table."""
        for table in list(self.tables.values()):
            if any(person and person.id == user_id for person in table.sitting.people):
                await table.change(lambda now: company.forget(now, user_id, self.clock.now()), when_over=True)

    async def review(
        self, guild_id: int, table_id: int, number: int, user_id: int
    ) -> tuple[Sitting, list[Note]]:
        """Return the moments that mattered to a player in a finished deal, counted from 1."""
        found = await self.recall(guild_id, table_id)
        seat = next((seat for seat, who in enumerate(found.people) if who and who.id == user_id), None)
        if seat is None or not 1 <= number <= found.deals_done:
            raise Refusal(Why.NOTHING_TO_REVIEW)
        match = found.need_match()
        steps, automatic = (await self.house.db.read(lambda db: games.played_deals(db, table_id, number)))[-1]
        if all(at in automatic for at, (mover, _) in enumerate(steps) if mover == seat):
            raise Refusal(Why.NOTHING_TO_REVIEW)
        earlier = match.results[: number - 1]
        # It takes some milliseconds, so a thread is enough.
        return found, await asyncio.to_thread(
            ai.review, match.game, match.rules, match.seats, steps, seat, earlier, automatic
        )
