"""Works out, from this match alone, whether the opponent knocks at once or waits for gin."""

import math

from bot.ai.search.masks import mask_of
from bot.ai.search.memory import Memory
from bot.engine.cards import Seat
from bot.engine.state import DealResult
from bot.engine.variants.gin import GinView
from bot.engine.variants.gin.deadwood import least

# Three kinds of player: one knocks at once, one now and then, and one hardly ever.
_WAITS = (0.0, 0.55, 1.0)
_PRIOR = (0.7, 0.18, 0.12)
# How often each kind ends a deal so.
_KNOCKED_HIGH, _KNOCKED_LOW, _WENT_GIN = (0.7, 0.2, 0.03), (0.25, 0.3, 0.1), (0.05, 0.35, 0.7)
_COULD_HAVE_KNOCKED, _COULD_NOT = (0.01, 0.3, 0.5), (0.99, 0.7, 0.5)
_LOW = 3  # deadwood
_SLOWER = 0.35  # the chance of gin on a turn, against that of a knock


def _ending(result: DealResult, seat: Seat, limit: int) -> tuple[float, ...]:
    shown = result.shown[seat]
    if result.by == seat and not result.void:
        return _KNOCKED_HIGH if shown.count > _LOW else _KNOCKED_LOW if shown.count else _WENT_GIN
    hand = mask_of((*shown.loose, *shown.laid_off, *(card for meld in shown.melds for card in meld)))
    return _COULD_HAVE_KNOCKED if least(hand) <= limit else _COULD_NOT


class Opponent:
    """`waits` is the chance that the opponent plays on with a hand that could knock."""

    def __init__(self, view: GinView, results: tuple[DealResult, ...], memory: Memory) -> None:
        seat = memory.next_seat
        self._limit = view.limit
        self._turn, self._taken = len(memory.thrown[seat]) + 1, len(memory.held[seat])
        odds = list(_PRIOR)
        limit = _LOW if view.rules.oklahoma == "yes" else view.rules.knock  # earlier upcards are not kept
        for result in results:
            odds = [each * likely for each, likely in zip(odds, _ending(result, seat, limit), strict=True)]
            odds = [max(0.002, each / sum(odds)) for each in odds]  # people change their ways
        # The longer this deal has lasted, the less like an early knocker's it is.
        for turn in range(1, self._turn):
            taken = self._taken * turn / self._turn
            odds = [
                each * (1 - self._ends(turn, taken, waits)) for each, waits in zip(odds, _WAITS, strict=True)
            ]
        self.waits = sum(each * waits for each, waits in zip(odds, _WAITS, strict=True)) / sum(odds)

    def _ends(self, turn: int, taken: float, waits: float) -> float:
        """Return the chance that the opponent ends the deal on this turn, as fitted to early knockers."""
        knocks = min(0.5, 1 / (1 + math.exp(5.05 - 1.53 * math.log(turn) - 0.5 * taken)))
        return knocks * ((1 - waits) * (self._limit + 4) / 14 + waits * _SLOWER)

    def hazard(self, ahead: int) -> float:
        """Return the chance that the opponent ends the deal this many turns after its next."""
        return self._ends(self._turn + ahead, self._taken + 0.17 * ahead, self.waits)
