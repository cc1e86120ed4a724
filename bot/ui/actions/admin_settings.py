"""Admin actions on tables: what new ones start with, where they open, and ending them."""

from msgspec.structs import replace

from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store.refusals import ScoreReason
from bot.store.settings import ServerSettings
from bot.tables.refusals import TableReason
from bot.tables.state import PACES
from bot.ui import routes
from bot.ui.actions.admin_check import for_admins
from bot.ui.context import Context
from bot.ui.rule_input import read_rules
from bot.ui.screen import OPTIONS
from bot.ui.screens import admin
from bot.wording import say


@for_admins
async def settings(ctx: Context, game: str | None = None, pace: str | None = None) -> None:
    """Set the defaults that are given, and show every setting."""
    if pace and pace not in PACES:
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    if game or pace:
        game = game and variant(game).key
        await ctx.store.settings.change(
            ctx.guild_id, lambda old: replace(old, game=game or old.game, pace=pace or old.pace)
        )
    season = await ctx.store.settings.season(ctx.guild_id)
    guild = ctx.interaction.guild
    names = {channel.id: channel.name for channel in guild.channels} if guild else {}
    await ctx.show(admin.settings_screen(await ctx.store.settings.of(ctx.guild_id), season, names))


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
        changed = chosen.rules(old.rules.get(game)).amended(given).departures()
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
    await _set_rules(
        ctx, game or (await ctx.store.settings.of(ctx.guild_id)).game or DEFAULT_GAME, read_rules(text)
    )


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
    subject = admin.table_entry(ctx.registry.find(ctx.guild_id, table_id))
    yes, no = routes.AdminEnd(table_id), routes.AdminTables(1)
    await ctx.show(admin.question("end", subject, yes, no))


@for_admins
async def end(ctx: Context, table_id: int) -> None:
    await ctx.table_for(table_id).end()
    await ctx.show(admin.tables_screen(ctx.registry.in_guild(ctx.guild_id), 1, say("vote.ended")))
