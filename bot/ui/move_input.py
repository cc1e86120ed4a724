"""Turns the cards that someone picked or typed into the moves they could mean."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import typed
from bot.engine.cards import Card, Cards, held_as
from bot.engine.match import Sight
from bot.engine.melds import SHORTEST_SET
from bot.engine.moves import Discard, LayOff, Meld
from bot.engine.plays import Play
from bot.engine.refusals import IllegalMove, Reason, Refusal

_DOES_NOT_FIT = (Reason.NOT_THAT_RUN, Reason.NOT_THAT_SET)


def _settled(sight: Sight, play: Play) -> Iterator[Play]:
    """Yield the play if it is legal, or each legal way to settle its jokers and its ace."""
    try:
        sight.variant.check(sight.view, play)
    except IllegalMove as refusal:
        if refusal.reason is Reason.WHICH_JOKER:
            for way in refusal.facts["ways"]:
                yield from _settled(sight, replace(play, cards=way))
        elif refusal.reason is Reason.WHICH_END:
            yield from _settled(sight, replace(play, ace="low"))
            yield from _settled(sight, replace(play, ace="high"))
    else:
        yield play


def plays_of(sight: Sight, cards: Cards) -> list[Play]:
    """Return every legal meld and lay-off of exactly these cards."""
    tries: list[Play] = [Meld(cards), *(LayOff(cards, n + 1) for n in range(len(sight.view.melds)))]
    return [play for each in tries for play in _settled(sight, each)]


def _check_turn(sight: Sight, kind: type) -> None:
    view = sight.view
    sight.variant.check_turn(kind, view.seat, view.awaited, view.phase)


def _check_play(sight: Sight, empty: Play) -> None:
    """Refuse a play that no cards could make now, which teaches more than a complaint about the cards."""
    _check_turn(sight, type(empty))
    try:
        sight.variant.check(sight.view, empty)
    except IllegalMove as refusal:
        if refusal.reason is not Reason.NO_CARDS:
            raise


def typed_card(sight: Sight, text: str, kind: type = Discard) -> Card:
    """Return the card that the text means for a move of this kind, which ends the turn."""
    _check_turn(sight, kind)
    if all(len(meaning) > 1 for meaning in typed.meanings(text, sight.view.hand)):
        raise Refusal(Reason.ONE_CARD)
    return held_as(typed.from_hand(text, sight.view.hand)[0])


def typed_meld(sight: Sight, text: str) -> Meld:
    _check_play(sight, Meld(()))
    text, ace = typed.split_end(text)

    def fits(cards: Cards) -> bool:
        return any(_settled(sight, Meld(cards, ace)))

    return Meld(typed.from_hand(text, sight.view.hand, fits, SHORTEST_SET), ace)


def typed_lay_off(sight: Sight, text: str, meld: int | None) -> LayOff:
    """Return the lay-off meant. The meld's number is needed only when several fit."""
    text, ace = typed.split_end(text)
    text, named = typed.split_meld_number(text)
    meld = named if meld is None else meld
    _check_play(sight, LayOff((), 1 if meld is None else meld))
    numbers = range(1, len(sight.view.melds) + 1) if meld is None else [meld]

    def fitting(cards: Cards) -> list[int]:
        return [number for number in numbers if any(_settled(sight, LayOff(cards, number, ace)))]

    cards = typed.from_hand(text, sight.view.hand, lambda way: bool(fitting(way)))
    if len(numbers) == 1:
        return LayOff(cards, numbers[0], ace)
    fits = fitting(cards)
    if len(fits) > 1:
        raise Refusal(Reason.WHICH_MELD, cards=cards, melds=fits)
    if fits:
        return LayOff(cards, fits[0], ace)
    for number in numbers:  # a house rule in the way teaches more than "it fits nothing"
        try:
            sight.variant.check(sight.view, LayOff(cards, number, ace))
        except IllegalMove as refusal:
            if refusal.reason not in _DOES_NOT_FIT:
                raise
    raise Refusal(Reason.FITS_NO_MELD, cards=cards)
