"""Admin actions on house rules: those that new tables start with, and the sets saved under names."""

from msgspec.structs import replace

from bot.engine.house_rules import RuleValues, Value
from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store.settings import SavedRules, ServerSettings
from bot.tables import playable
from bot.ui.actions.admin_check import for_admins
from bot.ui.actions.typed_rules import game_and_rules
from bot.ui.context import Context
from bot.ui.input import saved_rules
from bot.ui.input.saved_rules import MOST_SAVED, SavedReason
from bot.ui.screens import admin_rules


def _to_store(game: str, kept: RuleValues, given: RuleValues) -> dict[str, Value]:
    """Return the rules that are not standard after a change, or refuse rules that no table could play."""
    chosen = variant(game)
    rules = chosen.rules(kept).amended(given)
    playable.check(chosen, rules)
    changed = chosen.departures(rules)
    if "target" in given or "target" in kept:  # even the standard one is a choice, which lobbies keep to
        changed["target"] = rules.target
    return changed


@for_admins
async def defaults(ctx: Context, game: str, given: RuleValues, key: str | None = None) -> None:
    """Set the rules that are given, and show what new tables start with. `key` is the rule being changed."""

    def step(old: ServerSettings) -> ServerSettings:
        return replace(old, rules={**old.rules, game: _to_store(game, old.rules.get(game, {}), given)})

    store = ctx.store.settings
    settings = await (store.change(ctx.guild_id, step) if given else store.of(ctx.guild_id))
    await ctx.show(admin_rules.defaults_screen(ctx.voice, settings, game, key))


async def _save(ctx: Context, game: str | None, text: str, name: str) -> None:
    """Save or replace a set. With no rules typed, show it or, if it is new, save the server's defaults."""
    known = saved_rules.named((await ctx.store.settings.of(ctx.guild_id)).saved, name)
    if known and not text.strip() and game in (None, known.game):
        await ctx.show(admin_rules.saved_screen(ctx.voice, known))
        return
    name = saved_rules.checked_name(name, ctx.voice.language)
    chosen, given = await game_and_rules(ctx, game, text, usual_game=known.game if known else "")

    def step(old: ServerSettings) -> ServerSettings:
        replaced = saved_rules.named(old.saved, name)
        if not replaced and len(old.saved) >= MOST_SAVED:
            raise Refusal(SavedReason.TOO_MANY_SAVED, count=MOST_SAVED)
        rules = _to_store(chosen, {} if text.strip() else old.rules.get(chosen, {}), given)
        new = SavedRules(old.sets_saved + 1, name, chosen, rules)
        listed = (*(each for each in old.saved if each != replaced), new)
        return replace(old, saved=listed, sets_saved=new.number)

    settings = await ctx.store.settings.change(ctx.guild_id, step)
    await ctx.show(admin_rules.saved_screen(ctx.voice, settings.saved[-1], replaced=known))


@for_admins
async def typed_rules(ctx: Context, game: str | None, text: str, name: str | None) -> None:
    if name is None:
        await defaults(ctx, *await game_and_rules(ctx, game, text))
    else:
        await _save(ctx, game, text, name)


async def _saved(ctx: Context, number: int) -> SavedRules:
    for each in (await ctx.store.settings.of(ctx.guild_id)).saved:
        if each.number == number:
            return each
    raise Refusal(SavedReason.SAVED_GONE)


@for_admins
async def show_saved(ctx: Context, number: int) -> None:
    await ctx.show(admin_rules.saved_screen(ctx.voice, await _saved(ctx, number)))


@for_admins
async def delete_saved(ctx: Context, number: int) -> None:
    gone = await _saved(ctx, number)
    settings = await ctx.store.settings.change(
        ctx.guild_id, lambda old: replace(old, saved=tuple(each for each in old.saved if each != gone))
    )
    await ctx.show(admin_rules.defaults_screen(ctx.voice, settings, gone.game, None, deleted=gone))
