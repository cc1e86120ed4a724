"""Short messages about a table: alerts, questions and votes."""

from bot.tables import votes
from bot.tables.clock import Clock
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, button_rows, lines
from bot.ui.screens.seats import voice_at
from bot.ui.screens.table import vote_line
from bot.wording import Voice, say


def alert(table_id: int, state: TableState, clock: Clock, ping: int | None, warning: bool) -> Screen:
    voice = voice_at(state)
    who = f"<@{ping}>" if ping else voice.names[state.awaited or 0]
    text = voice(
        "alert.warning" if warning else "alert.turn",
        who=who,
        game=voice("game.name"),
        at=clock.on_wall(state.deadline),
    )
    hand = Button(voice("button.my_hand"), routes.MyHand(table_id), "primary")
    return Screen(text, rows=((hand,),), pings=(ping,) if ping else ())


def question(voice: Voice, about: str, yes: Route, no: Route) -> Screen:
    """Ask before something that cannot be undone."""
    buttons = (Button(voice(f"ask.{about}.yes"), yes, "danger"), Button(voice(f"ask.{about}.no"), no))
    return Screen(voice(f"ask.{about}.text"), rows=(buttons,))


def _ballot(table_id: int, state: TableState) -> tuple[Button, ...]:
    return (
        Button(say("button.agree"), routes.Vote(table_id, state.votes, True), "success"),
        Button(say("button.decline"), routes.Vote(table_id, state.votes, False)),
    )


def vote(table_id: int, state: TableState) -> Screen:
    pings = tuple(who.id for seat in votes.undecided(state) if (who := state.people[seat]))
    text = lines(vote_line(voice_at(state), state), " ".join(f"<@{id}>" for id in pings))
    return Screen(text, rows=(_ballot(table_id, state),), pings=pings)


def more(table_id: int, state: TableState, user_id: int) -> Screen:
    """Return what a player can do besides playing cards."""
    voice, seat = voice_at(state), state.own_seat(user_id)
    pause = Button(voice("more.pause"), routes.Pause(table_id))
    buttons = [
        Button(voice("more.hand"), routes.MyHand(table_id), "primary"),
        Button(voice("more.table_rules"), routes.TableRules(table_id)),
        Button(voice("more.preferences"), routes.ShowPreferences(table_id)),
        *([pause] if state.stage == "playing" and state.may_host(seat) else []),
        Button(voice("more.leave"), routes.AskToLeave(table_id)),
        Button(voice("more.end"), routes.AskToEnd(table_id)),
    ]
    if seat in votes.undecided(state):
        return Screen(vote_line(voice, state), rows=(_ballot(table_id, state), *button_rows(buttons)))
    return Screen(voice("more.text"), rows=button_rows(buttons))
