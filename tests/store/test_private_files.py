"""Nobody but the bot's own user can read a file that it writes."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from bot.store import Store
from bot.store.backup import back_up, restore
from bot.store.games import NewTable
from tests.support.clocks import DAY

RELEASED = Path(__file__).parents[1] / "releases/1.0.0/rummy.db"


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def exposed(folder):
    return sorted(path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077)


@pytest.fixture
def no_chmod(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(os, "chmod", refuse)
    monkeypatch.setattr(os, "fchmod", refuse)


async def test_every_file_and_folder_is_private_from_the_moment_it_is_made(tmp_path, no_chmod):
    path = tmp_path / "new" / "folders" / "rummy.db"
    store = await Store.open(path)
    try:
        await store.games.create(1, 1, NewTable("{}"), 0)
        back_up(path, tmp_path / "copy.db")
        assert exposed(tmp_path) == []
    finally:
        await store.close()
    restore(path, shutil.copyfile(RELEASED, tmp_path / "copy.db"))
    (tmp_path / "copy.db").unlink()
    store = await Store.open(path)
    await store.backups.keep(DAY)
    await store.close()
    assert {"rummy.db.v1.bak", "1970-01-02-rummy.db"} < {each.name for each in tmp_path.rglob("*")}
    assert exposed(tmp_path) == []


async def test_files_left_by_an_older_version_are_tightened_and_no_others(tmp_path):
    shutil.copyfile(RELEASED, tmp_path / "rummy.db")
    ends = ("-wal", "-shm", ".lock", ".last-table", ".v0.bak", ".replaced-2026-01-01-1-wal", ".notes")
    for end in ends:
        (tmp_path / f"rummy.db{end}").touch()
    store = await Store.open(tmp_path / "rummy.db")
    found = exposed(tmp_path)
    await store.close()
    assert found == ["rummy.db.notes"]


async def test_a_disk_that_refuses_chmod_is_used_with_one_warning(tmp_path, no_chmod, caplog):
    store = await Store.open(shutil.copyfile(RELEASED, tmp_path / "rummy.db"))
    await store.close()
    assert caplog.text.count("Other users of this machine may be able to read") == 1
