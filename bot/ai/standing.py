"""Points as a chance of winning the match, which is what `hard` plays for."""

import math

from bot.engine.match import Sight


def _deals_after(sight: Sight) -> int | None:
    """Return how many deals follow this one, or None if the match is played to a target."""
    deals = int(sight.view.rules["deals"])
    return deals - 1 - sum(not result.void for result in sight.results) if deals else None


def is_last_deal(sight: Sight, best: float) -> bool:
    """Say whether the match ends with this deal, if it leaves the highest total at `best`."""
    after = _deals_after(sight)
    return best >= int(sight.view.rules["target"]) if after is None else after <= 0


class Standing:
    """A seat's match against its strongest rival.

    `swing` is the spread of one deal's score, and `pace` the points that the leader gains in a deal.
    """

    def __init__(self, sight: Sight, swing: float, pace: float) -> None:
        view = sight.view
        self._totals, self._seat, self._swing = sight.totals, view.seat or 0, swing
        self._target, self._pace = int(view.rules["target"]), pace
        self._deals_after = _deals_after(sight)

    def chance(self, mine: float, theirs: float = 0, rival: int | None = None) -> float:
        """Return the chance of winning if this deal scores so; `theirs` goes to `rival`, or to the leader."""
        own = self._totals[self._seat] + mine
        best = max(
            total + (theirs if rival in (None, side) else 0)
            for side, total in enumerate(self._totals)
            if side != self._seat
        )
        if self._deals_after is not None:
            to_come = float(self._deals_after)
        elif (needed := self._target - max(own, best)) > 0:
            to_come = 0.5 + needed / self._pace
        else:
            to_come = 0.0
        # Even a finished match counts its margin a little, so that no choice is a matter of indifference.
        spread = self._swing * math.sqrt(to_come) if to_come > 0 else 1.0
        margin = own - best
        return 0.5 + 0.5 * math.tanh(0.85 * margin / spread) + margin * 1e-5
