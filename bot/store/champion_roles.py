"""Who should have a server's champion's role, and who has. Discord does not list a role's holders to us."""

from typing import NamedTuple

from bot.store import queries
from bot.store.database import Repository


class Holder(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int


_MEMBER = "SELECT id FROM members WHERE guild_id = ? AND user_id = ?"
_HOLDERS = "SELECT guild_id, role_id, user_id FROM role_holders JOIN members ON id = member_id"


class ChampionRoleStore(Repository):
    async def reigning(self, guild_id: int) -> list[int]:
        """Return the user ids of those who won the last of a server's tournaments to have a champion."""
        sql = (
            "SELECT user_id FROM entrants JOIN members ON id = member_id"
            " WHERE champion AND user_id IS NOT NULL AND tournament_id = ("
            "  SELECT id FROM tournaments JOIN entrants ON tournament_id = id"
            "  WHERE guild_id = ? AND champion ORDER BY ended_at DESC, id DESC LIMIT 1)"
        )
        return await self._ids(sql, guild_id)

    async def _holders(self, where: str, value: int) -> list[Holder]:
        sql = f"{_HOLDERS} WHERE {where} = ?"
        return await self._database.read(lambda db: queries.select(db, Holder, sql, value))

    async def in_guild(self, guild_id: int) -> list[Holder]:
        return await self._holders("guild_id", guild_id)

    async def of_user(self, user_id: int) -> list[Holder]:
        return await self._holders("user_id", user_id)

    async def add(self, holder: Holder) -> None:
        sql = f"INSERT OR IGNORE INTO role_holders (member_id, role_id) SELECT id, ? FROM ({_MEMBER})"
        await self._execute(sql, holder.role_id, holder.guild_id, holder.user_id)

    async def remove(self, holder: Holder) -> None:
        sql = f"DELETE FROM role_holders WHERE role_id = ? AND member_id IN ({_MEMBER})"
        await self._execute(sql, holder.role_id, holder.guild_id, holder.user_id)
