"""The strongest Gin Rummy player: it builds for the turns it expects, and knocks only when that pays."""

import math
from random import Random

from bot.ai.games.gin.outlook import plans, prospects
from bot.ai.games.gin.showdown import gain_by_waiting
from bot.ai.games.gin.simple import PIPS, SHAPES, after_taking, knock, start, view_of
from bot.ai.search.discarding import throwable
from bot.ai.search.masks import mask_of
from bot.ai.search.match_odds import MatchOdds
from bot.ai.search.memory import Memory
from bot.ai.search.reading import Reading
from bot.ai.search.sampling import HORIZONS, arrivals, weighted
from bot.ai.strategy import Moves
from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.moves import Discard, Knock
from bot.engine.variants.gin.deadwood import least
from bot.engine.variants.gin.rules import LAST_CARDS, TAKE_LIMIT

_TOSSED = 0.6  # the chance that the opponent throws a card it has drawn and cannot meld
_FED = 7.0  # the points that it costs to give the opponent a meld
_TAKE_MARGIN = 2.5  # the points that a blind draw is worth
_SMALL = 4  # an upcard with more pips is taken only to meld or to knock
_SWING, _PACE = 30.0, 16.0  # see `MatchOdds`

# What the deadwood that a hand ends on is worth, in points.
_SLOPE = 0.7  # each point less, while too high to knock
_KNOCKABLE = 6.0  # being able to knock
_LOW = 1.8  # each point less from there
_GIN = 14.0  # none at all, under the usual bonus


def _hazard(turn: int, taken: float) -> float:
    """Return the chance of a knock on the opponent's turn with this number, as fitted to early knockers."""
    return min(0.5, 1 / (1 + math.exp(5.05 - 1.53 * math.log(turn) - 0.5 * taken)))


class _Evaluation:
    def __init__(self, sight: Sight) -> None:
        self.view = view = view_of(sight)
        self.memory = Memory(sight)
        self.other = self.memory.others[0]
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
        turn, taken = len(self.memory.thrown[self.other]) + 1, len(self.memory.held[self.other])
        eager = (self.view.limit + 4) / 14
        ends, alive = [], 1.0
        for ahead in range(HORIZONS[-1]):
            last = self.view.stock - 2 * ahead - 1 <= LAST_CARDS
            ends.append(alive * (1.0 if last else eager * _hazard(turn + ahead, taken + 0.17 * ahead)))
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
        return _FED * self.reading.melds_for(self.other, card)


def _candidates(hand: int, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Leave out the discards that would wreck a meld."""
    counts = {card: least(hand ^ 1 << card) for card in cards}
    most = min(counts.values()) + 12
    return tuple(card for card in cards if counts[card] <= most)


def _takes(sight: Sight) -> bool:
    view = view_of(sight)
    top, after = view.pile[-1], after_taking(view)
    hand = mask_of(view.hand) | 1 << top
    if not after or view.takes >= TAKE_LIMIT // 2:
        return after < least(hand ^ 1 << top)
    if PIPS[top] > _SMALL and not SHAPES.outs(hand ^ 1 << top) >> top & 1 and after > view.limit:
        return False
    evaluation = _Evaluation(sight)
    scores = evaluation.scores(hand, (top, *_candidates(hand, view.hand)))
    return max(score for card, score in scores.items() if card != top) > scores[top] + _TAKE_MARGIN


def hard(sight: Sight, rng: Random) -> Moves:
    view = view_of(sight)
    if view.phase != "play":
        return start(view, view.phase != "stock" and _takes(sight))
    hand, knocking = mask_of(view.hand), knock(view)
    thrown = knocking[0].card if knocking and isinstance(knocking[0], Knock) else None
    if knocking and (thrown is None or not least(hand ^ 1 << thrown)):
        return knocking
    evaluation = _Evaluation(sight)
    scores = evaluation.scores(hand, _candidates(hand, throwable(view.hand, view.barred)))
    card = max(scores, key=lambda card: scores[card] - evaluation.feeding(card))
    if knocking and thrown is not None:
        holds = evaluation.reading.holds[evaluation.other]
        if gain_by_waiting(view, evaluation.memory, holds, thrown, card, evaluation.value, rng) <= 0:
            return knocking
    return (Discard(card),)
