"""Checks that SQLite and the file can be relied on, and tells what an error from SQLite means."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from bot.store.refusals import DatabaseReason, StoreRefusal

OLDEST_SQLITE = (3, 35)  # the first to take `ON CONFLICT DO UPDATE` with no target

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DISK_TROUBLE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


def require_sqlite() -> str:
    """Return the version of Python's SQLite, or refuse one that is too old or has no JSON functions."""
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT json_valid('1')")
            usable = sqlite3.sqlite_version_info >= OLDEST_SQLITE
        except sqlite3.OperationalError:
            usable = False
    if not usable:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StoreRefusal(DatabaseReason.SQLITE_TOO_OLD, text=sqlite3.sqlite_version, fix=oldest)
    return sqlite3.sqlite_version


def require_sound(db: sqlite3.Connection, path: Path) -> None:
    """Read every page and index, and refuse the file if any is damaged."""
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise StoreRefusal(DatabaseReason.DATABASE_UNREADABLE, path=str(path))


def finds_damage(path: Path) -> bool:
    """Check the whole file, on a connection of its own so that play can go on meanwhile."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as db:
            require_sound(db, path)
    except (StoreRefusal, sqlite3.Error, UnicodeDecodeError) as error:
        return not is_disk_trouble(error)
    return False


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Say whether a transaction met a broken page, or garbled text in a page that is otherwise whole."""
    # Python's sqlite3 raises this one itself, with no code, and a Unicode error for a garbled schema.
    not_text = isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")
    return _code(error) in _DAMAGE or not_text or isinstance(error, msgspec.DecodeError | UnicodeDecodeError)


def is_disk_trouble(error: BaseException) -> bool:
    return _code(error) in _DISK_TROUBLE


def cannot_open(path: Path, error: BaseException) -> StoreRefusal:
    why = DatabaseReason.DATABASE_UNWRITABLE if is_disk_trouble(error) else DatabaseReason.DATABASE_UNREADABLE
    return StoreRefusal(why, path=str(path))
