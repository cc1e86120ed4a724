"""What is left in the file after a member is erased, or a server's 30 days are up."""

import random
import sqlite3
from contextlib import closing
from functools import partial

from bot.store import daily_deals, games, privacy, removal
from bot.store.backup import back_up
from bot.store.games import Person
from bot.store.scores import history
from bot.store.upkeep import upkeep
from tests.support.clocks import DAY
from tests.support.seeding import GUILD, counted, name, record, record_many, traces

ANN, BO = 1234567890123456789, 1234567890987654321


async def test_no_stray_copy_of_an_id_or_name_survives_in_a_crowded_file(database):
    rng = random.Random(0)
    people = {
        rng.randrange(10**18, 2 * 10**18): f"<{number}>" + "n" * rng.randrange(25) for number in range(1500)
    }

    def crowd(db):
        for user in people:
            name(db, {user: "?"})
            db.execute("INSERT INTO preferences VALUES (?, ?)", (user, "{}" + " " * rng.randrange(60)))
        name(db, dict(rng.sample(sorted(people.items()), len(people))))  # rows grow, so pages split

    await database.write(crowd)
    erased = rng.sample(sorted(people), 600)
    # All but one go by a plain delete, which leaves stray copies; one real erasure must clear them all.
    for table in ("members", "preferences"):
        sql = f"DELETE FROM {table} WHERE user_id = ?"
        await database.write(lambda db, sql=sql: db.executemany(sql, [(user,) for user in erased[1:]]))
    await privacy.empty_log(database)
    assert any(traces(database.path, user, people[user]) for user in erased[1:])
    await privacy.erase(database, erased[0])
    assert [user for user in erased if traces(database.path, user, people[user])] == []
    kept = next(user for user in people if user not in erased)
    assert traces(database.path, kept, people[kept]) == {"name", "integer", "row id"}


async def test_erasure_leaves_other_members_results_whole(database):
    await database.write(lambda db: [record_many(db, 20, [ANN, BO, 3]), name(db, {ANN: "Annabel", BO: "Bo"})])

    def kept(db):
        seats = [seat for match in history.recent(db, GUILD, 99) for seat in match.seats]
        return counted(db), [seat[2:] for seat in seats], [seat for seat in seats if seat.user_id == BO]

    before = await database.read(kept)
    await privacy.erase(database, ANN)
    assert await database.read(kept) == before
    assert await database.read(lambda db: privacy.held_on(db, ANN)) == []


async def test_upkeep_empties_a_log_that_a_reader_was_holding(database, monkeypatch, caplog):
    monkeypatch.setattr(privacy, "_TRIES", 1)
    await database.write(lambda db: name(db, {ANN: "Annabel"}))
    with closing(sqlite3.connect(database.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM members").fetchall()
        await privacy.erase(database, ANN)
    assert "stays in it until the next upkeep" in caplog.text
    await upkeep(database, {GUILD}, 0)
    assert not traces(database.path, ANN, "Annabel")


async def test_only_the_connection_that_writes_ever_checkpoints(database, monkeypatch):
    """Before 3.51.3, SQLite can lose a commit that races a checkpoint on another connection."""
    on_writer, elsewhere, connect = [], [], sqlite3.connect

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(elsewhere.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    await database.write(lambda db: db.set_trace_callback(on_writer.append))
    await privacy.erase(database, ANN)
    await upkeep(database, {GUILD}, 0)
    back_up(database.path, database.path.with_name("copy.db"))
    assert not [sql for sql in elsewhere if "checkpoint" in sql]
    assert on_writer.count("PRAGMA wal_checkpoint(TRUNCATE)") == 2


def sizes(db):
    tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    return {
        table: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for (table,) in tables.fetchall()
    }


def busy_server(db, guild, person):
    for _ in range(12):
        table_id = games.create(db, guild, 5, "{}", 0)
        games.seat(db, table_id, guild, [person])
        games.journal(db, table_id, 1, [], (), False)
    daily_deals.store_cards(
        db, guild, daily_deals.Day(1, 0, 10**9), daily_deals.DailyCards("gin", {}, b"seed")
    )
    db.execute("INSERT INTO daily_plays (table_id, daily_id) SELECT ?, max(id) FROM daily_deals", (table_id,))
    record_many(db, 110, [person.id, 2, 3], guild=guild)


async def test_a_server_goes_whole_30_days_after_it_is_first_missed_and_no_other_is_touched(database):
    await database.write(partial(busy_server, guild=GUILD, person=Person(BO, "Bo")))
    await upkeep(database, {GUILD}, 31 * DAY)
    alone, ours = await database.read(sizes), await database.read(counted)
    await database.write(partial(busy_server, guild=2, person=Person(ANN, "Annabel")))
    for now in (DAY, 20 * DAY, 31 * DAY - 1):
        await upkeep(database, {GUILD}, now)
    assert (await database.read(sizes))["matches"] == 220
    await upkeep(database, {GUILD}, 31 * DAY)
    assert await database.read(sizes) == alone
    assert await database.read(counted) == ours
    assert not traces(database.path, ANN, "Annabel")


async def test_a_server_that_added_the_bot_again_while_it_was_off_keeps_its_data(database):
    await database.write(lambda db: [record(db, [1, 2]), removal.removed(db, GUILD, 0)])
    await upkeep(database, {GUILD}, 40 * DAY)
    await upkeep(database, set(), 41 * DAY)
    await upkeep(database, set(), 70 * DAY)
    assert (await database.read(sizes))["matches"] == 1
