"""The optional parts of a variant, which only some games have."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple

from bot.engine.cards import Cards, Seat
from bot.engine.state import V


class Buying(ABC, Generic[V]):
    """Who may buy the pile's top card out of turn. The game's `apply` judges the `Buy` itself."""

    @abstractmethod
    def buyers(self, view: V) -> tuple[Seat, ...]:
        """Return who may buy now, the first in line first. It depends on no hand."""

    @abstractmethod
    def check(self, view: V, seat: Seat) -> None:
        """Refuse a seat that is not among the `buyers`, with the reason."""

    @abstractmethod
    def buys_left(self, view: V, seat: Seat) -> int:
        """Return how many more cards a seat may buy in this deal."""

    @abstractmethod
    def wanted(self, view: V) -> Cards | None:
        """Return the cards that the seat's hand lacks, or None if it can buy nothing more in this deal."""


class Stack(NamedTuple):
    """A meld, as its rank and counts."""

    rank: int
    size: int
    wilds: int  # of those cards
    complete: bool  # whether it is big enough to earn its bonus


class Canastas(NamedTuple):
    """A count of complete melds: with no wild card, with some, and those whose kind does not matter."""

    clean: int = 0
    dirty: int = 0
    either: int = 0

    def less(self, clean: int, dirty: int) -> "Canastas":
        """Return what is lacking of these, with so many of each kind made."""
        surplus = max(0, clean - self.clean) + max(0, dirty - self.dirty)
        return Canastas(max(0, self.clean - clean), max(0, self.dirty - dirty), max(0, self.either - surplus))


class SideMelds(NamedTuple):
    melds: tuple[int, ...]  # their numbers on the table, in order of rank
    bonus_cards: Cards
    minimum: int  # what the side's first melds must be worth; 0 once they are down
    towards: int  # the worth of those that the viewer has set aside
    lacking: Canastas  # to go out, where their kinds matter


class RankView(NamedTuple):
    hand: tuple[Cards, ...]  # the cards of each rank, in the order to show them
    sides: tuple[SideMelds, ...]
    frozen: bool  # whether the pile is, for the viewer; for a spectator, for everyone
    in_foot: tuple[bool, ...]  # by seat, whether it has picked up its foot; empty if there are none


class Ranks(ABC, Generic[V]):
    """How a game in which suits count for nothing presents its cards: by rank, and its melds by side."""

    @abstractmethod
    def arrange(self, view: V) -> RankView:
        """Return the hand and the table by rank."""

    @abstractmethod
    def stack(self, meld: Cards) -> Stack:
        """Return a meld by its rank."""
