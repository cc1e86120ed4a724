"""Guesses which cards the next seat needs for its contract, from what it took, threw and left.

The factors are fitted to the hands of computer players.
"""

import math

from bot.ai.search.memory import Memory
from bot.engine.cards import JOKER, Card, make, rank, suit
from bot.engine.contract_lists import RUN, Contract

_LATELY = 4  # turns of that seat
_SET, _SET_ONLY = 0.05, 0.19  # for each set of a contract with runs, and for a contract of sets alone
_RUN, _WHOLE_HAND = 0.11, 0.4
_RANK_KNOWN = 1.8
_HOLDS, _MAY_HOLD = 2.0, (0.3, 0.7, 1.0, 1.2)  # for another card of the run: if known, or by unseen copies
_BESIDE_THROWN = 0.7
# By whether it was thrown rather than left, and whether lately.
_RANK_SPURNED = {(True, True): 0.05, (True, False): 0.22, (False, True): 0.2, (False, False): 0.31}
_CARD_SPURNED = {(True, True): 0.06, (True, False): 0.12, (False, True): 0.17, (False, False): 0.45}

_PARTNERS = [
    [
        tuple(make(other, suit(card)) for other in range(low, low + RUN) if other != place)
        for place in ((1, 14) if rank(card) == 1 else (rank(card),))
        for low in range(max(1, place - RUN + 1), min(15 - RUN, place) + 1)
    ]
    for card in range(JOKER)
]
"""For each card, the other three of each shortest run that it could be in."""

NEAR = [
    {other for run in _PARTNERS[card] for other in run if abs(other - card) in (1, 2, 11, 12)}
    for card in range(JOKER)
]
"""For each card, those within two places of it in a run."""


class Needs:
    def __init__(self, memory: Memory, contract: Contract, turns: int, seats: int) -> None:
        self._unseen = memory.unseen
        self._known = [card for card in memory.held[memory.next_seat] if card != JOKER]
        sets = (_SET * contract.sets if contract.runs else _SET_ONLY) * (1 + turns / seats / 4) ** 0.73
        self._runs = _WHOLE_HAND if contract.whole_hand else _RUN * contract.runs
        self._by_rank, self._by_card = [sets] * 13, [1.0] * JOKER
        for index in {card % 13 for card in self._known}:
            self._by_rank[index] *= _RANK_KNOWN
        ranks = [1.0] * 13
        for card, ago, thrown in memory.spurned:
            if card != JOKER:
                how = thrown, ago <= _LATELY * seats
                ranks[card % 13] = min(ranks[card % 13], _RANK_SPURNED[how])
                self._by_card[card] *= _CARD_SPURNED[how]
                for other in NEAR[card] if thrown and contract.runs else ():
                    self._by_card[other] *= _BESIDE_THROWN
        self._by_rank = [a * b for a, b in zip(self._by_rank, ranks, strict=True)]
        self._holds = [_MAY_HOLD[min(copies, 3)] for copies in memory.unseen[:JOKER]]
        for card in self._known:
            self._holds[card] = _HOLDS

    def chance(self, card: Card) -> float:
        """Return the chance that a card would bring the seat nearer to its contract."""
        if card == JOKER:
            return 1.0
        ways = self._by_rank[card % 13] * (0.5 + sum(self._unseen[card % 13 : JOKER : 13])) / 6
        if self._runs and card not in self._known:
            holds = self._holds
            runs = sum([holds[a] * holds[b] * holds[c] for a, b, c in _PARTNERS[card]])
            ways += self._runs * self._by_card[card] * runs / 3
        return 1 - math.exp(-ways)
