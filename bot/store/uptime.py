"""How long the bot has been off."""

from sqlite3 import Connection


def wake(db: Connection, now: float) -> tuple[float, float]:
    """Add the time since the last heartbeat to the downtime. Return the downtime and that heartbeat."""
    alive_at, downtime = db.execute("SELECT alive_at, downtime FROM uptime").fetchone() or (now, 0.0)
    downtime += max(0.0, now - alive_at)
    db.execute("INSERT OR REPLACE INTO uptime VALUES (1, ?, ?)", (now, downtime))
    return downtime, alive_at


def beat(db: Connection, now: float) -> None:
    db.execute("UPDATE uptime SET alive_at = ?", (now,))
