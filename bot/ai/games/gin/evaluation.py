"""Values a gin hand by the deadwood that it may end on, in the turns that it can expect."""

from bot.ai.games.gin.opponent import Opponent
from bot.ai.games.gin.outlook import plans, prospects
from bot.ai.games.gin.simple import PIPS, SHAPES, view_of
from bot.ai.search.match_odds import MatchOdds
from bot.ai.search.memory import Memory
from bot.ai.search.reading import Reading
from bot.ai.search.sampling import HORIZONS, arrivals, weighted
from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.variants.gin.deadwood import least
from bot.engine.variants.gin.rules import LAST_CARDS

_TOSSED = 0.6  # the chance that the opponent throws a card it has drawn and cannot meld
_FED = 6.0  # the points that it costs to give the opponent a meld
_SWING, _PACE = 30.0, 16.0  # see `MatchOdds`

# What the deadwood that a hand ends on is worth, in points.
_SLOPE = 0.7  # each point less, while too high to knock
_KNOCKABLE = 6.0  # being able to knock
_LOW = 1.8  # each point less from there
_GIN = 20.0  # none at all, under the usual bonus


class Evaluation:
    def __init__(self, sight: Sight) -> None:
        self.view = view = view_of(sight)
        self.memory = Memory(sight)
        self.opponent = Opponent(view, sight.results, self.memory)
        self.reading = Reading(view, self.memory, SHAPES)
        self.odds = MatchOdds(sight, _SWING, _PACE)

    def value(self, points: float) -> float:
        return self.odds.chance(max(points, 0), max(-points, 0))

    def _worth(self) -> list[float]:
        """Return the points that ending on each amount of deadwood is worth."""
        limit = self.view.limit
        worth = [
            _KNOCKABLE + _LOW * (10 - count) if count <= limit else _SLOPE * (10 - count)
            for count in range(111)
        ]
        worth[0] += _GIN + self.view.rules.gin - 25
        return worth

    def _horizons(self) -> tuple[float, list[float]]:
        """Return the chance of getting no more turns, and of getting about each horizon's."""
        ends, alive = [], 1.0
        for ahead in range(HORIZONS[-1]):
            last = self.view.stock - 2 * ahead - 1 <= LAST_CARDS
            ends.append(alive * (1.0 if last else self.opponent.hazard(ahead)))
            alive -= ends[-1]
        return ends[0], [
            ends[1] + 1e-6,
            ends[2],
            ends[3] + ends[4] / 2,
            ends[4] / 2 + ends[5] + ends[6],
            ends[7] + alive,
        ]

    def scores(self, hand: int, cards: tuple[Card, ...]) -> dict[Card, float]:
        """Return the points that each discard from these eleven cards is expected to lead to."""
        worth, (sudden, weights) = self._worth(), self._horizons()
        found = plans(hand, arrivals(self.reading.rates(_TOSSED)))
        later = prospects(found, cards, weighted(weights), worth)
        return {
            card: sudden * worth[least(hand ^ 1 << card)] + (1 - sudden) * mean + PIPS[card] / 100
            for card, mean in zip(cards, later, strict=True)
        }

    def feeding(self, card: Card) -> float:
        return _FED * self.reading.melds_for(self.memory.next_seat, card)
