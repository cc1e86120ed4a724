"""Opening a table: a new one, a practice game or a rematch."""

import discord

from bot.ai import Level
from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store.games import Person
from bot.store.settings import Pace
from bot.tables import plan
from bot.tables.plan import TablePlan
from bot.tables.refusals import TableReason
from bot.ui.actions.channel_check import check_place, check_server
from bot.ui.actions.lobby import DEFAULT_LEVEL, show_start, sit_down, welcome
from bot.ui.actions.threads import thread_plan
from bot.ui.context import Context
from bot.ui.screen import Screen


async def _open(ctx: Context, wanted: TablePlan) -> None:
    check_place(ctx)
    ctx.claim_post()
    table = await ctx.registry.open(ctx.guild_id, ctx.place, wanted, on_open=ctx.at)
    await ctx.show_table(pings=table.state.user_ids(table.state.invited))
    if wanted.deal_at_once:
        await show_start(ctx, table, new=True)


async def new(
    ctx: Context,
    game: str | None,
    computers: int,
    level: Level | None,
    rules: RuleValues,
    pace: Pace | None,
    opponent: discord.User | None,
) -> None:
    if opponent and (opponent.bot or opponent.id == ctx.user_id):
        raise Refusal(TableReason.BAD_OPPONENT)
    invited = [Person(opponent.id, opponent.display_name)] if opponent else []
    ctx.claim_post(mentioning=[person.id for person in invited])
    levels = [level or DEFAULT_LEVEL] * (computers or bool(level))
    await _open(ctx, TablePlan([ctx.person], invited, levels, game, rules, pace))


async def practice(ctx: Context, game: str | None) -> None:
    """Start one private deal against easy computers, or return to the one in play."""
    chosen = variant(game or (await ctx.store.settings.of(ctx.guild_id)).game or DEFAULT_GAME)
    if table := ctx.registry.practice_of(ctx.guild_id, ctx.person, chosen.key):
        await ctx.registry.bring(ctx.at(table), ctx.channel_id)
    else:
        check_server(ctx)
        ctx.spend()
        wanted = TablePlan(
            [ctx.person], (), ["easy"], chosen.key, {"deals": 1}, deal_at_once=True, practice=True
        )
        await ctx.registry.open(ctx.guild_id, ctx.place, wanted, on_open=ctx.at)
    await ctx.show_panel(new=True)


async def rematch(ctx: Context, table_id: int, game: str | None) -> None:
    """Open the same table again, perhaps at another game, or join it if someone just has."""
    old = await ctx.registry.recall(ctx.guild_id, table_id)
    if old.named_seat(ctx.user_id) is None or not old.policy.may_rematch:
        raise Refusal(TableReason.DID_NOT_PLAY)
    if old.practice:
        return await practice(ctx, game or old.game)
    for table in ctx.registry.in_guild(ctx.guild_id):
        state = table.state
        if state.rematch_of == table_id and state.stage == "lobby" and game in (None, state.game):
            await sit_down(ctx, ctx.at(table))
            said = Screen(ctx.voice("lobby.joined_at", seat=state.host, channel=table.channel_id))
            await welcome(ctx, table, state, said)
            return
    await _open(ctx, plan.rematch(old, table_id, ctx.person, game, await thread_plan(ctx)))
