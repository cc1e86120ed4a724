"""Names the players at a table."""

from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from bot.caches import table_cache
from bot.engine.cards import Seat
from bot.engine.match import Sight
from bot.store.games import Person
from bot.tables.state import TableState
from bot.ui.pictures import writable
from bot.ui.screen import lines
from bot.wording import Voice
from bot.wording.escaping import escaped, tidy


class _Names(NamedTuple):
    escaped: tuple[str, ...]
    plain: tuple[str, ...]
    on_plates: tuple[str, ...]


def _marks(people: tuple[Person | None, ...], computers: tuple[bool, ...]) -> list[str]:
    """Return what tells each seat from its like: a namesake's number, a computer's letter, or nothing."""
    given = [tidy(person.name).casefold() if person else None for person in people]
    letters = iter(ascii_uppercase)  # numbers would be taken for seats or scores
    marks = []
    for seat, (computer, name) in enumerate(zip(computers, given, strict=True)):
        if name is not None:
            marks.append(str(given[: seat + 1].count(name)) if given.count(name) > 1 else "")
        else:
            marks.append(next(letters) if computer and sum(computers) > 1 else "")
    return marks


def _name(voice: Voice, person: Person | None, computer: bool, mark: str, markup: bool) -> str:
    if person and not person.name and markup:  # only invited, and the bot has restarted since
        return f"<@{person.id}>"
    if person:
        name = (escaped if markup else tidy)(person.name)
        return voice("seat.namesake", name=name, number=mark) if mark else name
    if computer:
        return voice("name.computer_n", letter=mark) if mark else voice("name.computer")
    return voice("name.erased")


@table_cache(1024)
def _names(language: str, people: tuple[Person | None, ...], computers: tuple[bool, ...]) -> _Names:
    voice = Voice(language=language)
    seats = list(zip(people, computers, _marks(people, computers), strict=True))
    plain = tuple(_name(voice, *each, markup=False) for each in seats)
    drawn = list(plain)
    for seat, (person, _, mark) in enumerate(seats):
        if person:
            name = writable(tidy(person.name))
            drawn[seat] = f"({mark}) {name}" if mark and name else name  # the end may be cut off
    on_plates = tuple(
        name if name and drawn.count(name) == 1 else voice("name.seat", number=seat + 1)
        for seat, name in enumerate(drawn)
    )
    return _Names(tuple(_name(voice, *each, markup=True) for each in seats), plain, on_plates)


def _names_at(voice: Voice, state: TableState) -> _Names:
    return _names(voice.language, state.people, tuple([chair.level is not None for chair in state.chairs]))


def seat_names(voice: Voice, state: TableState, markup: bool = True) -> tuple[str, ...]:
    """Name each seat. Members who share a name are numbered in the order that they sit."""
    names = _names_at(voice, state)
    return names.escaped if markup else names.plain


def plate_names(voice: Voice, state: TableState) -> tuple[str, ...]:
    """Name each seat for a picture. A name that the font lacks, or cannot tell from another, is "Seat 2"."""
    return _names_at(voice, state).on_plates


def voice_at(voice: Voice, state: TableState, markup: bool = True) -> Voice:
    """Return the reader's voice for one table: about its game, and knowing its seats' names."""
    return replace(voice, game=state.game, names=seat_names(voice, state, markup), markup=markup)


def seat_tag(voice: Voice, state: TableState, seat: Seat) -> str:
    """Return what follows a name: a computer's level, or that the player is away, has left or never moved."""
    chair = state.chairs[seat]
    if chair.level:
        return voice("seat.tag", tag=voice(f"level.{chair.level}"))
    if seat in state.never_moved:
        return voice("seat.tag", tag=voice("seat.never_moved"))
    return "" if chair.presence == "here" else voice("seat.tag", tag=voice(f"seat.{chair.presence}"))


def _seat_note(voice: Voice, state: TableState, sight: Sight, seat: Seat) -> str:
    if seat in state.seats_out:
        return voice("seat.out")
    if note := sight.variant.seat_note(sight.view, seat):
        return voice(f"seat.note.{note.code}", **note.facts)
    return voice("lobby.side", side=state.sides[seat]) if state.has_partners else ""


def seat_lines(voice: Voice, state: TableState, sight: Sight) -> str:
    view, game = sight.view, sight.variant
    tabled, sides = game.tabled_points(view), state.sides
    return lines(
        *(
            voice(
                "seat.in_turn" if seat in view.awaited else "seat.waiting",
                number=seat + 1,
                seat=seat,
                tag=seat_tag(voice, state, seat),
                cards=size,
                total=sight.totals[sides[seat]],
                tabled=voice("seat.tabled", points=tabled[seat]) if tabled[seat] else "",
                note=_seat_note(voice, state, sight, seat),
            )
            for seat, size in enumerate(view.hand_sizes)
        )
    )
