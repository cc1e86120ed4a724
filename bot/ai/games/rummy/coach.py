"""Reasons for Rummy hints, and the moments that a review picks out."""

from collections.abc import Iterator

from bot.ai.games.open_table import goes_out, judge_discard, played, why_discard
from bot.ai.games.rummy.position import RummyPosition
from bot.ai.games.rummy.simple import SHORT_HAND, going_out
from bot.ai.search.tabling import Laying
from bot.ai.strategy import Moment, Moves
from bot.engine.cards import JOKER
from bot.engine.match import Sight
from bot.engine.moves import Discard, Pass, Take
from bot.engine.plays import go_out
from bot.engine.state import Note


def _why_now(at: RummyPosition) -> str:
    """Return the reason for putting cards down though no other hand is short."""
    if at.nearly_blocked:
        return "unload_blocked"
    if at.rules.lowest_wins:
        return "lay_penalty"
    return "lay_one" if at.rules.melds == "one" else "lay_down"


def explain(sight: Sight, moves: Moves) -> Note:
    at, last = RummyPosition(sight), moves[-1]
    view = at.view
    if view.phase == "stock":
        return Note("only_draw", {})
    if isinstance(last, Take) and view.pile[-1] == JOKER:
        return Note("take_joker", {})
    if view.phase != "play":
        code = "take_fits" if isinstance(last, Take) else "pass_ends" if isinstance(last, Pass) else "draw"
        return Note(code, {"card": view.pile[-1]})
    if goes_out(sight, moves) or not isinstance(last, Discard):
        return Note("go_rummy" if at.may_go_rummy else "go_out", {})
    if cards := played(moves):
        if at.shortest <= SHORT_HAND:
            return Note("unload", {"seat": at.closest, "count": at.shortest, "points": at.total(cards)})
        return Note(_why_now(at), {"points": at.total(cards)})
    if at.rummy_pays and len(at.loose()) < len(view.hand) and last.card in at.loose():
        return Note("hold_for_rummy", {"card": last.card})
    return why_discard(at, last.card)


def judge(sight: Sight, moves: Moves) -> Iterator[Moment]:
    at = RummyPosition(sight)
    view = at.view
    if view.phase != "play":
        top = view.pile[-1]
        if view.phase == "draw" and not isinstance(moves[0], Take) and at.fits(top):
            left = len(at.loose((*view.hand, top)))
            if left <= 1 and go_out(at.spot._replace(hand=(*view.hand, top))):
                yield Moment(60, Note("missed_take_out", {"card": top}))
            elif left < len(at.loose()):
                yield Moment(12 + at.values[top], Note("missed_take", {"card": top}))
        return
    if goes_out(sight, moves):
        if at.may_go_rummy:
            yield Moment(30, Note("went_rummy", {}))
        return
    if going_out(at):
        yield Moment(100, Note("missed_rummy" if at.may_go_rummy else "missed_out", {}))
    yield from judge_discard(at, moves)
    down = played(moves)
    if at.shortest <= SHORT_HAND - 1:
        held = at.total(played(tuple(Laying(at.spot).everything(at.worth, at.jokers_keep).plays))) - at.total(
            down
        )
        if held >= 10:
            yield Moment(
                held, Note("held_too_long", {"points": held, "seat": at.closest, "count": at.shortest})
            )
    elif (
        down and at.rummy_pays and at.shortest > SHORT_HAND and len(at.loose()) <= 3 and not at.nearly_blocked
    ):
        yield Moment(14, Note("gave_up_rummy", {"count": len(at.loose()) - 1}))
