"""Explaining the games and the bot."""

from msgspec.structs import replace

from bot.engine.variants import DEFAULT_GAME, variant
from bot.ui.context import Context
from bot.ui.screen import CONTENT_LIMIT, Screen, length, paragraphs
from bot.ui.screens import guides


async def rules(ctx: Context, game: str | None = None) -> None:
    """Explain a game: by default the caller's own, with the rules in force at their table."""
    here = ctx.registry.in_channel(ctx.channel_id)
    table = ctx.registry.seated_at(ctx.channel_id, ctx.user_id) or (here[0] if len(here) == 1 else None)
    if table and game in (None, table.state.game):
        await table_rules(ctx, table.id)
        return
    game = game or (await ctx.store.settings.of(ctx.guild_id)).game or DEFAULT_GAME
    await ctx.private(guides.rules_screen(variant(game).key, ctx.preferences))


async def table_rules(ctx: Context, table_id: int) -> None:
    state = ctx.registry.find(ctx.guild_id, table_id).state
    screen = guides.rules_screen(state.game, ctx.preferences)
    in_force = guides.in_force(state.game, state.rules, state.pace)
    assert screen.embed
    whole = replace(screen, embed=replace(screen.embed, text=paragraphs(in_force, screen.embed.text)))
    if ctx.preferences.text_mode and length(whole.as_text().content) > CONTENT_LIMIT:
        await ctx.private(Screen(in_force))
        whole = screen
    await ctx.private(whole)


async def show_help(ctx: Context) -> None:
    await ctx.private(guides.help_screen())
