"""Finished matches: a list of them, and one match deal by deal."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.store.games import Person
from bot.store.preferences import Preferences
from bot.store.scores.history import PastMatch, PastSeat
from bot.tables.state import TableState
from bot.ui import routes
from bot.ui.routes import Route
from bot.ui.screen import (
    GOLD,
    Button,
    Embed,
    Row,
    Screen,
    lines,
    pages,
    paragraphs,
)
from bot.ui.screens import results
from bot.ui.screens.listing import fitted, turn_buttons
from bot.ui.screens.names import member_name, short_name
from bot.ui.screens.seats import voice_at
from bot.ui.screens.table_picture import showdown
from bot.wording import game_name, say
from bot.wording.escaping import NAME_LENGTH

PAGE = 5
_PART = 1850  # characters of a deal in one message, with room for its title


def seat_name(seat: PastSeat) -> str:
    """Return who sat there, not yet escaped."""
    if seat.level:
        return say("name.computer")
    return say("name.erased") if seat.user_id is None else seat.name or "?"


def _note(match: PastMatch) -> str:
    if match.void:
        return say("history.void")
    if match.abandoned:
        return say("history.abandoned")
    return "" if any(seat.won for seat in match.seats) else say("history.undecided")


def entry(match: PastMatch, limit: int = NAME_LENGTH) -> str:
    """Say when a match was played, by whom, and how they finished."""
    players = (
        say(
            "history.winner" if seat.won and not match.void else "history.player",
            name=member_name(seat_name(seat), seat.tag, limit),
            points=seat.points,
        )
        + (say("history.left") if seat.left else "")
        for seat in sorted(match.seats, key=lambda seat: seat.place)
    )
    heading = say(
        "history.heading", number=match.id, game=game_name(match.game), at=match.ended_at, note=_note(match)
    )
    return lines(heading, " · ".join(players))


def as_stored(match: PastMatch, state: TableState) -> TableState:
    """Return a finished table with its members named as in the list, and with no winner if it is void."""
    people = tuple(
        Person(seat.user_id, short_name(seat.name or "?", seat.tag)) if seat.user_id else None
        for seat in match.seats
    )
    return replace(state, people=people, winners=() if match.void else state.winners)


def list_screen(matches: Sequence[PastMatch], number: int, page_route: Callable[[int], Route]) -> Screen:
    """Return a page of matches. Give one more than fits, if there is one, to offer the next page."""
    shown = matches[:PAGE]
    opening = tuple(Button(say("history.open", number=each.id), routes.OpenMatch(each.id)) for each in shown)
    rows = tuple(filter(None, (opening, tuple(turn_buttons(number, len(matches) > PAGE, page_route)))))

    def build(limit: int) -> Screen:
        text = paragraphs(*(entry(match, limit) for match in shown)) or say("history.empty")
        return Screen(
            embed=Embed(say("history.title"), text, footer=say("history.footer", page=number)), rows=rows
        )

    return fitted(build)


def _steps(match: PastMatch, number: int) -> tuple[Row, ...]:
    """Return the buttons around a deal. The result, number 0, comes before the first and after the last."""
    if not match.deals:
        return ()
    around = dict.fromkeys((number - 1, (number + 1) % (match.deals + 1)) if number else (1, match.deals))
    buttons = [
        Button(
            say("history.deal", number=other) if other else say("history.result"),
            routes.MatchDeal(match.id, other, 1),
        )
        for other in around
    ]
    return ((*buttons, Button(say("history.download"), routes.MatchRecord(match.id))),)


def result_screen(match: PastMatch, state: TableState) -> Screen:
    ratings = {
        number: (seat.rating_before, seat.rating_after)
        for number, seat in enumerate(match.seats)
        if seat.rating_before and seat.rating_after
    }
    screen = results.match_screen(match.id, state, ratings)
    content = say("history.voided") if match.void else results.verdict(voice_at(state), state)
    return replace(screen, content=content, rows=_steps(match, 0))


def deal_screen(
    match: PastMatch, state: TableState, number: int, part: int, preferences: Preferences
) -> Screen:
    """Return a finished deal, counted from 1. In text mode a long one comes in parts."""
    voice, result = voice_at(state, preferences.text_mode), state.need_match().results[number - 1]
    text = paragraphs(
        results.summary(voice, state.sides, result),
        results.hands(voice, result),
        results.totals_after(voice, state, number),
    )
    parts, rows = pages(text, _PART if preferences.text_mode else 2 * _PART), _steps(match, number)
    part = min(max(1, part), len(parts))
    if len(parts) > 1:
        more = routes.MatchDeal(match.id, number, part % len(parts) + 1)
        rows = ((Button(voice("button.next_page", page=part, count=len(parts)), more, "primary"),), *rows)
    title = voice("deal.title", game=voice("game.name"), deal=number)
    return Screen(
        embed=Embed(title, parts[part - 1], GOLD, voice("match.number", number=match.id)),
        picture=showdown(state, result, preferences.four_colours),
        rows=rows,
        four_colours=preferences.four_colours,
    )
