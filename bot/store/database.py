"""The one SQLite file: its lock, its migrations, and whole transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.engine.refusals import Refusal
from bot.store import files
from bot.store.checks import (
    cannot_open,
    finds_damage,
    is_damage,
    is_disk_trouble,
    is_locked,
    newest_good_backup,
    refuse_emptied,
    require_sound,
    require_sqlite,
)
from bot.store.copying import copied
from bot.store.refusals import DatabaseReason, StoreRefusal

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

APPLICATION_ID = 0x52554D59  # "RUMY" in the file's header: other programs set `user_version` too
CHECKED_AT_START = 32 * 2**20  # bytes; checking a larger file would hold up the start by over a second
_CHECKPOINT_WAITS = 10  # milliseconds, for readers to finish; moves wait meanwhile
_MISSING = '%s was missing, so it starts empty. To go back, stop the bot and run: rummy-bot restore "%s"'

log = logging.getLogger(__name__)


def migrations() -> list[str]:
    """Return the migration scripts in order; a database's `user_version` counts those it has had."""
    folder = resources.files(__package__) / "migrations"
    scripts = sorted((each for each in folder.iterdir() if each.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def _back_up(db: sqlite3.Connection, target: Path) -> None:
    """Copy the database, replacing any earlier copy only once this one is whole."""
    try:
        with copied(db, target) as copy:
            copy.replace(target)
    except StoreRefusal as error:
        raise StoreRefusal(DatabaseReason.DATABASE_UNWRITABLE, path=str(target)) from error


def schema_version(db: sqlite3.Connection, path: Path, known: int) -> int:
    """Return how many migrations a database has had. Refuse another program's, or a newer bot's."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = version > 0 and db.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise StoreRefusal(DatabaseReason.DATABASE_UNREADABLE, path=str(path))
    if version > known:
        raise StoreRefusal(DatabaseReason.DATABASE_NEWER, path=str(path), found=version, known=known)
    return version


def _migrate(db: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    version = schema_version(db, path, len(scripts))
    files.tighten(path)  # only now is the file known to be ours
    outdated = 0 < version < len(scripts)
    if outdated or path.stat().st_size <= CHECKED_AT_START:
        require_sound(db, path)
    if outdated:
        _back_up(db, files.upgrade_backup(path, version))
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        db.execute(f"PRAGMA {pragma}").fetchall()
    for number, script in enumerate(scripts[version:], version + 1):
        stamp = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number};"
        db.executescript(f"BEGIN;\n{script}\n{stamp}\nCOMMIT;")
    db.execute("PRAGMA foreign_keys=ON")
    # SQLite opens a write-protected file without complaint; find out now, not at the first move.
    db.execute(f"PRAGMA user_version={len(scripts)}")


def _prepare(path: Path) -> bool:
    """Clear away what a killed process left, create the file if there is none, and say if it is new."""
    refuse_emptied(path)
    files.delete_drafts(path)
    try:
        files.create(path)
        is_new = not path.stat().st_size
    except OSError as error:
        raise StoreRefusal(DatabaseReason.DATABASE_UNWRITABLE, path=str(path)) from error
    if is_new and (good := newest_good_backup(path)):
        log.warning(_MISSING, path, good)
    return is_new


def _checkpoint(db: sqlite3.Connection) -> bool:
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout={_CHECKPOINT_WAITS}")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.DatabaseError as error:
        log.debug("Cannot checkpoint: %s", error)
        return False
    finally:
        db.execute(f"PRAGMA busy_timeout={usual}")
    return not busy


def _transaction(db: sqlite3.Connection, begin: str, work: Work[T]) -> T:
    db.execute(begin)
    try:
        result = work(db)
        db.execute("COMMIT")
    except BaseException:
        if db.in_transaction:
            db.execute("ROLLBACK")
        raise
    return result


async def _on_thread(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Run a function on the connection's own thread, as one item of its queue.

    aiosqlite has no public call for this. Statement by statement, tasks could commit each other's
    half-done writes, and each statement would wait its turn on a busy event loop.
    """
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


class Database:
    """One writer and one reader, so that no query holds up a move."""

    def __init__(
        self,
        path: Path,
        lock: FileLock,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        *,
        is_new: bool,
    ):
        self.path, self.is_new = path, is_new
        self._lock, self._writer, self._reader = lock, writer, reader
        self._damaged: asyncio.Task[bool] | None = None
        self._good_backup: asyncio.Task[Path | None] | None = None
        self.damage_met = False

    @classmethod
    async def open(cls, path: Path, scripts: Sequence[str] | None = None) -> Self:
        """Open the file, creating or migrating it, or raise `StoreRefusal`."""
        require_sqlite()
        lock = await asyncio.to_thread(lock_file, path)
        opened: list[aiosqlite.Connection] = []
        try:
            is_new = await asyncio.to_thread(_prepare, path)
            opened.append(await aiosqlite.connect(path, isolation_level=None))
            await _on_thread(opened[0], lambda db: _migrate(db, path, scripts or migrations()))
            opened.append(await aiosqlite.connect(path, isolation_level=None))
            await _on_thread(opened[1], lambda db: db.execute("PRAGMA query_only=ON").fetchall())
        except BaseException as error:
            for connection in opened:
                await connection.close()
            lock.release()
            if isinstance(error, sqlite3.Error) or is_damage(error):
                log.debug("Cannot open the database: %s", error)
                raise cannot_open(path, error) from error
            raise
        return cls(path, lock, *opened, is_new=is_new)

    async def write(self, work: Work[T]) -> T:
        """Run a function as one durable transaction. It runs to its end even if the caller is cancelled."""
        return await self._run(self._writer, "BEGIN IMMEDIATE", work, DatabaseReason.CANNOT_SAVE)

    async def read(self, work: Work[T]) -> T:
        """Run a function against one consistent view of what is committed."""
        return await self._run(self._reader, "BEGIN", work, DatabaseReason.CANNOT_READ)

    async def checkpoint(self) -> bool:
        """Try to empty the write-ahead log, and say whether that worked. A reader can prevent it.

        It runs on the writer. Before 3.51.3, SQLite can lose a commit that races a checkpoint on another
        connection: https://sqlite.org/wal.html#walresetbug
        """
        return await _on_thread(self._writer, _checkpoint)

    async def _run(
        self, connection: aiosqlite.Connection, begin: str, work: Work[T], disk_trouble: DatabaseReason
    ) -> T:
        try:
            return await _on_thread(connection, lambda db: _transaction(db, begin, work))
        except Refusal:
            raise
        except Exception as error:
            if is_disk_trouble(error):
                log.error("Cannot use %s: %s", self.path, error)
                why = DatabaseReason.DATABASE_LOCKED if is_locked(error) else disk_trouble
                raise StoreRefusal(why) from error
            if is_damage(error) or await self._is_damaged():
                await self.report_damage()  # without the error's own message, which may quote what is stored
                raise StoreRefusal(DatabaseReason.DAMAGE_MET) from error
            raise

    async def _is_damaged(self) -> bool:
        """Check the file, once, before an error is taken for a bug: damage can show as a missing row."""
        self._damaged = self._damaged or asyncio.create_task(asyncio.to_thread(finds_damage, self.path))
        return await asyncio.shield(self._damaged)

    async def report_damage(self) -> None:
        """Tell the host which backup to restore. No backup is taken or deleted from now on."""
        self.damage_met = True
        self._good_backup = self._good_backup or asyncio.create_task(
            asyncio.to_thread(newest_good_backup, self.path)
        )
        if good := await asyncio.shield(self._good_backup):
            advice = 'Stop the bot, and put back its newest good backup with: rummy-bot restore "%s"'
            log.error(f"%s is damaged. {advice}", self.path, good)
        else:
            log.error("%s is damaged. Stop the bot, and run `rummy-bot restore FILE`.", self.path)

    async def close(self) -> None:
        try:
            await self._reader.close()
            await self._writer.close()
        finally:
            self._lock.release()


def lock_file(path: Path) -> FileLock:
    """Claim a database for this process, or refuse if another has."""
    try:
        files.create_folder(path.resolve().parent)
        # filelock's own `mode` would fail on some disks that have no modes.
        files.create(name := files.beside(path, files.LOCK))
        lock = FileLock(name, thread_local=False)
        lock.acquire(timeout=0)
    except Timeout:
        raise StoreRefusal(DatabaseReason.DATABASE_IN_USE, path=str(path)) from None
    except OSError as error:
        raise StoreRefusal(DatabaseReason.DATABASE_UNWRITABLE, path=str(path)) from error
    return lock


class Repository:
    """The base of the stores, each of which gives other layers one subject's reads and writes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _execute(self, sql: str, *values: object) -> None:
        """Run one statement as a transaction."""
        await self._database.write(lambda db: db.execute(sql, values).close())

    async def _ids(self, sql: str, *values: object) -> list[int]:
        """Return the rows of a query that selects one id."""
        return await self._database.read(lambda db: [id for (id,) in db.execute(sql, values)])
