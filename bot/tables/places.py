"""The places that tables take in a channel, and the limits on them.

A vote for another pace takes its place as soon as it opens, and a takeover as soon as its seat is promised.
Either can then come true at any later moment, with no further check.
"""

from collections.abc import Sequence
from typing import Literal

from bot.engine.refusals import Refusal
from bot.store.settings import Pace
from bot.tables.refusals import TableReason
from bot.tables.state import TableState

Kind = Literal["live", "slow"]  # untimed tables count as slow

IN_A_CHANNEL: dict[Kind, int] = {"live": 5, "slow": 25}  # apart from a tournament's
FOR_A_MEMBER: dict[Kind, int] = {"live": 2, "slow": 5}  # a second live one comes by resuming or by a vote


def _kind_at(pace: Pace) -> Kind:
    return "slow" if pace in ("slow", "untimed") else "live"


def _promised(state: TableState) -> int | None:
    """Return the member who will take over a seat at the next deal."""
    granted = state.seat_request and state.seat_request.granted
    return state.applicant.id if granted and state.applicant else None


def kinds(state: TableState) -> set[Kind]:
    """Return the kinds of place that a table takes."""
    counts = state.policy.takes_a_place or state.policy.is_slow or _promised(state)
    if not counts or state.tournament or state.stage not in ("lobby", "playing"):
        return set()
    return {_kind_at(state.pace), _kind_at((state.vote and state.vote.pace) or state.pace)}


def _held(state: TableState) -> set[tuple[Kind, int]]:
    """Return each kind of place that a table takes, with each member for whom it counts."""
    members = state.user_ids(state.staying)
    return {(kind, member) for kind in kinds(state) for member in (*members, _promised(state)) if member}


def _has_most(kind: Kind, user_id: int, others: Sequence[TableState]) -> bool:
    return sum((kind, user_id) in _held(each) for each in others) >= FOR_A_MEMBER[kind]


def _may_sit(kind: Kind, user_id: int, others: Sequence[TableState]) -> bool:
    """Nobody takes a new seat at a live table while another keeps them."""
    kept = (
        (each.is_active and each.seat_of(user_id) is not None)
        or (_promised(each) == user_id and "live" in kinds(each))
        for each in others
    )
    return not (_has_most(kind, user_id, others) or (kind == "live" and any(kept)))


def _no_more(kind: Kind) -> Refusal:
    if kind == "slow":
        return Refusal(TableReason.TOO_MANY_SLOW, count=FOR_A_MEMBER[kind])
    return Refusal(TableReason.SEATED_ELSEWHERE)


def need_free(user_id: int, wanted: TableState, others: Sequence[TableState]) -> None:
    """Refuse a member a seat if they have as many as they may at the channel's other tables."""
    for kind in kinds(wanted) or {_kind_at(wanted.pace)}:
        if not _may_sit(kind, user_id, others):
            raise _no_more(kind)


def need_members_free(
    user_id: int, before: TableState, after: TableState, others: Sequence[TableState]
) -> None:
    """Refuse a member's change that would take anyone past their limit.

    Resuming asks that only of whoever resumes, or a player who is losing could keep a match paused.
    """
    for kind, member in sorted(_held(after) - _held(before), key=lambda each: each[1] != user_id):
        if member == user_id and _has_most(kind, member, others):
            raise _no_more(kind)
        is_new = before.seat_of(member) is None
        fits = _may_sit(kind, member, others) if is_new else not _has_most(kind, member, others)
        if not fits and before.stage != "paused":
            raise Refusal(TableReason.PLAYER_HAS_NO_ROOM)


def need_room(wanted: set[Kind], others: Sequence[TableState], if_live_is_full: TableReason) -> None:
    """Refuse places that the channel's other tables leave no room for."""
    for kind in wanted:
        if sum(kind in kinds(each) for each in others) >= IN_A_CHANNEL[kind]:
            reason = if_live_is_full if kind == "live" else TableReason.CHANNEL_FULL_OF_SLOW
            raise Refusal(reason, count=IN_A_CHANNEL[kind])
