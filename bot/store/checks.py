"""Checks that SQLite and the file can be relied on, and tells what an error from SQLite means."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event

import msgspec

from bot.store import files
from bot.store.refusals import DatabaseReason, StoreRefusal

OLDEST_SQLITE = (3, 35)  # the first to take `ON CONFLICT DO UPDATE` with no target

_STEPS = 100_000  # that SQLite takes between looks at whether to stop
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


def require_legible(db: sqlite3.Connection, path: Path) -> None:
    """Refuse garbled names and settings. SQLite's own check passes them, but the bot cannot read them."""
    for _ in db.execute("SELECT * FROM members"):
        pass
    for (text,) in db.execute("SELECT choices FROM preferences UNION ALL SELECT settings FROM servers"):
        try:
            msgspec.json.decode(text)
        except (msgspec.DecodeError, TypeError) as error:
            raise cannot_open(path, error) from error


def refuse_emptied(path: Path) -> None:
    """Refuse a file that was backed up and is now empty, which SQLite would take for a new database."""
    if files.daily_backups(path) and path.is_file() and not path.stat().st_size:
        raise StoreRefusal(DatabaseReason.DATABASE_UNREADABLE, path=str(path))


@contextmanager
def reading(path: Path, stop: Event | None = None) -> Iterator[sqlite3.Connection]:
    """Open one moment's state of a database, and refuse it if it is not sound. Play can go on meanwhile.

    It creates, locks and migrates nothing. Nor does it write or checkpoint while the bot runs: SQLite
    checkpoints by itself only after a write, or on closing the last connection. Setting `stop` makes it fail.
    """
    require_sqlite()
    try:
        # Not `mode=ro`, which would leave empty log files behind.
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as db:
            db.set_progress_handler(stop.is_set if stop else None, _STEPS)
            db.execute("PRAGMA query_only=ON")
            db.execute("BEGIN")
            require_sound(db, path)
            yield db
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise cannot_open(path, error) from error


def finds_damage(path: Path) -> bool:
    try:
        with reading(path):
            return False
    except StoreRefusal as refusal:
        return refusal.reason is DatabaseReason.DATABASE_UNREADABLE


def newest_good_backup(path: Path) -> Path | None:
    """Check the backups that the bot took of a database, and return the newest that passes."""
    for backup in files.backups_newest_first(path):
        with suppress(StoreRefusal), reading(backup) as db:
            require_legible(db, backup)
            return backup
    return None


@contextmanager
def naming_a_backup(path: Path) -> Iterator[None]:
    """Make a refusal of this database as damaged name the backup to restore, if there is a good one."""
    try:
        yield
    except StoreRefusal as refusal:
        if refusal.reason is DatabaseReason.DATABASE_UNREADABLE and (good := newest_good_backup(path)):
            raise StoreRefusal(
                DatabaseReason.DATABASE_RESTORABLE, path=str(path), source=str(good)
            ) from refusal
        raise


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: BaseException) -> bool:
    """Say whether a transaction met a broken page, or garbled text in a page that is otherwise whole."""
    # Python's sqlite3 raises this one itself, with no code, and a Unicode error for a garbled schema.
    not_text = isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")
    return _code(error) in _DAMAGE or not_text or isinstance(error, msgspec.DecodeError | UnicodeDecodeError)


def is_disk_trouble(error: BaseException) -> bool:
    return _code(error) in _DISK_TROUBLE


def is_locked(error: BaseException) -> bool:
    """Say whether another program held the database for longer than SQLite waits."""
    return _code(error) == sqlite3.SQLITE_BUSY


def cannot_open(path: Path, error: BaseException) -> StoreRefusal:
    why = DatabaseReason.DATABASE_UNWRITABLE if is_disk_trouble(error) else DatabaseReason.DATABASE_UNREADABLE
    return StoreRefusal(why, path=str(path))
