"""Leaving, pausing and coming back during a match, as pure steps from one state to the next."""

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tables import lobby, turns, votes
from bot.tables.refusals import TableReason
from bot.tables.state import TableState


def leave(state: TableState, user_id: int, now: float) -> TableState:
    """Give up a seat: in a match, to a stand-in."""
    seat = state.own_seat(user_id)
    if state.stage == "lobby":
        return lobby.stand(state, seat)
    after = state.with_chair(seat, presence="left")
    staying = [other for other in after.humans if after.chairs[other].presence != "left"]
    if not staying:
        return turns.finish(after, "left")
    if len(staying) == 1 and len(after.humans) == len(after.chairs):
        return turns.finish(after, "last_one_left")
    if seat == after.host:
        after = replace(after, host=(after.present or staying)[0])
    if after.vote and after.vote.agreed[0] == seat:
        after = replace(after, vote=None)
    return turns.pause_if_empty(votes.recount(after), now)


def forget(state: TableState, user_id: int, now: float) -> TableState:
    """Leave, and take the member's id and name off the table."""
    if state.stage != "over" and state.seat_of(user_id) is not None:
        state = leave(state, user_id, now)
    return replace(state, people=tuple(None if who and who.id == user_id else who for who in state.people))


def host_pause(state: TableState, user_id: int, now: float) -> TableState:
    state.need_match()
    state.need_host(user_id)
    if state.stage == "paused":
        raise Refusal(TableReason.ALREADY_PAUSED)
    return turns.pause(state, "host", now)


def resume(state: TableState, user_id: int, now: float) -> TableState:
    """Come back to one's seat, and restart the table if it is paused, with at least a full turn to go."""
    state.need_match()
    seat = state.own_seat(user_id)
    if state.stage != "paused" and state.chairs[seat].presence == "here":
        raise Refusal(TableReason.NOT_PAUSED)
    after = state.with_chair(seat, presence="here", missed=0)
    if state.stage == "paused":
        return turns.start_clock(replace(after, stage="playing", pause=None), now, state.time_left)
    return turns.start_clock(after, now) if state.awaited == seat else after
