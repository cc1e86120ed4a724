"""What every game's deal has in common: its state, a seat's view of it, and how it was scored."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat
from bot.engine.house_rules import HouseRules
from bot.engine.melds import TableMeld

Side = int

Phase = Literal["offer", "stock", "draw", "play"]
"""What the seat in turn does next.

In `offer` it takes the upcard or passes, in `stock` it must draw from the stock, and in `draw` it may use the
stock or the pile. In `play` it has drawn, and goes on to meld, lay off and discard.
"""


def seats_of(sides: Sequence[Side], side: Side) -> list[Seat]:
    """Return a side's seats, given the side of each seat."""
    return [seat for seat, own in enumerate(sides) if own == side]


def sole_best(merits: Sequence[int]) -> Side | None:
    """Return the side with the most, or None if that is shared."""
    return merits.index(max(merits)) if merits.count(max(merits)) == 1 else None


class Shown(Struct, frozen=True, array_like=True, gc=False):
    """One seat's cards at the end of a deal."""

    loose: Cards
    count: int  # what the loose cards are worth
    melds: tuple[Cards, ...] = ()
    laid_off: Cards = ()
    unseen: str = ""  # why the seat has no cards to show, as a code that the game's wording explains
    remark: str = ""  # likewise, why its score is not its count


class Sum(Struct, frozen=True, array_like=True, gc=False):
    """A side's arithmetic: (terms) × times + bonus."""

    terms: tuple[int, ...] = ()
    times: int = 1
    bonus: int = 0

    @property
    def points(self) -> int:
        return sum(self.terms) * self.times + self.bonus


class DealResult(Struct, frozen=True, omit_defaults=True, gc=False):
    ending: str  # a code that the game's wording explains
    dealer: Seat
    by: Seat  # whose move ended it
    shown: tuple[Shown, ...]  # by seat
    sums: tuple[Sum, ...]  # by side
    winner: Side | None = None
    rummy: bool = False  # the game's great feat: going rummy, or gin
    void: bool = False
    cut: Card | None = None  # the card whose rank was wild

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(each.points for each in self.sums)


class Outcome(Struct, frozen=True):
    """How a match ended, by side. `merit` decides the finishing order; bonuses only set the margin."""

    winners: tuple[Side, ...]
    merit: tuple[int, ...]
    bonuses: tuple[tuple[Side, str, int], ...] = ()


class State(Struct, frozen=True, kw_only=True):
    """A deal, hidden cards and all. Variants add their own fields. Screens never see one."""

    rules: HouseRules
    dealer: Seat
    turn: Seat
    phase: Phase
    hands: tuple[Cards, ...]
    stock: Cards  # top first
    pile: Cards  # top last
    melds: tuple[TableMeld, ...] = ()
    drawn: Cards = ()  # this turn's new cards
    barred: Card | None = None  # cannot be this turn's discard
    turns: int = 0
    result: DealResult | None = None
    staged: int = 0  # how many of the last melds are an unfinished opening; only a draft has any

    @property
    def awaited(self) -> tuple[Seat, ...]:
        return () if self.result else (self.turn,)


class View(Struct, frozen=True, kw_only=True):
    """What one seat may know of a deal; with no seat, a spectator. Variants add their own fields."""

    rules: HouseRules
    seat: Seat | None
    dealer: Seat
    awaited: tuple[Seat, ...]
    phase: Phase
    hand: Cards  # sorted
    hand_sizes: tuple[int, ...]
    stock: int
    pile: Cards  # the visible part, top last
    pile_size: int
    melds: tuple[TableMeld, ...]
    drawn: Cards
    barred: Card | None
    turns: int
    staged: int
    cut: Card | None = None  # the card whose rank is wild, in a game that cuts one


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


class Note(NamedTuple):
    """Something worth telling a player: a code and facts, like a refusal."""

    code: str
    facts: dict[str, Any]
