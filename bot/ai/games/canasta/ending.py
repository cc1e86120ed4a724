"""Prices going out in Canasta, or reaching the foot, and being near to it."""

import math
from functools import cached_property

from bot.ai.games.canasta.evaluation import WILD, Evaluation, Holding, holdings, prospect
from bot.ai.search.match_odds import is_last_deal
from bot.engine.cards import Seat
from bot.engine.match import Sight
from bot.engine.variants.canasta.cards import THREE, wilds_of
from bot.engine.variants.canasta.melding import Spot
from bot.engine.variants.canasta.scoring import GOING_OUT, red_three_score, way_out
from bot.engine.variants.canasta.terms import CANASTA_SIZE

_DENIED = 1.2  # times the bonuses that the others seem to be heading for
_CAUGHT = 1.5  # times the cards in a hand: they count against it, and half would have been melded
_MATCH = 2000.0  # for winning the match now, or not throwing it away
_RACE = 0.25  # the part of going out's gain that a hand which is ready for it earns
_HASTE = 100.0  # the least that this gain is taken to be
_FOOT = 25.0  # for each card of a foot that is picked up now, and not later
_FOOT_LOST = 70.0  # and for each, if the deal would have ended first
_NEARER = 0.65  # what is left of it after each card that stands in the way


class Ending:
    def __init__(self, sight: Sight, evaluation: Evaluation) -> None:
        self._sight, self._eval = sight, evaluation

    def going_out(self, spot: Spot) -> float:
        """Return our score, and all that the others lose, on the scale of `standing`."""
        evaluation = self._eval
        own = spot.points + spot.bonuses + evaluation.settled(spot)
        own += GOING_OUT[way_out(self._eval.view, spot.melds, spot.seat)] - GOING_OUT["out"]
        return own + self.closing + _MATCH * self.match_result(spot)

    def match_result(self, spot: Spot) -> int:
        """Return 1 if going out so would probably win the match, -1 if throw it away, and otherwise 0."""
        evaluation, totals = self._eval, [float(total) for total in self._sight.totals]
        for seat, side in enumerate(spot.sides):
            if seat == side:
                totals[side] += self.tabled_score(spot._replace(seat=seat))
            totals[side] += GOING_OUT["out"] if seat == spot.seat else -self.in_hand(seat)
        if not is_last_deal(self._sight, max(totals)):
            return 0
        if totals[evaluation.side] == max(totals):
            return 1
        return 0 if evaluation.last_turn else -1  # the deal is about to end anyway

    def in_hand(self, seat: Seat) -> float:
        """Return the likely value of another seat's cards, with any foot."""
        known, unseen = self._eval.memory.held[seat], self._eval.memory.unseen
        view, terms = self._eval.view, self._eval.terms
        total = sum(
            copies * terms.value(card) for card, copies in enumerate(unseen) if card not in terms.bonus_cards
        )
        size = view.hand_sizes[seat] + view.rules.foot * (seat in view.unfooted)
        return terms.worth(tuple(known)) + (size - len(known)) * total / self._eval.hidden

    def promise(self, seat: Seat) -> float:
        """Return what a side that is not ours stands to add to its bonuses, with what this seat holds."""
        spot, size = self._eval.spot_at(seat), self._eval.view.hand_sizes[seat]
        share = round(min(0.8, self._eval.share + (size - len(spot.hand)) / self._eval.hidden) * 20) / 20
        wilds = (
            len(wilds_of(spot.hand)) + (size - len(spot.hand)) * self._eval.unseen_wilds / self._eval.hidden
        )
        return WILD * wilds + sum(
            prospect(
                each.held + each.tabled,
                each.wilds,
                self._eval.unseen[number],
                share,
                WILD,
                spot.terms.most_wilds,
            )
            for number, each in holdings(spot).items()
            if number != THREE and each.size < CANASTA_SIZE
        )

    @cached_property
    def closing(self) -> float:
        """What going out earns and costs the others, besides our own melds."""
        rivals = [seat for seat, side in enumerate(self._eval.spot.sides) if side != self._eval.side]
        sides = len(self._eval.view.minimums) - 1
        denied = _DENIED * sum(map(self.promise, rivals[:sides])) + _CAUGHT * sum(map(self.in_hand, rivals))
        caught = _CAUGHT * sum(map(self.in_hand, self._eval.partners))
        return GOING_OUT["out"] + (1 - self._eval.ending) * denied / sides - caught

    @cached_property
    def urge(self) -> float:
        """What going out soon would gain over playing on."""
        hopes = sum(self._eval.hope(n, each) for n, each in holdings(self._eval.spot).items())
        return max(_HASTE, self.closing - hopes / 2)

    @cached_property
    def foot(self) -> float:
        """What picking up the foot in this turn gains."""
        return self._eval.view.rules.foot * (_FOOT + _FOOT_LOST * self._eval.ending)

    def race(self, spot: Spot, found: dict[int, Holding], wilds: int) -> float:
        """Return the worth of a hand's nearness to being emptied, by the cards in the way."""
        loose = [held for held, tabled, _ in found.values() if not tabled]
        if spot.before_foot:
            gain, lacking = _NEARER * self.foot, 0
        else:
            begun = [sum(each) for each in found.values() if each.size < CANASTA_SIZE]
            sizes = sorted(begun, reverse=True)[: sum(spot.lacking)]
            gain, lacking = _RACE * self.urge, sum([max(0, CANASTA_SIZE - size) for size in sizes])
        obstacles = loose.count(1) + max(0, lacking + loose.count(2) - wilds)
        return gain * (1 - self._eval.ending) * math.pow(_NEARER, obstacles)

    def tabled_score(self, spot: Spot) -> int:
        """Return a side's score if the deal ended now, less the cards in its hands."""
        threes = len(self._eval.view.red_threes[spot.sides[spot.seat]])
        return spot.points + spot.bonuses + red_three_score(threes, bool(spot.own()), spot.terms)
