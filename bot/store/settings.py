"""Each server's settings and season."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.house_rules import Value
from bot.store.database import Database, Repository

TimedPace = Literal["fast", "normal", "slow"]
Pace = Literal[TimedPace, "untimed"]

RoleUse = Literal["ping_role", "champion_role"]
ROLE_USES: tuple[RoleUse, ...] = ("ping_role", "champion_role")


class SavedRules(Struct, frozen=True):
    """House rules that an admin has saved under a name."""

    number: int  # never used again, so an old button cannot reach another set
    name: str
    game: str
    rules: dict[str, Value]  # those that are not standard


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    game: str | None = None
    pace: Pace | None = None
    rules: dict[str, dict[str, Value]] = {}  # by game, those that are not standard
    channels: tuple[int, ...] = ()  # where tables may open, threads of these included; none means anywhere
    threads: bool = False  # whether each match gets its own
    ping_role: int | None = None  # which a lobby can call on
    champion_role: int | None = None  # which passes to the winner of each tournament
    created_roles: tuple[int, ...] = ()  # those of the two that the bot created, and still vouches for
    language: str | None = None  # of what is public; with none, that of the server's Discord
    discord_locale: str | None = None  # as last seen, so that it is known before the gateway is up
    time_zone: str | None = None  # as `zoneinfo` names it, such as Europe/Berlin
    saved: tuple[SavedRules, ...] = ()
    sets_saved: int = 0  # ever, which numbers them
    daily_channel: int | None = None  # where the daily deal is offered each day
    daily_channel_since: int = 0  # the day on which it was named, as the date's ordinal
    daily_posted: int = 0  # the last day that was offered there

    def role(self, use: RoleUse) -> int | None:
        return self.ping_role if use == "ping_role" else self.champion_role

    def with_role(self, use: RoleUse, role_id: int | None, *, created: bool = False) -> "ServerSettings":
        """Set a role. The one that it replaces is disowned, because the server may put it to any use."""
        if role_id == self.role(use):
            return self
        kept = self.disowning(self.role(use)).created_roles
        return replace(self, created_roles=(*kept, role_id) if created else kept, **{use: role_id})

    def disowning(self, role_id: int | None) -> "ServerSettings":
        """Treat a role from now on as one that somebody else created."""
        return replace(self, created_roles=tuple(id for id in self.created_roles if id != role_id))


def load(db: Connection, guild_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return msgspec.json.decode(row[0], type=ServerSettings) if row else ServerSettings()


def change(db: Connection, guild_id: int, step: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
    """Apply a step to the settings as they now are, and return the result."""
    changed = step(load(db, guild_id))
    db.execute(
        "INSERT INTO servers (guild_id, settings) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (guild_id, msgspec.json.encode(changed).decode()),
    )
    return changed


def season(db: Connection, guild_id: int) -> int:
    """Return the number of the season being played, from 1."""
    row = db.execute("SELECT season FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return int(row[0]) if row else 1


def end_season(db: Connection, guild_id: int, number: int) -> bool:
    """Start the season after this one, unless that has been done already. Its boards stay as they are."""
    if season(db, guild_id) != number:
        return False
    db.execute(
        "INSERT INTO servers (guild_id, season) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET season = excluded.season",
        (guild_id, number + 1),
    )
    return True


class ServerLanguage(NamedTuple):
    chosen: str | None = None
    discord_locale: str | None = None


def _languages(db: Connection) -> dict[int, ServerLanguage]:
    stored = ((id, load(db, id)) for (id,) in db.execute("SELECT guild_id FROM servers").fetchall())
    return {id: ServerLanguage(each.language, each.discord_locale) for id, each in stored}


class SettingsStore(Repository):
    """Languages are also kept in memory, because every redraw reads them."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._languages: dict[int, ServerLanguage] = {}

    async def load_languages(self) -> None:
        self._languages = await self._database.read(_languages)

    def language(self, guild_id: int) -> ServerLanguage:
        return self._languages.get(guild_id) or ServerLanguage()

    async def of(self, guild_id: int) -> ServerSettings:
        return await self._database.read(lambda db: load(db, guild_id))

    async def change(self, guild_id: int, step: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
        changed = await self._database.write(lambda db: change(db, guild_id, step))
        self._languages[guild_id] = ServerLanguage(changed.language, changed.discord_locale)
        return changed

    async def servers_with_a_daily_channel(self) -> list[int]:
        return await self._ids("SELECT guild_id FROM servers WHERE json_extract(settings, '$.daily_channel')")

    async def season(self, guild_id: int) -> int:
        return await self._database.read(lambda db: season(db, guild_id))
