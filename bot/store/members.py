"""The people who sit at a server's tables or have finished a match there, and their names."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import queries
from bot.store.database import Database, Repository

_DIGITS = 4  # of a user id, at the least, where no username tells namesakes apart
_REMEMBERED = 5000  # members whose stored names are known to be current


class Member(NamedTuple):
    id: int  # ours; it is all that results know of a person
    user_id: int
    name: str
    username: str  # empty until they are next seen
    hidden: bool


def find(db: Connection, guild_id: int, user_id: int) -> Member | None:
    sql = "SELECT * FROM members WHERE user_id = ? AND guild_id = ?"
    return queries.first(db, Member, sql, user_id, guild_id)


def enrol(db: Connection, guild_id: int, user_ids: Iterable[int]) -> dict[int, int]:
    """Return our id for each of these users, giving one to any who has none."""
    users = list(user_ids)
    queries.insert(db, "members", [{"guild_id": guild_id, "user_id": id} for id in users], "INSERT OR IGNORE")
    sql = f"SELECT user_id, id FROM members WHERE +guild_id = ? AND user_id IN {queries.marks(users)}"
    return dict(db.execute(sql, (guild_id, *users)))


def store_name(db: Connection, guild_id: int, user_id: int, name: str) -> None:
    db.execute(
        "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name",
        (guild_id, user_id, name),
    )


def drop_unused(db: Connection, member_ids: Collection[int]) -> None:
    """Delete any of these members who has no seat, entry or result, unless an admin has hidden them."""
    db.execute(
        f"DELETE FROM members WHERE id IN {queries.marks(member_ids)} AND NOT hidden"
        " AND NOT EXISTS (SELECT 1 FROM seated WHERE member_id = members.id)"
        " AND NOT EXISTS (SELECT 1 FROM entrants WHERE member_id = members.id)"
        " AND NOT EXISTS (SELECT 1 FROM daily_plays WHERE member_id = members.id)"
        " AND NOT EXISTS (SELECT 1 FROM finishes WHERE member_id = members.id)",
        tuple(member_ids),
    )


def _tag(user_id: int, username: str, namesakes: Sequence[tuple[int, str]]) -> str:
    others = [(str(id), theirs) for id, theirs in namesakes if id != user_id]
    if username and all(theirs != username for _, theirs in others):
        return f"@{username}"
    digits, count = str(user_id), _DIGITS
    while count < len(digits) and any(id.endswith(digits[-count:]) for id, _ in others):
        count += 1
    return f"…{digits[-count:]}"


def tags(db: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """Return a tag for each of these users whose name another member has: a username, or an id's end."""
    rows = db.execute(
        "SELECT lower(name), user_id, username FROM members INDEXED BY members_by_name"
        " WHERE guild_id = ? AND user_id IS NOT NULL AND name COLLATE NOCASE IN"
        f" (SELECT name FROM members WHERE +guild_id = ? AND user_id IN {queries.marks(user_ids)})",
        (guild_id, guild_id, *user_ids),
    )
    by_name: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, user_id, username in rows:
        by_name[name].append((user_id, username))
    return {
        user_id: _tag(user_id, username, namesakes)
        for namesakes in by_name.values()
        for user_id, username in namesakes
        if len(namesakes) > 1 and user_id in user_ids
    }


def search(db: Connection, guild_id: int, text: str, hidden: bool) -> list[Member]:
    """Return the hidden or the listed members with this text in either name, exact matches first."""
    wanted = text.strip().casefold()
    sql = "SELECT * FROM members WHERE guild_id = ? AND hidden = ? AND user_id IS NOT NULL"
    found = [
        member
        for member in queries.select(db, Member, sql, guild_id, hidden)
        if wanted in member.name.casefold() or wanted in f"@{member.username}"
    ]
    return sorted(found, key=lambda member: (member.name.casefold() != wanted, member.name.casefold()))


def hide(db: Connection, guild_id: int, user_id: int, hidden: bool) -> None:
    """Take a member off the server's leaderboards, or put them back. Their results stay."""
    db.execute(
        "UPDATE members SET hidden = ? WHERE user_id = ? AND guild_id = ?", (hidden, user_id, guild_id)
    )


class MemberStore(Repository):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._current: dict[tuple[int, int], int] = {}  # names are hashed, so erasure leaves none here

    async def find(self, guild_id: int, user_id: int) -> Member | None:
        return await self._database.read(lambda db: find(db, guild_id, user_id))

    async def search(self, guild_id: int, text: str, hidden: bool) -> list[Member]:
        return await self._database.read(lambda db: search(db, guild_id, text, hidden))

    async def tags(self, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
        return await self._database.read(lambda db: tags(db, guild_id, user_ids))

    async def hide(self, guild_id: int, user_id: int, hidden: bool) -> None:
        await self._database.write(lambda db: hide(db, guild_id, user_id, hidden))

    def is_current(self, guild_id: int, user_id: int, name: str, username: str) -> bool:
        """Say whether these are known, without a query, to be the member's stored names."""
        return self._current.get((guild_id, user_id)) == hash((name, username))

    async def refresh_names(self, guild_id: int, user_id: int, name: str, username: str) -> bool:
        """Correct a stored member's names, and say whether a copy held elsewhere may be out of date.

        It adds nobody, and writes only if a name has changed.
        """
        key, names = (guild_id, user_id), (name, username)
        if self.is_current(*key, *names) or (member := await self.find(*key)) is None:
            return False
        if (member.name, member.username) != names:
            sql = "UPDATE members SET name = ?, username = ? WHERE guild_id = ? AND user_id = ?"
            await self._execute(sql, *names, *key)
        if len(self._current) >= _REMEMBERED:
            self._current.clear()
        self._current[key] = hash(names)
        return True

    def recheck(self, guild_id: int, user_ids: Iterable[int]) -> None:
        """Make the next refresh look at what is stored, since a member who sits down may be stored anew."""
        for user_id in user_ids:
            self._current.pop((guild_id, user_id), None)
