"""The tables of a real store, with no Discord and a clock that stands still."""

import asyncio
from contextlib import asynccontextmanager

from bot.ai import SearchPool
from bot.store import Store
from bot.tables.chance import chance_source
from bot.tables.clock import Clock
from bot.tables.registry import TableRegistry
from bot.tables.services import TableServices
from bot.tables.tasks import BackgroundTasks
from tests.support.wire.clock import HANG_AFTER


@asynccontextmanager
async def open_registry(folder, shuffle=None):
    store, tasks = await Store.open(folder / "rummy.db"), BackgroundTasks()
    clock, timers = Clock(lambda: 1e9, 0), asyncio.get_running_loop()
    registry = TableRegistry(TableServices(store, clock, tasks, timers, SearchPool(), chance_source(shuffle)))
    await registry.load(0)
    try:
        yield registry
    finally:
        registry.stop()
        await tasks.close(HANG_AFTER)
        await store.close()
