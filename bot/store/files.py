"""The files that belong to a database: what they are called, and keeping them private.

They hold live hands and members' names, so each is created for its owner alone. SQLite gives a database's
logs the database's own mode. Windows has no such modes, and gives a file the permissions of its folder.
"""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from glob import escape
from pathlib import Path

LOGS = ("-wal", "-shm", "-journal")  # SQLite keeps these beside a database, and the latest moves in them
LOCK = ".lock"
LAST_TABLE = ".last-table"
LIVE = ("", LOCK, LAST_TABLE, *LOGS)  # how the names end of the files that a running bot uses
DRAFT = ".copying-"  # begins the name of a folder that holds a copy until it is whole

_DAILY = "daily-backups"
_ANY_DAY = "????-??-??"

log = logging.getLogger(__name__)


def beside(database: Path, end: str) -> Path:
    return Path(f"{database.resolve()}{end}")


def daily_backup(database: Path, day: date) -> Path:
    real = database.resolve()
    return real.parent / _DAILY / f"{day}-{real.name}"


def upgrade_backup(database: Path, version: int) -> Path:
    return database.with_name(f"{database.name}.v{version}.bak")


def day_of(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def daily_backups(database: Path) -> dict[Path, date]:
    """Return the daily backups that there are, with the day on which each was taken."""
    real, found = database.resolve(), {}
    with suppress(OSError):
        for each in (real.parent / _DAILY).glob(f"{_ANY_DAY}-{escape(real.name)}"):
            with suppress(ValueError):
                found[each] = date.fromisoformat(each.name[: len(_ANY_DAY)])
    return found


def upgrade_backups(database: Path) -> dict[Path, date]:
    """Return the copies that were saved before upgrades, with the day on which each was."""
    found = {}
    for each in database.parent.glob(f"{escape(database.name)}.v*.bak"):
        if each.stem.removeprefix(f"{database.name}.v").isdigit() and each.is_file():
            found[each] = day_of(each.stat().st_mtime)
    return found


def backups_newest_first(database: Path) -> list[Path]:
    """Return every backup that the bot took by itself."""
    days = daily_backups(database) | upgrade_backups(database)
    return sorted(days, key=days.__getitem__, reverse=True)


def create(path: Path) -> None:
    """Make an empty, private file if there is none."""
    # One that exists is not opened, because closing it would release this process's locks on it.
    if not path.exists():
        path.touch(0o600)


def create_folder(folder: Path) -> None:
    """Make a private folder, and any above it that are missing. One that exists is the host's, and stays."""
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(0o700, exist_ok=True)


def _all_of(database: Path) -> Iterator[Path]:
    real = database.resolve()
    yield from (beside(real, end) for end in LIVE)
    yield from real.parent.glob(f"{escape(real.name)}.replaced-*")
    yield from backups_newest_first(database)


def tighten(database: Path) -> None:
    """Take away other users' access to a database's files, or warn if the disk does not allow that."""
    if os.name == "nt":
        return
    refused = []
    for path in _all_of(database):
        try:
            if path.is_file() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except OSError:
            refused.append(path.name)
    if refused:
        log.warning(
            "Other users of this machine may be able to read %s, whose permissions cannot be changed.",
            ", ".join(refused),
        )


def delete_drafts(database: Path) -> None:
    """Delete the half-written copies that a killed process left. The caller holds the database's lock."""
    real = database.resolve()
    with suppress(OSError):
        for draft in (
            *database.parent.glob(f"{DRAFT}{escape(database.name)}.v*.bak-*"),
            *real.parent.glob(f"{DRAFT}{escape(real.name)}-*"),
            *(real.parent / _DAILY).glob(f"{DRAFT}{_ANY_DAY}-{escape(real.name)}-*"),
        ):
            shutil.rmtree(draft, ignore_errors=True)
