"""`check`, `backup` and `restore`."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import Store
from bot.store.backup import back_up
from bot.store.database import Database
from bot.store.games import NewTable
from tests.support.damage import spoil_table


@pytest.fixture
async def db(home):
    opened = await Database.open(home / "rummy.db")
    yield opened
    await opened.close()


def add_servers(*ids):
    return lambda db: db.executemany("INSERT INTO servers (guild_id) VALUES (?)", [(id,) for id in ids])


def servers(path):
    with closing(sqlite3.connect(path)) as db:
        return [id for (id,) in db.execute("SELECT guild_id FROM servers")]


def files(folder):
    return {
        path.name: path.read_bytes() for path in folder.iterdir() if path.suffix not in (".lock", ".db-shm")
    }


def test_check_of_a_new_setup_shows_the_path_and_creates_nothing(home, cli, monkeypatch):
    monkeypatch.setenv("RUMMY_DATABASE", "data/cards.db")
    result = cli("check")
    assert result.exit_code == 0
    assert f"{home / 'data' / 'cards.db'}  [the environment]" in result.output
    assert "DISCORD_TOKEN is not set" in result.output
    assert "no database yet" in result.output
    assert not files(home)


def test_check_finds_a_folder_that_cannot_be_made(home, cli, monkeypatch):
    (home / "data").touch()
    monkeypatch.setenv("RUMMY_DATABASE", "data/cards.db")
    result = cli("check")
    assert (result.exit_code, result.stderr[:15]) == (1, "Cannot write to")


@pytest.mark.parametrize(
    ("pragma", "kept", "said"),
    [
        ("user_version=999", slice(None), "newer version"),
        ("application_id=7", slice(None), "damaged or"),
        ("optimize", slice(10_000), "damaged"),
        ("optimize", slice(50, None), "damaged"),
    ],
)
async def test_unusable_database_fails_the_check_and_is_never_restored(home, db, cli, pragma, kept, said):
    await db.write(lambda db: db.execute(f"PRAGMA {pragma}").fetchall())
    await db.close()
    db.path.write_bytes(db.path.read_bytes()[kept])
    shutil.copy(db.path, "copy.db")
    before = files(home)
    for result in (cli("check"), cli("restore", "copy.db")):
        assert result.exit_code == 1
        assert said in result.stderr
    assert files(home) == before


async def test_backup_during_writes_holds_whole_transactions(home, db):
    await db.write(add_servers(0, 1))
    copying, count = asyncio.create_task(asyncio.to_thread(back_up, db.path, home / "copy.db")), 2
    while not copying.done():
        await db.write(add_servers(count, count + 1))
        count += 2
    await copying
    assert [path.name for path in home.iterdir() if "copy" in path.name] == ["copy.db"]
    copied = servers("copy.db")
    assert copied[:2] == [0, 1]
    assert len(copied) % 2 == 0


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("rummy.db", "own database"),
        ("rummy.db-wal", "own database"),
        ("rummy.db-journal", "own database"),
        ("notes.txt", "already exists"),
        (".", "already exists"),
        ("nowhere/copy.db", "Cannot write"),
    ],
)
async def test_backup_replaces_nothing(home, db, cli, target, said):
    (home / "notes.txt").write_text("mine")
    before = files(home)
    result = cli("backup", target)
    assert result.exit_code == 1
    assert said in result.stderr
    assert files(home) == before


def test_backup_in_the_wrong_folder_makes_no_empty_copy(home, cli):
    assert "There is no database at" in cli("backup", "copy.db").stderr
    assert not files(home)


async def test_restore_needs_the_bot_stopped_and_a_backup(db, cli):
    cli("backup", "copy.db")
    assert "Another copy of the bot" in cli("restore", "copy.db").stderr
    await db.close()
    assert "missing, damaged or not a backup" in cli("restore", "typo.db").stderr


async def test_restore_after_a_crash_is_not_overlaid_by_the_old_log(home, db, cli, monkeypatch):
    await db.write(add_servers(1))
    cli("backup", "copy.db")
    await db.write(add_servers(2))
    crashed = home / "crashed"
    crashed.mkdir()
    for name in ("rummy.db", "rummy.db-wal", "rummy.db-shm"):
        shutil.copy(name, crashed)
    monkeypatch.setenv("RUMMY_DATABASE", "crashed/rummy.db")
    result = cli("restore", "copy.db")
    assert servers(crashed / "rummy.db") == [1]
    assert servers(Path(result.output.split(" is now ")[1].removesuffix(".\n"))) == [1, 2]


async def test_game_backed_up_in_mid_turn_plays_on_after_a_restore(club, cli):
    players = club.members(2)
    table = await club.start(players)
    mover = players[table.state.awaited]
    await mover.tap("Draw", mover.panel)
    saved = table.state.match
    assert "1 open table" in cli("check").output
    assert cli("backup", "copy.db").exit_code == 0
    while club.table.state.match == saved:
        await mover.step(club.rng)
    await club.stop()

    assert cli("restore", "copy.db").exit_code == 0
    await club.restart()
    assert club.table.state.match == saved
    await mover.slash("rummy hand")
    while club.table.state.match == saved:
        assert await mover.step(club.rng)


def test_check_names_an_sqlite_that_is_too_old(cli, monkeypatch):
    assert f"SQLite {sqlite3.sqlite_version} is new enough" in cli("check").output
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    result = cli("check")
    assert (result.exit_code, result.stderr[:34]) == (1, "The bot needs SQLite 3.35 or later")


@pytest.mark.parametrize(
    ("script", "said"), [("", "is empty"), ("VACUUM", "is empty"), ("CREATE TABLE t (a)", "not this bot's")]
)
def test_backup_makes_no_file_that_restore_would_reject(home, cli, script, said):
    with closing(sqlite3.connect("rummy.db")) as db:
        db.executescript(script)
    result = cli("backup", "copy.db")
    assert result.exit_code == 1
    assert said in result.stderr
    assert list(files(home)) == ["rummy.db"]


async def open_tables(home, count):
    store = await Store.open(home / "rummy.db")
    try:
        return [await store.games.create(1, 1, NewTable("{}"), 0) for _ in range(count)]
    finally:
        await store.close()


@pytest.mark.parametrize("fate", ["kept", "damaged", "lost", "folder lost"])
@pytest.mark.parametrize("opened", [0, 2], ids=["no table yet", "tables"])
async def test_no_table_number_comes_twice_however_often_one_backup_is_restored(
    home, cli, monkeypatch, fate, opened
):
    numbers, now = await open_tables(home, opened), 1_800_000_000
    cli("backup", "copy.db")
    numbers += await open_tables(home, 3)
    for _ in range(2):
        if fate == "damaged":
            spoil_table(home / "rummy.db", "sqlite_sequence")
        elif fate == "lost":
            (home / "rummy.db").unlink()
        elif fate == "folder lost":
            now += 60
            for path in home.glob("rummy.db*"):
                path.unlink()
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda now=now: now)
            assert cli("restore", "copy.db").exit_code == 0
        numbers += await open_tables(home, 3)
    assert numbers == sorted(set(numbers))
    assert len(str(numbers[-1])) == 8


async def test_numbers_carry_on_over_a_copy_put_back_by_hand_or_a_fresh_database(home, cli):
    assert await open_tables(home, 1) == [1]
    cli("backup", "copy.db")
    assert await open_tables(home, 1) == [2]
    shutil.copy("copy.db", "rummy.db")
    assert await open_tables(home, 1) == [3]
    (home / "rummy.db").unlink()
    assert await open_tables(home, 1) == [4]
    (home / "rummy.db.last-table").write_bytes(b"\xff")
    assert await open_tables(home, 1) == [5]


async def test_a_join_button_from_after_the_backup_seats_nobody_at_a_later_table(club, cli):
    ann, bo, cy = club.members(3)
    cli("backup", "copy.db")
    old_lobby = await ann.slash("rummy new")
    await club.stop()
    cli("restore", "copy.db")
    await club.restart()
    await cy.within(club.guild.create_text_channel("elsewhere")).slash("rummy new")
    assert "⚠️" in (await bo.tap("Join", old_lobby)).content
    assert [person.name for person in club.table.state.people] == ["Cy"]
