"""Turns the cards that someone picked or typed into the moves they could mean."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine import typed
from bot.engine.cards import Card, Cards
from bot.engine.match import Sight
from bot.engine.moves import LayOff, Meld
from bot.engine.notation import split_end
from bot.engine.plays import Play
from bot.engine.refusals import IllegalMove, Reason, Refusal

_DOES_NOT_FIT = (Reason.NOT_THAT_RUN, Reason.NOT_THAT_SET)
_ON_MELD = re.compile(r"(?:\bon(?:to)?(?: meld)? #?|#)(\d{1,3}) ?$", re.IGNORECASE)  # as the buttons word it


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


def typed_card(sight: Sight, text: str) -> Card:
    if len(typed.read_typed(text)) > 1:
        raise Refusal(Reason.ONE_CARD)
    return typed.from_hand(text, sight.view.hand)[0]


def typed_meld(sight: Sight, text: str) -> Meld:
    text, ace = split_end(text)
    cards = typed.from_hand(text, sight.view.hand, lambda way: any(_settled(sight, Meld(way, ace))))
    return Meld(cards, ace)


def typed_lay_off(sight: Sight, text: str, meld: int | None) -> LayOff:
    """Return the lay-off meant. The meld's number is needed only when several fit."""
    text, ace = split_end(text)
    if named := _ON_MELD.search(text):
        text, meld = text[: named.start()], meld or int(named[1])
    numbers = range(1, len(sight.view.melds) + 1) if meld is None else [meld]

    def fitting(cards: Cards) -> list[int]:
        return [number for number in numbers if any(_settled(sight, LayOff(cards, number, ace)))]

    cards = typed.from_hand(text, sight.view.hand, lambda way: bool(fitting(way)))
    if len(numbers) <= 1:
        return LayOff(cards, next(iter(numbers), 1), ace)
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
