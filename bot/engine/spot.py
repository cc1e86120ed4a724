"""What a seat has to meld and lay off with, in games whose melds lie open on the table."""

from typing import Literal, NamedTuple

from bot.engine.cards import ACE, Card, Cards, Seat, rank
from bot.engine.melds import MeldRules, TableMeld
from bot.engine.moves import LayOff, Meld

Play = Meld | LayOff

SwapRule = Literal["no", "runs", "any"]
"""The melds whose wild cards can be swapped for."""


class Spot(NamedTuple):
    """A seat's hand and the table's melds, with the rules that limit what the seat can play."""

    seat: Seat
    hand: Cards
    melds: tuple[TableMeld, ...]
    meld_rules: MeldRules
    keep: int = 0  # cards that must stay in hand for the discard
    duty: Card | None = None  # a card that must reach the table this turn
    may_lay_off: bool = True  # which also decides whether it may swap
    melds_left: int | None = None  # how many more may be laid this turn, if there is a limit
    at_once: bool = False  # whether the very next move must meet the duty
    minimum: int = 0  # what the seat's next move must be worth, as it has yet to make its first melds
    worths: tuple[int, ...] = ()  # what each rank counts towards the minimum; a low ace is at 0
    swaps: SwapRule = "no"
    plays_won_wild: bool = False  # whether a wild card won by a swap must be played at once

    def after_meld(self, hand: Cards) -> "Spot":
        """Return the spot once a meld has left this hand, without the meld itself."""
        left = self.melds_left and self.melds_left - 1
        return self._replace(hand=hand, may_lay_off=True, melds_left=left, minimum=0)

    def worth(self, meld: Cards) -> int:
        """Return what a meld, given in order, counts towards the minimum. A wild card counts as its face."""
        ranks = [rank(card) for card in meld]
        if ranks[0] == ACE != ranks[1]:
            ranks[0] = 0
        return sum(self.worths[each] for each in ranks)
