"""Admin actions on tables: what new ones start with, where they open, and ending them."""

import discord
from msgspec.structs import replace

from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store.refusals import ScoreReason
from bot.store.settings import ServerSettings
from bot.tables import votes
from bot.tables.refusals import TableReason
from bot.tables.state import PACES
from bot.ui import routes
from bot.ui.actions import ping_role
from bot.ui.actions.admin_check import for_admins
from bot.ui.actions.threads import may_make_threads
from bot.ui.actions.typed_rules import game_and_rules
from bot.ui.context import Context
from bot.ui.screen import OPTIONS
from bot.ui.screens import admin
from bot.wording import say


@for_admins
async def settings(
    ctx: Context,
    game: str | None = None,
    pace: str | None = None,
    threads: bool | None = None,
    role: discord.Role | None = None,
) -> None:
    """Set the defaults that are given, and show every setting."""
    if pace and pace not in PACES:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    if role:
        ping_role.need_harmless(role)
    given = {
        "game": game and variant(game).key,
        "pace": pace,
        "threads": threads,
        "ping_role": role and role.id,
    }
    if changes := {name: value for name, value in given.items() if value is not None}:
        await ctx.store.settings.change(ctx.guild_id, lambda old: replace(old, **changes))
    current, guild = await ctx.store.settings.of(ctx.guild_id), ctx.interaction.guild
    names = {channel.id: channel.name for channel in guild.channels} if guild else {}
    season = await ctx.store.settings.season(ctx.guild_id)
    await ctx.show(admin.settings_screen(current, season, names, _warnings(ctx, current)))


def _warnings(ctx: Context, current: ServerSettings) -> list[str]:
    """Return what keeps a setting from working in this channel."""
    found = [say("admin.settings.no_threads")] if current.threads and not may_make_threads(ctx) else []
    if current.ping_role and (guild := ctx.interaction.guild):
        role = guild.get_role(current.ping_role)
        reasons = ping_role.obstacles(ctx, role) if role else [ping_role.RoleReason.NO_PING_ROLE]
        found += [say.refusal(Refusal(reason)) for reason in reasons]
    return found


@for_admins
async def clear_ping_role(ctx: Context) -> None:
    await ctx.store.settings.change(ctx.guild_id, lambda old: replace(old, ping_role=None))
    await settings(ctx)


@for_admins
async def set_pace(ctx: Context, pace: str) -> None:
    await settings(ctx, pace=pace)


@for_admins
async def channels(ctx: Context, remove: int | None = None, allow: int | None = None) -> None:
    def step(old: ServerSettings) -> ServerSettings:
        listed = tuple(id for id in dict.fromkeys((*old.channels, allow)) if id and id != remove)
        if len(listed) > OPTIONS:
            raise Refusal(ScoreReason.TOO_MANY_CHANNELS, count=OPTIONS)
        return replace(old, channels=listed)

    if allow or remove:
        await ctx.store.settings.change(ctx.guild_id, step)
    await settings(ctx)


async def _set_rules(ctx: Context, game: str, given: RuleValues, key: str | None = None) -> None:
    chosen = variant(game)

    def step(old: ServerSettings) -> ServerSettings:
        kept = old.rules.get(game, {})
        rules = chosen.rules(kept).amended(given)
        changed = rules.departures()
        if "target" in given or "target" in kept:  # even the standard one is a choice, which lobbies keep to
            changed["target"] = rules.target
        return replace(old, rules={**old.rules, game: changed})

    await ctx.show(
        admin.rules_screen(
            await (
                ctx.store.settings.change(ctx.guild_id, step)
                if given
                else ctx.store.settings.of(ctx.guild_id)
            ),
            game,
            key,
        )
    )


@for_admins
async def typed_rules(ctx: Context, game: str | None, text: str) -> None:
    await _set_rules(ctx, *await game_and_rules(ctx, game, text))


@for_admins
async def show_rules(ctx: Context, game: str, key: str | None = None) -> None:
    await _set_rules(ctx, game, {}, key)


@for_admins
async def set_rule(ctx: Context, game: str, key: str, value: str) -> None:
    await _set_rules(ctx, game, {key: value}, key)


@for_admins
async def tables(ctx: Context, number: int = 1) -> None:
    await ctx.show(admin.tables_screen(ctx.registry.in_guild(ctx.guild_id), number))


@for_admins
async def ask_to_end(ctx: Context, table_id: int) -> None:
    table = ctx.registry.find(ctx.guild_id, table_id)
    votes.need_outsider(table.state, ctx.user_id)
    subject = admin.table_entry(table)
    yes, no = routes.AdminEnd(table_id), routes.AdminTables(1)
    await ctx.show(admin.question("end", subject, yes, no))


@for_admins
async def end(ctx: Context, table_id: int) -> None:
    await ctx.table_for(table_id).change(
        lambda state: votes.end_as_moderator(state, ctx.user_id, ctx.person.name)
    )
    await ctx.show(admin.tables_screen(ctx.registry.in_guild(ctx.guild_id), 1, say("vote.carried.end")))
