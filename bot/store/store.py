"""The open database, as the rest of the bot uses it."""

from collections.abc import Set
from pathlib import Path
from typing import Self

from bot.store import table_numbers
from bot.store.champion_roles import ChampionRoleStore
from bot.store.checks import naming_a_backup
from bot.store.daily_backups import DailyBackups
from bot.store.daily_deals import DailyStore
from bot.store.database import Database
from bot.store.games import GameStore
from bot.store.members import MemberStore
from bot.store.preferences import PreferenceStore
from bot.store.privacy import PrivacyStore
from bot.store.removal import RemovalStore
from bot.store.scores.store import ScoreStore
from bot.store.settings import SettingsStore
from bot.store.tournaments import TournamentStore
from bot.store.upkeep import upkeep
from bot.store.uptime import UptimeStore


class Store:
    """Any method may raise `StoreRefusal`, having changed nothing."""

    def __init__(self, database: Database, preferences: PreferenceStore) -> None:
        self._database = database
        self.members = MemberStore(database)
        self.games = GameStore(database, self.members)
        self.tournaments = TournamentStore(database, self.members)
        self.dailies = DailyStore(database, self.members)
        self.champion_roles = ChampionRoleStore(database)
        self.scores = ScoreStore(database)
        self.settings = SettingsStore(database)
        self.preferences = preferences
        self.privacy = PrivacyStore(database)
        self.removals = RemovalStore(database)
        self.uptime = UptimeStore(database)
        self.backups = DailyBackups(database)

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open the file, creating or migrating it, or raise `StoreRefusal`."""
        with naming_a_backup(path):
            database = await Database.open(path)
        try:
            await database.write(lambda db: table_numbers.skip_noted(db, path))
            store = cls(database, await PreferenceStore.load(database))
            await store.settings.load_languages()
            return store
        except BaseException:
            await database.close()
            raise

    async def upkeep(self, guild_ids: Set[int], now: float) -> None:
        """Do the work that falls due with time. Give every server that the bot is in."""
        await upkeep(self._database, guild_ids, now)
        await self.settings.load_languages()  # a server's settings may just have been deleted

    async def close(self) -> None:
        await self._database.close()
