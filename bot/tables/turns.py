"""Moves, missed turns and the end of a match, as pure steps from one state to the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.events import Events
from bot.engine.match import AnyMatch, Shuffler
from bot.engine.moves import DEALER, Move, Step
from bot.engine.refusals import Refusal
from bot.tables.refusals import TableReason
from bot.tables.state import PACES, PAUSE_LIFE, Ending, Pause, TableState, Transition

MISSES_UNTIL_AWAY = 2

Progress = tuple[AnyMatch, list[Step], Events]


def start_clock(state: TableState, now: float, at_least: float = 0.0) -> TableState:
    deadline = now + max(PACES[state.pace], at_least)
    return replace(state, clock_epoch=state.clock_epoch + 1, turn_began=now, deadline=deadline)


def move(
    state: TableState, user_id: int, moves: Iterable[Move], seen: int | None, shuffle: Shuffler, now: float
) -> Transition:
    """Make a member's moves, all or none. `seen` is the match revision that their screen showed."""
    seat, match = state.own_seat(user_id), state.need_match()
    if seen is not None and seen != state.match_revision:
        raise Refusal(TableReason.STALE)
    if state.stage == "paused":
        raise Refusal(TableReason.PAUSED)
    progress = match.play_all(seat, moves, shuffle)
    return advance(state.with_chair(seat, missed=0, presence="here"), progress, shuffle, now)


def missed(state: TableState, seat: Seat, progress: Progress, shuffle: Shuffler, now: float) -> Transition:
    """Accept the turn that a computer finished when the clock ran out."""
    count = state.chairs[seat].missed + 1
    marked = state.with_chair(seat, missed=count, presence="away" if count >= MISSES_UNTIL_AWAY else "here")
    played = advance(marked, progress, shuffle, now)
    return played._replace(state=pause_if_empty(played.state, now))


def advance(state: TableState, progress: Progress, shuffle: Shuffler, now: float) -> Transition:
    """Take the match on: deal again or finish if a deal is over, and restart the clock on a new turn."""
    match, steps, events = progress
    new_turn = not state.match or match.awaited != state.match.awaited
    if not match.awaited and not match.outcome:
        deal = match.shuffled_deal(shuffle)
        match, dealt = match.play(DEALER, deal)
        steps, events = [*steps, (DEALER, deal)], events + dealt
        state = replace(state, vote=None)  # it was asked at another score
    after = replace(state, match=match, match_revision=state.match_revision + 1)
    if match.outcome:
        after = finish(after, "played")
    elif new_turn:
        after = start_clock(after, now)
    return Transition(after, steps, events)


def pause(state: TableState, why: Pause, now: float) -> TableState:
    if state.stage != "playing":
        return state
    return replace(
        state, stage="paused", pause=why, time_left=state.deadline - now, deadline=now + PAUSE_LIFE
    )


def pause_if_empty(state: TableState, now: float) -> TableState:
    """Computers never play on alone."""
    return state if state.present else pause(state, "away", now)


def finish(state: TableState, ending: Ending) -> TableState:
    """Close the table and fix the finishing order. Whoever has left, or is away, comes last."""
    over = replace(state, stage="over", ending=ending, pause=None, vote=None)
    if (match := state.match) is None:
        return over
    merit = match.merit
    # When nobody is at the table, those who are only away still come before those who left.
    last = ("away", "left") if any(chair.presence == "here" for chair in state.chairs) else ("left",)
    standing = [
        (False, 0) if chair.presence in last else (True, merit[side])
        for chair, side in zip(state.chairs, state.sides, strict=True)
    ]
    places = tuple(1 + sum(other > own for other in standing) for own in standing)
    decided = ending in ("played", "last_one_left")
    winners = tuple(seat for seat, place in enumerate(places) if place == 1 and decided)
    return replace(over, places=places, winners=winners)
