"""A live table: one change at a time, each committed before anyone can see it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import TypedDict, Unpack

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.moves import DRAW, Move
from bot.engine.refusals import Refusal
from bot.store.games import TableChange
from bot.store.refusals import StoreRefusal
from bot.tables import autoplay, buying, endings, proposals, records, round_limit, snapshot, turn_clock, turns
from bot.tables.refusals import TableReason
from bot.tables.services import TableServices, Timer
from bot.tables.sharing import shared
from bot.tables.state import IDLE_LIFE, PACES, Ending, TableState, Transition

RETRY = 30  # seconds until the clock or a computer tries a failed save again
LEAST_GRACE = 30  # seconds a turn gets after any outage

Change = Callable[[TableState], TableState | Transition]


class Posted(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where a public message is, so that a restart neither repeats nor forgets it."""

    message: int | None = None
    posted_at: float = 0.0  # 0 when it must be posted anew, such as below a deal's result
    stale: int | None = None  # the message before it, until that is deleted


class Posts(Posted, frozen=True):
    """All that has been posted for a table."""

    deals: int = 0  # whose results are posted
    alert: int | None = None
    alerted: int = 0  # the turn that was announced
    warned: int = 0  # the turn that was warned of its deadline
    warned_of: float = 0.0  # that deadline, which 1.1.0 did not store
    thread: int | None = None  # the match's own, which shares its id with the lobby's message
    reported: bool = False  # the result has been posted outside that thread
    called: bool = False  # its players have been mentioned, as it is a tournament's or has moved out
    parent: int | None = None  # the channel above, if it was opened in a thread, or the one that it moved to
    moved_out: bool = False  # of a thread that was locked or deleted, or of a deleted channel


class PostedChanges(TypedDict, total=False):
    message: int | None
    posted_at: float
    stale: int | None


class PostChanges(PostedChanges, total=False):
    deals: int
    alert: int | None
    alerted: int
    warned: int
    warned_of: float
    thread: int | None
    reported: bool
    called: bool
    parent: int | None


def _due(state: TableState) -> float:
    """Return when the table must next act by itself."""
    if state.unshown_since:  # no clock runs, but a table that can never be shown lapses as a paused one does
        return state.deadline + IDLE_LIFE * (state.stage == "playing")
    closes = buying.closes_at(state)
    return state.deadline if closes == inf else closes


