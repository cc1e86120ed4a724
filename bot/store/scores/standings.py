"""Reading a leaderboard. Every query walks one index of the running count, and none touches a result."""

from math import ceil
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import members
from bot.store.scores import ledgers
from bot.store.scores.counting import Line
from bot.store.scores.ledgers import LINE_COLUMNS
from bot.store.scores.ratings import PROVISIONAL

PAGE = 10
ORDERS = {
    "rating": ("rating", "wins"),
    "wins": ("wins", "points"),
    "points": ("points", "wins"),
    "rummies": ("rummies", "wins"),
}
"""What a board can be sorted by, and what breaks a tie."""
_ON_BOARD = "ledger_id = ? AND period = ? AND with_computers = ?"


class Board(NamedTuple):
    guild_id: int
    game: str
    order: str
    period: int  # a season's number, `ALL_TIME` or `RECENT`
    with_computers: bool = False


class Standing(NamedTuple):
    place: int  # shared by those who are level
    user_id: int
    name: str
    line: Line


class Page(NamedTuple):
    number: int = 1
    pages: int = 1
    listed: int = 0
    rows: tuple[Standing, ...] = ()
    own: Standing | None = None
    own_hidden: bool = False
    stale: bool = False  # a rebuild is under way


class _Reader:
    def __init__(self, db: Connection, board: Board, ledger_id: int) -> None:
        self._db, self._key = db, ORDERS[board.order]
        self._columns = ", ".join(self._key)
        self._board = (ledger_id, board.period, board.with_computers)
        self._guild_id = board.guild_id
        self._rows = f"standings INDEXED BY standings_by_{board.order} WHERE {_ON_BOARD}"

    def count(self, condition: str = "1", *values: int) -> int:
        """Count listed members. Taking away the few hidden ones is quicker than checking every row."""
        given = (*self._board, *values)
        sql = (
            f"SELECT (SELECT count(*) FROM {self._rows} AND {condition}) - count(*)"
            " FROM members CROSS JOIN standings ON member_id = id"
            f" WHERE {_ON_BOARD} AND {condition} AND guild_id = ? AND hidden = 1"
        )
        return int(self._db.execute(sql, (*given, *given, self._guild_id)).fetchone()[0])

    def key(self, line: Line) -> tuple[int, ...]:
        return tuple(getattr(line, column) for column in self._key)

    def place(self, line: Line) -> int:
        return 1 + self.count(f"({self._columns}) > (?, ?)", *self.key(line))

    def rows_above(self, line: Line, member_id: int) -> int:
        return self.count(f"({self._columns}, member_id) > (?, ?, ?)", *self.key(line), member_id)

    def members(self, skip: int, limit: int, condition: str = "1") -> list[int]:
        order = ", ".join(f"{column} DESC" for column in (*self._key, "member_id"))
        rows = self._db.execute(
            f"SELECT member_id FROM {self._rows} AND {condition}"
            " AND member_id NOT IN (SELECT id FROM members WHERE guild_id = ? AND hidden = 1)"
            f" ORDER BY {order} LIMIT ? OFFSET ?",
            (*self._board, self._guild_id, limit, skip),
        )
        return [member_id for (member_id,) in rows]

    def standing(self, member_id: int) -> Standing | None:
        """Return a member's line, with its place still to be filled in."""
        row = self._db.execute(
            f"SELECT user_id, name, {LINE_COLUMNS} FROM standings JOIN members ON id = member_id"
            f" WHERE {_ON_BOARD} AND member_id = ?",
            (*self._board, member_id),
        ).fetchone()
        return Standing(0, row[0], row[1], Line(*row[2:])) if row else None

    def rows(self, skip: int) -> tuple[Standing, ...]:
        rows: list[Standing] = []
        for row in filter(None, map(self.standing, self.members(skip, PAGE))):
            if not rows:
                place = self.place(row.line)
            elif self.key(row.line) != self.key(rows[-1].line):
                place = skip + len(rows) + 1
            rows.append(row._replace(place=place))
        return tuple(rows)


def page(db: Connection, board: Board, user_id: int, number: int | None = 1) -> Page:
    """Return a page, counted from 1, and the user's own place. With no number, the page that they are on."""
    if (ledger := ledgers.live(db, board.guild_id, board.game)) is None:
        return Page()
    reader, member = _Reader(db, board, ledger.id), members.find(db, board.guild_id, user_id)
    hidden = bool(member and member.hidden)
    own = reader.standing(member.id) if member and not hidden else None
    if member and own:
        own = own._replace(place=reader.place(own.line))
        number = number or reader.rows_above(own.line, member.id) // PAGE + 1
    listed = reader.count()
    pages = max(1, ceil(listed / PAGE))
    number = min(max(1, number or 1), pages)
    return Page(number, pages, listed, reader.rows((number - 1) * PAGE), own, hidden, bool(ledger.stale))


def champion(db: Connection, guild_id: int, game: str, season: int) -> Standing | None:
    """Return the best rated member who is not provisional or, if all are, the best who won a match."""
    if ledger := ledgers.live(db, guild_id, game):
        reader = _Reader(db, Board(guild_id, game, "rating", season), ledger.id)
        for member_id in reader.members(0, 1, f"rated >= {PROVISIONAL}") or reader.members(0, 1, "wins > 0"):
            return reader.standing(member_id)
    return None
