"""Admin actions on tables: what new ones start with, where they open, and ending them."""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store.refusals import ScoreReason
from bot.store.settings import ROLE_USES, Pace, RoleUse, ServerSettings
from bot.tables.table import Table
from bot.ui import roles, routes
from bot.ui.actions import ping_role, votes
from bot.ui.actions.admin_check import for_admins
from bot.ui.actions.channel_check import check_daily_channel
from bot.ui.actions.ping_role import RoleReason
from bot.ui.actions.threads import may_make_threads
from bot.ui.context import Context
from bot.ui.delivery import champion_role
from bot.ui.delivery.champion_role import ChampionRoleReason
from bot.ui.delivery.faults import FAILURES
from bot.ui.input.time_zones import zone_named
from bot.ui.screen import OPTIONS
from bot.ui.screens import admin
from bot.ui.voices import stored_choice


@for_admins
async def settings(
    ctx: Context,
    game: str | None = None,
    pace: Pace | None = None,
    threads: bool | None = None,
    role: discord.Role | None = None,
    champion: discord.Role | None = None,
    language: str | None = None,
    time_zone: str | None = None,
    daily_channel: discord.TextChannel | None = None,
) -> None:
    """Set the defaults that are given, and show every setting."""
    if role and roles.judge(role, ()) == "has_powers":
        raise Refusal(RoleReason.ROLE_HAS_POWERS)
    if champion and roles.judge(champion, ()) == "has_powers":
        raise Refusal(ChampionRoleReason.CHAMPION_ROLE_HAS_POWERS)
    given = {"game": game and variant(game).key, "pace": pace, "threads": threads}
    changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
    if language:
        changes["language"] = stored_choice(language)
    if time_zone:
        changes["time_zone"] = zone_named(time_zone, ctx.voice.language)
    if daily_channel:
        check_daily_channel(daily_channel)
        today = await ctx.services.dailies.today(ctx.guild_id)
        changes |= {"daily_channel": daily_channel.id, "daily_channel_since": today.number}

    def step(old: ServerSettings) -> ServerSettings:
        new = replace(old, **changes)
        if new.daily_channel != old.daily_channel:
            new = replace(new, daily_posted=0)
        if role:
            new = new.with_role("ping_role", role.id)
        if champion:
            new = new.with_role("champion_role", champion.id)
        if new.champion_role and new.champion_role == new.ping_role:
            raise Refusal(ChampionRoleReason.CHAMPION_ROLE_IS_PING_ROLE)
        return new

    if changes or role or champion:
        await ctx.store.settings.change(ctx.guild_id, step)
    if daily_channel or time_zone:
        ctx.services.daily_posts.check(ctx.guild_id)
    if language:
        ctx.services.reword(ctx.guild_id)
    if champion:
        pass_champion_role(ctx)
    await show(ctx)


@for_admins
async def show(ctx: Context) -> None:
    current, guild = await ctx.store.settings.of(ctx.guild_id), ctx.interaction.guild
    names = {channel.id: channel.name for channel in guild.channels} if guild else {}
    season = await ctx.store.settings.season(ctx.guild_id)
    lacking = roles_lacking(guild, current) if guild else []
    await ctx.show(admin.settings_screen(ctx.voice, current, season, names, _warnings(ctx, current), lacking))


def roles_lacking(guild: discord.Guild, current: ServerSettings) -> list[RoleUse]:
    """Return the uses for which the server has no role that is known to be harmless."""
    chosen = {use: guild.get_role(current.role(use) or 0) for use in ROLE_USES}
    return [
        use
        for use, role in chosen.items()
        if not role or roles.judge(role, current.created_roles) != "harmless"
    ]


def _warnings(ctx: Context, current: ServerSettings) -> list[str]:
    """Return what keeps a setting from working in this channel."""
    guild, created = ctx.interaction.guild, current.created_roles
    found = [ctx.voice("admin.settings.no_threads")] if current.threads and not may_make_threads(ctx) else []
    reasons: list[RoleReason | ChampionRoleReason | None] = []
    if guild and current.ping_role:
        role = guild.get_role(current.ping_role)
        reasons += ping_role.obstacles(ctx, role, created) if role else [RoleReason.NO_PING_ROLE]
    if guild and current.champion_role:
        reasons.append(champion_role.obstacle(guild, current.champion_role, created))
    return found + [ctx.voice.refusal(Refusal(reason)) for reason in reasons if reason]


def pass_champion_role(ctx: Context) -> None:
    """Bring the reigning champion's role into line with the setting. The next tournament tries again."""

    async def pass_on() -> None:
        with suppress(*FAILURES):
            await ctx.services.tournament_publisher.champion_roles.pass_on(ctx.guild_id)

    ctx.services.tasks.start(pass_on())


@for_admins
async def stop_daily_posts(ctx: Context) -> None:
    await ctx.store.settings.change(ctx.guild_id, lambda old: replace(old, daily_channel=None))
    await show(ctx)


@for_admins
async def channels(ctx: Context, remove: int | None = None, allow: int | None = None) -> None:
    def step(old: ServerSettings) -> ServerSettings:
        listed = tuple(id for id in dict.fromkeys((*old.channels, allow)) if id and id != remove)
        if len(listed) > OPTIONS:
            raise Refusal(ScoreReason.TOO_MANY_CHANNELS, count=OPTIONS)
        return replace(old, channels=listed)

    if allow or remove:
        await ctx.store.settings.change(ctx.guild_id, step)
    await show(ctx)


def _public_tables(ctx: Context) -> list[Table]:
    return [table for table in ctx.registry.in_guild(ctx.guild_id) if table.state.policy.is_public]


@for_admins
async def tables(ctx: Context, number: int = 1) -> None:
    await ctx.show(admin.tables_screen(ctx.voice, _public_tables(ctx), number))


@for_admins
async def ask_to_end(ctx: Context, table_id: int) -> None:
    table = ctx.find_table(table_id)
    votes.need_outsider(ctx, table)
    subject = admin.table_entry(ctx.voice, table)
    yes, no = routes.AdminEnd(table_id), routes.AdminTables(1)
    await ctx.show(admin.question(ctx.voice, "end", subject, yes, no))


@for_admins
async def end(ctx: Context, table_id: int) -> None:
    await votes.end_as_moderator(ctx, ctx.table_for(table_id))
    await ctx.show(admin.tables_screen(ctx.voice, _public_tables(ctx), 1, ctx.voice("vote.carried.end")))
