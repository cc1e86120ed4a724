"""The timers and time limits of the whole bot, all kept by one sleeping task."""

import asyncio
import heapq
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from discord.ext import tasks

_EARLY = 0.001  # seconds by which a sleep may fall short
_FEW = 100


@dataclass(order=True, slots=True)
class Timer:
    due: float
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None

    def fire(self) -> None:
        if self.callback:
            self.callback()


class Timers:
    """Use these in place of the event loop's `call_later` and `asyncio.timeout`.

    They go by the clock that they are given, so where a simulator holds that clock still, none fires because
    the machine is slow. SimCord waits out the loop's own timers, but leaves a discord.py task loop asleep.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._heap: list[Timer] = []
        self._tidy_at = _FEW
        self._sleeper: tasks.Loop[Any] | None = None
        self._closed = False

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        timer = Timer(self._now() + max(0.0, seconds), callback)
        if len(self._heap) > self._tidy_at:  # most timers are cancelled long before they are due
            self._heap = sorted(each for each in self._heap if each.callback)
            self._tidy_at = 2 * len(self._heap) + _FEW
        heapq.heappush(self._heap, timer)
        if self._heap[0] is timer:
            self._sleep()
        return timer

    @asynccontextmanager
    async def timeout(self, seconds: float) -> AsyncIterator[None]:
        """Raise `TimeoutError` in the block once the time is up, as `asyncio.timeout` does."""
        async with asyncio.timeout(None) as limit:
            timer = self.call_later(seconds, lambda: limit.reschedule(0))
            try:
                yield
            finally:
                timer.cancel()

    @property
    def due_in(self) -> float | None:
        """The seconds until the next timer, if there is one."""
        while self._heap and not self._heap[0].callback:
            heapq.heappop(self._heap)
        return max(0.0, self._heap[0].due - self._now()) if self._heap else None

    def close(self) -> None:
        self._closed = True
        self._sleep()

    def _sleep(self) -> None:
        if self._sleeper:
            self._sleeper.cancel()
        if not self._closed and (seconds := self.due_in) is not None:
            self._sleeper = tasks.loop(seconds=seconds, count=2)(self._fire)  # at once, and after the sleep
            self._sleeper.start()

    async def _fire(self) -> None:
        if self._sleeper and self._sleeper.current_loop:
            while (seconds := self.due_in) is not None and seconds <= _EARLY:
                asyncio.get_running_loop().call_soon(heapq.heappop(self._heap).fire)
            self._sleep()
