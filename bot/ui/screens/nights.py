"""When a sign-up starts, and the call to check in for it."""

from bot.tournaments import nights, schedule
from bot.tournaments.tournament import Tournament
from bot.ui import routes
from bot.ui.screen import Button, Screen, lines
from bot.ui.screens.names import mentions
from bot.wording import Voice

_MENTIONS_A_MESSAGE = 64  # which keeps within Discord's 2,000 characters and 100 mentions


def link_to(tournament: Tournament, *, message: bool = True) -> str:
    """Return a link to a tournament's message or, since that moves, to its channel."""
    channel = f"https://discord.com/channels/{tournament.guild_id}/{tournament.channel_id}"
    return f"{channel}/{tournament.posts.message}" if message and tournament.posts.message else channel


def check_in_button(voice: Voice, tournament: Tournament) -> Button:
    return Button(voice("button.check_in"), routes.JoinTournament(tournament.id), "success")


def calls_to_check_in(voice: Voice, tournament: Tournament) -> list[Screen]:
    """Return the messages that mention everyone who has yet to check in."""
    state, calls = tournament.state, []
    ids = [who.id for player in state.awaited if (who := state.people[player])]
    for first in range(0, len(ids), _MENTIONS_A_MESSAGE):
        some = tuple(ids[first : first + _MENTIONS_A_MESSAGE])
        text = voice("night.call", who=" ".join(mentions(some)), at=tournament.starts_on_wall)
        calls.append(Screen(text, rows=((check_in_button(voice, tournament),),), pings=some))
    return calls


def timetable(voice: Voice, tournament: Tournament) -> str:
    """Say when a sign-up starts by itself, and what its players must do. Return nothing if it does not."""
    state, night = tournament.state, tournament.state.night
    if state.check_in:
        return voice("night.checking_in", at=tournament.starts_on_wall)
    if not night:
        return ""
    return lines(
        voice("night.starts", at=night.at),
        voice("night.will_call", minutes=schedule.CHECK_IN // 60) if state.terms.checks_in else "",
        voice(f"night.repeats.{night.repeat}") if night.repeat else "",
    )


def series_end(voice: Voice, tournament: Tournament) -> str:
    """Say why a repeating night that is over has no other after it, if it has none."""
    state = tournament.state
    if nights.ran_out(state):
        return voice("night.ran_out", count=nights.MOST_EMPTY)
    return voice("night.stopped") if state.repeats and state.cancellation in ("organiser", "admin") else ""
