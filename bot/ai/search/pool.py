"""Runs searches, hints and reviews in other processes, so that the event loop never waits for one."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import TypeVar

from bot.ai.judge import Moves
from bot.ai.players import Level, choose
from bot.engine.match import Sight

log = logging.getLogger(__name__)
T = TypeVar("T")
Timeout = Callable[[float], AbstractAsyncContextManager[object]]

TIME_LIMIT = 1.0  # seconds for a move, the wait for a worker included
_COACHING_LIMIT = 10.0  # and for a hint or a review, which nothing weaker can stand in for
_JOBS_PER_WORKER = 8  # a longer queue could not be cleared within the limit


def cores() -> int:
    """Return how many cores this process may use, which in a container may not be all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_pool(workers: int) -> ProcessPoolExecutor:
    """Return a pool of low-priority workers that end when this process does, however it ends."""
    # Spawned workers inherit no open file, so they cannot keep the database locked.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which closes the pool
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class SearchPool:
    """The bot's pool of search processes. None starts until one is needed."""

    def __init__(self, workers: int = 1, timeout: Timeout = asyncio.timeout) -> None:
        self._workers = workers
        self._timeout = timeout
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._patient = asyncio.Semaphore(workers * _JOBS_PER_WORKER // 2)
        self._closed = False

    async def choose(self, level: Level, sight: Sight, seed: int) -> Moves:
        """Return `players.choose`'s moves; `normal`'s for `hard` if the pool is busy, dead or slow."""
        if level != "hard":
            return choose(level, sight, seed)
        moves = await self._in_pool(partial(choose, level, sight, seed), TIME_LIMIT)
        return moves or choose("normal", sight, seed)

    async def choose_patiently(self, level: Level, sight: Sight, seed: int) -> Moves:
        """Return `players.choose`'s moves, however long they take.

        A crowd of these takes half of the pool's queue, and the rest wait outside it. Sent singly, they
        would leave a worker idle while each answer waited for a busy event loop.
        """
        async with self._patient:
            return await self.run(partial(choose, level, sight, seed))

    async def run(self, job: Callable[[], T]) -> T:
        """Return the result of a job that can be pickled; from a thread if the pool is busy, dead or slow."""
        result = await self._in_pool(job, _COACHING_LIMIT)
        return await asyncio.to_thread(job) if result is None else result

    async def close(self) -> None:
        """Stop the workers and wait for them to go. From then on `normal` moves for `hard`."""
        self._closed = True
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.get_running_loop().run_in_executor(None, pool.shutdown)

    async def _in_pool(self, job: Callable[[], T], time_limit: float) -> T | None:
        """Return the job's result, or None if the pool cannot give it in time."""
        if self._closed or self._jobs >= self._workers * _JOBS_PER_WORKER:
            return None
        pool = self._pool
        try:
            pool = self._pool = pool or start_pool(self._workers)
            running = asyncio.get_running_loop().run_in_executor(pool, job)
            self._jobs += 1
            running.add_done_callback(self._finished)
            # A late job is left to run: Python 3.11 cannot clear up a pool that dies with a cancelled one.
            with suppress(TimeoutError):
                async with self._timeout(time_limit):
                    await asyncio.wait([running])
            if running.done():
                return running.result()
            log.info("A search ran out of time, so it was done without the pool")
        except (BrokenExecutor, OSError) as error:
            log.warning("The search processes failed (%s) and will be restarted", type(error).__name__)
            if pool and pool is self._pool:
                self._pool = None
                pool.shutdown(wait=False)
        return None

    def _finished(self, running: "asyncio.Future[T]") -> None:
        self._jobs -= 1
        if not running.cancelled():
            running.exception()  # or asyncio would log the failure of a job that nobody waits for any more
