"""Keeps every open table, and opens, finds and joins them."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store.games import Person, StoredTable
from bot.store.refusals import StoreRefusal
from bot.tables import lobby, places, playable, policy, presence, records, snapshot, takeover
from bot.tables.chance import Chance
from bot.tables.plan import TablePlan
from bot.tables.refusals import TableReason
from bot.tables.services import TableServices
from bot.tables.state import Chair, TableState, ThreadPlan, Transition
from bot.tables.table import Posts, Table

SOLO_TABLES = 5  # for one member in one channel
_CHANNELS_NAMED = 5
_RECENT = 600  # seconds; a table that changed this close to the stop may not have been redrawn
_PUT_ASIDE_AFTER = 15 * 60

Fits = Callable[[TableState], bool]
"""Says whether a command makes sense at a table."""

log = logging.getLogger(__name__)


def any_table(_: TableState) -> bool:
    return True


def _is_put_aside(state: TableState, now: float) -> bool:
    """Say whether a table is paused, or is a match against computers that has stood still for a while."""
    alone = state.policy is policy.SOLO or not state.policy.is_public
    return state.stage == "paused" or (alone and now > state.turn_began + _PUT_ASIDE_AFTER)


def _unlist(index: dict[int, list[Table]], key: int, table: Table) -> None:
    index[key].remove(table)
    if not index[key]:
        del index[key]


class TableRegistry:
    def __init__(self, services: TableServices) -> None:
        self.services = services
        self.clock = services.clock
        self.tables: dict[int, Table] = {}  # until they close
        self.recently_changed: set[int] = set()  # loaded tables that changed just before the last stop
        self._store = services.store
        self._by_channel: dict[int, list[Table]] = {}
        self._by_guild: dict[int, list[Table]] = {}
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        services.closed.listen(self._remove)

    async def load(self, stopped_at: float) -> None:
        """Read every unfinished table. Nothing moves until `wake`."""
        async for stored in self._store.games.unfinished():
            await self._restore(stored)
            if stored.updated_at > stopped_at - _RECENT:
                self.recently_changed.add(stored.id)

    async def _restore(self, stored: StoredTable) -> None:
        try:
            state, posts = (
                snapshot.load(stored, self.services.chances),
                msgspec.json.decode(stored.posts, type=Posts),
            )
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

    def stop(self) -> None:
        for table in self.tables.values():
            table.stop()

    def _add(self, table: Table) -> Table:
        self.tables[table.id] = table
        self._by_guild.setdefault(table.guild_id, []).append(table)
        for channel_id in {table.channel_id, table.play_channel_id}:
            self._by_channel.setdefault(channel_id, []).append(table)
        return table

    def _remove(self, table: Table) -> None:
        del self.tables[table.id]
        _unlist(self._by_guild, table.guild_id, table)
        for channel_id in {table.channel_id, table.play_channel_id}:
            _unlist(self._by_channel, channel_id, table)

    async def move_to_thread(self, table: Table, thread_id: int) -> None:
        """Give a table its own thread. It can still be played from the channel that it was opened in."""
        self._by_channel.setdefault(thread_id, []).append(table)
        await table.remember(thread=thread_id, message=None, alerted=table.state.clock_epoch)

    async def move_out(self, table: Table, channel_id: int) -> None:
        """Move a table out of a place that it has lost, to a channel where it is to be posted anew."""
        self._remove(table)
        # The message that its own thread grew from, which shares its id, would send players there.
        stale = table.posts.thread if channel_id == table.channel_id else None
        table.posts = Posts(
            deals=table.posts.deals,
            alerted=table.state.clock_epoch,
            stale=stale,
            parent=channel_id,
            moved_out=True,
        )
        await self._add(table).remember()

    async def bring(self, table: Table, channel_id: int) -> None:
        """Bring a private table to the channel where its player now is, so that typed commands find it."""
        if table.channel_id != channel_id:
            self._remove(table)
            table.move_to(channel_id)
            self._add(table)
            with suppress(StoreRefusal):  # it is still known until a restart
                await self._store.games.save_channel(table.id, channel_id)

    def all_in_channel(self, channel_id: int) -> list[Table]:
        """Return the open tables of a channel and of its threads, the oldest first."""
        return [table for table in self._by_channel.get(channel_id, ()) if table.state.stage != "over"]

    def in_channel(self, channel_id: int) -> list[Table]:
        """Return those of a channel's tables that are public."""
        return [table for table in self.all_in_channel(channel_id) if table.state.policy.is_public]

    def unclosed_in_guild(self, guild_id: int) -> list[Table]:
        """Return a server's tables, with those that are over but have yet to post their results."""
        return list(self._by_guild.get(guild_id, ()))

    def in_guild(self, guild_id: int) -> list[Table]:
        return [table for table in self.unclosed_in_guild(guild_id) if table.state.stage != "over"]

    def seats_of(self, channel_id: int, user_id: int) -> list[Table]:
        return [each for each in self.all_in_channel(channel_id) if each.state.seat_of(user_id) is not None]

    def practice_of(self, guild_id: int, person: Person | None, game: str) -> Table | None:
        """Return a member's practice at one game, if that is in play on this server."""
        practices = (each for each in self.in_guild(guild_id) if each.state.practice)
        own = (each for each in practices if person and each.state.seat_of(person.id) is not None)
        return next((each for each in own if each.state.game == game), None)

    def tables_meant(self, channel_id: int, user_id: int, fits: Fits = any_table) -> list[Table]:
        """Return those of a member's tables that a command typed in this channel could mean.

        Each of these tests narrows them, unless it would leave none: the table is played here and not in a
        thread; it fits the command; it has not been put aside.
        """
        now, tables = self.clock.now(), self.seats_of(channel_id, user_id)
        tables = [table for table in tables if table.play_channel_id == channel_id] or tables
        tables = [table for table in tables if fits(table.state)] or tables
        return [table for table in tables if not _is_put_aside(table.state, now)] or tables

    def not_seated(self, guild_id: int, user_id: int) -> Refusal:
        """Return the refusal for a member who has no table in a channel. It says where they have one."""
        own = [table for table in self.in_guild(guild_id) if table.state.seat_of(user_id) is not None]
        if channels := tuple(dict.fromkeys(table.play_channel_id for table in own)):
            return Refusal(TableReason.SEATED_IN_OTHER_CHANNEL, channels=channels[-_CHANNELS_NAMED:])
        return Refusal(TableReason.NOT_SEATED)

    def _others(self, channel_id: int, table: Table | None = None) -> list[TableState]:
        """Return the tables that count toward a member's limits in a channel, those in its threads too."""
        return [each.state for each in self.in_channel(channel_id) if each is not table]

    def _played_in(self, channel_id: int) -> list[TableState]:
        """Return the tables that count toward a channel's own limits."""
        return [each.state for each in self.in_channel(channel_id) if each.play_channel_id == channel_id]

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
                return snapshot.load(stored, self.services.chances)
        except (msgspec.DecodeError, Refusal):
            log.warning("Table %d cannot be read.", table_id)
        raise Refusal(TableReason.TABLE_GONE)

    def _channel_lock(self, channel_id: int) -> asyncio.Lock:
        """Return the lock under which a channel's tables gain players, so that nobody sits at two."""
        return self._channel_locks.setdefault(channel_id, asyncio.Lock())

    async def _is_newcomer(self, guild_id: int, user_id: int, game: str) -> bool:
        return not await self._store.scores.has_played(guild_id, user_id, variant(game).base)

    async def need_allowed(self, guild_id: int, place: Sequence[int]) -> None:
        """Refuse a place that is outside the channels to which the server keeps the bot."""
        settings = await self._store.settings.of(guild_id)
        if settings.channels and not set(place) & set(settings.channels):
            raise Refusal(TableReason.CHANNEL_NOT_ALLOWED, channels=settings.channels)

    async def open(
        self,
        guild_id: int,
        place: Sequence[int],
        plan: TablePlan,
        on_open: Callable[[Table], object] | None = None,
    ) -> Table:
        """Open a table. `place` is the channel's id, then its parent's if it is a thread.

        `on_open` gets the table before anything can happen at it.
        """
        opening = await self.prepare(guild_id, plan)
        if opening.state.policy.is_public:
            await self.need_allowed(guild_id, place)
        return await asyncio.shield(
            self.services.tasks.start(self._create(guild_id, place[0], opening, on_open))
        )

    async def prepare(self, guild_id: int, plan: TablePlan, chance: Chance | None = None) -> Transition:
        """Return how a table would begin. Nothing is stored."""
        settings, now = await self._store.settings.of(guild_id), self.clock.now()
        state = plan.empty_table(settings, chance or self.services.chances(None))
        for person in (*plan.people, *plan.invited):
            newcomer = await self._is_newcomer(guild_id, person.id, state.game)
            state = lobby.sit(
                state,
                Chair(
                    presence="here" if person in plan.people else "invited",
                    newcomer=newcomer,
                    side=plan.sides.get(person.id),
                ),
                person,
                now,
            )
        for level in plan.computers_for(state):
            state = lobby.sit(state, Chair(level), None, now)
        playable.check(state.variant, state.rules, len(state.chairs))
        return lobby.deal(state, now) if plan.deal_at_once else Transition(state, [], ())

    def adopt(self, ids: tuple[int, int, int], state: TableState) -> Table:
        """Open a prepared table that the caller has stored, whatever the channel's limits."""
        table = self._add(Table(self.services, ids, state, 0, Posts()))
        table.wake()
        self.services.changed.emit(table)
        return table

    def need_solo_room(self, channel_id: int, state: TableState) -> None:
        """Refuse one person's table of computers if they have too many here."""
        if len(state.staying) == 1 and len(state.humans) < len(state.chairs):
            person = state.people[state.staying[0]]
            own = self.seats_of(channel_id, person.id) if person else []
            if sum(table.state.policy is policy.SOLO for table in own) >= SOLO_TABLES:
                raise Refusal(TableReason.TOO_MANY_SOLO, count=SOLO_TABLES)

    def _need_room(self, channel_id: int, state: TableState) -> None:
        for person in filter(None, (state.people[seat] for seat in state.staying)):
            places.need_free(person.id, state, self._others(channel_id))
        if not state.invited:
            self.need_solo_room(channel_id, state)
        places.need_room(places.kinds(state), self._played_in(channel_id), TableReason.CHANNEL_FULL)

    async def change_if_room(
        self, table: Table, user_id: int, step: Callable[[TableState], TableState]
    ) -> TableState:
        """Apply a member's step that may make a table take a place in its channel, if there is room."""

        def checked(state: TableState) -> TableState:
            after = step(state)
            wanted = places.kinds(after) - places.kinds(state)
            places.need_room(wanted, self._played_in(table.play_channel_id), TableReason.NO_PLACE_FREE)
            places.need_members_free(user_id, state, after, self._others(table.channel_id, table))
            return after

        async with self._channel_lock(table.channel_id):
            return await table.change(checked)

    async def _create(
        self, guild_id: int, channel_id: int, opening: Transition, on_open: Callable[[Table], object] | None
    ) -> Table:
        state = opening.state
        async with self._channel_lock(channel_id):
            if state.policy.is_public:
                self._need_room(channel_id, state)
            elif self.practice_of(guild_id, state.people[0], state.game):  # they tapped twice at once
                raise Refusal(TableReason.ALREADY_SEATED)
            stored = records.new_table(opening)
            table_id = await self._store.games.create(guild_id, channel_id, stored, self.clock.wall())
            table = self._add(Table(self.services, (table_id, guild_id, channel_id), state, 0, Posts()))
        if on_open:
            on_open(table)
        table.wake()
        return table

    async def join(self, table: Table, person: Person, thread: ThreadPlan, side: int | None = None) -> None:
        """Seat a member in a lobby or, once the match has begun, ask its host for a seat.

        A lobby that starts by itself does so in the same change, with them on `side` if that has room.
        """
        newcomer = await self._is_newcomer(table.guild_id, person.id, table.state.game)

        def step(state: TableState) -> TableState | Transition:
            if state.match:
                return takeover.apply(state, person, newcomer)
            now = self.clock.now()
            joined = lobby.join(state, Chair(newcomer=newcomer), person, now)
            if not lobby.starts_itself(joined):
                return joined
            if side is not None:
                with suppress(Refusal):
                    joined = lobby.choose_side(joined, person.id, side, now)
            return lobby.deal(replace(joined, thread=thread), now)

        async with self._channel_lock(table.channel_id):
            if table in self.seats_of(table.channel_id, person.id):
                raise Refusal(TableReason.ALREADY_SEATED)
            places.need_free(person.id, table.state, self._others(table.channel_id, table))
            await table.change(step)

    async def forget(self, user_id: int) -> None:
        """Take a member, their id and their name off every open table."""
        for table in list(self.tables.values()):
            if any(person and person.id == user_id for person in table.state.everyone):
                await table.change(
                    lambda state: presence.forget(state, user_id, self.clock.now()), when_over=True
                )
