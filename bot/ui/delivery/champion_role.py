"""Passes a server's champion's role to whoever won its last tournament."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum, auto

import discord

from bot.store.champion_roles import Holder
from bot.ui import roles
from bot.ui.delivery.faults import FAILURES, Fault, fault_of
from bot.ui.delivery.services import DeliveryServices


class ChampionRoleReason(StrEnum):
    CHAMPION_ROLE_GONE = auto()
    CHAMPION_ROLE_HAS_POWERS = auto()
    CHAMPION_ROLE_UNCHECKED = auto()
    CHAMPION_ROLE_IS_PING_ROLE = auto()
    CANNOT_GIVE_CHAMPION_ROLE = auto()


def obstacle(guild: discord.Guild, role_id: int, created: Collection[int]) -> ChampionRoleReason | None:
    """Return what keeps the bot from giving this role to a champion."""
    if (role := guild.get_role(role_id)) is None:
        return ChampionRoleReason.CHAMPION_ROLE_GONE
    if (verdict := roles.judge(role, created)) == "has_powers":
        return ChampionRoleReason.CHAMPION_ROLE_HAS_POWERS
    if verdict == "unchecked":
        return ChampionRoleReason.CHAMPION_ROLE_UNCHECKED
    if not (guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return ChampionRoleReason.CANNOT_GIVE_CHAMPION_ROLE
    return None


class ChampionRoles:
    def __init__(self, services: DeliveryServices) -> None:
        self._services, self._store = services, services.store.champion_roles
        self._lock = asyncio.Lock()

    async def pass_on(self, guild_id: int) -> ChampionRoleReason | None:
        """Make the reigning champions the only holders, or say why not. Raises what is worth another try."""
        async with self._lock:
            role_id = (await self._services.store.settings.of(guild_id)).champion_role
            holders = await self._store.in_guild(guild_id)
            if not role_id and not holders:
                return None
            if (guild := self._services.client.get_guild(guild_id)) is None or guild.unavailable:
                if guild or not self._services.client.is_ready():
                    raise ConnectionError("the gateway has not yet told of this server")
                return None
            wanted = [Holder(guild_id, role_id, id) for id in await self._store.reigning(guild_id) if role_id]
            try:
                for holder in holders:
                    if holder not in wanted:
                        await self._take(guild, holder)
                if role_id and (reason := await self._obstacle(guild, role_id)):
                    return reason
                for holder in wanted:
                    if reason := await self._give(guild, holder):
                        return reason
            except discord.HTTPException as error:
                if fault_of(error) is Fault.PASSING:
                    raise
                self._services.sender.metrics.failed(error)
                return ChampionRoleReason.CANNOT_GIVE_CHAMPION_ROLE
            return None

    async def take_back(self, user_id: int) -> None:
        """Take a member's roles while we still know who they are. A failure must not hold up erasure."""
        for holder in await self._store.of_user(user_id):
            if guild := self._services.client.get_guild(holder.guild_id):
                with suppress(*FAILURES):
                    await self._take(guild, holder)

    async def _obstacle(self, guild: discord.Guild, role_id: int) -> ChampionRoleReason | None:
        return obstacle(guild, role_id, (await self._services.store.settings.of(guild.id)).created_roles)

    async def _give(self, guild: discord.Guild, holder: Holder) -> ChampionRoleReason | None:
        async def add_role(member: discord.Member) -> ChampionRoleReason | None:
            if not (reason := await self._obstacle(guild, holder.role_id)):  # it may have changed meanwhile
                await member.add_roles(discord.Object(holder.role_id))
            return reason

        await self._store.add(holder)  # first, so that no crash leaves a holder unknown
        with suppress(discord.NotFound):  # the member has left, or the role is deleted
            member = await self._services.request(guild.fetch_member, holder.user_id)
            if member.get_role(holder.role_id) is None:
                return await self._services.request(add_role, member)
        return None

    async def _take(self, guild: discord.Guild, holder: Holder) -> None:
        with suppress(discord.NotFound):
            member = await self._services.request(guild.fetch_member, holder.user_id)
            if member.get_role(holder.role_id) is not None:
                await self._services.request(member.remove_roles, discord.Object(holder.role_id))
        await self._store.remove(holder)
