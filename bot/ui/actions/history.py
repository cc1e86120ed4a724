"""Looking back at finished matches. Only finished deals are ever shown: any other holds hidden cards."""

from functools import partial

from bot.engine.record import write_record
from bot.engine.refusals import Refusal
from bot.engine.variants import variant
from bot.store import games, history
from bot.store.history import PastMatch
from bot.ui.actions.refusals import Objection
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import Screen, button_id
from bot.ui.screens.history import PAGE, deal_screen, list_screen, result_screen
from bot.ui.screens.seats import seat_names
from bot.ui.wording import say

ANY_GAME, ANYONE = "all", 0


async def recent(call: Call, game: str, user_id: int, number: int) -> None:
    only, skip = None if game == ANY_GAME else variant(game).key, (number - 1) * PAGE
    matches = await call.desk.db.read(
        lambda db: history.recent(db, call.guild_id, PAGE + 1, skip=skip, game=only, user_id=user_id)
    )
    await call.show(list_screen(matches, number, partial(button_id, "history", game, user_id)))


async def finished(call: Call, match_id: int) -> PastMatch:
    """Return one of this server's matches that is over, or refuse."""
    match = await call.desk.db.read(lambda db: history.find(db, call.guild_id, match_id))
    if match is None:
        raise Refusal(Objection.NO_SUCH_MATCH, number=match_id)
    return match


async def open_match(call: Call, match_id: int) -> None:
    """Show a match's result in a message of its own, so that the list stays."""
    match = await finished(call, match_id)
    await call.private(result_screen(match, await call.lounge.recall(call.guild_id, match_id)))


async def step(call: Call, match_id: int, number: int, part: int) -> None:
    """Show a deal, or with 0 the result."""
    match = await finished(call, match_id)
    if not 0 <= number <= match.deals:
        raise Refusal(Objection.NO_SUCH_DEAL)
    sitting = await call.lounge.recall(call.guild_id, match_id)
    await call.show(
        deal_screen(match, sitting, number, part, call.preferences)
        if number
        else result_screen(match, sitting)
    )


async def download(call: Call, match_id: int) -> None:
    match = await finished(call, match_id)
    if not match.deals:
        raise Refusal(Objection.NO_SUCH_DEAL)
    sitting = await call.lounge.recall(call.guild_id, match_id)
    deals = await call.desk.db.read(lambda db: games.deals(db, match_id, match.deals))
    steps = (step for deal in deals for step in deal)
    record = write_record(sitting.game, sitting.need_match().rules, seat_names(sitting, markup=False), steps)
    text = say("history.record", number=match_id, deals=match.deals)
    await call.private(Screen(text, file=(f"match-{match_id}.rummy", record.encode())))


BUTTONS: Buttons = {"history": recent, "match": open_match, "match_deal": step, "match_record": download}
