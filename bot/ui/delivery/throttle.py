"""Paces requests so that deferrals go first, then replies, then redraws within Discord's limit."""

import asyncio
import time
from collections import deque

CALLS_A_SECOND = 46  # Discord allows 50, and discord.py does not pace for it
_CROWD = 8  # interactions in hand at which redraws step back
_STEP_BACK = 0.05
_LONGEST_WAIT = 2.0


class Throttle:
    def __init__(self) -> None:
        self.answering = 0  # interactions still being worked out
        self._calls: deque[float] = deque(maxlen=CALLS_A_SECOND)
        self._queue = asyncio.Lock()
        self._yielding = asyncio.Lock()
        self._admitting = asyncio.Lock()

    async def admit(self) -> None:
        """Let interactions begin one at a time, with a pass of the event loop between them.

        Were a crowd all worked on in one pass, nothing could be sent until its end, and all would miss
        their deadline together. Waiting here, they cost nothing, and are deferred on time.
        """
        async with self._admitting:
            await asyncio.sleep(0)

    async def yield_to_replies(self) -> None:
        """Wait until few replies are in hand, though never for ever."""
        async with self._yielding:
            waited = 0.0
            while self.answering >= _CROWD and waited < _LONGEST_WAIT:
                await asyncio.sleep(_STEP_BACK)
                waited += _STEP_BACK

    async def acquire(self) -> None:
        """Wait for room to make one request with the bot's token."""
        async with self._queue:
            await self.yield_to_replies()
            if len(self._calls) == CALLS_A_SECOND and (wait := self._calls[0] + 1 - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            self._calls.append(time.perf_counter())
