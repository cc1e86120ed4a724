"""One member's record at one game."""

from collections import Counter
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import members, settings
from bot.store.scores import ledgers, standings
from bot.store.scores.counting import ALL_TIME, Line
from bot.store.scores.ledgers import LINE_COLUMNS
from bot.store.scores.standings import Board, Page


class Stats(NamedTuple):
    """All time and against people, where not said otherwise."""

    line: Line
    against_computers: Line
    season: int
    board: Page  # this season's, by rating, with the member's own place
    best_deal: int | None
    streak: int  # wins running, up to the latest match that had a winner
    best_streak: int
    ratings: tuple[int, ...]  # after each rated match
    versus: tuple[int, int, int]  # matches in which the viewer finished ahead, level and behind


def latest_game(db: Connection, guild_id: int, user_id: int) -> str | None:
    member = members.find(db, guild_id, user_id)
    sql = "SELECT game FROM finishes JOIN matches ON id = match_id WHERE member_id = ? AND NOT void"
    row = member and db.execute(f"{sql} ORDER BY match_id DESC LIMIT 1", (member.id,)).fetchone()
    return row[0] if row else None


def load(db: Connection, guild_id: int, game: str, user_id: int, viewer_id: int) -> Stats | None:
    """Return a member's record, or None if they have finished no match of this game here."""
    member, ledger = members.find(db, guild_id, user_id), ledgers.live(db, guild_id, game)
    if member is None or ledger is None:
        return None
    sql = f"SELECT with_computers, {LINE_COLUMNS} FROM standings"
    where = "WHERE ledger_id = ? AND member_id = ? AND +period = ?"
    lines = {row[0]: Line(*row[1:]) for row in db.execute(f"{sql} {where}", (ledger.id, member.id, ALL_TIME))}
    if not lines:
        return None
    viewer = members.find(db, guild_id, viewer_id) if viewer_id != user_id else None
    played = db.execute(
        "SELECT own.won, own.best_deal, all_time, own.place - other.place,"
        " EXISTS (SELECT 1 FROM finishes WHERE match_id = id AND won)"
        " FROM finishes AS own JOIN matches ON id = own.match_id"
        " LEFT JOIN finishes AS other ON other.match_id = id AND other.member_id = ?"
        " LEFT JOIN rating_changes AS c ON (ledger_id, c.ordinal, c.seat) = (?, matches.ordinal, own.seat)"
        " WHERE own.member_id = ? AND game = ? AND NOT void AND NOT with_computers ORDER BY matches.ordinal",
        (viewer and viewer.id, ledger.id, member.id, game),
    ).fetchall()
    decided = [(won, gap) for won, _, _, gap, had_winner in played if had_winner]
    streaks = [won * len(list(run)) for won, run in groupby(won for won, _ in decided)] or [0]
    versus = Counter((gap > 0) - (gap < 0) for _, gap in decided if gap is not None)
    season = settings.season(db, guild_id)
    return Stats(
        line=lines.get(False, Line()),
        against_computers=lines.get(True, Line()),
        season=season,
        board=standings.page(db, Board(guild_id, game, "rating", season), user_id),
        best_deal=max((best for _, best, *_ in played if best is not None), default=None),
        streak=streaks[-1],
        best_streak=max(streaks),
        ratings=tuple(rating for _, _, rating, *_ in played if rating),
        versus=(versus[1], versus[0], versus[-1]),
    )
