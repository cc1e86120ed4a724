"""Inserts many rows in one statement."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection

_ROWS = 500  # far below SQLite's 32,766 variables


def marks(values: Collection[object]) -> str:
    """Return a placeholder for each value, in brackets."""
    return f"({', '.join('?' * len(values))})"


def insert(db: Connection, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Run `statement VALUES rows`.

    `executemany` gives up Python's lock at every row, and must then wait for a busy event loop.
    """
    for start in range(0, len(rows), _ROWS):
        some = rows[start : start + _ROWS]
        values = ", ".join([marks(some[0])] * len(some))
        db.execute(f"{statement} VALUES {values}", [value for row in some for value in row])