class Table:
    __slots__ = (
        "_driving",
        "_lock",
        "_opened_in",
        "_retained",
        "_save_failed",
        "_services",
        "_timer",
        "guild_id",
        "id",
        "posts",
        "revision",
        "state",
    )

    def __init__(
        self,
        services: TableServices,
        ids: tuple[int, int, int],
        state: TableState,
        revision: int,
        posts: Posts,
    ) -> None:
        self.id, self.guild_id, self._opened_in = ids
        self.state, self.revision, self.posts = state, revision, posts
        self._services = services
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._driving = False
        self._retained = 0
        self._save_failed = False

    @property
    def channel_id(self) -> int:
        """Where the table was opened or, if it has had to leave that place, the channel that it moved to."""
        return self.posts.parent if self.posts.moved_out and self.posts.parent else self._opened_in

    @property
    def play_channel_id(self) -> int:
        """Where the table's messages go: its own thread, or else its channel."""
        return self.posts.thread or self.channel_id

    @property
    def computers_busy(self) -> bool:
        return self._driving

    async def change(self, step: Change, *, when_over: bool = False) -> TableState:
        """Apply a step and commit it, or raise its refusal. Cancelling the caller undoes nothing."""
        if self._services.tasks.closing:
            raise Refusal(TableReason.CLOSING_DOWN)
        return await asyncio.shield(self._services.tasks.start(self._change(step, when_over)))

    async def play(self, user_id: int, moves: Sequence[Move], seen: int | None) -> TableState:
        now = self._services.clock.now
        if list(moves) == [DRAW]:
            return await self.change(lambda state: buying.draw(state, user_id, seen, now()))
        return await self.change(lambda state: turns.move(state, user_id, moves, seen, now()))

    async def end(self, ending: Ending) -> None:
        """End the table as it stands, if it is not over already."""
        await self.change(
            lambda state: state if state.stage == "over" else endings.finish(state, ending), when_over=True
        )

    async def remember(self, **changes: Unpack[PostChanges]) -> None:
        """Note what has been posted. If that cannot be saved, it is still known until a restart."""
        self.posts = replace(self.posts, **changes)
        with suppress(StoreRefusal):
            await self._services.store.games.save_posts(self.id, msgspec.json.encode(self.posts).decode())

    def move_to(self, channel_id: int) -> None:
        """Change the channel in memory. Only the registry calls this, as it finds tables by their channel."""
        self._opened_in = channel_id

    def retain(self) -> None:
        """Keep a finished table from closing until `release`, so that a restart takes the work up again."""
        self._retained += 1

    def release(self) -> None:
        self._retained -= 1
        if not self._retained:
            self._services.closed.emit(self)
            games = self._services.store.games  # a lobby that was never dealt leaves no trace
            self._services.tasks.start(
                games.set_status(self.id, "done") if self.state.match else games.delete(self.id)
            )

    def announce_finish(self) -> None:
        """Tell the listeners that the table is over, and close it unless one of them retains it."""
        self.retain()
        self._services.finished.emit(self)
        self.release()

    async def _change(self, step: Change, when_over: bool = False) -> TableState:
        async with self._lock:
            before = self.state
            if before.stage == "over" and not when_over:
                raise Refusal(TableReason.TABLE_GONE)
            result = step(before)
            transition = result if isinstance(result, Transition) else Transition(result, [], ())
            if (after := transition.state) is before:
                return before
            if own := after.tournament:
                lost = self._time_lost(own.counted_from)
                after = round_limit.applied(before, after, self._services.clock.now(), lost)
                transition = transition._replace(state=after)
            ends = after.stage == "over" and before.stage != "over"
            try:
                await self._commit(transition, ends)
            except StoreRefusal:
                self._save_failed = True
                raise
            after = shared(after, before.match) if transition.steps else after
            self.state, self.revision = after, self.revision + 1
            self._save_failed &= after.clock_epoch == before.clock_epoch
        self.wake()
        self._services.changed.emit(self)
        if ends:
            self.announce_finish()
        return after

    async def _commit(self, transition: Transition, ends: bool) -> None:
        after, now = transition.state, self._services.clock.wall()
        change = TableChange(
            self.id,
            self.guild_id,
            self.revision,
            snapshot.dump(after),
            now,
            played=records.journal_entry(transition),
            people=after.everyone if after.everyone != self.state.everyone else None,
            deal_results=records.deal_results(self.state, after),
            finished=records.finished_match(self.id, self.guild_id, after, now)
            if ends and after.match and after.policy.is_recorded
            else None,
            daily_margin=records.daily_margin(after) if ends else None,
        )
        await self._services.store.games.commit(change)

    def wake(self) -> None:
        """Set the clock for the state as it now is, and let computers play if it is their turn."""
        self.stop()
        if self.state.stage == "over" or self._services.tasks.closing:
            return
        if self._automatic_seat() is None:
            self._set_timer(_due(self.state) - self._services.clock.now(), self._on_timer)
        elif not self._driving:
            self._driving = True
            self._services.tasks.start(self._drive())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self.stop()
        if not self._services.tasks.closing:
            self._timer = self._services.timers.call_later(seconds, callback)

    def _automatic_seat(self) -> Seat | None:
        seat = self.state.awaited
        return None if seat in self.state.present or self.state.claims.until else seat

    async def _drive(self) -> None:
        try:
            while (seat := self._automatic_seat()) is not None and not self._services.tasks.closing:
                await self._play_for(seat)
        except Exception:
            self._set_timer(RETRY, self.wake)
            raise
        finally:
            self._driving = False
            self._services.changed.emit(self)

    async def _play_for(self, seat: Seat) -> None:
        """Play a turn for a computer, an absent player or one out of time, unless the table moves first."""
        services, seen = self._services, self.state
        level = seen.chairs[seat].level or autoplay.STAND_IN
        progress = await autoplay.whole_turn(services.search_pool, level, seen, seat)

        def step(state: TableState) -> TableState | Transition:
            moved = (state.match_revision, state.clock_epoch, state.draft) != (
                seen.match_revision,
                seen.clock_epoch,
                seen.draft,
            )
            if moved or state.stage != "playing" or state.claims.until:
                return state
            if progress is None:
                return buying.decline(state, services.clock.now(), automatic=True)
            if seat not in state.present:
                return turns.advance(state, progress, services.clock.now(), automatic=True)
            played = turns.missed(state, seat, progress, services.clock.now())
            return played._replace(state=proposals.recount(played.state, services.clock.now()))

        await self._change(step)

    def _time_lost(self, since: float) -> float:
        """Return for how long since then nobody could move, which is all of a turn in which a save failed."""
        clock = self._services.clock
        if self._save_failed:
            return clock.now() - max(since, self.state.turn_began)
        return clock.time_lost(self.guild_id, since)

    def _on_timer(self) -> None:
        self._set_timer(RETRY, self._on_timer)  # replaced by any change; otherwise this one failed
        self._services.tasks.start(self._time_is_up(self.state))

    async def _time_is_up(self, seen: TableState) -> None:
        clock = self._services.clock
        if clock.now() < _due(seen) - 1:
            self.wake()
        elif _due(seen) == buying.closes_at(seen):
            await self._change(
                lambda state: buying.settle(state, clock.now(), buying.closes_at(state) == _due(seen))
            )
        elif (seat := seen.awaited) is None or not seen.policy.timed or seen.unshown_since:
            await self._change(lambda state: endings.finish(state, "lapsed") if state is seen else state)
        elif lost := self._time_lost(seen.turn_began):
            # The player could not have moved for a while, so that time is theirs again.
            grace = min(PACES[seen.pace], max(lost, LEAST_GRACE))
            longer = turn_clock.extended(seen, clock.now(), grace)
            await self._change(lambda state: longer if state is seen else state)
            self._save_failed = False
        elif self.state is seen:
            await self._play_for(seat)
