"""Describes a deal's events, piles and melds in words."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec.structs import asdict

from bot.caches import table_cache
from bot.engine.cards import Seat
from bot.engine.events import (
    Added,
    Bought,
    Covered,
    Cut,
    Dealt,
    Discarded,
    Drew,
    Dropped,
    Event,
    Events,
    LaidOff,
    Melded,
    Passed,
    Showed,
    Took,
)
from bot.engine.match import Sight
from bot.engine.melds import TableMeld
from bot.engine.moves import Move
from bot.engine.parts import RankView
from bot.engine.state import Note, View, seats_of
from bot.engine.variants import variant
from bot.ui.screen import lines
from bot.wording import Voice

_LISTED = 5  # more cards than this are summed up
_Tabled = Melded | LaidOff | Added
_UNASKED = (Dealt, Cut, Covered, Showed, Bought)  # news even to the seat that they happen to


def _phrase(voice: Voice, event: Event) -> str:
    if isinstance(event, Took) and len(event.cards) > _LISTED:
        return voice("event.took_many", count=len(event.cards), card=event.cards[0])
    return voice(f"event.{event.code}", **asdict(event))


def _phrases(voice: Voice, turn: Sequence[Event]) -> list[str]:
    """Return a phrase for each event, but only one for bonus cards that were shown together."""
    phrases = []
    for _, alike in groupby(turn, type):
        events = list(alike)
        if len(shown := [each.card for each in events if isinstance(each, Showed)]) > 1:
            phrases.append(voice("event.showed_many", cards=shown))
        else:
            phrases += [_phrase(voice, each) for each in events]
    return phrases


def _brief_phrases(voice: Voice, turn: Sequence[Event]) -> list[str]:
    """Only count the cards that a picture shows on the table, and let a draw go without saying."""
    phrases = []
    for tabled, alike in groupby(turn, lambda event: isinstance(event, _Tabled)):
        if tabled:
            count = sum(len(each.cards) for each in alike if isinstance(each, _Tabled))
            phrases.append(voice("event.played", count=count))
        else:
            phrases += _phrases(voice, [each for each in alike if not isinstance(each, Drew)])
    return phrases or _phrases(voice, turn)


class Turn(NamedTuple):
    """What one seat did at a stretch. A turn that a stand-in finished is two of these."""

    seat: Seat
    by_stand_in: bool
    events: Events


def turns_back(log: Events, by_stand_ins: Container[int] = ()) -> Iterator[Turn]:
    """Group a deal's events, the latest turn first. `by_stand_ins` are the places of what stand-ins did."""

    def author(at: int) -> tuple[Seat, bool, bool]:
        return log[at].seat, at in by_stand_ins, isinstance(log[at], (Dealt, Cut))

    for (seat, stood_in, _), group in groupby(reversed(range(len(log))), author):
        places = list(group)
        yield Turn(seat, stood_in, log[places[-1] : places[0] + 1])


def turns_of(log: Events, by_stand_ins: Container[int] = ()) -> list[Turn]:
    return list(turns_back(log, by_stand_ins))[::-1]


@table_cache(2048)  # a turn is told to everyone at the table, and again for the next few turns
def _told(voice: Voice, turn: Turn, brief: bool) -> str:
    deeds = voice.join((_brief_phrases if brief else _phrases)(voice, turn.events))
    return voice("event.stand_in" if turn.by_stand_in else "event.turn", seat=turn.seat, deeds=deeds)


def tell(voice: Voice, turns: Iterable[Turn], brief: bool = False) -> list[str]:
    """Return one sentence for each turn."""
    return [_told(voice, turn, brief) for turn in turns]


def since_last_turn(log: Events, by_stand_ins: Container[int], seat: Seat) -> list[Turn]:
    """Return what the others have done since a seat's last turn, and that turn if a stand-in played it."""
    recent: list[Turn] = []
    for turn in turns_back(log, by_stand_ins):
        if turn.seat != seat or turn.by_stand_in:
            recent.append(turn)
        elif events := tuple(each for each in turn.events if isinstance(each, _UNASKED)):
            recent.append(turn._replace(events=events))
        if turn.seat == seat and any(isinstance(each, (Discarded, Passed, Dropped)) for each in turn.events):
            break
    return recent[::-1]


def came_with_draw(log: Events, seat: Seat) -> Events:
    """Return what the start of this seat's turn set off: another's buy, or its own bonus card."""
    turn = [*takewhile(lambda event: not isinstance(event, (Dealt, Discarded, Passed)), reversed(log))]
    return tuple(e for e in turn[::-1] if isinstance(e, Bought) or (isinstance(e, Showed) and e.seat == seat))


def piles(voice: Voice, view: View) -> str:
    if len(view.pile) > 1:
        return voice("table.spread", cards=view.pile[::-1], stock=view.stock)
    return voice("table.piles", cards=view.pile, stock=view.stock, count=view.pile_size)


def side_melds(
    voice: Voice, sides: tuple[int, ...], tabled: Sequence[TableMeld], ranked: RankView, plain: bool = False
) -> list[str]:
    """Return a line for each side's melds, in a game that shows them by rank."""
    ranks, told = variant(voice.game).ranks, []
    assert ranks
    for side, each in enumerate(ranked.sides):
        parts = []
        for number in each.melds:
            cards = tabled[number - 1].cards
            stack = ranks.stack(cards)
            kind = "meld" if not stack.complete else "mixed" if stack.wilds else "natural"
            meld = voice(f"side.{kind}", cards=cards)
            parts.append(meld if plain else voice("side.numbered", number=number, meld=meld))
        parts += [voice("side.none", least=each.minimum)] if not parts else []
        parts += [voice("side.bonus", count=len(each.bonus_cards))] if each.bonus_cards else []
        kinds = [voice(f"side.kind.{name}", count=n) for name, n in each.lacking._asdict().items() if n]
        parts += [voice("side.lacking", kinds=voice.join(kinds))] if kinds else []
        footed = [seat for seat in seats_of(sides, side) if ranked.in_foot and ranked.in_foot[seat]]
        parts += [voice("side.in_foot", seats=footed)] if footed else []
        key = "side.plain_melds" if plain else "side.melds"
        told.append(voice(key, seats=seats_of(sides, side), melds="; ".join(parts)))
    return told


def melds(voice: Voice, view: View) -> str:
    if ranks := variant(voice.game).ranks:
        sides = variant(voice.game).sides(len(view.hand_sizes))
        return lines(*side_melds(voice, sides, view.melds, ranks.arrange(view)))
    return lines(*(voice("table.meld", number=n, cards=meld.cards) for n, meld in enumerate(view.melds, 1)))


def tabled(voice: Voice, view: View) -> str:
    return lines(piles(voice, view), melds(voice, view))


def notes(voice: Voice, found: Sequence[Note]) -> str:
    return " ".join(voice(f"note.{note.code}", **note.facts) for note in found)


def move_label(voice: Voice, sight: Sight, move: Move) -> str:
    """Name a move as its button does."""
    code, facts = sight.variant.describe(sight.view, move)
    return voice(f"move.{code}", **facts)
