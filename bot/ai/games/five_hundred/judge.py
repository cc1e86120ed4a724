"""Chooses a 500 Rum decision by the points that each side may make of it."""

import math
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from bot.ai.games.five_hundred.evaluation import Evaluation
from bot.ai.games.five_hundred.simple import decline, digs, only_duty
from bot.ai.games.open_table import Position
from bot.ai.judge import Judge, Moves
from bot.ai.search.discarding import throwable
from bot.ai.search.tabling import Laying, MeldSpots
from bot.ai.turns import Plays, goes_out, played, split_turn
from bot.engine.cards import JOKER, Card, Cards
from bot.engine.events import Drew, Took
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Discard, Take

_MOST_DIGS = 10
_NEARLY_OUT = 2  # while the only other hand is this short, no dig is put off
_LIKELY = 0.3  # a card with less chance than this of staying in the pile is not said to wait there

# In points.
_DRAW_OF_TWO, _DRAW = 17.0, 8.0  # a blind draw, which between two players often leaves a dig for later
_IDLE = 1.5  # and more for each turn running that has left the stock alone, so that a deal cannot stall
_DUTY = 1.9  # what it costs to have to put down the card dug for
_KEPT = 0.17  # a card that could go down but stays in hand, where it can be regrouped
_BREAK = 0.9  # what it costs to throw a card out of a meld, beyond what is foreseen
_OUT = 17.0  # going out, beside the cards that it catches
_CLEAR = 10  # a lead that a wrong guess at the other hands is unlikely to upset
_MATCH = 100  # winning the match

# What a point for one other seat counts against one of our own.
_FED = 4.8  # made at once from our discard, which may also open the whole pile to it
_DENIAL = 0.9  # made from cards we could have taken
_CAUGHT = 0.65  # lost when we go out
_CROWD = 0.58  # the first two are divided by the number of other seats, to this power

_REALISED_SAFETY = 0.15  # as `Judge.realised`, for the part of a discard's price that is its safety


class _Tabled(NamedTuple):
    """The position after a turn's plays."""

    hand: Cards
    loose: Cards
    table: MeldSpots
    points: float  # what the plays score, less what they open to the other seats


class _Price(NamedTuple):
    """A discard's worth in points, in its parts."""

    hand: float  # what the cards kept promise
    safety: float  # less what the next seat may make of the card


