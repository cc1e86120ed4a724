"""One person's data across every server: handing it over, and erasing it."""

import asyncio
import logging
from functools import partial
from sqlite3 import Connection

from bot.store import daily_deals, queries
from bot.store.database import Database, Repository
from bot.store.scores.counting import ALL_TIME, RECENT

_TRIES = 20
_PAUSE = 0.1  # seconds between tries

log = logging.getLogger(__name__)


def _at_server(db: Connection, member_id: int, guild_id: int) -> dict[str, object]:
    matches = queries.rows(
        db,
        "SELECT m.id AS match, coalesce(named_game, m.game) AS game,"
        " datetime(ended_at, 'unixepoch') AS ended_utc, season, ending, void,"
        " abandoned, with_computers, f.seat + 1 AS seat, left_early, never_moved, place, won, points,"
        " rummies, best_deal, season_after AS season_rating, all_time AS all_time_rating"
        " FROM finishes AS f JOIN matches AS m ON m.id = match_id"
        " LEFT JOIN ledgers AS l ON (l.guild_id, l.game, status) = (m.guild_id, m.game, 'live')"
        " LEFT JOIN rating_changes AS c ON (ledger_id, c.ordinal, c.seat) = (l.id, m.ordinal, f.seat)"
        " WHERE member_id = ? ORDER BY m.ordinal",
        member_id,
    )
    standings = queries.rows(
        db,
        f"SELECT game, CASE period WHEN {ALL_TIME} THEN 'all time' WHEN {RECENT} THEN 'last 30 days'"
        " ELSE 'season ' || period END AS period, with_computers, matches, wins, points, rummies,"
        " nullif(rating, 0) AS rating FROM ledgers CROSS JOIN standings ON ledger_id = id"
        " WHERE guild_id = ? AND status = 'live' AND member_id = ?",
        guild_id,
        member_id,
    )
    tables = queries.rows(
        db,
        "SELECT id AS number, seat + 1 AS seat FROM seated JOIN tables ON id = table_id"
        " WHERE member_id = ? AND id NOT IN (SELECT id FROM matches) AND status != 'done'",
        member_id,
    )
    titles = queries.rows(
        db, "SELECT game, season FROM champions WHERE guild_id = ? AND member_id = ?", guild_id, member_id
    )
    tournaments = queries.rows(
        db,
        "SELECT id AS number, name, game, datetime(ended_at, 'unixepoch') AS ended_utc,"
        " min(number) = 0 AS organised, max(number) > 0 AS entered, max(place) AS place,"
        " max(points) AS points, max(champion) AS champion,"
        " max(iif(number AND json_valid(snapshot), datetime(json_extract(snapshot,"
        " '$.entrants[' || (number - 1) || '].seen_at'), 'unixepoch'), NULL)) AS last_seen_utc"
        " FROM entrants JOIN tournaments ON id = tournament_id WHERE member_id = ? GROUP BY id",
        member_id,
    )
    roles = db.execute("SELECT role_id FROM role_holders WHERE member_id = ?", (member_id,))
    return {
        "standings": standings,
        "matches": matches,
        "daily_deals": daily_deals.held_on(db, member_id),
        "titles": titles,
        "tournaments": tournaments,
        "champion_roles": [str(role_id) for (role_id,) in roles],
        "open_tables": tables,
    }


def held_on(db: Connection, user_id: int) -> list[dict[str, object]]:
    """Return what each server holds on a person, and nothing of anyone else."""
    sql = "SELECT id, guild_id, name, username, hidden FROM members WHERE user_id = ?"
    return [
        {"server_id": str(guild_id), "name": name, "username": username, "hidden": bool(hidden)}
        | _at_server(db, id, guild_id)
        for id, guild_id, name, username, hidden in db.execute(sql, (user_id,)).fetchall()
    ]


def rewrite_identities(db: Connection) -> None:
    """Write the tables that hold ids and names afresh.

    `secure_delete` zeroes a deleted row, but not the stray copies left in pages that it was moved out of,
    nor a key left in an index's upper pages. Emptying a table zeroes its pages whole.
    """
    for table in ("members", "preferences"):
        rows = queries.rows(db, f"SELECT * FROM {table}")
        db.execute(f"DELETE FROM {table}")
        queries.insert(db, table, rows)


def _erase(db: Connection, user_id: int) -> None:
    daily_deals.erase(db, user_id)
    mine = "SELECT id FROM members WHERE user_id = ?"
    for table in ("seated", "role_holders"):
        db.execute(f"DELETE FROM {table} WHERE member_id IN ({mine})", (user_id,))
    sql = "UPDATE members SET user_id = NULL, name = '', username = '', hidden = 1 WHERE user_id = ?"
    db.execute(sql, (user_id,))
    db.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
    rewrite_identities(db)


async def empty_log(database: Database) -> bool:
    """Empty the write-ahead log, which keeps old pages, and say whether a long reader let us."""
    for attempt in range(_TRIES):
        await asyncio.sleep(_PAUSE if attempt else 0)
        if await database.checkpoint():
            return True
    return False


async def erase(database: Database, user_id: int) -> None:
    """Remove a person's id and name from the file. Their results stay, as nobody's."""
    await database.write(partial(_erase, user_id=user_id))
    if not await empty_log(database):
        log.warning("The write-ahead log is in use, so erased data stays in it until the next upkeep.")


class PrivacyStore(Repository):
    async def held_on(self, user_id: int) -> list[dict[str, object]]:
        return await self._database.read(lambda db: held_on(db, user_id))

    async def knows(self, user_id: int) -> bool:
        """Say whether any server holds anything on a person."""
        return bool(await self._ids("SELECT id FROM members WHERE user_id = ?", user_id))

    async def erase(self, user_id: int) -> None:
        await erase(self._database, user_id)
