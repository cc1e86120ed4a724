"""Finished matches: a list of them, and one match deal by deal."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.store.games import Person
from bot.store.preferences import Preferences
from bot.store.scores.history import PastMatch, PastSeat
from bot.tables.state import TableState
from bot.tournaments.state import Seating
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
from bot.wording import Voice
from bot.wording.escaping import NAME_LENGTH

PAGE = 5
_PART = 1850  # characters of a deal in one message, with room for its title


def seat_name(voice: Voice, seat: PastSeat) -> str:
    """Return who sat there, not yet escaped."""
    if seat.level:
        return voice("name.computer")
    return voice("name.erased") if seat.user_id is None else seat.name or "?"


def _note(voice: Voice, match: PastMatch) -> str:
    if match.void:
        return voice("history.void")
    if match.abandoned:
        return voice("history.abandoned")
    return "" if any(seat.won for seat in match.seats) else voice("history.undecided")


def entry(voice: Voice, match: PastMatch, limit: int = NAME_LENGTH) -> str:
    """Say when a match was played, by whom, and how they finished."""
    players = (
        voice(
            "history.winner" if seat.won and not match.void else "history.player",
            name=member_name(voice, seat_name(voice, seat), seat.tag, limit),
            points=seat.points,
        )
        + (voice("history.left") if seat.left else "")
        + (voice("seat.tag", tag=voice("seat.never_moved")) if seat.never_moved else "")
        for seat in sorted(match.seats, key=lambda seat: seat.place)
    )
    heading = voice(
        "history.heading",
        number=match.id,
        game=voice.game_name(match.game_played),
        at=match.ended_at,
        note=_note(voice, match),
    )
    return lines(heading, " · ".join(players))


def as_stored(voice: Voice, match: PastMatch, state: TableState) -> TableState:
    """Return a finished table with its members named as in the list, and with no winner if it is void."""
    people = tuple(
        Person(seat.user_id, short_name(voice, seat.name or "?", seat.tag)) if seat.user_id else None
        for seat in match.seats
    )
    return replace(state, people=people, winners=() if match.void else state.winners)


def list_screen(
    voice: Voice, matches: Sequence[PastMatch], number: int, page_route: Callable[[int], Route]
) -> Screen:
    """Return a page of matches. Give one more than fits, if there is one, to offer the next page."""
    shown = matches[:PAGE]
    opening = tuple(
        Button(voice("history.open", number=each.id), routes.OpenMatch(each.id)) for each in shown
    )
    rows = tuple(filter(None, (opening, tuple(turn_buttons(voice, number, len(matches) > PAGE, page_route)))))

    def build(limit: int) -> Screen:
        text = paragraphs(*(entry(voice, match, limit) for match in shown)) or voice("history.empty")
        return Screen(
            embed=Embed(voice("history.title"), text, footer=voice("history.footer", page=number)), rows=rows
        )

    return fitted(build)


def _steps(voice: Voice, match: PastMatch, number: int) -> tuple[Row, ...]:
    """Return the buttons around a deal. The result, number 0, comes before the first and after the last."""
    if not match.deals:
        return ()
    around = dict.fromkeys((number - 1, (number + 1) % (match.deals + 1)) if number else (1, match.deals))
    buttons = [
        Button(
            voice("history.deal", number=other) if other else voice("history.result"),
            routes.MatchDeal(match.id, other, 1),
        )
        for other in around
    ]
    return ((*buttons, Button(voice("history.download"), routes.MatchRecord(match.id))),)


def result_screen(voice: Voice, match: PastMatch, state: TableState, seating: Seating | None) -> Screen:
    """`seating` is the match as its tournament has counted it, if it has."""
    ratings = {
        number: (seat.rating_before, seat.rating_after)
        for number, seat in enumerate(match.seats)
        if seat.rating_before and seat.rating_after
    }
    screen = results.match_screen(voice, match.id, state, ratings, seating)
    content = voice("history.voided") if match.void else results.verdict(voice_at(voice, state), state)
    return replace(screen, content=content, rows=_steps(voice, match, 0))


def deal_screen(
    voice: Voice,
    match: PastMatch,
    state: TableState,
    number: int,
    part: int,
    review: list[Button],
    preferences: Preferences,
) -> Screen:
    """Return a finished deal, counted from 1. In text mode a long one comes in parts."""
    voice, result = voice_at(voice, state), state.sight(None).results[number - 1]
    text = paragraphs(
        results.deal_summary(voice, state, number),
        results.hands(voice, result),
        results.totals_after(voice, state, number),
    )
    parts, rows = pages(text, _PART if preferences.text_mode else 2 * _PART), _steps(voice, match, number)
    rows = (
        (Button(voice("history.by_turn"), routes.MatchTurn(match.id, number, 0), "primary"), *review),
        *rows,
    )
    part = min(max(1, part), len(parts))
    if len(parts) > 1:
        more = routes.MatchDeal(match.id, number, part % len(parts) + 1)
        rows = ((Button(voice("button.next_page", page=part, count=len(parts)), more, "primary"),), *rows)
    title = voice("deal.title", game=voice("game.name"), deal=number)
    return Screen(
        embed=Embed(title, parts[part - 1], GOLD, voice("match.number", number=match.id)),
        picture=showdown(voice, state, result, preferences.four_colours),
        rows=rows,
        four_colours=preferences.four_colours,
    )
