"""Paces the bot's work, so that overload slows every table alike and starves none.

It goes by the event loop's clock and waits by sleeping, so a simulator that moves that clock moves it too.
"""

import asyncio
import heapq
import time
from bisect import bisect_left, insort
from collections import deque
from contextvars import ContextVar
from itertools import count

CALLS_A_SECOND = 46  # Discord allows 50, and discord.py does not pace for it
# While requests have to wait they are spaced evenly, as two bursts a second apart can reach Discord in one.
_SAVED_UP = 3.5  # gaps between requests, so that four may go together after a long pass of the event loop
_SPACED_FOR = 2.0  # seconds since a request last had to wait
_NO_WAIT = 1e-6  # seconds; a sleep can fall short by a rounding error

# Patience: the seconds for which each kind of redraw gives way to taps, while the bot is busy.
NEEDED_PANEL, PUBLIC_TABLE, WAITING_PANEL = 0.0, 8.0, 30.0

REDRAWS_A_TAP = 3  # while both are overdue; more than a tap causes, so that redraws catch up
_IDLE_PASS = 0.0005  # seconds; after a longer pass of the event loop, earlier work may be unfinished

owed_since: ContextVar[float | None] = ContextVar("owed_since", default=None)
"""When the redraw that a task is making fell due. One that takes several requests then queues only once."""

Ticket = asyncio.Future[None]


class _Queue:
    """Tickets, the earliest due first. One may be listed twice, and is served once."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Ticket]] = []
        self._arrivals = count()

    def __bool__(self) -> bool:
        while self._heap and self._heap[0][-1].done():
            heapq.heappop(self._heap)
        return bool(self._heap)

    @property
    def next_due(self) -> float:
        return self._heap[0][0]

    def add(self, due: float, ticket: Ticket) -> None:
        heapq.heappush(self._heap, (due, next(self._arrivals), ticket))

    def serve(self) -> None:
        heapq.heappop(self._heap)[-1].set_result(None)


class Throttle:
    """Taps and redraws begin one at a time, with a pass of the event loop between them.

    Were a crowd all worked on in one pass, nothing could be sent until its end, and all would miss their
    deadline together. Waiting here, taps cost nothing and are deferred on time, and redraws are merged.
    """

    def __init__(self, calls_a_second: int = CALLS_A_SECOND) -> None:
        self._taps, self._redraws = _Queue(), _Queue()
        self._admitting = False
        self._redraws_since_tap = 0
        self._limit, self._gap = calls_a_second, 1 / calls_a_second
        self._line: list[tuple[float, int]] = []  # of requests, the longest owed first
        self._arrivals = count()
        self._calls: deque[float] = deque(maxlen=calls_a_second)  # when the latest were let through
        self._spaced_until = self._next_call = 0.0

    def admit_tap(self) -> Ticket:
        return self._admit(self._taps, 0.0)

    def admit_redraw(self, patience: float) -> Ticket:
        """Wait for a moment with nothing else to do or, once patience runs out, take turns with taps."""
        return self._admit(self._redraws, patience)

    def hurry(self, redraw: Ticket) -> None:
        if not redraw.done():
            self._redraws.add(time.monotonic(), redraw)

    def _admit(self, queue: _Queue, patience: float) -> Ticket:
        ticket = asyncio.get_running_loop().create_future()
        queue.add(time.monotonic() + patience, ticket)
        if not self._admitting:
            self._admit_next(time.monotonic())
        return ticket

    def _admit_next(self, last_pass: float) -> None:
        now = time.monotonic()
        self._admitting = bool(self._taps or self._redraws)
        overdue = self._redraws and self._redraws.next_due <= now
        if self._taps and not (overdue and self._redraws_since_tap < REDRAWS_A_TAP):
            self._redraws_since_tap = 0
            self._taps.serve()
        elif overdue or (self._redraws and now - last_pass < _IDLE_PASS):
            self._redraws_since_tap += 1
            self._redraws.serve()
        if self._admitting:
            asyncio.get_running_loop().call_soon(self._admit_next, now)

    async def acquire(self) -> bool:
        """Wait for room to make one request with the bot's token, and say whether there was any wait."""
        waited, now = False, time.monotonic()
        place = owed_since.get() or now, next(self._arrivals)
        insort(self._line, place)
        try:
            while (wait := self._room_at(bisect_left(self._line, place), now) - now) > _NO_WAIT:
                self._spaced_until = max(self._spaced_until, now + wait + _SPACED_FOR)
                await asyncio.sleep(wait)
                waited, now = True, time.monotonic()
        finally:
            self._line.remove(place)
        self._calls.append(now)
        if now < self._spaced_until:
            self._next_call = self._next_spaced(now) + self._gap
        return waited

    def give_back(self) -> None:
        """Note that the request just waited for is no longer needed."""
        if self._calls:
            self._calls.pop()
        self._next_call -= self._gap

    def _next_spaced(self, now: float) -> float:
        return max(self._next_call, now - _SAVED_UP * self._gap)

    def _room_at(self, ahead: int, now: float) -> float:
        """Return the earliest that a request may go, with so many ahead of it in the line."""
        spaced = self._next_spaced(now) + ahead * self._gap if now < self._spaced_until else now
        replaces = ahead + len(self._calls) - self._limit  # the call whose second must have ended
        if replaces < 0 or not self._calls:
            return spaced
        return max(spaced, self._calls[min(replaces, len(self._calls) - 1)] + 1)
