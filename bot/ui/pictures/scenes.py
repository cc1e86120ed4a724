"""What a picture shows. Scenes are hashable values, so equal scenes need no second upload."""

from msgspec import Struct

from bot.engine.cards import Card, Cards, Seat


class Hand(Struct, frozen=True):
    """The viewer's own cards."""

    melds: tuple[Cards, ...]
    loose: Cards
    new: Card | None = None  # marks one copy of the card just drawn


class SeatPlate(Struct, frozen=True):
    name: str  # not escaped
    cards: int
    score: str  # digits and signs


class TableScene(Struct, frozen=True):
    """The table, and below it the viewer's hand if there is one."""

    stock: int
    pile: Cards  # the visible part, top card last: one card, or a spread of any length
    melds: tuple[Cards, ...]  # numbered from 1 in this order
    seats: tuple[SeatPlate, ...]
    turn: Seat | None
    height: int  # in pixels; a crowded table is drawn smaller to fit
    hand: Hand | None = None
    four_colours: bool = False


class ShownHand(Struct, frozen=True):
    name: str
    melds: tuple[Cards, ...]
    laid_off: Cards
    loose: Cards
    count: int  # what the loose cards are worth
    points: int  # what the seat scored, which may be negative
    won: bool


class ShowdownScene(Struct, frozen=True):
    """Every hand at the end of a deal, in seat order."""

    hands: tuple[ShownHand, ...]
    height: int
    four_colours: bool = False
    penalties: bool = False  # whether points are bad to have


class ExampleScene(Struct, frozen=True):
    """Groups of cards for the rules, each ticked (True) or crossed (False)."""

    groups: tuple[tuple[Cards, bool], ...]
    four_colours: bool = False


class PlotScene(Struct, frozen=True):
    """A rating after each match, oldest first."""

    ratings: tuple[int, ...]


Scene = TableScene | ShowdownScene | ExampleScene | PlotScene
