"""Looking back at finished matches. Only finished deals are ever shown: any other holds hidden cards."""

from functools import partial

from bot.engine.record import write_record
from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store.refusals import ScoreReason
from bot.store.scores.history import PastMatch
from bot.tables import looking_back, reviews
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.actions.names import refresh_caller
from bot.ui.context import Context
from bot.ui.screen import Button, Screen
from bot.ui.screens.history import PAGE, as_stored, deal_screen, list_screen, result_screen
from bot.ui.screens.past_turn import turn_screen
from bot.ui.screens.results import review_button
from bot.ui.screens.seats import seat_names
from bot.wording import say

ANY_GAME, ANYONE = "all", 0


async def recent(ctx: Context, game: str, user_id: int, number: int) -> None:
    only, skip = None if game == ANY_GAME else variant(game).base, (number - 1) * PAGE
    await refresh_caller(ctx)
    matches = await ctx.store.scores.recent_matches(
        ctx.guild_id, PAGE + 1, skip=skip, game=only, user_id=user_id
    )
    await ctx.show(list_screen(ctx.voice, matches, number, partial(routes.History, game, user_id)))


async def finished(ctx: Context, match_id: int) -> PastMatch:
    """Return one of this server's matches that is over, or refuse."""
    await refresh_caller(ctx)
    match = await ctx.store.scores.find_match(ctx.guild_id, match_id)
    if match is None:
        raise Refusal(ScoreReason.NO_SUCH_MATCH, number=match_id)
    return match


async def _table(ctx: Context, match: PastMatch) -> TableState:
    return as_stored(ctx.voice, match, await ctx.registry.recall(ctx.guild_id, match.id))


async def _result(ctx: Context, match: PastMatch) -> Screen:
    tournament = await ctx.services.tournaments.of_match(ctx.guild_id, match.id)
    seatings = tournament.state.seatings() if tournament else ()
    seating = next((each for each in seatings if each.table_id == match.id and each.finishes), None)
    return result_screen(ctx.voice, match, await _table(ctx, match), seating)


async def open_match(ctx: Context, match_id: int) -> None:
    """Show a match's result in a message of its own, so that the list stays."""
    match = await finished(ctx, match_id)
    await ctx.private(await _result(ctx, match))


async def show_deal(ctx: Context, match_id: int, number: int, part: int) -> None:
    """Show a deal, or with 0 the result."""
    match = await finished(ctx, match_id)
    if not 0 <= number <= match.deals:
        raise Refusal(ScoreReason.NO_SUCH_DEAL)
    if not number:
        await ctx.show(await _result(ctx, match))
        return
    state = await _table(ctx, match)
    review = _review(ctx, match_id, state, number)
    await ctx.show(deal_screen(ctx.voice, match, state, number, part, review, ctx.preferences))


def _review(ctx: Context, match_id: int, state: TableState, number: int) -> list[Button]:
    """Offer a deal's review to those who played it."""
    played = reviews.seat_in(state, number, ctx.user_id) is not None
    return [review_button(ctx.voice, match_id, number)] if played else []


async def show_turn(ctx: Context, match_id: int, number: int, wanted: int) -> None:
    match = await finished(ctx, match_id)
    if not 1 <= number <= match.deals:
        raise Refusal(ScoreReason.NO_SUCH_DEAL)
    state = await _table(ctx, match)
    past, found, last = await looking_back.turn_of(ctx.store, match_id, state, number, wanted)
    back = Button(ctx.voice("history.deal", number=number), routes.MatchDeal(match_id, number, 1))
    route, beside = routes.MatchTurn(match_id, number, found), [back, *_review(ctx, match_id, state, number)]
    await ctx.show(turn_screen(ctx.voice, state, past, route, last, beside, ctx.preferences))


async def download(ctx: Context, match_id: int) -> None:
    match = await finished(ctx, match_id)
    if not match.deals:
        raise Refusal(ScoreReason.NO_SUCH_DEAL)
    state = await _table(ctx, match)
    deals = await ctx.store.games.played_deals(match_id, match.deals)
    steps = (step for each in deals for step in each.steps)
    names = seat_names(say, state, markup=False)
    record = write_record(state.game, state.rules.by_key(), names, steps, state.spent_seed)
    text = ctx.voice("history.record", number=match_id, deals=match.deals)
    await ctx.private(Screen(text, file=(f"match-{match_id}.rummy", record.encode())))
