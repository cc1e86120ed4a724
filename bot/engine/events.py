"""The public events of a deal. No event holds a hidden card, so all seats get the same ones."""

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat


class _Event(Struct, frozen=True, tag=str.lower, array_like=True, gc=False):
    seat: Seat

    @property
    def code(self) -> str:
        """The event's key in the wording, whose facts are its fields."""
        return type(self).__name__.lower()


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

    @property
    def code(self) -> str:
        return "restocked" if self.shuffled else "turned_over"


Event = Dealt | Drew | Took | Passed | Melded | LaidOff | Discarded | Knocked | Restocked
Events = tuple[Event, ...]
