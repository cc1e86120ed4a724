"""Tables in the database: snapshots, who sits where, the journal of moves and each deal's result."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from functools import partial
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from bot.engine.events import Events
from bot.engine.moves import Deal, Step
from bot.engine.state import DealResult
from bot.store import members, queries, table_numbers
from bot.store.database import Database, Repository
from bot.store.members import MemberStore
from bot.store.scores import results
from bot.store.scores.results import FinishedMatch

_STEPS = msgspec.json.Decoder(list[Step])
_PAGE = 200
_COLUMNS = (
    "id, guild_id, channel_id, revision, updated_at, CAST(posts AS BLOB) AS posts,"
    " CAST(snapshot AS BLOB) AS snapshot"
)


class Person(Struct, frozen=True, gc=False):
    id: int
    name: str

    def corrects(self, people: Sequence["Person | None"]) -> bool:
        """Say whether this person is among some people under another name."""
        return any(who and who.id == self.id and who != self for who in people)

    def renamed_in(self, people: Sequence["Person | None"]) -> tuple["Person | None", ...]:
        return tuple(self if who and who.id == self.id else who for who in people)


class StoredTable(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    revision: int
    updated_at: float
    posts: bytes
    snapshot: bytes
    people: dict[int, Person]  # by seat
    deal_results: Sequence[bytes] = ()


class Conflict(Exception):
    """The stored table is not at the revision that this process holds."""


def create(db: Connection, guild_id: int, channel_id: int, snapshot: str, now: float) -> int:
    sql = "INSERT INTO tables (guild_id, channel_id, revision, updated_at, snapshot) VALUES (?, ?, 0, ?, ?)"
    return db.execute(sql, (guild_id, channel_id, now, snapshot)).lastrowid or 0


def save(db: Connection, table_id: int, expected: int, snapshot: str, now: float) -> None:
    """Store the next revision's snapshot."""
    sql = "UPDATE tables SET snapshot = ?, revision = ?, updated_at = ? WHERE id = ? AND revision = ?"
    if db.execute(sql, (snapshot, expected + 1, now, table_id, expected)).rowcount != 1:
        raise Conflict(table_id)


def journal(
    db: Connection, table_id: int, revision: int, steps: Sequence[Step], events: Events, automatic: bool
) -> None:
    written = (msgspec.json.encode(each).decode() for each in (steps, events))
    sql = "INSERT INTO journal (table_id, revision, steps, events, automatic) VALUES (?, ?, ?, ?, ?)"
    db.execute(sql, (table_id, revision, *written, automatic))


def add_results(db: Connection, table_id: int, by_deal: Mapping[int, DealResult]) -> None:
    rows = ((table_id, deal, msgspec.json.encode(result).decode()) for deal, result in by_deal.items())
    db.executemany("INSERT INTO deal_results (table_id, deal, result) VALUES (?, ?, ?)", rows)


def _sitting(db: Connection, table_id: int) -> dict[int, int | None]:
    """Return the user id of each member at a table, by our id."""
    sql = "SELECT id, user_id FROM seated JOIN members ON id = member_id WHERE table_id = ?"
    return dict(db.execute(sql, (table_id,)))


def seat(db: Connection, table_id: int, guild_id: int, people: Sequence[Person | None]) -> None:
    """Store who sits where, and the names of those who have just sat down. The others' may be out of date.

    Someone who is only invited comes with no name, and keeps any that is stored.
    """
    before = _sitting(db, table_id)
    db.execute("DELETE FROM seated WHERE table_id = ?", (table_id,))
    for number, person in enumerate(people):
        if person is None:
            continue
        known = members.find(db, guild_id, person.id)
        if not known or (person.name and not (known.name and person.id in before.values())):
            members.store_name(db, guild_id, person.id, person.name)
        db.execute(
            "INSERT INTO seated (table_id, seat, member_id)"
            " SELECT ?, ?, id FROM members WHERE user_id = ? AND guild_id = ?",
            (table_id, number, person.id, guild_id),
        )
    members.drop_unused(db, before)


def save_posts(db: Connection, table_id: int, posts: str) -> None:
    db.execute("UPDATE tables SET posts = ? WHERE id = ?", (posts, table_id))


def delete(db: Connection, table_id: int) -> None:
    """Delete a table, and its members if nothing else is stored of them."""
    sitting = _sitting(db, table_id)
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    members.drop_unused(db, sitting)


def _whole(db: Connection, row: queries.Row) -> StoredTable:
    seated = db.execute(
        "SELECT seat, user_id, name FROM seated JOIN members ON id = member_id"
        " WHERE table_id = ? AND user_id IS NOT NULL",
        (row["id"],),
    )
    people = {number: Person(user_id, name) for number, user_id, name in seated}
    sql = "SELECT CAST(result AS BLOB) FROM deal_results WHERE table_id = ? ORDER BY deal"
    deal_results = [result for (result,) in db.execute(sql, (row["id"],))]
    return queries.build(StoredTable, row, people=people, deal_results=deal_results)


def unfinished(db: Connection, after: int, limit: int) -> list[StoredTable]:
    """Return a page of the tables still to be played or announced."""
    sql = f"SELECT {_COLUMNS} FROM tables WHERE status != 'done' AND id > ? ORDER BY id LIMIT ?"
    return [_whole(db, row) for row in queries.rows(db, sql, after, limit)]


