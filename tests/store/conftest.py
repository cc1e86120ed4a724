import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Database, migrations


@pytest.fixture
def db():
    """The schema in memory, for code that takes a connection."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript("\n".join(("PRAGMA foreign_keys=ON;", *migrations())))
        yield connection


@pytest.fixture
async def database(tmp_path):
    opened = await Database.open(tmp_path / "rummy.db")
    yield opened
    await opened.close()
