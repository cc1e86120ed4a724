"""Each server's daily deals, who has played them, and how they did."""

from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.engine import seeds
from bot.engine.house_rules import Value
from bot.store import games, members, queries, table_numbers
from bot.store.database import Database
from bot.store.games import NewTable, SeatingRepository

TABLES_KEPT = 7 * 24 * 3600  # seconds after a day closes, for its players' reviews
BEST = 10  # lines on a board
_AT_ONCE = 20  # tables deleted in one transaction, which a move may have to wait for
_MARK_BYTES = 4  # so few that a great many ids have each mark
_PLAYS = "daily_plays JOIN daily_deals AS d ON d.id = daily_id JOIN members AS m ON m.id = member_id"


class Day(Struct, frozen=True):
    number: int  # the date's ordinal
    ends_at: float  # after which its deal cannot be begun
    closes_at: float  # after which it cannot be finished


class DailyCards(Struct, frozen=True):
    """All that decides a day's match."""

    game: str
    rules: dict[str, Value]
    seed: bytes

    def __repr__(self) -> str:
        return f"DailyCards({self.game})"


class Line(NamedTuple):
    table_id: int
    place: int | None  # a hidden member has none
    user_id: int
    name: str
    margin: int


class DailyBoard(NamedTuple):
    day: int
    game: str
    par: int | None
    players: int  # who have finished, and are not hidden
    best: list[Line]
    tags: dict[int, str]  # of namesakes among the best, by user id
    own: Line | None  # the reader's, if they have finished
    streak: int  # the reader's, up to this day


def latest_day(db: Connection, guild_id: int) -> Day | None:
    sql = "SELECT day AS number, ends_at, closes_at FROM daily_deals WHERE guild_id = ? ORDER BY day DESC"
    return queries.first(db, Day, f"{sql} LIMIT 1", guild_id)


def _cards(db: Connection, guild_id: int, day: int) -> DailyCards | None:
    sql = "SELECT game, rules, seed FROM daily_deals WHERE guild_id = ? AND day = ? AND seed IS NOT NULL"
    for row in queries.rows(db, sql, guild_id, day):
        return queries.build(DailyCards, row, rules=msgspec.json.decode(row["rules"]))
    return None


def store_cards(db: Connection, guild_id: int, day: Day, cards: DailyCards) -> DailyCards:
    row = {
        "guild_id": guild_id,
        "day": day.number,
        "ends_at": day.ends_at,
        "closes_at": day.closes_at,
        "game": cards.game,
        "rules": msgspec.json.encode(cards.rules).decode(),
        "seed": cards.seed,
    }
    queries.insert(db, "daily_deals", [row], "INSERT OR IGNORE")
    return _cards(db, guild_id, day.number) or cards


def _mark(seed: bytes, user_id: int) -> bytes:
    return seeds.derived(seed, f"erased {user_id}")[:_MARK_BYTES]


def _has_begun(db: Connection, guild_id: int, day: int, user_id: int) -> bool:
    cards = _cards(db, guild_id, day)
    member = members.find(db, guild_id, user_id)
    sql = (
        "SELECT 1 FROM daily_deals JOIN daily_plays ON daily_id = id"
        " WHERE guild_id = ? AND day = ? AND (member_id = ? OR mark = ?)"
    )
    values = (guild_id, day, member and member.id, cards and _mark(cards.seed, user_id))
    return db.execute(sql, values).fetchone() is not None


def streak(db: Connection, guild_id: int, user_id: int, today: int) -> int:
    """Count the days in a row on which a member has finished the deal, up to today or yesterday."""
    sql = f"SELECT day FROM {_PLAYS} WHERE user_id = ? AND m.guild_id = ? AND day <= ? AND margin IS NOT NULL"
    days = {day for (day,) in db.execute(sql, (user_id, guild_id, today))}
    last = first = today if today in days else today - 1
    while first in days:
        first -= 1
    return last - first


def _board(db: Connection, guild_id: int, day: int, user_id: int) -> DailyBoard | None:
    sql = "SELECT id, game, par FROM daily_deals WHERE guild_id = ? AND day = ?"
    if (found := db.execute(sql, (guild_id, day)).fetchone()) is None:
        return None
    daily_id, game, par = found
    # Each member who finishes reads the board, so only the lines that are shown leave SQLite.
    finished = f"FROM {_PLAYS} WHERE daily_id = ? AND margin IS NOT NULL"
    listed = f"{finished} AND NOT hidden"

    def line(row: queries.Row) -> Line:
        (ahead,) = db.execute(
            f"SELECT count(*) {listed} AND margin > ?", (daily_id, row["margin"])
        ).fetchone()
        return queries.build(Line, row, place=None if row["hidden"] else ahead + 1)

    def lines(source: str, *values: int) -> list[Line]:
        sql = f"SELECT table_id, user_id, name, margin, hidden {source}"
        return [line(row) for row in queries.rows(db, sql, daily_id, *values)]

    (players,) = db.execute(f"SELECT count(*) {listed}", (daily_id,)).fetchone()
    best = lines(f"{listed} ORDER BY margin DESC, table_id LIMIT {BEST}")
    own = next(iter(lines(f"{finished} AND user_id = ? AND m.guild_id = ?", user_id, guild_id)), None)
    tags = members.tags(db, guild_id, [each.user_id for each in best])
    return DailyBoard(day, game, par, players, best, tags, own, streak(db, guild_id, user_id, day))


