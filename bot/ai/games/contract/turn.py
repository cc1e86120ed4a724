"""Builds the rest of a Contract Rummy turn, move by move."""

from typing import NamedTuple

from bot.ai.judge import Moves
from bot.engine import plays, swaps
from bot.engine.cards import JOKER, Card, Cards, joker_as
from bot.engine.match import Sight
from bot.engine.melds import TableMeld, wanted_by
from bot.engine.moves import DISCARDS, DRAW, PASS, TAKE, LayOff, Meld, Melds, Move, Swap
from bot.engine.spot import Spot
from bot.engine.variants.contract import CONTRACT
from bot.engine.variants.contract.contracts import MELD_RULES
from bot.engine.variants.contract.going_down import lay_from_hand, must_wait
from bot.engine.variants.contract.state import ContractView


def view_of(sight: Sight) -> ContractView:
    return sight.view_as(ContractView)


def start(view: ContractView, take: bool) -> Moves:
    """Return the move that takes or leaves the top discard, or the draw when there is no choice."""
    if take and view.phase == "draw":
        return (TAKE,)
    return (DRAW if view.stock or DRAW in CONTRACT.options(view) else PASS,)


def fitting(melds: tuple[TableMeld, ...]) -> set[Card]:
    """Return the natural cards that could each be laid off now."""
    return {card for meld in melds for card in wanted_by(meld, MELD_RULES)}


class Turn(NamedTuple):
    """The moves so far, and where they leave the seat."""

    view: ContractView
    spot: Spot
    moves: Moves
    down: bool
    may_lay_off: bool

    @classmethod
    def of(cls, view: ContractView) -> "Turn":
        down = view.seat in view.down
        return cls(view, CONTRACT.own_spot(view), (), down, down and not must_wait(view))

    def after(self, move: Move) -> "Turn":
        """Return the turn after a legal move to the table."""
        view, spot, moves = self.view, self.spot, (*self.moves, move)
        if isinstance(move, (Meld, Melds)):
            hand, laid = lay_from_hand(view, spot.seat, spot.hand, move)
            spot = spot._replace(hand=hand, melds=spot.melds + laid[view.staged :])
            return Turn(view, spot, moves, True, view.rules.layoff == "at_once")
        assert isinstance(move, (LayOff, Swap))
        return Turn(view, plays.judge(spot, move)[0], moves, True, True)

    def swapped(self) -> "Turn":
        """Take every joker that can be swapped for."""
        turn = self
        while turn.may_lay_off and (found := swaps.possible(turn.spot)):
            turn = turn.after(next(iter(found))).duty_met()
        return turn

    def duty_met(self) -> "Turn":
        """Lay off a joker that was won and must be played at once, where it lets most cards follow."""
        if self.spot.duty is None:
            return self
        turns = map(self.after, self.lay_offs(jokers=True))
        return min(turns, key=lambda turn: len(turn.laid_off(jokers=False).spot.hand))

    def lay_offs(self, jokers: bool = False) -> list[LayOff]:
        """Return the lay-offs of one natural card or of one joker. Runs come first: they open places."""
        melds = sorted(enumerate(self.spot.melds, 1), key=lambda each: not each[1].low)
        return [
            LayOff(((joker_as(card) if meld.low else JOKER) if jokers else card,), number)
            for number, meld in (melds if self.may_lay_off else ())
            for card in wanted_by(meld, MELD_RULES)
            if (JOKER if jokers else card) in self.spot.hand
        ]

    def laid_off(self, jokers: bool) -> "Turn":
        """Lay off every natural card that fits and, if asked, then the jokers."""
        turn = self
        while found := turn.lay_offs() or (jokers and turn.lay_offs(jokers=True)):
            turn = turn.after(found[0])
        return turn

    def throwable(self) -> Cards:
        hand = self.spot.hand
        return tuple(card for card in dict.fromkeys(hand) if card != self.view.barred) or hand[:1]

    def ending(self, card: Card) -> Moves:
        return (*self.moves, DISCARDS[card])
