"""Weighs the decisions of Contract Rummy: the draw, the rest of the turn, and a buy."""

from functools import cached_property

from bot.ai.games.contract.evaluation import Evaluation, Price
from bot.ai.games.contract.simple import gone_down
from bot.ai.games.contract.turn import Turn, start, view_of
from bot.ai.judge import Judge, Moves
from bot.ai.turns import split_turn
from bot.engine.cards import Card, Cards
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Pass, Take, meld_move
from bot.engine.variants.contract import CONTRACT
from bot.engine.variants.contract.search import Plan, nearest

_OUT = 25.0  # for ending the deal with an empty hand
_READY = 25.0  # for holding the whole contract
_EXPOSED = 0.25  # the part of the usual risk that a contract runs by staying in hand for a turn


class ContractJudge(Judge):
    least_cost = 3.0

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.view = view_of(sight)
        self._turns: dict[Moves, Turn] = {(): Turn.of(self.view)}
        self._prices: dict[Moves, dict[Card, Price]] = {}

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.sight)

    @cached_property
    def down(self) -> Turn:
        """The turn with the contract on the table, if it can be."""
        turn = gone_down(self.view)
        return self._turns.setdefault(turn.moves, turn)

    def turn(self, plays: Moves) -> Turn:
        if plays not in self._turns:
            self._turns[plays] = self.turn(plays[:-1]).after(plays[-1])
        return self._turns[plays]

    def prices(self, plays: Moves) -> dict[Card, Price]:
        """Return the price of each card left after these plays."""
        if plays not in self._prices:
            spot, down = self.turn(plays).spot, self.turn(plays).down
            self._prices[plays] = (
                self.evaluation.shedding(spot.hand, spot.melds)
                if down
                else self.evaluation.building(spot.hand)
            )
        return self._prices[plays]

    def candidates(self) -> list[Moves]:
        view, down = self.view, self.down
        if view.phase != "play":
            return [start(view, take) for take in (False, True)[: 1 + (view.phase == "draw")]]
        if not down.down:
            return [down.ending(card) for card in down.throwable()]
        if out := CONTRACT.go_out(view):
            return [out]
        plain = down.swapped().laid_off(jokers=False)
        found = []
        for turn in (
            plain,
            *(plain.after(each).laid_off(jokers=False) for each in plain.lay_offs(jokers=True)),
        ):
            self._turns[turn.moves] = turn
            found += [turn.ending(card) for card in turn.throwable()] or [turn.moves]
        return found

    def points(self, moves: Moves) -> float:
        if self.view.phase != "play":
            return self._taking if isinstance(moves[0], Take) else self._leaving(isinstance(moves[0], Pass))
        plays, card = split_turn(moves)
        turn = self.turn(plays)
        if card is None or len(turn.spot.hand) == 1:
            return _OUT
        if turn.down:
            return self._left(plays, card)
        return self._holding(card) if self.down.down else self.prices(())[card].points

    def safety(self, card: Card) -> float:
        return self.prices(())[card].feed

    def _left(self, plays: Moves, card: Card) -> float:
        prices = self.prices(plays)
        return prices[card].points - sum(prices[c].use + prices[c].shed for c in self.turn(plays).spot.hand)

    def _holding(self, card: Card) -> float:
        """Return the worth of a discard by a seat that could have gone down."""
        plays, view = self.down.moves, self.view
        if card not in self.down.spot.hand:
            if (plan := self.plan(without(view.hand, (card,)))).short or self.evaluation.contract.whole_hand:
                left = self.down.spot.hand
                return max((self._left(plays, each) for each in left), default=0) - _READY
            plays = (meld_move(plan.melds),)
        risk = self.evaluation.caught * _EXPOSED * sum(self.evaluation.values[each] for each in view.hand)
        return self._left(plays, card) - risk

    def plan(self, hand: Cards) -> Plan:
        return nearest(tuple(sorted(hand)), self.evaluation.contract, (), True)

    # Before the draw, points are what the hand gains.

    @cached_property
    def is_ready(self) -> bool:
        """Whether the seat is down, or could be without another card."""
        return self.down.down and not self.evaluation.contract.whole_hand

    @cached_property
    def completes(self) -> bool:
        return not self.is_ready and not self.plan((*self.view.hand, self.view.pile[-1])).short

    @cached_property
    def with_top(self) -> dict[Card, Price]:
        """The prices of the hand with the top discard in it."""
        top, spot = self.view.pile[-1], self.down.spot
        if self.is_ready:
            return self.evaluation.shedding((*spot.hand, top), spot.melds)
        return self.evaluation.building((*self.view.hand, top))

    @cached_property
    def _taking(self) -> float:
        if self.completes:
            return _READY + self._leaving(False)
        prices, top = self.with_top, self.view.pile[-1]
        best = max(
            (price.points for card, price in prices.items() if card != top), default=prices[top].points
        )
        if self.is_ready and prices[top].use <= 0:  # it will be laid off, and so cost nothing
            return best + (_OUT if sum(prices[card].use > 0 for card in self.down.spot.hand) < 2 else 0)
        return best - prices[top].use - prices[top].shed

    def _leaving(self, ends: bool) -> float:
        view, evaluation = self.view, self.evaluation
        if ends:  # worth it to a seat with no more cards than any other
            return 2.0 * (min(view.hand_sizes) * 2 - len(view.hand) - max(view.hand_sizes) + 4)
        if not self.is_ready:
            prices = self.with_top
            return evaluation.blind_draw() + max(prices[card].feed for card in view.hand)
        hand, unseen = self.down.spot.hand, evaluation.memory.unseen
        gaps = evaluation.gaps_to(self.down.spot.melds, hand)
        best = max(self.with_top[card].points for card in hand)
        out, total = _OUT * (sum(self.with_top[card].use > 0 for card in hand) < 2), 0.0
        for card, copies in enumerate(unseen):
            if copies:
                burden = evaluation.burden(card, gaps)
                if_kept = best - burden - evaluation.caught * evaluation.values[card]
                total += copies * (best + out if burden <= 0 else max(0.0, if_kept))
        return total / max(1, sum(unseen))