def find(db: Connection, guild_id: int, table_id: int) -> StoredTable | None:
    """Return one of this server's tables, finished or not."""
    sql = f"SELECT {_COLUMNS} FROM tables WHERE id = ? AND guild_id = ?"
    return next((_whole(db, row) for row in queries.rows(db, sql, table_id, guild_id)), None)


class PlayedDeal(NamedTuple):
    steps: list[Step]
    automatic: set[int]  # the places of the steps that no person chose


def played_deals(db: Connection, table_id: int, finished: int) -> list[PlayedDeal]:
    """Return the first deals. Give the number finished: a deal in play holds hidden cards."""
    found: list[PlayedDeal] = []
    sql = "SELECT steps, automatic FROM journal WHERE table_id = ? ORDER BY revision"
    for steps, automatic in db.execute(sql, (table_id,)):
        for step in _STEPS.decode(steps):
            if isinstance(step[1], Deal):
                found.append(PlayedDeal([], set()))
            if automatic:
                found[-1].automatic.add(len(found[-1].steps))
            found[-1].steps.append(step)
    return found[:finished]


class JournalEntry(NamedTuple):
    steps: Sequence[Step]
    events: Events
    automatic: bool  # played by a computer or a stand-in


class NewTable(NamedTuple):
    snapshot: str
    people: Sequence[Person | None] = ()
    played: JournalEntry | None = None  # the first deal, if it opens with one


def open_table(db: Connection, guild_id: int, channel_id: int, table: NewTable, now: float) -> int:
    """Store a new table at revision 0, and return its id."""
    table_id = create(db, guild_id, channel_id, table.snapshot, now)
    seat(db, table_id, guild_id, table.people)
    if table.played:
        journal(db, table_id, 0, *table.played)
    return table_id


class TableChange(NamedTuple):
    """All that one change to a table stores. What did not change is None."""

    table_id: int
    guild_id: int
    revision: int  # the one that it replaces
    snapshot: str
    at: float
    played: JournalEntry | None = None
    people: Sequence[Person | None] | None = None
    deal_results: Mapping[int, DealResult] | None = None  # of the deals that it ended, counted from 1
    finished: FinishedMatch | None = None
    daily_margin: int | None = None  # of a daily deal that it played out


def _commit(db: Connection, change: TableChange) -> None:
    save(db, change.table_id, change.revision, change.snapshot, change.at)
    if change.played:
        journal(db, change.table_id, change.revision + 1, *change.played)
    if change.people is not None:
        seat(db, change.table_id, change.guild_id, change.people)
    if change.deal_results:
        add_results(db, change.table_id, change.deal_results)
    if change.finished:
        results.record(db, change.finished)
    if change.daily_margin is not None:
        sql = "UPDATE daily_plays SET margin = ? WHERE table_id = ? AND member_id IS NOT NULL"
        db.execute(sql, (change.daily_margin, change.table_id))


class SeatingRepository(Repository):
    """The base of the stores that seat or enter members, and so may store their names."""

    def __init__(self, database: Database, members: MemberStore) -> None:
        super().__init__(database)
        self._members = members

    def _recheck_names(self, guild_id: int, people: Iterable[Person | None]) -> None:
        self._members.recheck(guild_id, (person.id for person in people if person))


class GameStore(SeatingRepository):
    async def create(self, guild_id: int, channel_id: int, table: NewTable, now: float) -> int:
        """Store a new table at revision 0, and return its id."""

        def work(db: Connection) -> int:
            table_id = open_table(db, guild_id, channel_id, table, now)
            table_numbers.note(self._database.path, table_id)
            return table_id

        table_id = await self._database.write(work)
        self._recheck_names(guild_id, table.people)
        return table_id

    async def commit(self, change: TableChange) -> None:
        await self._database.write(lambda db: _commit(db, change))
        self._recheck_names(change.guild_id, change.people or ())

    async def save_posts(self, table_id: int, posts: str) -> None:
        await self._database.write(lambda db: save_posts(db, table_id, posts))

    async def save_channel(self, table_id: int, channel_id: int) -> None:
        await self._execute("UPDATE tables SET channel_id = ? WHERE id = ?", channel_id, table_id)

    async def set_status(self, table_id: int, status: Literal["done", "unreadable"]) -> None:
        await self._execute("UPDATE tables SET status = ? WHERE id = ?", status, table_id)

    async def delete(self, table_id: int) -> None:
        await self._database.write(lambda db: delete(db, table_id))

    async def unfinished(self) -> AsyncIterator[StoredTable]:
        """Yield the tables still to be played or announced, a page at a time.

        Those that were set aside get another try, and are live unless the caller sets them aside again.
        """
        retry = "UPDATE tables SET status = 'live' WHERE status != 'done' AND status != 'live'"  # as indexed
        await self._execute(retry)
        last = 0
        while page := await self._database.read(partial(unfinished, after=last, limit=_PAGE)):
            last = page[-1].id
            for stored in page:
                yield stored

    async def find(self, guild_id: int, table_id: int) -> StoredTable | None:
        return await self._database.read(lambda db: find(db, guild_id, table_id))

    async def played_deals(self, table_id: int, finished: int) -> list[PlayedDeal]:
        return await self._database.read(lambda db: played_deals(db, table_id, finished))
