"""Closes a table, and decides its places, its winners and who counts.

The result, the history, the boards and a tournament's standings all read what is decided here.
"""

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.match import AnyMatch
from bot.tables import votes
from bot.tables.state import NO_CLAIMS, Ending, TableState


def caught_with(match: AnyMatch, side: int) -> int:
    """Return what the cards left in a side's hands were worth, over all the deals that were scored."""
    scored = (result.shown for result in match.results if not result.void)
    return sum(hand.count for shown in scored for seat, hand in enumerate(shown) if match.sides[seat] == side)


def lacks_opponents(state: TableState) -> bool:
    """Say whether no person is left to play, or only one side at a table that has no computer still in."""
    computers = any(chair.level and seat not in state.seats_out for seat, chair in enumerate(state.chairs))
    return len({state.sides[seat] for seat in state.staying}) <= (not computers)


def _places(state: TableState) -> tuple[int, ...]:
    """Place those who played by score, then those who never moved, then those who left.

    Seats that are out of the match go by how long they lasted, and then by score. Level scores, other than a
    shared win, go by the cards caught with.
    """
    match = state.need_match()
    won = match.outcome.winners if match.outcome else ()

    def standing(seat: Seat, side: int) -> tuple[int, ...]:
        if state.chairs[seat].presence == "left":
            return (0,)
        if seat in state.never_moved:
            return (1,)
        level = 0 if side in won else -caught_with(match, side)
        return 2, match.deals_survived(side), match.merit[side], level

    standings = [standing(seat, side) for seat, side in enumerate(state.sides)]
    return tuple(1 + sum(other > own for other in standings) for own in standings)


def _winners(over: TableState) -> tuple[Seat, ...]:
    """Return who is first of those who played and stayed. No win is shared before a deal is finished."""
    first = tuple(
        seat
        for seat, chair in enumerate(over.chairs)
        if over.places[seat] == 1 and chair.presence != "left" and seat not in over.never_moved
    )
    decided = over.deals_done or len({over.sides[seat] for seat in first}) == 1
    return first if decided and _anyone_moved(over) else ()


def _anyone_moved(state: TableState) -> bool:
    return any(chair.has_moved for chair in state.chairs)


def is_abandoned(over: TableState) -> bool:
    """Say whether a match counts for nobody: it has no winner, and no finished deal or no player's move."""
    return not over.winners and not (over.deals_done and _anyone_moved(over))


def finish(state: TableState, ending: Ending) -> TableState:
    """End a table as it stands. An ending that names a winner gives way to another if nobody can win."""
    cleared = replace(votes.lapse(state), draft=(), claims=NO_CLAIMS, seat_request=None, applicant=None)
    over = replace(cleared, stage="over", ending=ending, pause=None)
    if not state.started:
        return over
    over = replace(over, never_moved=tuple(seat for seat in over.staying if not over.chairs[seat].has_moved))
    over = replace(over, places=_places(over))
    if ending == "closed" and over.rated and over.deals_done:  # or deleting a channel would undo a loss
        return replace(over, winners=_winners(over))
    if ending not in ("played", "time_up", "deserted", "last_one_left"):
        return over
    if winners := _winners(over):
        return replace(over, winners=winners)
    if not is_abandoned(over):
        return replace(over, ending="left")
    return over if ending == "time_up" else replace(over, ending="abandoned")  # its players are told why
