"""What has happened at a table, and what lies on it, in words."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.cards import Cards, Seat
from bot.engine.events import Dealt, Discarded, Event, Events, Passed, Restocked, Took
from bot.engine.moves import Knock, LayOff, Meld, Move, Take
from bot.engine.state import Note, View
from bot.ui.screen import lines
from bot.ui.wording import Voice

_LISTED = 5  # more cards than this are summed up


def _phrase(voice: Voice, event: Event) -> str:
    kind = type(event).__name__.lower()
    if isinstance(event, Took) and len(event.cards) > _LISTED:
        return voice("event.took_many", count=len(event.cards), card=event.cards[0])
    if isinstance(event, Restocked) and not event.shuffled:
        kind = "turned_over"
    return voice(f"event.{kind}", **{name: getattr(event, name) for name in event.__struct_fields__})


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


def top(voice: Voice, view: View) -> str:
    return voice("table.piles", cards=view.pile[-1:], stock=view.stock)


def piles(voice: Voice, view: View) -> str:
    if len(view.pile) > 1:
        return voice("table.spread", cards=view.pile[::-1], stock=view.stock)
    return top(voice, view)


def melds(voice: Voice, view: View) -> str:
    return lines(*(voice("table.meld", number=n, cards=meld.cards) for n, meld in enumerate(view.melds, 1)))


def notes(voice: Voice, found: Sequence[Note]) -> str:
    return " ".join(voice(f"note.{note.code}", **note.facts) for note in found)


def _brief(voice: Voice, cards: Cards) -> str:
    if len(cards) > 4:
        return voice("move.span", first=cards[0], last=cards[-1])
    return voice.cards(cards)


def move_label(voice: Voice, view: View, move: Move) -> str:
    """Name a move as its button does."""
    if isinstance(move, Take):
        return voice(
            "move.take" if move.count == 1 else "move.dig", card=view.pile[-move.count], count=move.count
        )
    if isinstance(move, (Meld, LayOff)):
        end = voice(f"move.ace_{move.ace}") if move.ace else ""
        if isinstance(move, Meld):
            return voice("move.meld", cards=_brief(voice, move.cards)) + end
        return voice("move.layoff", cards=_brief(voice, move.cards), meld=move.meld) + end
    if isinstance(move, Knock) and move.card is None:
        return voice("move.knock_all")
    return voice(f"move.{type(move).__name__.lower()}", card=getattr(move, "card", None))
