"""A live tournament: one change at a time, each committed before anyone can see it.

A round and all its tables are stored in one transaction, and so are a night's end and the next night's
sign-up. Results are not pushed here: `catch_up` looks at the tables that it waits for, so it may run at any
time, and any number of times.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Unpack

import msgspec
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.store.refusals import StoreRefusal
from bot.store.tournaments import FinalPlace, TournamentChange
from bot.tables import records, round_limit
from bot.tables.plan import TablePlan
from bot.tables.refusals import TableReason
from bot.tables.registry import TableRegistry
from bot.tables.services import Event, Timer
from bot.tables.state import TableState, TournamentRound, Transition
from bot.tables.table import RETRY, Posted, PostedChanges, Table
from bot.tournaments import check_in, nights, rounds, schedule, snapshot, standings
from bot.tournaments.refusals import TournamentReason
from bot.tournaments.state import Finish, Seating, TournamentState

_EARLY = 1.0  # seconds by which a timer and the wall clock may disagree
_AFTER_THE_END = 10  # seconds until the next night's sign-up is posted, so that it comes below the podium

Change = Callable[[TournamentState], TournamentState]


class TournamentPosts(Posted, frozen=True):
    posted_at: float = 1.0  # 1.1.0 did not store this, so its messages count as old
    announces: int = 0  # the ends of rounds that the message has been moved down the channel for
    parent: int | None = None  # the channel above, if it is held in a thread
    called: bool = False  # whether a night's players have been mentioned to check in
    calls: tuple[int, ...] = ()  # the messages that did so, until they are deleted
    event: int | None = None  # a night's, among the server's events; 0 if it is to have none


class TournamentPostChanges(PostedChanges, total=False):
    announces: int
    parent: int | None
    called: bool
    calls: tuple[int, ...]
    event: int | None


def _final_places(state: TournamentState) -> list[FinalPlace]:
    rows = standings.standings(len(state.entrants), state.rounds)
    champions = standings.champions(rows)
    return [FinalPlace(row.player + 1, row.place, float(row.points), row.player in champions) for row in rows]


class Tournament:
    def __init__(
        self,
        tables: TableRegistry,
        changed: Event["Tournament"],
        adopt: Callable[[tuple[int, int, int], TournamentState], "Tournament"],
        ids: tuple[int, int, int],
        state: TournamentState,
        revision: int,
        posts: TournamentPosts,
    ) -> None:
        self.id, self.guild_id, self.channel_id = ids
        self.state, self.revision, self.posts = state, revision, posts
        self._tables, self._services, self._changed = tables, tables.services, changed
        self._adopt = adopt  # takes the next night of its series, once that is stored
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None

    @property
    def tables_in_play(self) -> list[Table]:
        found = (self._tables.tables.get(seating.table_id) for seating in self.state.unfinished)
        return [table for table in found if table and table.state.stage != "over" and table.state.tournament]

    @property
    def deadline_on_wall(self) -> int:
        return self._services.clock.on_wall(self.state.deadline)

    @property
    def starts_on_wall(self) -> int:
        """When a night or a check-in is to start."""
        clock, night, checking = self._services.clock, self.state.night, self.state.check_in
        return max(night.at if night else 0, clock.on_wall(checking.until) if checking else 0)

    def table_of(self, user_id: int) -> Table | None:
        """Return the table at which a member is playing this round."""
        return next((each for each in self.tables_in_play if each.state.seat_of(user_id) is not None), None)

    async def change(self, step: Change, *, when_over: bool = False) -> TournamentState:
        """Apply a step and commit it, or raise its refusal. Cancelling the caller undoes nothing."""
        if self._services.tasks.closing:
            raise Refusal(TableReason.CLOSING_DOWN)
        return await asyncio.shield(self._services.tasks.start(self._change(step, when_over)))

    async def remember(self, **changes: Unpack[TournamentPostChanges]) -> None:
        """Note what has been posted. If that cannot be saved, it is still known until a restart."""
        self.posts = posts = replace(self.posts, **changes)
        with suppress(StoreRefusal):
            await self._services.store.tournaments.save_posts(self.id, msgspec.json.encode(posts).decode())

    async def move_to_channel(self, channel_id: int) -> None:
        """Hold the tournament in another channel, where its message is to be posted anew.

        Nobody chose that channel for a series, so a night that moves is the last.
        """
        self.channel_id = channel_id
        await self.remember(message=None, stale=None, parent=None)
        with suppress(Refusal):  # the next change stores it
            await self.change(nights.as_the_last, when_over=True)  # a new state is stored with its channel

    def wake(self) -> None:
        """Catch up in the background."""
        if not self._services.tasks.closing:
            self._services.tasks.start(self.catch_up())

    async def catch_up(self) -> None:
        """Count the matches that have ended or been voided, and do what has fallen due."""
        async with self._lock:
            self._set_timer(RETRY)  # replaced below, unless this fails
            state = rounds.with_voids(self.state, await self._services.store.tournaments.voided(self.id))
            for seating in state.unfinished if state.stage == "round" else ():
                if finishes := await self._finishes(seating):
                    state = rounds.record(state, seating.table_id, finishes, self._services.clock.now())
            await self._move_to(state)
            self._set_clock()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _set_timer(self, seconds: float) -> None:
        self.stop()
        if not self._services.tasks.closing:
            self._timer = self._services.timers.call_later(seconds, self.wake)

    def _set_clock(self) -> None:
        self.stop()
        if self.state.stage in ("sign_up", "break"):
            self._set_timer(self._due_in(self.state))

    def _due_in(self, state: TournamentState) -> float:
        """Return the seconds until a sign-up or a break moves on."""
        clock = self._services.clock
        if state.stage == "sign_up":
            return check_in.due_in(state, clock.now(), clock.wall())
        return state.deadline - clock.now()

    async def _change(self, step: Change, when_over: bool) -> TournamentState:
        async with self._lock:
            if self.state.is_over and not when_over:
                raise Refusal(TournamentReason.TOURNAMENT_OVER)
            await self._move_to(step(self.state))
            if self.state.stage == "sign_up":
                self._set_clock()
            return self.state

    async def _finishes(self, seating: Seating) -> tuple[Finish, ...] | None:
        """Return a table's result, or None while it plays. One that cannot be read is a draw."""
        table, state = self._tables.tables.get(seating.table_id), None
        try:
            state = await self._tables.recall(self.guild_id, seating.table_id)
        except Refusal as refusal:
            if refusal.reason is not TableReason.TABLE_GONE:
                raise
        if state and state.stage == "over":
            return rounds.finishes_at(state)
        return None if table else (Finish(),) * len(seating.players)

    async def _move_to(self, state: TournamentState) -> None:
        """Commit a state, having first moved its sign-up on or paired its next round if that is due."""
        openings: list[Transition] = []
        clock = self._services.clock
        if state.stage == "sign_up" and (self._due_in(state) <= _EARLY or check_in.is_answered(state)):
            lost = clock.time_lost(self.guild_id, clock.now() - schedule.CHECK_IN)
            state = check_in.move_on(state, clock.now(), clock.wall(), lost)
        if state.stage == "break" and self._due_in(state) <= _EARLY:
            state = await asyncio.to_thread(rounds.next_round, state, self._services.chances(None).lots())
            openings = [await self._deal(state, seating) for seating in state.unfinished]
        if state is not self.state:
            await self._commit(state, openings)
        if self.state.stage == "cancelled":
            await self._release_tables()
        self._changed.emit(self)

    async def _deal(self, state: TournamentState, seating: Seating) -> Transition:
        terms, now = state.terms, self._services.clock.now()
        people = [person for player in seating.players if (person := state.people[player])]
        head_start = schedule.head_start(len(state.unfinished))
        ends_at = now + head_start + schedule.time_limit(terms, len(people))
        plan = TablePlan(
            people,
            game=terms.game,
            rules=terms.rules,
            pace=terms.pace,
            deal_at_once=True,
            thread=state.thread,
            tournament=TournamentRound(self.id, len(state.rounds), terms.rounds, now, ends_at),
        )
        dealt = await self._tables.prepare(self.guild_id, plan)
        return dealt._replace(state=replace(dealt.state, deadline=dealt.state.deadline + head_start))

    async def _commit(self, state: TournamentState, openings: Sequence[Transition]) -> None:
        def numbered(table_ids: Sequence[int]) -> TournamentState:
            return rounds.with_table_ids(state, table_ids) if table_ids else state

        ends = state.is_over and not self.state.is_over
        following = nights.following(state, self._services.clock.wall()) if ends else None
        change = TournamentChange(
            (self.id, self.guild_id, self.channel_id),
            self.revision,
            lambda table_ids: snapshot.dump(numbered(table_ids)),
            self._services.clock.wall(),
            people=state.everyone if state.everyone != self.state.everyone else None,
            round=len(state.rounds),
            tables=[records.new_table(each) for each in openings],
            places=_final_places(state) if state.stage == "finished" else (),
            following=snapshot.new(following) if following else None,
        )
        table_ids, following_id = await self._services.store.tournaments.commit(change)
        self.state, self.revision = numbered(table_ids), self.revision + 1
        for table_id, opening in zip(table_ids, openings, strict=True):
            self._tables.adopt((table_id, self.guild_id, self.channel_id), opening.state)
        if following and following_id:
            self._adopt((following_id, self.guild_id, self.channel_id), following)._set_timer(_AFTER_THE_END)

    async def _release_tables(self) -> None:
        """Let a cancelled tournament's matches go on as ordinary ones, so that cancelling escapes no loss."""

        def step(state: TableState) -> TableState:
            return round_limit.lift(state, self._services.clock.now())

        for table in self.tables_in_play:
            with suppress(Refusal):  # it then plays on as a tournament's table
                await table.change(step)
