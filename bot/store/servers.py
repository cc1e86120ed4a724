"""What a server's admins have chosen."""

from sqlite3 import Connection

import msgspec
from msgspec import Struct

from bot.engine.house_rules import Rules


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    game: str | None = None
    pace: str | None = None
    rules: dict[str, Rules] = {}  # by game
    channels: tuple[int, ...] = ()  # where tables may open, threads of these included; none means anywhere


def settings(db: Connection, guild_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return msgspec.json.decode(row[0], type=ServerSettings) if row else ServerSettings()
