"""Creates the ping role and the champion's role for admins, gives them up, and stops vouching for them."""

from contextlib import suppress
from functools import partial

import discord

from bot.engine.refusals import Refusal
from bot.store.settings import RoleUse, ServerSettings
from bot.store.store import Store
from bot.ui import roles
from bot.ui.actions import admin_settings
from bot.ui.actions.admin_check import for_admins
from bot.ui.actions.ping_role import RoleReason
from bot.ui.context import Context
from bot.ui.delivery.faults import FAILURES

TOO_MANY_ROLES = 30005
GATEWAY_PATIENCE = 10  # seconds


@for_admins
async def clear(ctx: Context, use: RoleUse) -> None:
    await ctx.store.settings.change(ctx.guild_id, lambda old: old.with_role(use, None))
    await _show(ctx, use)


@for_admins
async def create(ctx: Context, use: RoleUse) -> None:
    """Create a role and set it, unless a harmless one is set already, as it is after a double tap."""
    before, guild = await ctx.store.settings.of(ctx.guild_id), ctx.interaction.guild
    if guild and use in admin_settings.roles_lacking(guild, before):
        role = await _new_role(ctx, guild, use)

        def step(old: ServerSettings) -> ServerSettings:
            return old.with_role(use, role.id, created=True) if old.role(use) == before.role(use) else old

        if (await ctx.store.settings.change(ctx.guild_id, step)).role(use) != role.id:
            with suppress(*FAILURES):  # another tap set a role first
                await ctx.services.request(role.delete)
    await _show(ctx, use)


async def _new_role(ctx: Context, guild: discord.Guild, use: RoleUse) -> discord.Role:
    try:
        role = await ctx.services.request(
            guild.create_role,
            name=ctx.public_voice(f"admin.role_name.{use}"),
            permissions=discord.Permissions.none(),
            mentionable=use == "ping_role",
        )
    except discord.Forbidden:
        raise Refusal(RoleReason.CANNOT_CREATE_ROLE) from None
    except FAILURES as error:
        full = isinstance(error, discord.HTTPException) and error.code == TOO_MANY_ROLES
        raise Refusal(RoleReason.TOO_MANY_ROLES if full else RoleReason.ROLE_NOT_CREATED) from None
    if guild.get_role(role.id) is None:  # until the gateway tells of it, it would be taken for deleted
        with suppress(TimeoutError):
            async with ctx.services.timers.timeout(GATEWAY_PATIENCE):
                await ctx.interaction.client.wait_for("guild_role_create", check=lambda new: new == role)
    return role


async def _show(ctx: Context, changed: RoleUse) -> None:
    if changed == "champion_role":
        admin_settings.pass_champion_role(ctx)
    await admin_settings.show(ctx)


async def note_hidden_channel(
    store: Store, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
) -> None:
    """Disown a created role when a channel that it opens goes out of sight, or it would pass as harmless."""
    if roles.is_hidden(after):
        for role_id in (await store.settings.of(after.guild.id)).created_roles:
            if (role := after.guild.get_role(role_id)) and roles.opens(before, role):
                await store.settings.change(
                    after.guild.id, partial(ServerSettings.disowning, role_id=role_id)
                )