def held_on(db: Connection, member_id: int) -> list[queries.Row]:
    """Return a member's daily deals, with nothing that tells of their cards."""
    sql = (
        "SELECT date('0001-01-01', (day - 1) || ' days') AS day, game, margin"
        " FROM daily_plays JOIN daily_deals ON id = daily_id WHERE member_id = ? ORDER BY 1"
    )
    return queries.rows(db, sql, member_id)


def erase(db: Connection, user_id: int) -> None:
    """Forget a person's daily deals. A server's latest keeps a mark, as they have seen its cards."""
    plays = db.execute(
        "SELECT table_id, seed, day = (SELECT max(day) FROM daily_deals WHERE guild_id = d.guild_id)"
        f" FROM {_PLAYS} WHERE user_id = ?",
        (user_id,),
    )
    for table_id, seed, is_latest in plays.fetchall():
        db.execute(
            "UPDATE daily_plays SET member_id = NULL, margin = NULL, mark = ? WHERE table_id = ?",
            (_mark(seed, user_id) if seed and is_latest else None, table_id),
        )


def _sweep_some(db: Connection, now: float) -> bool:
    """Delete a few old tables or, if there are none, old seeds and marks. Say whether there is more."""
    old = "SELECT id FROM daily_deals WHERE seed IS NOT NULL AND closes_at <= ?"
    tables = f"SELECT id FROM daily_plays JOIN tables ON id = table_id WHERE daily_id IN ({old})"
    due = db.execute(f"{tables} AND status = 'done' LIMIT {_AT_ONCE}", (now - TABLES_KEPT,)).fetchall()
    for (table_id,) in due:
        games.delete(db, table_id)
    if due:
        return True
    ended = "SELECT id FROM daily_deals WHERE seed IS NOT NULL AND ends_at <= ?"
    db.execute(f"UPDATE daily_plays SET mark = NULL WHERE mark IS NOT NULL AND daily_id IN ({ended})", (now,))
    db.execute(
        f"UPDATE daily_deals SET seed = NULL WHERE id IN ({old}) AND NOT EXISTS"
        " (SELECT 1 FROM daily_plays JOIN tables ON tables.id = table_id WHERE daily_id = daily_deals.id)",
        (now - TABLES_KEPT,),
    )
    return False


async def sweep(database: Database, now: float) -> None:
    """Delete the cards and moves of old days, and the marks of days that have ended. Margins stay."""
    while await database.write(partial(_sweep_some, now=now)):
        pass


class DailyStore(SeatingRepository):
    async def latest_day(self, guild_id: int) -> Day | None:
        """Return the last day on which anybody began a server's deal."""
        return await self._database.read(lambda db: latest_day(db, guild_id))

    async def cards(self, guild_id: int, day: int) -> DailyCards | None:
        return await self._database.read(lambda db: _cards(db, guild_id, day))

    async def store_cards(self, guild_id: int, day: Day, cards: DailyCards) -> DailyCards:
        """Store a day's cards, unless it has some already, and return those that it has."""
        return await self._database.write(lambda db: store_cards(db, guild_id, day, cards))

    async def set_par(self, guild_id: int, day: int, par: int) -> None:
        sql = "UPDATE daily_deals SET par = ? WHERE guild_id = ? AND day = ?"
        await self._execute(sql, par, guild_id, day)

    async def has_begun(self, guild_id: int, day: int, user_id: int) -> bool:
        return await self._database.read(lambda db: _has_begun(db, guild_id, day, user_id))

    async def begin(
        self, guild_id: int, channel_id: int, day: int, user_id: int, table: NewTable, now: float
    ) -> int:
        """Store a member's table and that they have had their try, both or neither. Return the table's id."""

        def work(db: Connection) -> int:
            table_id = games.open_table(db, guild_id, channel_id, table, now)
            db.execute(
                "INSERT INTO daily_plays (table_id, daily_id, member_id) SELECT ?, d.id, m.id"
                " FROM daily_deals AS d JOIN members AS m USING (guild_id)"
                " WHERE guild_id = ? AND day = ? AND user_id = ?",
                (table_id, guild_id, day, user_id),
            )
            table_numbers.note(self._database.path, table_id)
            return table_id

        table_id = await self._database.write(work)
        self._recheck_names(guild_id, table.people)
        return table_id

    async def board(self, guild_id: int, day: int, user_id: int = 0) -> DailyBoard | None:
        """Return a day's board as a member sees it, or None if nobody began that day's deal."""
        return await self._database.read(lambda db: _board(db, guild_id, day, user_id))

    async def streak(self, guild_id: int, user_id: int, today: int) -> int:
        return await self._database.read(lambda db: streak(db, guild_id, user_id, today))
