"""Describes a deal's events, piles and melds in words."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import asdict

from bot.engine.cards import Seat
from bot.engine.events import Dealt, Discarded, Event, Events, Passed, Took
from bot.engine.match import Sight
from bot.engine.moves import Move
from bot.engine.state import Note, View
from bot.ui.screen import lines
from bot.wording import Voice

_LISTED = 5  # more cards than this are summed up


def _phrase(voice: Voice, event: Event) -> str:
    if isinstance(event, Took) and len(event.cards) > _LISTED:
        return voice("event.took_many", count=len(event.cards), card=event.cards[0])
    return voice(f"event.{event.code}", **asdict(event))


def turns_of(log: Events) -> list[list[Event]]:
    return [list(turn) for _, turn in groupby(log, lambda event: (event.seat, isinstance(event, Dealt)))]


def tell(voice: Voice, turns: Sequence[Sequence[Event]]) -> list[str]:
    """Return one sentence for each turn."""
    return [
        voice("event.turn", seat=turn[0].seat, deeds=voice.join([_phrase(voice, event) for event in turn]))
        for turn in turns
    ]


def since_last_turn(log: Events, seat: Seat) -> Events:
    """Return what the others have done since this seat last finished a turn."""
    ends = [
        at for at, event in enumerate(log) if event.seat == seat and isinstance(event, (Discarded, Passed))
    ]
    return tuple(e for e in log[ends[-1] + 1 if ends else 0 :] if e.seat != seat or isinstance(e, Dealt))


def piles(voice: Voice, view: View) -> str:
    if len(view.pile) > 1:
        return voice("table.spread", cards=view.pile[::-1], stock=view.stock)
    return voice("table.piles", cards=view.pile, stock=view.stock)


def melds(voice: Voice, view: View) -> str:
    return lines(*(voice("table.meld", number=n, cards=meld.cards) for n, meld in enumerate(view.melds, 1)))


def notes(voice: Voice, found: Sequence[Note]) -> str:
    return " ".join(voice(f"note.{note.code}", **note.facts) for note in found)


def move_label(voice: Voice, sight: Sight, move: Move) -> str:
    """Name a move as its button does."""
    code, facts = sight.variant.describe(sight.view, move)
    return voice(f"move.{code}", **facts)
