"""Stores each member's display preferences, which hold on every server."""

from sqlite3 import Connection
from typing import Literal, Self

import msgspec
from msgspec import Struct

from bot.store import queries
from bot.store.database import Database


class Preferences(Struct, frozen=True, gc=False):
    sort: Literal["suit", "rank"] = "suit"
    four_colours: bool = False
    alerts: bool = True
    text_mode: bool = False
    direct_messages: bool = False  # for turn alerts in slow games
    language: str | None = None  # with none, that of their Discord
    discord_locale: str | None = None  # as last seen; kept only for direct messages, which answer nothing


Switch = Literal["four_colours", "alerts", "direct_messages", "text_mode"]
"""The preferences that are on or off."""

DEFAULTS = Preferences()


def _everyones(db: Connection) -> dict[int, Preferences]:
    rows = db.execute("SELECT user_id, choices FROM preferences")
    return {user_id: msgspec.json.decode(choices, type=Preferences) for user_id, choices in rows}


class PreferenceStore:
    """Everyone's preferences, kept in memory because every redraw reads them."""

    def __init__(self, db: Database, known: dict[int, Preferences]) -> None:
        self._db, self._known = db, known

    @classmethod
    async def load(cls, db: Database) -> Self:
        return cls(db, await db.read(_everyones))

    def of(self, user_id: int) -> Preferences:
        return self._known.get(user_id, DEFAULTS)

    async def set(self, user_id: int, preferences: Preferences) -> None:
        """Store them; the defaults are stored as nothing at all."""
        if preferences == DEFAULTS:
            await self._db.write(
                lambda db: db.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
            )
            self._known.pop(user_id, None)
        else:
            row = {"user_id": user_id, "choices": msgspec.json.encode(preferences).decode()}
            await self._db.write(lambda db: queries.insert(db, "preferences", [row], "REPLACE"))
            self._known[user_id] = preferences
