"""Background tasks that are kept, logged when they fail, and waited for at the end."""

import asyncio
import logging
import traceback
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.engine.refusals import Refusal

T = TypeVar("T")

log = logging.getLogger("bot")


def log_bug(where: str, error: BaseException) -> None:
    """Log a failure's kind and place. Its message is left out, since it may quote a hand or a token."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Bug in %s: %s\n%s", where, type(error).__name__, frames.rstrip())


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self.closing = False

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            log_bug(getattr(task.get_coro(), "__qualname__", "a task"), error)

    async def close(self, patience: float) -> None:
        """Give the work in hand some seconds to finish, then cancel what is left."""
        self.closing = True
        loop = asyncio.get_running_loop()
        end = loop.time() + patience
        while (tasks := {task for task in self._tasks if not task.done()}) and loop.time() < end:
            await asyncio.wait(tasks, timeout=end - loop.time())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
