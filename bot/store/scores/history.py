"""A server's finished matches, newest first."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import members, queries


class PastSeat(NamedTuple):
    user_id: int | None  # None for a computer, and for a member who erased their data
    name: str | None
    level: str | None
    place: int
    won: bool
    points: int
    rummies: int
    rating_before: int | None  # the season's
    rating_after: int | None
    left: bool = False
    never_moved: bool = False
    tag: str = ""  # tells them from a namesake


class PastMatch(NamedTuple):
    id: int
    ordinal: int
    game: str  # on whose boards it counts
    season: int
    ended_at: float
    ending: str
    deals: int
    moves_ratings: bool
    with_computers: bool
    void: bool
    abandoned: bool
    seats: tuple[PastSeat, ...]
    named_game: str | None = None

    @property
    def game_played(self) -> str:
        return self.named_game or self.game


def _matches(
    db: Connection, guild_id: int, where: str, values: Sequence[object], limit: int, skip: int
) -> list[PastMatch]:
    rows = queries.rows(
        db,
        "SELECT m.*, user_id, name, level, place, won, points, rummies, never_moved,"
        " season_before AS rating_before, season_after AS rating_after, left_early AS 'left'"
        f" FROM (SELECT * FROM matches WHERE {where} ORDER BY ordinal DESC LIMIT ? OFFSET ?) AS m"
        " CROSS JOIN finishes AS f ON match_id = m.id LEFT JOIN members ON members.id = member_id"
        " LEFT JOIN ledgers AS l ON (l.guild_id, l.game, status) = (m.guild_id, m.game, 'live')"
        " LEFT JOIN rating_changes AS c"
        "  ON (ledger_id, c.ordinal, c.seat) = (l.id, m.ordinal, f.seat) AND NOT void"
        " ORDER BY m.ordinal DESC, f.seat",
        *(*values, limit, skip),
    )
    tags = members.tags(db, guild_id, {row["user_id"] for row in rows})

    def seat(row: queries.Row) -> PastSeat:
        return queries.build(PastSeat, row, tag=tags.get(row["user_id"], ""))

    matches = queries.grouped(rows, "id")
    return [queries.build(PastMatch, seats[0], seats=tuple(map(seat, seats))) for seats in matches]


def find(db: Connection, guild_id: int, match_id: int) -> PastMatch | None:
    """Return one of this server's matches, if it is over."""
    return next(iter(_matches(db, guild_id, "id = ? AND guild_id = ?", (match_id, guild_id), 1, 0)), None)


def recent(
    db: Connection,
    guild_id: int,
    limit: int,
    *,
    skip: int = 0,
    before: int | None = None,
    game: str | None = None,
    user_id: int | None = None,
) -> list[PastMatch]:
    """Return the latest matches: all, or those before an ordinal, of a game, or with a member in them."""
    member = members.find(db, guild_id, user_id) if user_id else None
    if user_id and not member:
        return []
    filters = {
        # With the plus, SQLite starts from the member's few matches and not the server's many.
        "+guild_id = ?" if member else "guild_id = ?": guild_id,
        "ordinal < ?": before,
        "game = ?": game,
        "id IN (SELECT match_id FROM finishes WHERE member_id = ?)": member and member.id,
    }
    given = {condition: value for condition, value in filters.items() if value is not None}
    return _matches(db, guild_id, " AND ".join(given), list(given.values()), limit, skip)
