"""Leaderboards on one huge server.

Two databases of 10,000 members hold 100,000 and a million results (one side's points in one deal), from
rated matches of two to six players and three deals, spread over 120 days and two seasons. A page's time
runs from the member's choice to the finished screen.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable
from functools import partial
from itertools import product
from pathlib import Path
from sqlite3 import Connection

from bot.store import Store, games, privacy, settings
from bot.store.database import Database
from bot.store.preferences import PreferenceStore
from bot.store.scores import ledgers, rebuild, results
from bot.store.scores.standings import ORDERS
from bot.ui.actions.scores import find_page
from bot.ui.screens.leaderboard import OWN_PAGE, PERIODS, BoardChoice, board_screen
from bot.wording import say
from tests.support.clocks import DAY
from tests.support.seeding import GUILD, finished, name
from tools.benchmarks.rig import BUILD

MEMBERS = range(10**17, 10**17 + 10_000)
GAME = "rummy"
DEALS = 3
NOW = 120 * DAY
PAGES = (1, 500, 1000, OWN_PAGE)
ROUNDS = 7
MOVE_EVERY = 0.05  # seconds


def _fill(db: Connection, wanted: int) -> None:
    rng, stored, match_id = random.Random(0), 0, 0
    db.execute("PRAGMA cache_size=-200000")  # only so that seeding is quick
    name(db, {user: f"Member {user % 10**5}" for user in MEMBERS})
    while stored < wanted:
        if stored >= wanted / 2:
            settings.end_season(db, GUILD, 1)
        seats, match_id = rng.sample(MEMBERS, rng.randint(2, 6)), match_id + 1
        points = sorted((rng.randint(0, 60) for _ in seats), reverse=True)
        at, rummy = NOW * stored / wanted, rng.random() < 0.1
        results.store(db, finished(match_id, seats, at=at, points=points, deals=DEALS, rummy=rummy))
        stored += DEALS * len(seats)
    ledgers.create(db, GUILD, GAME, "live")


async def _seeded(path: Path, wanted: int) -> Database:
    """Return a database of results that are stored but not yet counted."""
    database = await Database.open(path)
    await database.write(partial(_fill, wanted=wanted))
    await database.write(_skip_old)
    await database.close()
    return await Database.open(path)


def _skip_old(db: Connection) -> None:
    """Start the last 30 days where upkeep would have brought them."""
    old = "SELECT max(ordinal) FROM matches WHERE ended_at <= ?"
    db.execute(f"UPDATE ledgers SET expired = ({old})", (NOW - ledgers.RECENT_SECONDS,))


async def _page_ms(
    database: Database, choice: BoardChoice, number: int, user_id: int, now: float = NOW
) -> float:
    start = time.perf_counter()
    board_screen(
        say,
        *await find_page(Store(database, PreferenceStore(database, {})), GUILD, user_id, choice, number, now),
    )
    return 1000 * (time.perf_counter() - start)


async def _pages(small: Database, large: Database) -> dict[str, float]:
    """Time every kind of page on both databases by turns, each round for another member."""
    rng = random.Random(1)
    times: tuple[list[tuple[float, ...]], ...] = ([], [])
    for order, period, number in product(ORDERS, PERIODS, PAGES):
        rounds = [
            [
                await _page_ms(database, BoardChoice(GAME, order, period), number, user)
                for database in (small, large)
            ]
            for user in rng.sample(MEMBERS, ROUNDS)
        ]
        for kept, taken in zip(times, zip(*rounds, strict=True), strict=True):
            kept.append(taken)
    before, after = ([statistics.median(taken) for taken in kept] for kept in times)
    return {
        "leaderboard_10x_growth": sum(after) / sum(before),
        "leaderboard_10x_growth_worst_page": max(a / b for a, b in zip(after, before, strict=True)),
        "leaderboard_page_ms": statistics.mean(after),
        "leaderboard_worst_page_ms": max(map(max, times[1])),
    }


async def _moves_during(database: Database, work: Awaitable[object]) -> list[float]:
    """Commit a move twenty times a second until the work is done. Return each wait, from when it was due."""
    table_id = await database.write(lambda db: games.create(db, GUILD, 1, "{}", NOW))

    def move(db: Connection, revision: int) -> None:
        games.save(db, table_id, revision, "x" * 1500, NOW)
        games.journal(db, table_id, revision + 1, [], (), False)

    task = asyncio.ensure_future(work)
    waits: list[float] = []
    while not task.done():
        due = time.perf_counter() + MOVE_EVERY
        await asyncio.sleep(MOVE_EVERY)
        await database.write(partial(move, revision=len(waits)))
        waits.append(1000 * (time.perf_counter() - due))
    await task
    return waits


async def _measure(folder: Path) -> dict[str, float]:
    small, large = await _seeded(folder / "small.db", 100_000), await _seeded(folder / "large.db", 1_000_000)
    try:
        await rebuild.rebuild(small, GUILD, GAME)
        idle, start = await _moves_during(large, asyncio.sleep(3)), time.perf_counter()
        waits = await _moves_during(large, rebuild.rebuild(large, GUILD, GAME))
        found = {"rebuild_seconds": time.perf_counter() - start, **await _pages(small, large)}
        # Upkeep moves the 30 days on every six hours; between times, the next page does.
        month, later = BoardChoice(GAME, period="month"), NOW + DAY / 4
        found["leaderboard_after_6_idle_hours_ms"] = await _page_ms(large, month, 1, MEMBERS[0], later)
        erasure = await _moves_during(large, privacy.erase(large, MEMBERS[0]))
        # A rebuild ends by deleting the ledger that it replaced, and the first one here was empty.
        await large.write(lambda db: db.execute("UPDATE ledgers SET status = 'dead'"))
        start = time.perf_counter()
        waits += await _moves_during(large, rebuild.sweep(large))
        found["rebuild_sweep_seconds"] = time.perf_counter() - start
        found["move_wait_idle_worst_ms"] = max(idle)
        found["move_wait_rebuild_median_ms"] = statistics.median(waits)
        found["move_wait_rebuild_worst_ms"] = max(waits)
        found["move_wait_erasure_worst_ms"] = max(erasure)
    finally:
        await small.close()
        await large.close()
    return {key: round(value, 2) for key, value in found.items()}


def measure() -> dict[str, float]:
    BUILD.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        return asyncio.run(_measure(Path(folder)))
