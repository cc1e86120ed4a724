"""Chooses a Gin Rummy decision, by the deadwood and the showdown that it may lead to."""

from functools import cached_property

from bot.ai.games.gin.evaluation import Evaluation
from bot.ai.games.gin.showdown import Showdown, knock_or_wait
from bot.ai.games.gin.simple import PIPS, SHAPES, after_taking, knock, start, view_of
from bot.ai.judge import Judge, Moves
from bot.ai.search.discarding import throwable
from bot.ai.search.masks import mask_of
from bot.engine.cards import Card, pips
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Discard, Knock, Take
from bot.engine.variants.gin.deadwood import best_discard, least
from bot.engine.variants.gin.rules import LAST_CARDS, TAKE_LIMIT

_BLIND = 3.0  # the points that a blind draw is worth
_SMALL = 4  # an upcard with more pips is taken only to meld or to knock
_WRECK = 12  # a discard that leaves this much more deadwood than the best is not weighed
_SURE = 10.0  # points by which gin at least beats playing on


class GinJudge(Judge):
    least_cost = 2.0
    realised = 0.75

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self._view = view = view_of(sight)
        # Before the draw, the hand is weighed with the upcard in it.
        self._hand = mask_of(view.hand if view.phase == "play" else (*view.hand, view.pile[-1]))
        self.knock = knock(view) if view.phase == "play" else None
        self._scores: dict[Card, float] = {}

    @cached_property
    def _evaluation(self) -> Evaluation:
        return Evaluation(self.sight)

    @cached_property
    def _discards(self) -> tuple[Card, ...]:
        counts = {
            card: least(self._hand ^ 1 << card) for card in throwable(self._view.hand, self._view.barred)
        }
        return tuple(card for card, count in counts.items() if count <= min(counts.values()) + _WRECK)

    def _kept(self, card: Card) -> float:
        """Return what the hand promises without a card."""
        if card not in self._scores:
            top = self._view.pile[-1:] if self._view.phase != "play" else ()
            self._scores |= self._evaluation.scores(self._hand, tuple({card, *self._discards, *top}))
        return self._scores[card]

    def safety(self, card: Card) -> float:
        return -self._evaluation.feeding(card)

    def _price(self, card: Card) -> float:
        return self._kept(card) + self.safety(card)

    @cached_property
    def _waiting(self) -> Card:
        """The best discard for playing on."""
        return max(self._discards, key=self._price)

    @cached_property
    def showdown(self) -> Showdown:
        card = best_discard(self._view.hand, self._view.barred)[1]
        return knock_or_wait(self._evaluation, card, self._waiting, self.rng())

    def deadwood(self, move: Knock) -> int:
        kept = self._view.hand if move.card is None else without(self._view.hand, (move.card,))
        if move.melds is None:
            return least(mask_of(kept))
        return sum(map(pips, without(kept, [card for meld in move.melds for card in meld])))

    def candidates(self) -> list[Moves]:
        view = self._view
        if view.phase == "stock":
            return [start(view, take=False)]
        if view.phase != "play":
            top, after, hand = view.pile[-1], after_taking(view), mask_of(view.hand)
            if not after or view.takes >= TAKE_LIMIT // 2:
                return [start(view, after < least(hand))]
            idle = PIPS[top] > _SMALL and not SHAPES.outs(hand) >> top & 1 and after > view.limit
            return [start(view, take) for take in ((False,) if idle else (False, True))]
        if self.knock and isinstance(move := self.knock[0], Knock) and not self.deadwood(move):
            return [self.knock]
        return [*([self.knock] if self.knock else []), (Discard(self._waiting),)]

    def points(self, moves: Moves) -> float:
        view, move = self._view, moves[0]
        if isinstance(move, Discard):
            voided = bool(self.knock) and view.stock <= LAST_CARDS  # then every discard is alike
            return self._price(self._waiting if voided else move.card)
        if isinstance(move, Knock):
            count, lowest = self.deadwood(move), best_discard(view.hand, view.barred)[0]
            gain = self.showdown.gain if lowest else max(_SURE, self.showdown.gain)
            if move.card is None:
                gain += view.rules.big_gin - view.rules.gin * (not lowest)
            elif count > lowest:
                gain -= count - lowest + view.rules.gin * (not lowest)
            return self._price(self._waiting) + gain
        if isinstance(move, Take):
            return max(self._kept(card) for card in self._discards)
        return self._kept(view.pile[-1]) + _BLIND
