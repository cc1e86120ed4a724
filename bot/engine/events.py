"""What everyone at the table saw happen. No event holds a hidden card, so all seats get the same ones."""

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat


class _Event(Struct, frozen=True, tag=str.lower, array_like=True, gc=False):
    seat: Seat


class Dealt(_Event, frozen=True):
    upcard: Card


class Drew(_Event, frozen=True):
    pass


class Took(_Event, frozen=True):
    cards: Cards  # deepest first


class Passed(_Event, frozen=True):
    pass


class Melded(_Event, frozen=True):
    cards: Cards
    meld: int


class LaidOff(_Event, frozen=True):
    cards: Cards
    meld: int


class Discarded(_Event, frozen=True):
    card: Card


class Knocked(_Event, frozen=True):
    pass


class Restocked(_Event, frozen=True):
    """The pile, less its top card, became the stock for this seat's draw."""

    shuffled: bool


Event = Dealt | Drew | Took | Passed | Melded | LaidOff | Discarded | Knocked | Restocked
Events = tuple[Event, ...]
