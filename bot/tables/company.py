"""Coming, going, pausing and agreeing during a match, as pure steps from one sitting to the next."""

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.refusals import Refusal
from bot.tables import lobby, turns
from bot.tables.refusals import Why
from bot.tables.sitting import PACES, Sitting, Vote


def leave(sitting: Sitting, user_id: int, now: float) -> Sitting:
    """Give up a seat: in a match, to a stand-in."""
    seat = sitting.own_seat(user_id)
    if sitting.stage == "lobby":
        return lobby.stand(sitting, seat)
    after = sitting.with_chair(seat, presence="left")
    staying = [other for other in after.humans if after.chairs[other].presence != "left"]
    if not staying:
        return turns.finish(after, "left")
    if len(staying) == 1 and len(after.humans) == len(after.chairs):
        return turns.finish(after, "last_one_left")
    if seat == after.host:
        after = replace(after, host=(after.present or staying)[0])
    if after.vote and after.vote.agreed[0] == seat:
        after = replace(after, vote=None)
    return turns.pause_if_empty(recount(after), now)


def forget(sitting: Sitting, user_id: int, now: float) -> Sitting:
    """Leave, and take the member's id and name off the table."""
    if sitting.stage != "over" and sitting.seat_of(user_id) is not None:
        sitting = leave(sitting, user_id, now)
    return replace(
        sitting, people=tuple(None if who and who.id == user_id else who for who in sitting.people)
    )


def host_pause(sitting: Sitting, user_id: int, now: float) -> Sitting:
    sitting.need_match()
    sitting.need_host(user_id)
    if sitting.stage == "paused":
        raise Refusal(Why.ALREADY_PAUSED)
    return turns.pause(sitting, "host", now)


def resume(sitting: Sitting, user_id: int, now: float) -> Sitting:
    """Come back to one's seat, and restart the table if it is paused, with at least a full turn to go."""
    sitting.need_match()
    seat = sitting.own_seat(user_id)
    if sitting.stage != "paused" and sitting.chairs[seat].presence == "here":
        raise Refusal(Why.NOT_PAUSED)
    after = sitting.with_chair(seat, presence="here", missed=0)
    if sitting.stage == "paused":
        return turns.start_clock(replace(after, stage="playing", pause=None), now, sitting.time_left)
    return turns.start_clock(after, now) if sitting.awaited == seat else after


def change_pace(sitting: Sitting, user_id: int, pace: str) -> Sitting:
    """Slow down at once, or ask the others to speed up."""
    if sitting.stage == "lobby":
        return lobby.set_up(sitting, user_id, pace=pace)
    if sitting.vote and sitting.vote.pace == pace:
        return propose(sitting, user_id, pace)
    sitting.need_host(user_id)
    if pace == sitting.pace:
        raise Refusal(Why.SAME_PACE)
    if PACES[pace] > PACES[sitting.pace]:
        return _set_pace(sitting, pace)
    return propose(sitting, user_id, pace)


def _set_pace(sitting: Sitting, pace: str) -> Sitting:
    """A running turn may grow, but never shrinks."""
    longer = sitting.turn_began + PACES[pace]
    if sitting.stage == "playing" and longer > sitting.deadline:
        sitting = replace(sitting, deadline=longer, turn=sitting.turn + 1)
    return replace(sitting, pace=pace, vote=None if sitting.vote and sitting.vote.pace else sitting.vote)


def propose(sitting: Sitting, user_id: int, pace: str | None) -> Sitting:
    """Ask the others for a faster pace or, with None, to end the match. Asking the same again agrees."""
    sitting.need_match()
    if sitting.vote is None or sitting.vote.pace != pace:
        sitting = replace(sitting, vote=Vote(sitting.votes + 1, pace, ()), votes=sitting.votes + 1)
    return answer(sitting, user_id, sitting.votes, agree=True)


def answer(sitting: Sitting, user_id: int, vote_id: int, agree: bool) -> Sitting:
    seat, vote = sitting.own_seat(user_id), sitting.vote
    if vote is None or vote.id != vote_id:
        raise Refusal(Why.VOTE_OVER)
    if not agree:
        return replace(sitting, vote=None)
    after = replace(sitting, vote=replace(vote, agreed=tuple(dict.fromkeys((*vote.agreed, seat)))))
    return after if undecided(after) else _carry(after, vote)


def _carry(sitting: Sitting, vote: Vote) -> Sitting:
    after = replace(sitting, vote=None)
    return _set_pace(after, vote.pace) if vote.pace else turns.finish(after, "ended")


def recount(sitting: Sitting) -> Sitting:
    """Settle a vote that waited only for someone who has now gone. With nobody left, it lapses."""
    if sitting.vote is None or undecided(sitting):
        return sitting
    return _carry(sitting, sitting.vote) if sitting.present else replace(sitting, vote=None)


def undecided(sitting: Sitting) -> list[Seat]:
    """Return who must still agree. Nobody waits for a player who is away."""
    return [seat for seat in sitting.present if sitting.vote and seat not in sitting.vote.agreed]
