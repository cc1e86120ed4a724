"""Changing the pace and ending a match by agreement, as pure steps from one state to the next."""

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.refusals import Refusal
from bot.tables import lobby, turns
from bot.tables.refusals import TableReason
from bot.tables.state import PACES, TableState, Vote


def change_pace(state: TableState, user_id: int, pace: str) -> TableState:
    """Slow down at once, or ask the others to speed up."""
    if state.stage == "lobby":
        return lobby.set_up(state, user_id, pace=pace)
    if state.vote and state.vote.pace == pace:
        return propose(state, user_id, pace)
    state.need_host(user_id)
    if pace == state.pace:
        raise Refusal(TableReason.SAME_PACE)
    if PACES[pace] > PACES[state.pace]:
        return _set_pace(state, pace)
    return propose(state, user_id, pace)


def _set_pace(state: TableState, pace: str) -> TableState:
    """A running turn may grow, but never shrinks."""
    longer = state.turn_began + PACES[pace]
    if state.stage == "playing" and longer > state.deadline:
        state = replace(state, deadline=longer, clock_epoch=state.clock_epoch + 1)
    return replace(state, pace=pace, vote=None if state.vote and state.vote.pace else state.vote)


def propose(state: TableState, user_id: int, pace: str | None) -> TableState:
    """Ask the others for a faster pace or, with None, to end the match. Asking the same again agrees."""
    state.need_match()
    if state.vote is None or state.vote.pace != pace:
        state = replace(state, vote=Vote(state.votes + 1, pace, ()), votes=state.votes + 1)
    return answer(state, user_id, state.votes, agree=True)


def answer(state: TableState, user_id: int, vote_id: int, agree: bool) -> TableState:
    seat, vote = state.own_seat(user_id), state.vote
    if vote is None or vote.id != vote_id:
        raise Refusal(TableReason.VOTE_OVER)
    if not agree:
        return replace(state, vote=None)
    after = replace(state, vote=replace(vote, agreed=tuple(dict.fromkeys((*vote.agreed, seat)))))
    return after if undecided(after) else _carry(after, vote)


def _carry(state: TableState, vote: Vote) -> TableState:
    after = replace(state, vote=None)
    return _set_pace(after, vote.pace) if vote.pace else turns.finish(after, "ended")


def recount(state: TableState) -> TableState:
    """Settle a vote that waited only for someone who has now gone. With nobody left, it lapses."""
    if state.vote is None or undecided(state):
        return state
    return _carry(state, state.vote) if state.present else replace(state, vote=None)


def undecided(state: TableState) -> list[Seat]:
    """Return who must still agree. Nobody waits for a player who is away."""
    return [seat for seat in state.present if state.vote and seat not in state.vote.agreed]
