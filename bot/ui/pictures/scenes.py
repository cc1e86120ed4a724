"""What a picture shows. Scenes are hashable values, so equal scenes need no second upload."""

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat
from bot.engine.parts import Canastas, Stack


class Hand(Struct, frozen=True):
    """The viewer's own cards."""

    melds: tuple[Cards, ...]
    loose: Cards
    new: Card | None = None  # marks one copy of the card just drawn
    begun: tuple[Cards, ...] = ()  # the beginnings of melds that the hand needs


class RankedHand(Struct, frozen=True):
    """The viewer's own cards, as a stack for each rank."""

    ranks: tuple[Cards, ...]
    fresh: Cards  # marks the stacks that hold these cards


class SeatPlate(Struct, frozen=True):
    name: str  # not escaped
    cards: int
    score: str  # digits and signs


class SideRow(Struct, frozen=True):
    """One side's melds, in a game that shows them by rank."""

    names: tuple[str, ...]
    stacks: tuple[Stack, ...]
    bonus_cards: Cards
    minimum: int  # for its first melds, until they are down
    towards: int
    lacking: Canastas  # to go out
    in_foot: tuple[bool, ...]  # for each name; empty if there are no feet


class TableScene(Struct, frozen=True):
    """The table, and below it the viewer's hand if there is one."""

    stock: int
    pile: Cards  # the visible part, top card last: one card, or a spread of any length
    melds: tuple[Cards, ...]  # numbered from 1 in this order
    seats: tuple[SeatPlate, ...]
    turn: Seat | None
    height: int  # in pixels; a crowded table is drawn smaller to fit
    hand: Hand | RankedHand | None = None
    four_colours: bool = False
    sides: tuple[SideRow, ...] = ()  # shown in place of `melds`, along with the next two
    pile_size: int = 0
    frozen: bool = False
    cut: Card | None = None  # lies under the stock, and its rank is wild


class ShownHand(Struct, frozen=True):
    name: str
    melds: tuple[Cards, ...]
    laid_off: Cards
    loose: Cards
    count: int  # what the loose cards are worth
    points: int | None  # what the seat scored, which may be negative; None while the deal goes on
    won: bool
    partners: tuple[str, ...] = ()
    stacks: tuple[Stack, ...] = ()  # in a game that shows cards by rank, in place of `melds`
    loose_ranks: tuple[Cards, ...] = ()  # and in place of `loose`
    instead: str = ""  # a few words in place of cards that are not shown


class ShowdownScene(Struct, frozen=True):
    """Every hand at the end of a deal, in seat order."""

    hands: tuple[ShownHand, ...]
    height: int
    four_colours: bool = False
    penalties: bool = False  # whether points are bad to have


class OpenHandsScene(Struct, frozen=True):
    """A table in a deal that is long over, and below it every hand face up."""

    table: TableScene
    hands: tuple[ShownHand, ...]


class ExampleScene(Struct, frozen=True):
    """Groups of cards for the rules, each ticked (True) or crossed (False)."""

    groups: tuple[tuple[Cards, bool], ...]
    four_colours: bool = False


class PlotScene(Struct, frozen=True):
    """A rating after each match, oldest first."""

    ratings: tuple[int, ...]


class PodiumStep(Struct, frozen=True):
    name: str  # not escaped
    place: int  # from 1 to 3; players who are level share one
    points: str


class PodiumScene(Struct, frozen=True):
    steps: tuple[PodiumStep, ...]  # one to three, the best first
