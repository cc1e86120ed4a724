"""Tournaments in the database: snapshots, who has entered, their tables, and titles."""

from collections.abc import Callable, Collection, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import games, league, members, queries, table_numbers
from bot.store.games import Conflict, NewTable, Person, SeatingRepository
from bot.store.league import LeagueRow

_COLUMNS = (
    "id, guild_id, channel_id, revision, CAST(posts AS BLOB) AS posts, CAST(snapshot AS BLOB) AS snapshot"
)


class StoredTournament(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    revision: int
    posts: bytes
    snapshot: bytes
    people: dict[int, Person]  # the organiser is 0, and the players count from 1


class FinalPlace(NamedTuple):
    number: int  # as in `StoredTournament.people`
    place: int
    points: float
    champion: bool


class NewTournament(NamedTuple):
    game: str
    name: str
    snapshot: str
    people: Sequence[Person | None]


class TournamentChange(NamedTuple):
    """All that one change to a tournament stores."""

    ids: tuple[int, int, int]  # its own, its server's and its channel's
    revision: int  # the one that it replaces
    snapshot: Callable[[Sequence[int]], str]  # takes the ids that `tables` were given
    at: float
    people: Sequence[Person | None] | None  # None if they did not change
    round: int
    tables: Sequence[NewTable]  # of that round, if it begins with this change
    places: Sequence[FinalPlace]  # once it is finished
    following: NewTournament | None = None  # the next night, if this change ends one that repeats


def _entered(db: Connection, tournament_id: int) -> dict[int, int | None]:
    """Return the user id of each member in a tournament, by our id."""
    sql = "SELECT id, user_id FROM entrants JOIN members ON id = member_id WHERE tournament_id = ?"
    return dict(db.execute(sql, (tournament_id,)))


def _enter(db: Connection, tournament_id: int, guild_id: int, people: Sequence[Person | None]) -> None:
    before = _entered(db, tournament_id)
    for person in set(filter(None, people)):
        if person.id not in before.values():
            members.store_name(db, guild_id, person.id, person.name)
    ids = members.enrol(db, guild_id, {person.id for person in people if person})
    db.execute("DELETE FROM entrants WHERE tournament_id = ?", (tournament_id,))
    rows = [
        {"tournament_id": tournament_id, "number": number, "member_id": ids[person.id]}
        for number, person in enumerate(people)
        if person
    ]
    queries.insert(db, "entrants", rows)
    members.drop_unused(db, before)


def _create(db: Connection, guild_id: int, channel_id: int, new: NewTournament, now: float) -> int:
    created = db.execute(
        "INSERT INTO tournaments (guild_id, channel_id, game, name, updated_at, snapshot)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, channel_id, new.game, new.name, now, new.snapshot),
    )
    _enter(db, tournament_id := created.lastrowid or 0, guild_id, new.people)
    return tournament_id


def _commit(db: Connection, change: TournamentChange) -> list[int]:
    tournament_id, guild_id, channel_id = change.ids
    table_ids = [games.open_table(db, guild_id, channel_id, each, change.at) for each in change.tables]
    rows = [
        {"table_id": id, "tournament_id": tournament_id, "round": change.round, "number": number}
        for number, id in enumerate(table_ids, 1)
    ]
    queries.insert(db, "tournament_tables", rows)
    saved = db.execute(
        "UPDATE tournaments SET snapshot = ?, revision = revision + 1, updated_at = ?, channel_id = ?,"
        " ended_at = coalesce(ended_at, ?) WHERE id = ? AND revision = ?",
        (
            change.snapshot(table_ids),
            change.at,
            channel_id,
            change.at if change.places else None,
            tournament_id,
            change.revision,
        ),
    )
    if saved.rowcount != 1:
        raise Conflict(tournament_id)
    if change.people is not None:
        _enter(db, tournament_id, guild_id, change.people)
    for each in change.places:
        sql = "UPDATE entrants SET place = ?, points = ?, champion = ? WHERE tournament_id = ? AND number = ?"
        db.execute(sql, (each.place, each.points, each.champion, tournament_id, each.number))
    return table_ids


def _select(db: Connection, where: str, *values: int) -> list[StoredTournament]:
    def people(tournament_id: int) -> dict[int, Person]:
        sql = (
            "SELECT number, user_id, name FROM entrants JOIN members ON id = member_id"
            " WHERE tournament_id = ? AND user_id IS NOT NULL"
        )
        return {number: Person(user_id, name) for number, user_id, name in db.execute(sql, (tournament_id,))}

    rows = queries.rows(db, f"SELECT {_COLUMNS} FROM tournaments WHERE {where} ORDER BY id", *values)
    return [queries.build(StoredTournament, row, people=people(row["id"])) for row in rows]


def _delete(db: Connection, tournament_id: int) -> None:
    entered = _entered(db, tournament_id)
    db.execute("DELETE FROM tournaments WHERE id = ?", (tournament_id,))
    members.drop_unused(db, entered)


class TournamentStore(SeatingRepository):
    async def create(self, guild_id: int, channel_id: int, new: NewTournament, now: float) -> int:
        """Store a new tournament at revision 0, and return its id."""
        tournament_id = await self._database.write(lambda db: _create(db, guild_id, channel_id, new, now))
        self._recheck_names(guild_id, new.people)
        return tournament_id

    async def commit(self, change: TournamentChange) -> tuple[list[int], int | None]:
        """Store the next revision, and return the ids of the tables and of the next night that it opens."""

        def work(db: Connection) -> tuple[list[int], int | None]:
            if table_ids := _commit(db, change):
                table_numbers.note(self._database.path, table_ids[-1])
            new = change.following
            return table_ids, _create(db, *change.ids[1:], new, change.at) if new else None

        opened = await self._database.write(work)
        stored = [*(change.people or ()), *(person for table in change.tables for person in table.people)]
        self._recheck_names(change.ids[1], stored)
        return opened

    async def league(self, guild_id: int, season: int) -> list[LeagueRow]:
        return await self._database.read(lambda db: league.table(db, guild_id, season))

    async def save_posts(self, tournament_id: int, posts: str) -> None:
        await self._execute("UPDATE tournaments SET posts = ? WHERE id = ?", posts, tournament_id)

    async def close(self, tournament_id: int) -> None:
        await self._execute("UPDATE tournaments SET status = 'done' WHERE id = ?", tournament_id)

    async def delete(self, tournament_id: int) -> None:
        """Delete a tournament, and its members if nothing else is stored of them."""
        await self._database.write(lambda db: _delete(db, tournament_id))

    async def unfinished(self) -> list[StoredTournament]:
        """Return the tournaments still to be played or announced."""
        return await self._database.read(lambda db: _select(db, "status = 'live'"))

    async def find(self, guild_id: int, tournament_id: int) -> StoredTournament | None:
        found = await self._database.read(
            lambda db: _select(db, "id = ? AND guild_id = ?", tournament_id, guild_id)
        )
        return next(iter(found), None)

    async def last_played(self, guild_id: int, channel_ids: Collection[int]) -> int | None:
        """Return the id of the tournament that last seated a table in any of these channels."""
        sql = (
            "SELECT id FROM tournaments JOIN tournament_tables ON tournament_id = id "
            f"WHERE guild_id = ? AND channel_id IN {queries.marks(channel_ids)} "
            "ORDER BY table_id DESC LIMIT 1"
        )
        return next(iter(await self._ids(sql, guild_id, *channel_ids)), None)

    async def voided(self, tournament_id: int) -> set[int]:
        """Return the ids of a tournament's matches that are void."""
        sql = (
            "SELECT id FROM tournament_tables JOIN matches ON id = table_id WHERE tournament_id = ? AND void"
        )
        return set(await self._ids(sql, tournament_id))

    async def rounds_of(self, match_ids: Collection[int]) -> dict[int, tuple[int, int]]:
        """Return the tournament's id and the round of each of these matches that belongs to one."""
        columns = "table_id, tournament_id, round"
        sql = f"SELECT {columns} FROM tournament_tables WHERE table_id IN {queries.marks(match_ids)}"
        return await self._database.read(
            lambda db: {id: (own, round) for id, own, round in db.execute(sql, tuple(match_ids))}
        )
