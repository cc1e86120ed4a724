"""Recording a match that is over."""

from sqlite3 import Connection

from msgspec import Struct

from bot.engine.state import DealResult


class Placing(Struct, frozen=True):
    side: int
    user_id: int | None  # None for a computer, and for a member who erased their data
    level: str | None  # a computer's
    place: int  # from 1; ties share a place
    won: bool
    points: int


class FinishedMatch(Struct, frozen=True):
    id: int
    guild_id: int
    game: str
    ended_at: float
    ending: str
    rated: bool  # as fixed at the start
    deals: tuple[DealResult, ...]
    placings: tuple[Placing, ...]  # by seat


def record(db: Connection, match: FinishedMatch) -> None:
    """Store a match's results, inside the transaction that ends it. A second time is an error."""
    computers = any(placing.level for placing in match.placings)
    db.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)",
        (match.id, match.guild_id, match.game, match.ended_at, match.ending, match.rated, computers),
    )
    for number, deal in enumerate(match.deals, 1):
        for side, points in enumerate(deal.points):
            rummy = deal.rummy and match.placings[deal.by].side == side
            db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?)", (match.id, number, side, points, rummy))
    for seat, each in enumerate(match.placings):
        db.execute(
            "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (match.id, seat, each.side, each.user_id, each.level, each.place, each.won, each.points),
        )


def rating_changes(db: Connection, match_id: int) -> dict[int, tuple[int, int]]:
    """Return each seat's rating before and after a match, if it moved ratings."""
    return {}


def has_played(db: Connection, guild_id: int, user_id: int, game: str) -> bool:
    sql = (
        "SELECT 1 FROM placings JOIN matches ON id = match_id WHERE user_id = ? AND guild_id = ? AND game = ?"
    )
    return db.execute(sql, (user_id, guild_id, game)).fetchone() is not None
