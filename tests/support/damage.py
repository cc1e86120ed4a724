"""Damages a closed database, as a failing disk would."""

import sqlite3
from contextlib import closing


def spoil_table(path, name):
    """Overwrite the first page of a table or an index."""
    with closing(sqlite3.connect(path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (page,) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (name,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)
