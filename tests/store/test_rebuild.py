"""Counting again from the results, beside play, through crashes and after erasure."""

import asyncio
from functools import partial

import pytest

from bot.store import privacy, settings
from bot.store.database import Database
from bot.store.scores import ledgers, rebuild
from bot.store.upkeep import upkeep
from tests.support.clocks import DAY
from tests.support.seeding import GUILD, counted, record, record_many

USERS = list(range(1, 13))
NOW = 40 * DAY


def history(db):
    ids = record_many(db, 90, USERS)
    record_many(db, 10, USERS, game="gin")
    settings.end_season(db, GUILD, 1)
    return ids + record_many(db, 60, USERS, seed=1, start=23 * DAY)


def count_of(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("erased", [(), (3, 7)])
async def test_ratings_rebuilt_from_results_equal_those_kept_along_the_way(database, erased):
    await database.write(history)
    await ledgers.expire(database, GUILD, "rummy", NOW)
    for user in erased:
        await privacy.erase(database, user)
    await database.write(partial(record_many, count=10, users=USERS, seed=2, start=NOW))
    kept, before = (
        await database.read(counted),
        await database.read(lambda db: ledgers.live(db, GUILD, "rummy")),
    )
    rows = await database.read(partial(count_of, table="standings"))
    await rebuild.rebuild(database, GUILD, "rummy")
    assert await database.read(lambda db: ledgers.live(db, GUILD, "rummy").id) != before.id
    assert await database.read(counted) == kept
    assert len(kept[1]) > 200
    assert await database.read(partial(count_of, table="standings")) == rows, "the old ledger is swept away"


def without(db, voided):
    """Return what is counted on a server that never played some matches, less ids and ordinals."""
    for number in range(100):
        if number not in voided:
            record(db, [USERS[(number * step) % 11] for step in (1, 2)] if number % 11 else USERS)
    return comparable(db)


def comparable(db):
    users = dict(db.execute("SELECT id, user_id FROM members"))
    lines, changes = counted(db)
    return sorted((users[member], *rest) for member, *rest in lines), [change[1:] for change in changes]


async def test_a_void_leaves_everything_as_if_the_match_was_never_played(database, db):
    await database.write(partial(without, voided=()))
    assert not await database.write(lambda db: rebuild.void(db, 2, 1006)), "not from another server"
    assert await database.write(lambda db: rebuild.void(db, GUILD, 1006))
    assert not await database.write(lambda db: rebuild.void(db, GUILD, 1006))
    await rebuild.rebuild(database, GUILD, "rummy")
    assert await database.read(comparable) == without(db, {5})


async def under_way(database):
    """Start a rebuild, and return it once it has written part of its draft."""
    task = asyncio.create_task(rebuild.rebuild(database, GUILD, "rummy"))
    sql = "SELECT 1 FROM rating_changes JOIN ledgers ON id = ledger_id WHERE status = 'draft'"
    while not await database.write(lambda db: db.execute(sql).fetchone()):
        assert not task.done()
    return task


async def test_matches_end_during_a_rebuild_without_waiting_for_it_and_none_is_lost(database, db):
    await database.write(history)
    task, ended = await under_way(database), 0
    while not task.done():
        await database.write(partial(record, users=[1 + ended % 11, 12], at=NOW))
        ended += 1
    await task
    assert 3 < ended < 40, "it ends, though matches keep coming"
    history(db)
    for number in range(ended):
        record(db, [1 + number % 11, 12], at=NOW)
    assert await database.read(counted) == counted(db)


async def test_a_second_void_during_a_rebuild_is_not_overwritten_by_the_first(database, db):
    await database.write(partial(without, voided=()))
    await database.write(lambda db: rebuild.void(db, GUILD, 1051))
    first = await under_way(database)
    await database.write(lambda db: rebuild.void(db, GUILD, 1002))
    await first
    assert await database.read(lambda db: ledgers.live(db, GUILD, "rummy").stale)
    await rebuild.rebuild(database, GUILD, "rummy")
    assert await database.read(comparable) == without(db, {1, 50})


async def test_a_rebuild_cut_off_midway_leaves_the_old_boards_and_is_finished_after_a_restart(tmp_path, db):
    database = await Database.open(tmp_path / "rummy.db")
    try:
        before = await database.write(partial(without, voided=()))
        await database.write(lambda db: rebuild.void(db, GUILD, 1006))
        (await under_way(database)).cancel()
    finally:
        await database.close()
    database = await Database.open(tmp_path / "rummy.db")
    try:
        assert await database.read(comparable) == before
        await upkeep(database, {GUILD}, 0)
        assert await database.read(comparable) == without(db, {5})
        assert await database.read(partial(count_of, table="ledgers")) == 1
    finally:
        await database.close()
