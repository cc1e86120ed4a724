"""Leaderboards and members' records."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import Store
from bot.store.games import Person
from bot.store.refusals import ScoreReason, StoreRefusal
from bot.store.scores.champions import Champion
from bot.store.scores.counting import ALL_TIME, RECENT
from bot.store.scores.standings import ORDERS, Board, Page
from bot.tables.refusals import TableReason
from bot.ui.actions.names import refresh_caller
from bot.ui.context import Context
from bot.ui.screens.leaderboard import OWN_PAGE, PERIODS, BoardChoice, board_screen, posted_screen
from bot.ui.screens.stats import no_stats_screen, stats_screen

Found = tuple[BoardChoice, Page, int, Champion | None]
"""A page with the choice that it answers, the season being played, and an ended season's champion."""


async def find_page(
    store: Store,
    guild_id: int,
    user_id: int,
    choice: BoardChoice,
    number: int,
    now: float,
) -> Found:
    choice = replace(choice, game=variant(choice.game).base)
    if choice.order not in ORDERS or not (choice.period in PERIODS or choice.period.isdecimal()):
        raise Refusal(TableReason.UNKNOWN_BUTTON)
    if choice.computers and choice.order == "rating":  # such matches are never rated
        choice = replace(choice, order="wins")
    if choice.period == "month":
        with suppress(StoreRefusal):  # on a full disk, a board a little behind is better than none
            await store.scores.expire(guild_id, choice.game, now)
    season = await store.settings.season(guild_id)
    if choice.period in PERIODS:
        period = {"season": season, "month": RECENT, "all": ALL_TIME}[choice.period]
    elif not 1 <= (period := int(choice.period)) <= season:
        raise Refusal(ScoreReason.NO_SUCH_SEASON, number=period, current=season)
    board = Board(guild_id, choice.game, choice.order, period, choice.computers)
    page = await store.scores.page(board, user_id, None if number == OWN_PAGE else number)
    archived = 1 <= period < season and not choice.computers
    champion = await store.scores.champion(guild_id, board.game, period) if archived else None
    return choice, page, season, champion


async def _find(ctx: Context, choice: BoardChoice, number: int) -> Found:
    await refresh_caller(ctx)
    return await find_page(ctx.store, ctx.guild_id, ctx.user_id, choice, number, ctx.clock.wall())


async def _usual_game(ctx: Context) -> str:
    """Return the server's default game or, if nobody has played that, the last one played."""
    game = variant((await ctx.store.settings.of(ctx.guild_id)).game or DEFAULT_GAME).base
    if await ctx.store.scores.has_board(ctx.guild_id, game):
        return game
    return next((match.game for match in await ctx.store.scores.recent_matches(ctx.guild_id, 1)), game)


async def leaderboard(
    ctx: Context, game: str | None, order: str, period: str, computers: bool | None
) -> None:
    """Show a board's first page. Where only computers have been played, that board is the default."""
    game = game or await _usual_game(ctx)
    found = await _find(ctx, BoardChoice(game, order, period, bool(computers)), 1)
    if computers is None and not found[1].rows:
        practice = await _find(ctx, BoardChoice(game, order, period, True), 1)
        found = practice if practice[1].rows else found
    await ctx.private(board_screen(ctx.voice, *found))


async def turn_to(ctx: Context, choice: BoardChoice, number: int) -> None:
    await ctx.show(board_screen(ctx.voice, *await _find(ctx, choice, number)))


async def post(ctx: Context, choice: BoardChoice, number: int) -> None:
    await ctx.public(posted_screen(ctx.public_voice, *await _find(ctx, choice, number), by=ctx.person.name))


async def stats(ctx: Context, who: Person, game: str | None) -> None:
    """Show a member's record, by default at the game that they played last."""
    scores, guild_id, own = ctx.store.scores, ctx.guild_id, who.id == ctx.user_id
    await refresh_caller(ctx)
    member = await ctx.store.members.find(guild_id, who.id)
    if member and member.hidden and not own:
        raise Refusal(ScoreReason.MEMBER_HIDDEN)
    chosen = variant(game or await scores.latest_game(guild_id, who.id) or await _usual_game(ctx)).base
    who = Person(who.id, who.name or (member.name if member else ""))
    tag = (await ctx.store.members.tags(guild_id, [who.id])).get(who.id, "")
    today = await ctx.services.dailies.today(guild_id)
    streak = await ctx.store.dailies.streak(guild_id, who.id, today.number)
    if record := await scores.stats(guild_id, chosen, who.id, ctx.user_id):
        await ctx.show(stats_screen(ctx.voice, chosen, who, tag, record, own, streak))
    else:
        played = await scores.recent_matches(guild_id, 1, game=chosen, user_id=who.id)
        await ctx.show(no_stats_screen(ctx.voice, chosen, who, tag, bool(played), streak))


async def stats_at(ctx: Context, user_id: int, game: str) -> None:
    await stats(ctx, ctx.person if user_id == ctx.user_id else Person(user_id, ""), game)