class FiveHundredJudge(Judge):
    least_cost = 3.0
    realised = 0.45

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.at = Position(sight)
        self._evaluation = Evaluation(self.at)
        self._share = math.pow(len(sight.view.hand_sizes) - 1, -_CROWD)
        self._urgent = len(sight.view.hand_sizes) == 2 and self.at.shortest <= _NEARLY_OUT
        self._after: dict[Plays, _Tabled] = {}

    @cached_property
    def _everything(self) -> Laying:
        return Laying(self.at.spot).everything(self.at.worth)

    def candidates(self) -> list[Moves]:
        at, view = self.at, self.at.view
        if view.phase != "play":
            depths = [dig.depth for dig in digs(at, _MOST_DIGS)]
            deep = [depth for depth in depths if depth > 1 and at.can_play(depth)]
            top = [1] if at.may_take_top and (view.stock or 1 in depths) else []
            return [decline(at), *((Take(depth),) for depth in (*top, *deep))]
        found: list[Moves] = []
        for plays in dict.fromkeys((tuple(self._everything.plays), *self._held_back())):
            hand = self._tabled(plays).hand
            found += [(*plays, Discard(card)) for card in self._discards(plays)] if hand else [plays]
        return found

    def _held_back(self) -> tuple[Plays, ...]:
        """Return the least that must go down, and that with each other play that pays by itself."""
        least = chosen = tuple(only_duty(self.at).plays)
        for play in self._everything.plays:
            more = (*chosen, play)
            after = self.at.after(more)
            if (
                len(after.plays) == len(more)
                and after.spot.duty is None
                and self._gain(more) > self._gain(chosen)
            ):
                chosen = more
        return chosen, least

    def _gain(self, plays: Plays) -> float:
        after = self._tabled(plays)
        return after.points + self._held(after.hand, after.loose)

    def _discards(self, plays: Plays) -> Cards:
        """Return the cards to weigh. One that could go down may be bait, to dig for when the pile has grown.

        That includes lay-offs. Without such bait, a player who holds melds back wins two matches in three.
        """
        return throwable(self._tabled(plays).hand, self.at.view.barred)

    def _loose(self, hand: Cards, table: MeldSpots | None = None) -> Cards:
        return tuple(card for card in self.at.loose(hand, table) if card != JOKER)

    def _tabled(self, plays: Plays) -> _Tabled:
        if plays not in self._after:
            spot = self.at.after(plays).spot
            table = MeldSpots(spot.melds, spot.meld_rules)
            points = self.at.total(played(plays)) - self._evaluation.openings(table)
            self._after[plays] = _Tabled(spot.hand, self._loose(spot.hand, table), table, points)
        return self._after[plays]

    def _held(self, hand: Cards, loose: Cards) -> float:
        """Return the worth of the cards that could go down, which count against a hand that is caught."""
        points = self.at.total(hand) - self.at.total(loose)
        return points * (1 - 2 * self._evaluation.risk) + _KEPT * (len(hand) - len(loose))

    def _going_out(self, tabled: int) -> float:
        """Return what it is worth to end the deal, having just put down this many points."""
        lead = self._evaluation.last_lead(tabled) or 0
        decided = _MATCH * ((lead > _CLEAR) - (lead < -_CLEAR and self.at.view.stock > 0))
        return _OUT + _CAUGHT * self._evaluation.caught + decided

    def _price(self, plays: Plays, card: Card) -> _Price:
        evaluation, after = self._evaluation, self._tabled(plays)
        hand, pile = without(after.hand, (card,)), evaluation.pile((*self.at.view.pile, card), after.table)
        loose = without(after.loose, (card,)) if card in after.loose else self._loose(hand, after.table)
        own = after.points + self._held(hand, loose) + evaluation.promise(hand, loose, pile, after.table)
        return _Price(own - _BREAK * (card not in after.loose), -_FED * self._share * pile.gift)

    def _start(self, depth: int) -> float:
        """Return what it is worth to take this many cards, which for none is to draw or pass."""
        at, evaluation, view = self.at, self._evaluation, self.at.view
        left, drawing = len(view.pile) - depth, not depth and view.stock > 0
        hand, pile = view.hand + view.pile[left:], evaluation.pile(view.pile[:left], at.table)
        if self._urgent:
            pile = pile._replace(waits={})
        loose = self._loose(hand)
        down = at.total(hand) - at.total(loose)
        points = down + evaluation.promise(hand, loose, pile, at.table, drawing)
        points -= _DENIAL * self._share * pile.gift
        if drawing:
            turns = (event for event in reversed(self.sight.log) if isinstance(event, (Drew, Took)))
            idle = len(list(takewhile(lambda event: isinstance(event, Took), turns)))
            leisurely = len(view.hand_sizes) == 2 and not self._urgent
            return points + (_DRAW_OF_TWO if leisurely else _DRAW) + _IDLE * idle
        if depth and len(loose) <= 1:
            return points + max(0.0, self._going_out(down))
        return points - _DUTY * (depth > 1)

    def points(self, moves: Moves) -> float:
        if self.at.view.phase != "play":
            return self._start(moves[0].count if isinstance(moves[0], Take) else 0)
        plays, card = split_turn(moves)
        if card is None or goes_out(self.sight, moves):
            tabled = self.at.total(played(moves))
            return tabled + self._going_out(tabled)
        return sum(self._price(plays, card))

    def _safety(self, moves: Moves) -> float:
        plays, card = split_turn(moves)
        return 0.0 if card is None or goes_out(self.sight, moves) else self._price(plays, card).safety

    def cost(self, worse: Moves) -> float:
        safer = self._safety(self.best) - self._safety(worse)
        return super().cost(worse) - (self.realised - _REALISED_SAFETY) * safer

    def safety(self, card: Card) -> float:
        return self._price((), card).safety

    def may_wait(self, card: Card) -> bool:
        """Say whether a card of the pile may well still be there at the seat's next turn."""
        waits = self._evaluation.pile(self.at.view.pile, self.at.table).waits
        return not self._urgent and waits[card] > _LIKELY

    @property
    def loses_by_going_out(self) -> bool:
        return self._going_out(self.at.total(played(tuple(self._everything.plays)))) < 0
