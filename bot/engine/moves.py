"""Everything a player or the dealer can do. Tags and fields are stored in the journal."""

from typing import Literal

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat

End = Literal["low", "high"]

DEALER: Seat = -1
"""The seat that chance moves from."""


class _Move(Struct, frozen=True, tag=str.lower, tag_field="do", omit_defaults=True):
    pass


class Draw(_Move, frozen=True):
    """Take the stock's top card."""


class Take(_Move, frozen=True):
    """Take cards from the top of the discard pile."""

    count: int = 1


class Pass(_Move, frozen=True):
    """Decline the discard pile."""


class Meld(_Move, frozen=True):
    """Lay a new meld. `ace` settles an ace that fits both ends."""

    cards: Cards
    ace: End | None = None


class LayOff(_Move, frozen=True):
    """Extend the meld with this number, counted from 1."""

    cards: Cards
    meld: int
    ace: End | None = None


class Discard(_Move, frozen=True):
    card: Card


class Knock(_Move, frozen=True):
    """Discard and show the hand; with no card, show all of it. With no melds, the best are found."""

    card: Card | None = None
    melds: tuple[Cards, ...] | None = None


class Deal(_Move, frozen=True):
    """The dealer sets out a whole pack. The stock is given top first."""

    dealer: Seat
    hands: tuple[Cards, ...]
    upcard: Card
    stock: Cards


class Shuffle(_Move, frozen=True):
    """The dealer turns the discard pile, less its top card, into this stock."""

    stock: Cards


Move = Draw | Take | Pass | Meld | LayOff | Discard | Knock | Deal | Shuffle
Step = tuple[Seat, Move]
