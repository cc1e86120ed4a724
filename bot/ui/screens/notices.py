"""Short messages about a table: alerts, questions and votes."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from bot.store.settings import Pace
from bot.tables import votes
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, button_rows, clip, lines
from bot.ui.screens.names import mentions
from bot.ui.screens.seats import voice_at
from bot.ui.screens.table import applicant_line, hand_button, listed_name, round_call, table_name, vote_line
from bot.wording import Voice


def alert(
    voice: Voice, table_id: int, state: TableState, clock: Clock, ping: int | None, warning: bool
) -> Screen:
    voice = voice_at(voice, state)
    who = f"<@{ping}>" if ping else voice.names[state.awaited or 0]
    text = voice(
        "alert.warning" if warning else "alert.turn",
        who=who,
        table=table_name(voice, table_id),
        seats=[seat for seat in range(len(state.chairs)) if seat != state.awaited],
        at=clock.on_wall(state.deadline),
    )
    return Screen(text, rows=((hand_button(voice, table_id),),), pings=(ping,) if ping else ())


def call(voice: Voice, table_id: int, state: TableState, link: str) -> Screen:
    """Call the players to a tournament's table that has no thread."""
    called = round_call(voice, table_id, state, "call_to_channel", link=link)
    return replace(called, rows=((hand_button(voice, table_id),),))


def moved_out(voice: Voice, table_id: int, state: TableState, link: str) -> Screen:
    """Tell the players that their match has left its thread."""
    voice, players = voice_at(voice, state), state.user_ids(state.staying)
    who = voice.join(mentions(players))
    text = voice("thread.moved_out", who=who, table=table_name(voice, table_id), link=link)
    pings = players if state.policy.mentions else ()
    return Screen(text, rows=((hand_button(voice, table_id),),), pings=pings)


def direct_alert(
    voice: Voice, table_id: int, state: TableState, clock: Clock, link: str, warning: bool
) -> Screen:
    voice = voice_at(voice, state)
    key = "alert.direct_warning" if warning else "alert.direct"
    return Screen(voice(key, table=table_name(voice, table_id), at=clock.on_wall(state.deadline), link=link))


def hosts_to_ask(state: TableState) -> tuple[int, ...]:
    """Return whom a request for a seat mentions."""
    return state.user_ids(filter(state.may_host, state.present)) if state.policy.mentions else ()


def seat_request(voice: Voice, table_id: int, state: TableState) -> Screen:
    """Ask the host, or with none everyone present, whether an applicant may have a seat."""
    assert state.applicant
    asked = hosts_to_ask(state)
    buttons = (
        Button(voice("button.agree"), routes.AnswerApplicant(table_id, state.applicant.id, True), "success"),
        Button(voice("button.decline"), routes.AnswerApplicant(table_id, state.applicant.id, False)),
    )
    text = lines(applicant_line(voice_at(voice, state), state), " ".join(mentions(asked)))
    return Screen(text, rows=(buttons,), pings=asked)


def question(voice: Voice, about: str, yes: Route, no: Route) -> Screen:
    """Ask before something that cannot be undone."""
    buttons = (Button(voice(f"ask.{about}.yes"), yes, "danger"), Button(voice(f"ask.{about}.no"), no))
    return Screen(voice(f"ask.{about}.text"), rows=(buttons,))


def which_table(voice: Voice, tables: Sequence[Table], label: str, route: Callable[[int], Route]) -> Screen:
    """Ask which of a channel's tables is meant, of the ten newest. `label` is its button's key."""
    tables = tables[-10:]
    told = [
        clip(
            there(
                "ask.which.table",
                table=listed_name(there, table.id, table.state),
                seats=range(len(there.names)),
            ),
            180,
        )
        for table in tables
        for there in [voice_at(voice, table.state)]
    ]
    buttons = [Button(voice(label, number=table.id), route(table.id)) for table in tables]
    return Screen(lines(voice("ask.which.text"), *told), rows=button_rows(buttons))


def _ballot(voice: Voice, table_id: int, state: TableState) -> tuple[Button, ...]:
    return (
        Button(voice("button.agree"), routes.Vote(table_id, state.votes, True), "success"),
        Button(voice("button.decline"), routes.Vote(table_id, state.votes, False)),
    )


def vote(voice: Voice, table_id: int, state: TableState) -> Screen:
    pings = state.user_ids(votes.undecided(state))
    text = lines(vote_line(voice_at(voice, state), state), " ".join(mentions(pings)))
    return Screen(text, rows=(_ballot(voice, table_id, state),), pings=pings)


def carried(voice: Voice, wish: Literal["pace", "pause", "end"], pace: Pace) -> Screen:
    """Say that a proposal has been carried out. `pace` is the table's, as it now is."""
    return Screen(voice(f"vote.carried.{wish}", pace=voice(f"pace.{pace}")))


def more(voice: Voice, table_id: int, state: TableState, user_id: int) -> Screen:
    """Return what a player can do besides playing cards."""
    voice, seat, policy = voice_at(voice, state), state.own_seat(user_id), state.policy
    pause = Button(voice("more.pause"), routes.Pause(table_id))
    buttons = [
        Button(voice("more.hand"), routes.MyHand(table_id), "primary"),
        Button(voice("button.log"), routes.Log(table_id)),
        Button(voice("more.table_rules"), routes.TableRules(table_id)),
        Button(voice("more.preferences"), routes.ShowPreferences()),
        *([pause] if state.stage == "playing" and policy.may_pause and policy.timed else []),
        Button(voice("more.leave"), routes.AskToLeave(table_id)),
        *([Button(voice("more.end"), routes.AskToEnd(table_id))] if policy.may_end else []),
    ]
    if seat in votes.undecided(state):
        return Screen(
            vote_line(voice, state), rows=(_ballot(voice, table_id, state), *button_rows(buttons, 3))
        )
    owed = state.fingerprint and not policy.is_public  # no table is posted to show it
    fingerprint = voice("shuffle.fingerprint", fingerprint=state.fingerprint) if owed else ""
    return Screen(lines(voice("more.text"), fingerprint), rows=button_rows(buttons, 3))
