"""Reasons for Rummy hints, and the moments that a review picks out."""

from collections.abc import Iterator

from bot.ai.games.open_table import Position, goes_out, judge_discard, played, why_discard
from bot.ai.games.rummy.simple import SHORT_HAND, going_out, may_go_rummy, nearly_blocked
from bot.ai.search.tabling import Laying
from bot.ai.strategy import Moment, Moves
from bot.engine.match import Sight
from bot.engine.moves import Discard, Pass, Take
from bot.engine.state import Note


def explain(sight: Sight, moves: Moves) -> Note:
    at, last = Position(sight), moves[-1]
    view = at.view
    if view.phase == "stock":
        return Note("only_draw", {})
    if view.phase != "play":
        code = "take_fits" if isinstance(last, Take) else "pass_ends" if isinstance(last, Pass) else "draw"
        return Note(code, {"card": view.pile[-1]})
    if goes_out(sight, moves) or not isinstance(last, Discard):
        return Note("go_rummy" if may_go_rummy(at) else "go_out", {})
    if cards := played(moves):
        if at.shortest <= SHORT_HAND:
            return Note("unload", {"seat": at.closest, "count": at.shortest, "points": at.total(cards)})
        return Note("unload_blocked" if nearly_blocked(at) else "lay_down", {"points": at.total(cards)})
    if may_go_rummy(at) and len(at.loose()) < len(view.hand) and last.card in at.loose():
        return Note("hold_for_rummy", {"card": last.card})
    return why_discard(at, last.card)


def judge(sight: Sight, moves: Moves) -> Iterator[Moment]:
    at = Position(sight)
    view = at.view
    if view.phase != "play":
        top = view.pile[-1]
        if view.phase == "draw" and not isinstance(moves[0], Take) and at.fits(top):
            left = len(at.loose((*view.hand, top)))
            if left <= 1 and at.spot.may_lay_off:
                yield Moment(60, Note("missed_take_out", {"card": top}))
            elif left < len(at.loose()):
                yield Moment(12 + at.values[top], Note("missed_take", {"card": top}))
        return
    if goes_out(sight, moves):
        if may_go_rummy(at):
            yield Moment(30, Note("went_rummy", {}))
        return
    if going_out(at):
        yield Moment(100, Note("missed_rummy" if may_go_rummy(at) else "missed_out", {}))
    yield from judge_discard(at, moves)
    down = played(moves)
    if at.shortest <= SHORT_HAND - 1:
        held = at.total(played(tuple(Laying(at.spot).everything(at.worth).plays))) - at.total(down)
        if held >= 10:
            yield Moment(
                held, Note("held_too_long", {"points": held, "seat": at.closest, "count": at.shortest})
            )
    elif (
        down
        and may_go_rummy(at)
        and at.shortest > SHORT_HAND
        and len(at.loose()) <= 3
        and not nearly_blocked(at)
    ):
        yield Moment(14, Note("gave_up_rummy", {"count": len(at.loose()) - 1}))
