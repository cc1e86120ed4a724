"""The copies that the bot takes by itself, and how long it keeps them."""

import asyncio
import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.store import Store, database, privacy
from bot.store.backup import back_up, examine, restore
from bot.store.daily_backups import DAILY_KEPT_DAYS, UPGRADE_KEPT_DAYS
from bot.store.games import NewTable, Person
from bot.store.preferences import Preferences
from bot.store.refusals import StoreRefusal
from bot.wording import say
from bot.wording.catalogues import catalogue, discord_locales
from tests.support.clocks import DAY
from tests.support.damage import spoil_table
from tests.support.seeding import GUILD, traces

HOUR = 3600
ANN = 1234567890123456789


@pytest.fixture
async def path(tmp_path, monkeypatch):
    """A closed database with one table open, which is taken to be too large to check at the start."""
    monkeypatch.setattr(database, "CHECKED_AT_START", 0)
    store = await Store.open(tmp_path / "rummy.db")
    await store.games.create(GUILD, 5, NewTable("{}", [Person(ANN, "Annabel")]), 0)
    await store.preferences.set(ANN, Preferences(sort="rank"))
    await store.close()
    return tmp_path / "rummy.db"


async def run_on(path, *days):
    """Start the bot's store, and let it look after its backups on these days of January 1970."""
    store = await Store.open(path)
    try:
        for day in days:
            await store.backups.keep((day - 1) * DAY)
    finally:
        await store.close()


def backup_of(path, day):
    return path.parent / "daily-backups" / f"1970-01-{day:02}-rummy.db"


def kept(path):
    """Return the day of each backup. Anything else in their folder is an error."""
    return sorted(int(each.name[8:10]) for each in path.parent.glob("daily-backups/*"))


def free_space(monkeypatch, measure):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=measure()))


async def test_the_bot_takes_one_each_day_however_briefly_it_runs_and_each_restores(club):
    path = club.settings.database
    await club.start(club.members(2), pace="slow")
    await club.wait(HOUR)
    (first,) = path.parent.glob("daily-backups/*")
    await club.restart(after=DAY)
    await club.env.settle()
    await club.stop()
    (second,) = set(path.parent.glob("daily-backups/*")) - {first}
    path.unlink()
    restore(path, second)
    assert examine(path).open_tables == 1


@pytest.mark.parametrize("language", sorted(set(discord_locales().values())))
def test_the_privacy_notice_gives_the_periods_that_are_kept_to(language):
    periods = re.findall(r"\d+", catalogue(language=language)["privacy.text"])
    assert periods[-2:] == [str(DAILY_KEPT_DAYS), str(UPGRADE_KEPT_DAYS)]


async def test_a_weeks_are_kept_and_restarts_add_none(path):
    await run_on(path, *range(1, 10))
    taken = backup_of(path, 9).stat().st_ino
    await run_on(path, 9.5)
    assert kept(path) == [3, 4, 5, 6, 7, 8, 9]
    assert backup_of(path, 9).stat().st_ino == taken
    await run_on(path, 30)
    assert kept(path) == [30]
    await run_on(path, 10)  # the clock had been wrong
    assert kept(path) == [10]


@pytest.mark.parametrize("free", [[50_000_000], [10**12, 0]], ids=["nearly full", "fills meanwhile"])
async def test_with_no_room_play_goes_on_and_the_last_backup_stays(path, monkeypatch, caplog, free):
    await run_on(path, 1, 2)
    store = await Store.open(path)
    try:
        with monkeypatch.context() as patch:
            free_space(patch, iter(free).__next__)
            await store.backups.keep(19 * DAY)
        assert kept(path) == [2]
        assert "too little room" in caplog.text
        await store.games.create(GUILD, 5, NewTable("{}"), 0)
        await store.backups.keep(19 * DAY + HOUR)
    finally:
        await store.close()
    assert kept(path) == [20]


async def test_moves_and_erasures_go_on_while_a_backup_is_being_written(path, monkeypatch):
    copying, go_on = threading.Event(), threading.Event()

    def pause_in_mid_copy():
        if list(path.parent.glob("daily-backups/.copying-*")):
            copying.set()
            go_on.wait(60)
        return 10**12

    monkeypatch.setattr(privacy, "_TRIES", 1)
    free_space(monkeypatch, pause_in_mid_copy)
    store = await Store.open(path)
    try:
        backup = asyncio.create_task(store.backups.keep(0))
        await asyncio.to_thread(copying.wait, 60)
        await store.games.create(GUILD, 5, NewTable("{}"), 0)
        await store.privacy.erase(ANN)
        assert not backup.done()
        go_on.set()
        await backup
        assert not traces(path, ANN, "Annabel")
    finally:
        await store.close()
    assert examine(backup_of(path, 1)).open_tables == 1


async def test_the_part_left_by_a_kill_is_deleted_at_the_next_start(path):
    parts = [
        path.parent / name
        for name in ("daily-backups/.copying-1970-01-01-rummy.db-x", ".copying-rummy.db.v1.bak-x")
    ]
    for part in parts:
        part.mkdir(parents=True)
        shutil.copy(path, part / "copy")
    await run_on(path)
    assert not any(part.exists() for part in parts)


def garble(text, garbled):
    return lambda path: path.write_bytes(path.read_bytes().replace(text, garbled))


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: spoil_table(path, "journal"),
        lambda path: path.write_bytes(b""),
        garble(b"SQLite format", b"SQLite f0rmat"),
        garble(b"Annabel", b"Ann\xffbel"),
        garble(b'"rank"', b'"ra"k"'),
    ],
    ids=["page", "emptied", "header", "name", "preferences"],
)
async def test_damage_pushes_out_no_backup_and_the_newest_good_one_is_named(path, damage, caplog):
    await run_on(path, 1, 2, 3)
    damage(backup_of(path, 3))
    damage(path)
    try:
        await run_on(path, 20, 21)
        said = caplog.text
    except StoreRefusal as refusal:
        said = caplog.text + say.refusal(refusal)
    assert kept(path) == [1, 2, 3]
    assert f'rummy-bot restore "{backup_of(path, 2)}"' in said


async def test_damage_that_only_play_meets_stops_the_backups_too(path, caplog):
    await run_on(path, 1)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO journal VALUES (1, 1, '[[0, {\"ty', '[]', 0)")
    store = await Store.open(path)
    with suppress(StoreRefusal):
        await store.games.played_deals(1, 1)
    assert f'rummy-bot restore "{backup_of(path, 1)}"' in caplog.text
    await store.backups.keep(20 * DAY)
    await store.close()
    assert kept(path) == [1]


async def test_check_and_backup_name_the_newest_good_backup(path):
    await run_on(path, 1, 2)
    spoil_table(path, "journal")
    for command in (examine, lambda path: back_up(path, path.with_name("copy.db"))):
        with pytest.raises(StoreRefusal) as refused:
            command(path)
        assert f'rummy-bot restore "{backup_of(path, 2)}"' in say.refusal(refused.value)


@pytest.mark.parametrize("sound", [True, False])
async def test_the_upgrades_copy_goes_after_30_days_if_the_database_is_sound(path, sound):
    shutil.copyfile(Path(__file__).parents[1] / "releases/1.0.0/rummy.db", path)
    await run_on(path)
    saved, own = path.with_name("rummy.db.v1.bak"), path.with_name("rummy.db.very-old.bak")
    own.touch()
    os.utime(own, (0, 0))
    await run_on(path, 1, 30)
    assert saved.exists()
    if not sound:
        spoil_table(path, "journal")
    await run_on(path, 31)
    assert saved.exists() != sound
    assert own.exists()
