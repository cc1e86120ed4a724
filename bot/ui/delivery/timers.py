"""Calls functions after a delay, from one sleeping task."""

import asyncio
import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from discord.ext import tasks

_EARLY = 0.001  # seconds by which a sleep may fall short
_FEW = 100


@dataclass(order=True, slots=True)
class Timer:
    due: float
    callback: Callable[[], None] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None

    def fire(self) -> None:
        if self.callback:
            self.callback()


class Timers:
    """Use this in place of the event loop's `call_later` for whatever may outlast an interaction.

    SimCord, which runs the demo, holds every tap until the event loop's timers of the next five seconds
    have fired. It knows that the sleep of a discord.py task loop is no part of a tap, and leaves that alone.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._heap: list[Timer] = []
        self._tidy_at = _FEW
        self._sleeper: tasks.Loop[Any] | None = None
        self._closed = False

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        timer = Timer(self._now() + max(0.0, seconds), callback)
        if len(self._heap) > self._tidy_at:  # most timers are cancelled long before they are due
            self._heap = sorted(each for each in self._heap if each.callback)
            self._tidy_at = 2 * len(self._heap) + _FEW
        heapq.heappush(self._heap, timer)
        if self._heap[0] is timer:
            self._sleep()
        return timer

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
