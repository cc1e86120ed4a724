"""The role that a lobby can call on, and that members give themselves."""

from collections.abc import Collection
from enum import StrEnum, auto

import discord

from bot.engine.refusals import Refusal
from bot.tables.refusals import TableReason
from bot.ui import roles
from bot.ui.context import Context
from bot.ui.limits import ROLE_PINGS
from bot.ui.screen import Screen
from bot.ui.screens.my_games import link
from bot.ui.screens.table import table_name


class RoleReason(StrEnum):
    NO_PING_ROLE = auto()
    ROLE_HAS_POWERS = auto()
    ROLE_UNCHECKED = auto()
    ROLE_NOT_MENTIONABLE = auto()
    CANNOT_GIVE_ROLE = auto()
    CANNOT_CREATE_ROLE = auto()
    TOO_MANY_ROLES = auto()
    ROLE_NOT_CREATED = auto()


def obstacles(ctx: Context, role: discord.Role, created: Collection[int]) -> list[RoleReason]:
    """Return what keeps the bot from pinging the role here, or from giving it."""
    granted, found = ctx.interaction.app_permissions, []
    if (verdict := roles.judge(role, created)) != "harmless":
        found.append(RoleReason.ROLE_HAS_POWERS if verdict == "has_powers" else RoleReason.ROLE_UNCHECKED)
    if not (role.mentionable or granted.mention_everyone or granted.administrator):
        found.append(RoleReason.ROLE_NOT_MENTIONABLE)
    if not ((granted.manage_roles or granted.administrator) and role.is_assignable()):
        found.append(RoleReason.CANNOT_GIVE_ROLE)
    return found


async def _role(ctx: Context) -> tuple[discord.Role, list[RoleReason]]:
    """Return the server's ping role, and its obstacles as they are now."""
    settings, guild = await ctx.store.settings.of(ctx.guild_id), ctx.interaction.guild
    if not (role := guild.get_role(settings.ping_role) if guild and settings.ping_role else None):
        raise Refusal(RoleReason.NO_PING_ROLE)
    return role, obstacles(ctx, role, settings.created_roles)


async def claim_ping(ctx: Context) -> discord.Role:
    """Return the ping role, or refuse unless it can be pinged here and now."""
    role, found = await _role(ctx)
    if RoleReason.ROLE_NOT_MENTIONABLE in found:
        raise Refusal(RoleReason.ROLE_NOT_MENTIONABLE)
    ctx.spend(ROLE_PINGS, ctx.guild_id)
    return role


async def ping(ctx: Context, table_id: int) -> None:
    table = ctx.table_for(table_id)
    seat = table.state.own_seat(ctx.user_id)
    if table.state.stage != "lobby":
        raise Refusal(TableReason.ALREADY_STARTED)
    role = await claim_ping(ctx)
    text = ctx.public_voice(
        "ping.call", role=role.id, seat=seat, table=table_name(ctx.public_voice, table.id), link=link(table)
    )
    await ctx.public(Screen(text, role_ping=role.id))


async def toggle(ctx: Context) -> None:
    """Give the role if it is known to be harmless, or take it off whatever it is."""
    role, found = await _role(ctx)
    member = ctx.interaction.user
    assert isinstance(member, discord.Member)
    has_it = member.get_role(role.id) is not None
    for reason in () if has_it else (RoleReason.ROLE_HAS_POWERS, RoleReason.ROLE_UNCHECKED):
        if reason in found:
            raise Refusal(reason)
    if RoleReason.CANNOT_GIVE_ROLE in found:
        raise Refusal(RoleReason.CANNOT_GIVE_ROLE)
    ctx.spend()
    try:
        await ctx.services.request(member.remove_roles if has_it else member.add_roles, role)
    except discord.Forbidden:
        raise Refusal(RoleReason.CANNOT_GIVE_ROLE) from None
    await ctx.private(Screen(ctx.voice("ping.off" if has_it else "ping.on", role=role.id)))
