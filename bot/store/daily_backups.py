"""Takes a checked backup each day, and deletes the bot's own backups when they are old.

The privacy policy states both periods. Nothing is deleted unless the database has just been found sound,
and the newest backup is never deleted until there is a newer one.
"""

import asyncio
import logging
import os
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Event

from bot.store import files, privacy
from bot.store.checks import reading, require_legible
from bot.store.copying import copied
from bot.store.database import Database
from bot.store.refusals import BackupReason, DatabaseReason, StoreRefusal

DAILY_KEPT_DAYS = 7
UPGRADE_KEPT_DAYS = 30
_LEFT_FREE = 100_000_000  # bytes that a backup leaves for moves, beside room for the database to double
_FAILED = "Cannot keep the backup %s (%s). Play goes on, and the bot tries again in an hour."

log = logging.getLogger(__name__)


def _delete_old(path: Path, now: float, spared: list[Path]) -> None:
    """Delete what has been kept long enough. A wrong clock may have dated a backup in the future."""
    today = files.day_of(now)
    for backup, day in files.daily_backups(path).items():
        if abs((today - day).days) >= DAILY_KEPT_DAYS and backup not in spared:
            backup.unlink()
    for backup, day in files.upgrade_backups(path).items():
        if day > today:
            with suppress(OSError):
                os.utime(backup, (now, now))
        elif (today - day).days >= UPGRADE_KEPT_DAYS and backup not in spared:
            backup.unlink()


def _back_up(path: Path, now: float, stop: Event) -> None:
    target = files.daily_backup(path, files.day_of(now))

    def require_room(to_write: int = 0) -> None:
        if stop.is_set():
            raise InterruptedError
        if shutil.disk_usage(target.parent).free - to_write < _LEFT_FREE + path.stat().st_size:
            raise OSError("it would leave too little room on the disk for play")

    if target.exists():
        return
    with reading(path, stop) as db:
        require_legible(db, path)
        _delete_old(path, now, spared=files.backups_newest_first(path)[:1])  # first, as it may make the room
        files.create_folder(target.parent)
        require_room(to_write=path.stat().st_size)
        with copied(db, target, require_room) as copy:
            try:
                with reading(copy, stop):
                    pass
            except StoreRefusal as refusal:  # the database was sound, so the disk wrote it wrongly
                raise StoreRefusal(BackupReason.BACKUP_UNWRITABLE, path=str(target)) from refusal
            copy.rename(target)
    _delete_old(path, now, spared=[])


class DailyBackups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._empty = database.is_new
        self._day: date | None = None  # whose backup is taken, or being taken

    async def keep(self, now: float) -> None:
        """Take today's backup if it is still owed. Call it at the start, and every hour.

        The work is done on a thread and a connection of its own. A failure is logged, and the next call
        tries again. Cancelling it stops the work, and leaves no part behind.
        """
        today = files.day_of(now)
        if self._empty:  # a new database has nothing to lose until the next call
            self._empty = False
        elif self._database.damage_met:
            await self._database.report_damage()
        elif today != self._day:
            self._day = today
            await self._take(now)

    async def _take(self, now: float) -> None:
        database, stop = self._database, Event()
        try:
            await asyncio.to_thread(_back_up, database.path, now, stop)
        except (StoreRefusal, OSError) as error:
            self._day = None
            if isinstance(error, StoreRefusal) and error.reason is DatabaseReason.DATABASE_UNREADABLE:
                await database.report_damage()
                return
            target = files.daily_backup(database.path, files.day_of(now))
            log.warning(_FAILED, target, error.__cause__ or error)
        finally:
            stop.set()
        await privacy.empty_log(database)  # an erasure cannot, while a backup is reading
