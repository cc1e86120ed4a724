"""Reasons for 500 Rum hints, and the moments that a review picks out."""

from collections.abc import Iterator

from bot.ai.games.five_hundred.simple import best_dig, digs, profit
from bot.ai.games.open_table import Position, goes_out, judge_discard, played, why_discard
from bot.ai.search.tabling import Laying
from bot.ai.strategy import Moment, Moves
from bot.engine.match import Sight
from bot.engine.moves import Discard, Pass, Take
from bot.engine.state import Note


def explain(sight: Sight, moves: Moves) -> Note:
    at, last = Position(sight), moves[-1]
    view = at.view
    if isinstance(last, Take):
        code = "take_fits" if last.count == 1 else "dig"
        return Note(code, {"card": view.pile[-last.count], "count": last.count})
    if view.phase != "play":
        return Note("pass_pile" if isinstance(last, Pass) else "draw_pile", {})
    if goes_out(sight, moves) or not isinstance(last, Discard):
        return Note("go_out", {})
    if at.spot.duty is not None:
        return Note("duty", {"card": at.spot.duty})
    if played(moves):
        return Note("score_now", {})
    if at.shortest <= 2 and at.values[last.card] == max(at.values[card] for card in view.hand):
        return Note("discard_high", {"card": last.card, "seat": at.closest, "count": at.shortest})
    return why_discard(at, last.card)


def judge(sight: Sight, moves: Moves) -> Iterator[Moment]:
    at, first = Position(sight), moves[0]
    view = at.view
    if view.phase != "play":
        depth = first.count if isinstance(first, Take) else 0
        made = next((dig for dig in digs(at, len(view.pile)) if dig.depth == depth), None)
        best, got = best_dig(at), profit(at, made) if made else 0
        if best and best.depth > depth and profit(at, best) - got >= 15:
            code = "missed_take" if best.depth == 1 else "missed_dig"
            yield Moment(
                profit(at, best) - got, Note(code, {"card": view.pile[-best.depth], "count": best.depth})
            )
        elif made and got <= -10:
            yield Moment(-got, Note("costly_dig", {"count": depth, "points": made.burden}))
        elif made and made == best and depth > 2 and got >= 30:
            yield Moment(got / 4, Note("good_dig", {"card": view.pile[-depth], "count": depth}))
        return
    if goes_out(sight, moves):
        return
    laying = Laying(at.spot).everything(at.worth)
    held = at.total(played(tuple(laying.plays))) - at.total(played(moves))
    if len(laying.spot.hand) <= 1:
        yield Moment(40 + held, Note("missed_out", {}))
    elif at.shortest <= 3 and held >= 10:
        yield Moment(
            2 * held, Note("held_too_long", {"points": held, "seat": at.closest, "count": at.shortest})
        )
    yield from judge_discard(at, moves)
