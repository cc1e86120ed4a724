"""The people who have sat at a server's tables."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import bulk


class Member(NamedTuple):
    id: int  # ours; it is all that results know of a person
    user_id: int
    name: str
    hidden: bool


_SELECT = "SELECT id, user_id, name, hidden FROM members"


def find(db: Connection, guild_id: int, user_id: int) -> Member | None:
    row = db.execute(f"{_SELECT} WHERE user_id = ? AND guild_id = ?", (user_id, guild_id)).fetchone()
    return Member(*row) if row else None


def enrol(db: Connection, guild_id: int, user_ids: Iterable[int]) -> dict[int, int]:
    """Return our id for each of these users, giving one to any who has none."""
    users = list(user_ids)
    bulk.insert(db, "INSERT OR IGNORE INTO members (guild_id, user_id)", [(guild_id, id) for id in users])
    sql = f"SELECT user_id, id FROM members WHERE +guild_id = ? AND user_id IN {bulk.marks(users)}"
    return dict(db.execute(sql, (guild_id, *users)))


def search(db: Connection, guild_id: int, text: str, hidden: bool) -> list[Member]:
    """Return the hidden or the listed members with this text in their names, exact matches first."""
    wanted = text.strip().casefold()
    sql = f"{_SELECT} WHERE guild_id = ? AND hidden = ? AND user_id IS NOT NULL"
    found = [Member(*row) for row in db.execute(sql, (guild_id, hidden)) if wanted in row[2].casefold()]
    return sorted(found, key=lambda member: (member.name.casefold() != wanted, member.name.casefold()))


def hide(db: Connection, guild_id: int, user_id: int, hidden: bool) -> None:
    """Take a member off the server's leaderboards, or put them back. Their results stay."""
    db.execute(
        "UPDATE members SET hidden = ? WHERE user_id = ? AND guild_id = ?", (hidden, user_id, guild_id)
    )
