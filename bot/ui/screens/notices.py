"""Short messages about a table: alerts, questions and votes."""

from bot.tables import company
from bot.tables.clock import Clock
from bot.tables.sitting import Sitting
from bot.ui.screen import Button, Screen, button_id, button_rows, lines
from bot.ui.screens.seats import voice_at
from bot.ui.screens.table import vote_line
from bot.ui.wording import Voice, say


def alert(table_id: int, sitting: Sitting, clock: Clock, ping: int | None, warning: bool) -> Screen:
    voice = voice_at(sitting)
    who = f"<@{ping}>" if ping else voice.names[sitting.awaited or 0]
    text = voice(
        "alert.warning" if warning else "alert.turn",
        who=who,
        game=voice("game.name"),
        at=clock.on_wall(sitting.deadline),
    )
    hand = Button(voice("button.my_hand"), button_id("hand", table_id), "primary")
    return Screen(text, rows=((hand,),), pings=(ping,) if ping else ())


def question(voice: Voice, about: str, yes: str, no: str) -> Screen:
    """Ask before something that cannot be undone; `yes` and `no` are button ids."""
    buttons = (Button(voice(f"ask.{about}.yes"), yes, "danger"), Button(voice(f"ask.{about}.no"), no))
    return Screen(voice(f"ask.{about}.text"), rows=(buttons,))


def _ballot(table_id: int, sitting: Sitting) -> tuple[Button, ...]:
    return (
        Button(say("button.agree"), button_id("vote", table_id, sitting.votes, 1), "success"),
        Button(say("button.decline"), button_id("vote", table_id, sitting.votes, 0)),
    )


def vote(table_id: int, sitting: Sitting) -> Screen:
    pings = tuple(who.id for seat in company.undecided(sitting) if (who := sitting.people[seat]))
    text = lines(vote_line(voice_at(sitting), sitting), " ".join(f"<@{id}>" for id in pings))
    return Screen(text, rows=(_ballot(table_id, sitting),), pings=pings)


def more(table_id: int, sitting: Sitting, user_id: int) -> Screen:
    """Return what a player can do besides playing cards."""
    voice, seat = voice_at(sitting), sitting.own_seat(user_id)
    actions = ["hand", "table_rules", "preferences", "leave", "end"]
    if sitting.stage == "playing" and sitting.may_host(seat):
        actions.insert(3, "pause")
    buttons = [
        Button(
            voice(f"more.{action}"),
            button_id(action, table_id),
            "primary" if action == "hand" else "secondary",
        )
        for action in actions
    ]
    if seat in company.undecided(sitting):
        return Screen(vote_line(voice, sitting), rows=(_ballot(table_id, sitting), *button_rows(buttons)))
    return Screen(voice("more.text"), rows=button_rows(buttons))
