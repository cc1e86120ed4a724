"""A live table: one change at a time, each committed before anyone can see it."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.ai import Thinkers
from bot.engine.cards import Seat
from bot.engine.match import Shuffler
from bot.engine.moves import Move
from bot.engine.refusals import Refusal
from bot.store import games, results
from bot.store.database import Database, StoreRefusal
from bot.tables import autoplay, company, turns
from bot.tables.chores import Chores
from bot.tables.clock import Clock
from bot.tables.refusals import Why
from bot.tables.sitting import PACES, Played, Sitting, dump

RETRY = 30  # seconds until the clock or a computer tries a failed save again
LEAST_GRACE = 30  # seconds a turn gets after any outage

Change = Callable[[Sitting], Sitting | Played]


class Posts(Struct, frozen=True, omit_defaults=True, gc=False):
    """What has been posted for a table, so that a restart neither repeats nor forgets it."""

    message: int | None = None
    posted_at: float = 0.0
    stale: int | None = None  # the message before it, until that is deleted
    deals: int = 0  # reckonings posted
    alert: int | None = None
    alerted: int = 0  # the turn that was announced
    warned: int = 0  # the turn that was warned of its deadline


@dataclass
class House:
    """What every table shares."""

    db: Database
    clock: Clock
    shuffle: Shuffler
    thinkers: Thinkers = field(default_factory=Thinkers)
    chores: Chores = field(default_factory=Chores)
    changed: Callable[["Table"], None] = lambda table: None


class Table:
    __slots__ = (
        "_driving",
        "_house",
        "_lock",
        "_save_failed",
        "_timer",
        "channel_id",
        "guild_id",
        "id",
        "posts",
        "revision",
        "sitting",
    )

    def __init__(
        self, house: House, ids: tuple[int, int, int], sitting: Sitting, revision: int, posts: Posts
    ) -> None:
        self.id, self.guild_id, self.channel_id = ids
        self.sitting, self.revision, self.posts = sitting, revision, posts
        self._house = house
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._driving = False
        self._save_failed = False

    @property
    def computers_busy(self) -> bool:
        return self._driving

    async def change(self, step: Change, *, when_over: bool = False) -> Sitting:
        """Apply a step and commit it, or raise its refusal. Cancelling the caller undoes nothing."""
        if self._house.chores.closing:
            raise Refusal(Why.CLOSING_DOWN)
        return await asyncio.shield(self._house.chores.start(self._change(step, when_over)))

    async def play(self, user_id: int, moves: Iterable[Move], seen: int | None) -> Sitting:
        house = self._house
        return await self.change(
            lambda s: turns.move(s, user_id, moves, seen, house.shuffle, house.clock.now())
        )

    async def remember(self, **changes: object) -> None:
        """Note what has been posted. If that cannot be saved, it is still known until a restart."""
        self.posts = replace(self.posts, **changes)
        stored = msgspec.json.encode(self.posts).decode()
        try:
            await self._house.db.write(lambda db: games.save_posts(db, self.id, stored))
        except StoreRefusal:
            return

    async def _change(self, step: Change, when_over: bool = False) -> Sitting:
        async with self._lock:
            before = self.sitting
            if before.stage == "over" and not when_over:
                raise Refusal(Why.TABLE_GONE)
            result = step(before)
            played = result if isinstance(result, Played) else Played(result, [], ())
            if played.sitting is before:
                return before
            try:
                await self._house.db.write(self._saver(before, played))
            except StoreRefusal:
                self._save_failed = True
                raise
            self.sitting, self.revision = played.sitting, self.revision + 1
            self._save_failed &= played.sitting.turn == before.turn
        self.wake()
        self._house.changed(self)
        return played.sitting

    def _saver(self, before: Sitting, played: Played) -> Callable[[Connection], None]:
        after, revision, now = played.sitting, self.revision, self._house.clock.wall()
        snapshot = dump(after)

        def save(db: Connection) -> None:
            games.save(db, self.id, revision, snapshot, now)
            if played.steps:
                games.journal(db, self.id, revision + 1, played.steps, played.events, played.automatic)
            if after.people != before.people:
                games.seat(db, self.id, self.guild_id, after.people)
            if after.stage == "over" and before.stage != "over" and after.match:
                results.record(db, self._finished(after, now))

        return save

    def _finished(self, over: Sitting, now: float) -> results.FinishedMatch:
        match = over.need_match()
        placings = tuple(
            results.Placing(
                side=side,
                user_id=person.id if person else None,
                level=over.chairs[seat].level,
                place=over.places[seat],
                won=seat in over.winners,
                points=match.totals[side],
            )
            for seat, (person, side) in enumerate(zip(over.people, over.sides, strict=True))
        )
        return results.FinishedMatch(
            self.id, self.guild_id, over.game, now, str(over.ending), over.rated, match.results, placings
        )

    def wake(self) -> None:
        """Set the clock for the sitting as it now is, and let computers play if it is their turn."""
        self.stop()
        if self.sitting.stage == "over" or self._house.chores.closing:
            return
        if self._automatic_seat() is None:
            self._set_timer(self.sitting.deadline - self._house.clock.now(), self._ring)
        elif not self._driving:
            self._driving = True
            self._house.chores.start(self._drive())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self.stop()
        if not self._house.chores.closing:
            self._timer = asyncio.get_running_loop().call_later(max(0.0, seconds), callback)

    def _automatic_seat(self) -> Seat | None:
        seat = self.sitting.awaited
        return None if seat in self.sitting.present else seat

    async def _drive(self) -> None:
        try:
            while (seat := self._automatic_seat()) is not None and not self._house.chores.closing:
                await self._play_for(seat)
        except Exception:
            self._set_timer(RETRY, self.wake)
            raise
        finally:
            self._driving = False
            self._house.changed(self)

    async def _play_for(self, seat: Seat) -> None:
        """Play a turn for a computer, an absent player or one out of time, unless the table moves first."""
        house, seen = self._house, self.sitting
        level = seen.chairs[seat].level or autoplay.STAND_IN
        progress = await autoplay.whole_turn(house.thinkers, level, seen.need_match(), seat, house.shuffle)

        def step(now: Sitting) -> Sitting | Played:
            if (now.plays, now.turn, now.stage) != (seen.plays, seen.turn, "playing"):
                return now
            if seat in now.present:
                played = turns.missed(now, seat, progress, house.shuffle, house.clock.now())
                played = played._replace(sitting=company.recount(played.sitting))
            else:
                played = turns.advance(now, progress, house.shuffle, house.clock.now())
            return played._replace(automatic=True)

        await self._change(step)

    def _ring(self) -> None:
        self._set_timer(RETRY, self._ring)  # replaced by any change; otherwise this one failed
        self._house.chores.start(self._time_is_up(self.sitting))

    async def _time_is_up(self, seen: Sitting) -> None:
        clock = self._house.clock
        if clock.now() < seen.deadline - 1:
            self.wake()
        elif (seat := seen.awaited) is None:
            await self._change(lambda now: turns.finish(now, "lapsed") if now is seen else now)
        elif lost := (
            PACES[seen.pace] if self._save_failed else clock.time_lost(self.guild_id, seen.turn_began)
        ):
            # The player could not have moved for a while, so that time is theirs again.
            grace = min(PACES[seen.pace], max(lost, LEAST_GRACE))
            longer = replace(seen, turn_began=clock.now(), deadline=clock.now() + grace)
            await self._change(lambda now: longer if now is seen else now)
            self._save_failed = False
        elif self.sitting is seen:
            await self._play_for(seat)
