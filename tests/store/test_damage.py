"""A damaged database is named as such, at the start or when the damage is first met."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.store import Store, database
from bot.store.games import NewTable, Person
from bot.store.preferences import Preferences
from bot.store.refusals import DatabaseReason, StoreRefusal
from bot.store.scores.standings import Board
from bot.wording import say
from tests.support.damage import spoil_table
from tests.support.messages import text_of
from tests.support.scoring import seed
from tests.support.seeding import GUILD, name, record_many


@pytest.fixture
async def path(tmp_path):
    """A closed database with something in most of its tables."""
    store = await Store.open(tmp_path / "rummy.db")
    await store._database.write(lambda db: [record_many(db, 8, [1, 2, 3]), name(db, {1: "Annabel"})])
    await store.games.create(GUILD, 5, NewTable("{}", [Person(2, "Bo")]), 0)
    await store.preferences.set(1, Preferences(sort="rank"))
    await store.uptime.wake(0)
    await store.close()
    return tmp_path / "rummy.db"


@pytest.fixture
def too_large_to_check(monkeypatch):
    monkeypatch.setattr(database, "CHECKED_AT_START", 0)


async def use(path):
    store = await Store.open(path)
    try:
        await store.uptime.wake(0)
        async for table in store.games.unfinished():
            await store.games.delete(table.id)
        await store.scores.page(Board(GUILD, "rummy", "rating", 1), 1, 1)
        await store.scores.recent_matches(GUILD, 10)
        await store.scores.rebuild(GUILD, "rummy")
    finally:
        await store.close()


async def assert_named(path):
    with pytest.raises(StoreRefusal) as refused:
        await use(path)
    assert "is damaged" in say.refusal(refused.value)
    assert "rummy-bot restore FILE" in say.refusal(refused.value)
    return refused.value.reason


async def test_damage_to_any_table_or_index_stops_the_start_and_changes_nothing(path):
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        names = [each for (each,) in db.execute("SELECT name FROM sqlite_schema")]
    for each in names:
        path.write_bytes(whole)
        spoil_table(path, each)
        spoiled = path.read_bytes()
        assert await assert_named(path) is DatabaseReason.DATABASE_UNREADABLE
        assert path.read_bytes() == spoiled


@pytest.mark.parametrize("table", ["preferences", "uptime", "tables", "standings", "finishes"])
async def test_in_a_large_file_it_is_named_when_first_met(path, too_large_to_check, table, caplog):
    spoil_table(path, table)
    assert await assert_named(path) is DatabaseReason.DAMAGE_MET
    assert f"{path} is damaged. Stop the bot, and run `rummy-bot restore FILE`." in caplog.text


@pytest.mark.parametrize(
    ("text", "garbled"),
    [(b"Annabel", b"Ann\xffbel"), (b'"rank"', b'"ra"k"'), (b"TABLE seated", b"TA\xffLE seated")],
)
async def test_garbled_text_in_a_whole_page_is_damage_too(path, text, garbled, caplog):
    path.write_bytes(path.read_bytes().replace(text, garbled))
    await assert_named(path)
    assert "Ann" not in caplog.text


@pytest.mark.parametrize("table", ["uptime", "preferences"])
async def test_damage_that_sqlite_reads_past_is_not_called_a_bug(path, too_large_to_check, table):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek(page * 4096 - 512)
        file.write(bytes(512))  # its rows now read as nothing but NULL
    await assert_named(path)


async def test_scribbles_anywhere_are_harmless_or_named(path, too_large_to_check):
    whole, rng, named = path.read_bytes(), random.Random(0), 0
    for _ in range(25):
        at = rng.randrange(len(whole) // 512) * 512
        path.write_bytes(whole[:at] + rng.randbytes(4096)[: len(whole) - at] + whole[at + 4096 :])
        named += 1
        with suppress(StoreRefusal):
            await use(path)
            named -= 1
    assert named > 10


async def test_members_are_told_of_damage_on_reads_and_writes_and_never_that_it_is_a_bug(
    club, too_large_to_check
):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    await club.stop()
    for table in ("standings_by_rating", "journal"):
        spoil_table(club.settings.database, table)
    await club.restart()
    lobby = await ann.slash("rummy new", computers=1)
    for answer in (await ann.slash("leaderboard"), await ann.tap("Start", lobby)):
        assert "database is damaged" in text_of(answer)
        assert "`rummy-bot restore FILE`" in text_of(answer)
