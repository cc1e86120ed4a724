"""Game nights: tournaments that start by themselves at a set time, and may repeat.

A night's hour is real time, given here as `wall`. Unlike a deadline, it does not wait for the bot.
"""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tournaments import schedule
from bot.tournaments.refusals import TournamentReason
from bot.tournaments.state import Night, Repeat, TournamentState

MOST_DAYS_AHEAD = 60
MOST_EMPTY = 3  # nights in a row, after which a series stops
_PERIODS = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}


def first(at: float, wall: float, zone: str | None, repeat: Repeat | None, *, listed: bool) -> Night:
    """Return a night at this time, or refuse. `zone` is the server's, which a series keeps."""
    if at <= wall:
        raise Refusal(TournamentReason.TIME_IS_PAST, at=int(at))
    if at > wall + MOST_DAYS_AHEAD * 24 * 3600:
        raise Refusal(TournamentReason.TIME_TOO_FAR, at=int(at), count=MOST_DAYS_AHEAD)
    if not repeat:
        return Night(int(at), listed)
    if not zone:
        raise Refusal(TournamentReason.NO_TIME_ZONE)
    return Night(
        int(at), listed, repeat, datetime.fromtimestamp(at, ZoneInfo(zone)).replace(tzinfo=None), zone
    )


def _empty_in_a_row(state: TournamentState, night: Night) -> int:
    return 0 if state.rounds else night.empty_before + (state.cancellation == "too_few")


def ran_out(state: TournamentState) -> bool:
    """Say whether this night was the last of too many empty ones."""
    return state.night is not None and _empty_in_a_row(state, state.night) >= MOST_EMPTY


def as_the_last(state: TournamentState) -> TournamentState:
    """Return a new state, in which no other night will follow this one."""
    return replace(state, night=state.night and replace(state.night, repeat=None))


def following(over: TournamentState, wall: float) -> TournamentState | None:
    """Return the sign-up that follows a night which has just ended, unless its series stops.

    It is for the next date on which there is still time to check in. Nobody is entered for it.
    """
    night = over.night
    if not (night and night.repeat and night.local):
        return None
    if over.cancellation not in (None, "too_few", "missed") or ran_out(over):
        return None
    local, at = night.local, night.at
    while at <= night.at or at - schedule.CHECK_IN <= wall:
        local += _PERIODS[night.repeat]
        at = int(local.replace(tzinfo=ZoneInfo(night.zone)).timestamp())
    return TournamentState(
        terms=schedule.fitted(over.terms, 0),
        thread=over.thread,
        organiser=over.organiser,
        night=replace(night, at=at, local=local, empty_before=_empty_in_a_row(over, night)),
    )
