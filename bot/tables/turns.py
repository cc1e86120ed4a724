"""Moves, missed turns and the end of a match, as pure steps from one sitting to the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.events import Events
from bot.engine.match import AnyMatch, Shuffler
from bot.engine.moves import DEALER, Move, Step
from bot.engine.refusals import Refusal
from bot.tables.refusals import Why
from bot.tables.sitting import PACES, PAUSE_LIFE, Ending, Pause, Played, Sitting

MISSES_UNTIL_AWAY = 2

Progress = tuple[AnyMatch, list[Step], Events]


def start_clock(sitting: Sitting, now: float, at_least: float = 0.0) -> Sitting:
    deadline = now + max(PACES[sitting.pace], at_least)
    return replace(sitting, turn=sitting.turn + 1, turn_began=now, deadline=deadline)


def move(
    sitting: Sitting, user_id: int, moves: Iterable[Move], seen: int | None, shuffle: Shuffler, now: float
) -> Played:
    """Make a member's moves, all or none. `seen` is the count of plays that their screen showed."""
    seat, match = sitting.own_seat(user_id), sitting.need_match()
    if seen is not None and seen != sitting.plays:
        raise Refusal(Why.STALE)
    if sitting.stage == "paused":
        raise Refusal(Why.PAUSED)
    progress = match.play_all(seat, moves, shuffle)
    return advance(sitting.with_chair(seat, missed=0, presence="here"), progress, shuffle, now)


def missed(sitting: Sitting, seat: Seat, progress: Progress, shuffle: Shuffler, now: float) -> Played:
    """Accept the turn that a computer finished when the clock ran out."""
    count = sitting.chairs[seat].missed + 1
    marked = sitting.with_chair(seat, missed=count, presence="away" if count >= MISSES_UNTIL_AWAY else "here")
    played = advance(marked, progress, shuffle, now)
    return played._replace(sitting=pause_if_empty(played.sitting, now))


def advance(sitting: Sitting, progress: Progress, shuffle: Shuffler, now: float) -> Played:
    """Take the match on: deal again or finish if a deal is over, and restart the clock on a new turn."""
    match, steps, events = progress
    new_turn = not sitting.match or match.awaited != sitting.match.awaited
    if not match.awaited and not match.outcome:
        deal = match.shuffled_deal(shuffle)
        match, dealt = match.play(DEALER, deal)
        steps, events = [*steps, (DEALER, deal)], events + dealt
        sitting = replace(sitting, vote=None)  # it was asked at another score
    after = replace(sitting, match=match, plays=sitting.plays + 1)
    if match.outcome:
        after = finish(after, "played")
    elif new_turn:
        after = start_clock(after, now)
    return Played(after, steps, events)


def pause(sitting: Sitting, why: Pause, now: float) -> Sitting:
    if sitting.stage != "playing":
        return sitting
    return replace(
        sitting, stage="paused", pause=why, time_left=sitting.deadline - now, deadline=now + PAUSE_LIFE
    )


def pause_if_empty(sitting: Sitting, now: float) -> Sitting:
    """Computers never play on alone."""
    return sitting if sitting.present else pause(sitting, "away", now)


def finish(sitting: Sitting, ending: Ending) -> Sitting:
    """Close the table and fix the finishing order. Whoever has left, or is away, comes last."""
    over = replace(sitting, stage="over", ending=ending, pause=None, vote=None)
    if (match := sitting.match) is None:
        return over
    merit = match.outcome.merit if match.outcome else match.totals
    # When nobody is at the table, those who are only away still come before those who left.
    last = ("away", "left") if any(chair.presence == "here" for chair in sitting.chairs) else ("left",)
    standing = [
        (False, 0) if chair.presence in last else (True, merit[side])
        for chair, side in zip(sitting.chairs, sitting.sides, strict=True)
    ]
    places = tuple(1 + sum(other > own for other in standing) for own in standing)
    decided = ending in ("played", "last_one_left")
    winners = tuple(seat for seat, place in enumerate(places) if place == 1 and decided)
    return replace(over, places=places, winners=winners)
