"""Estimates which cards the other players want, and which may still come to this hand."""

from bot.ai.search.masks import Shapes
from bot.ai.search.memory import Memory
from bot.engine.cards import JOKER, Card, Seat
from bot.engine.state import View

_LET_GO = 0.06  # the chance, each turn, that a seat throws a given card it was not seen to pick up


class Reading:
    def __init__(self, view: View, memory: Memory, shapes: Shapes) -> None:
        self._view, self._memory, self._shapes = view, memory, shapes
        self.holds: dict[Seat, list[float]] = {seat: memory.holds(seat, shapes) for seat in memory.others}

    def melds_for(self, seat: Seat, card: Card) -> float:
        """Return the chance that a seat holds two cards that meld with this one."""
        if card == JOKER:
            return 1.0
        holds, useless = self.holds[seat], 1.0
        for a, b in self._shapes.mates[card]:
            useless *= 1 - holds[a] * holds[b]
        return 1 - useless

    def in_stock(self, card: Card) -> float:
        """Return how many copies of a card the stock is expected to hold."""
        memory = self._memory
        if not memory.unseen[card]:
            return 0.0
        guessed = sum(holds[card] for seat, holds in self.holds.items() if card not in memory.held[seat])
        return max(0.05, memory.unseen[card] - guessed)

    def rates(self, tossed: float, wanted: int = 0) -> list[float]:
        """Return each card's chance of coming to hand on a turn, from the stock or from the seat before.

        `tossed` is the chance that a seat throws a card it has drawn and cannot meld. Nobody throws a
        `wanted` card.
        """
        before, stock = self._memory.others[-1], max(self._view.stock, 4)
        rates = [0.0] * JOKER
        for card in range(JOKER):
            if self._memory.unseen[card]:
                free = 0.0 if wanted >> card & 1 else 1 - self.melds_for(before, card)
                rates[card] = self.in_stock(card) * (1 + tossed * free) / stock
                rates[card] += self.holds[before][card] * free * _LET_GO
        return rates
