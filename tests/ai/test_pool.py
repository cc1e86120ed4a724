"""The process pool, with real workers that are stopped and killed."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from random import Random

import pytest

from bot.ai import SearchPool, choose, hint
from bot.engine import new_match
from tests.support.computers import mixed_deal
from tests.support.wire.clock import HANG_AFTER


def no_limit(seconds):
    return asyncio.timeout(None)


@pytest.fixture(scope="module")
def sight():
    """A position in which `hard` and `normal` differ."""
    for _, match in mixed_deal(new_match("rummy", 2), Random(0)):
        seen = match.sight(match.awaited[0])
        if choose("hard", seen, 0) != choose("normal", seen, 0):
            return seen


@pytest.fixture
def workers():
    """A function that lists the processes started since the test began."""
    before = set(multiprocessing.active_children())
    return lambda: [each for each in multiprocessing.active_children() if each not in before]


async def test_a_crowded_pool_sends_the_overflow_to_normal_and_a_closed_one_all(sight, workers):
    hard, normal = choose("hard", sight, 0), choose("normal", sight, 0)
    search_pool = SearchPool(1, no_limit)
    moves = await asyncio.gather(*(search_pool.choose("hard", sight, 0) for _ in range(12)))
    assert moves == [hard] * 8 + [normal] * 4
    assert await search_pool.choose("hard", sight, 0) == hard
    await search_pool.close()
    assert await search_pool.choose("hard", sight, 0) == normal
    assert not workers()


async def test_patient_searches_all_get_hard_and_take_half_of_the_queue(sight):
    hard, search_pool = choose("hard", sight, 0), SearchPool(1, no_limit)
    crowd = [search_pool.choose_patiently("hard", sight, 0) for _ in range(12)]
    others = [search_pool.choose("hard", sight, 0) for _ in range(5)]
    assert await asyncio.gather(*crowd, *others) == [hard] * 16 + [choose("normal", sight, 0)]
    await search_pool.close()
    assert await search_pool.choose_patiently("hard", sight, 0) == hard


async def test_normal_moves_while_a_worker_is_stuck_or_dead_and_hard_comes_back(sight, workers):
    hard, normal, stuck = choose("hard", sight, 0), choose("normal", sight, 0), False
    search_pool = SearchPool(1, lambda seconds: asyncio.timeout(0 if stuck else None))
    move = partial(search_pool.choose, "hard", sight, 0)
    assert await move() == hard
    (worker,) = workers()
    os.kill(worker.pid, signal.SIGSTOP)
    try:
        stuck = True
        assert await asyncio.gather(*(move() for _ in range(4))) == [normal] * 4
    finally:
        stuck = False
        os.kill(worker.pid, signal.SIGCONT)
    assert await move() == hard
    assert workers() == [worker]

    worker.kill()
    assert await move() == normal
    assert await move() == hard
    assert worker not in workers()
    await search_pool.close()


async def test_a_hint_comes_from_a_worker_and_is_the_same_without_one(sight):
    search_pool = SearchPool(1, no_limit)
    assert await search_pool.run(os.getpid) != os.getpid()
    advice = await search_pool.run(partial(hint, sight))
    await search_pool.close()
    assert await search_pool.run(partial(hint, sight)) == advice == hint(sight)


async def test_the_other_levels_start_no_process(sight, workers):
    search_pool = SearchPool()
    assert await search_pool.choose("easy", sight, 5) == choose("easy", sight, 5)
    assert not workers()


PARENT = """
import os, sys
from bot.ai.search.pool import start_pool
pool = start_pool(1)
print(pool.submit(os.getpid).result(), flush=True)
sys.stdin.read()
"""


def test_workers_exit_when_their_parent_is_killed(pytestconfig):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], cwd=pytestconfig.rootpath, **pipes) as parent:
        worker = int(parent.stdout.readline())
        assert worker != parent.pid
        parent.kill()
        try:
            parent.communicate(timeout=HANG_AFTER)  # the worker shares the pipes, so they close when it exits
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            pytest.fail("the worker outlived its parent")
