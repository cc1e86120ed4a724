"""Chooses a Rummy decision by its chance of winning the match, counted in points."""

from functools import cached_property

from bot.ai.games.rummy.evaluation import Prospects, Race
from bot.ai.games.rummy.position import RummyPosition
from bot.ai.games.rummy.simple import going_out, start
from bot.ai.judge import Judge, Moves
from bot.ai.search.discarding import throwable
from bot.ai.search.tabling import Laying
from bot.ai.turns import Plays, goes_out, split_turn
from bot.engine.cards import JOKER, Card
from bot.engine.going_out import go_out
from bot.engine.match import Sight
from bot.engine.moves import Discard, Meld, Pass, Take

_TIDY = 0.0025  # points for each point thrown, which settles ties
_SHOWN = 2.0  # points that it costs to take a card which does not meld, and so to show what the hand wants
_SURE = 5.0  # points by which going out at least beats playing on


class RummyJudge(Judge):
    least_cost = 2.0
    realised = 0.5

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.at = RummyPosition(sight)
        self._after: dict[Plays, Prospects] = {}

    @cached_property
    def _race(self) -> Race:
        return Race(self.at)

    @cached_property
    def _scale(self) -> float:
        return self._race.odds.points_per_chance()

    @cached_property
    def _laying(self) -> Laying:
        return Laying(self.at.spot).everything(self.at.fewest, self.at.jokers_keep)

    @cached_property
    def _takes_out(self) -> bool:
        """Whether the pile's top card would let the seat go out."""
        at, top = self.at, self.at.view.pile[-1]
        hand = (*at.view.hand, top)
        loose = at.loose(hand)
        return len(loose) <= 1 and top not in loose and bool(go_out(at.spot._replace(hand=hand)))

    @cached_property
    def _with_top(self) -> Prospects:
        at = self.at
        return Prospects(
            self._race, at.spot._replace(hand=(*at.view.hand, at.view.pile[-1])), at.may_go_rummy
        )

    @cached_property
    def _without_top(self) -> Prospects:
        """The hand as it is, which is weighed as if it took the top card and threw it back."""
        at, top = self.at, self.at.view.pile[-1:]
        return Prospects(self._race, at.spot._replace(hand=at.view.hand + top), at.may_go_rummy, top)

    def _prospects(self, plays: Plays) -> Prospects:
        if plays not in self._after:
            at = self.at
            self._after[plays] = Prospects(self._race, at.after(plays).spot, at.may_go_rummy and not plays)
        return self._after[plays]

    def candidates(self) -> list[Moves]:
        at, view = self.at, self.at.view
        if view.phase != "play":
            if at.may_take_top and (view.pile[-1] == JOKER or self._takes_out):
                return [start(at, take=True)]
            return list(dict.fromkeys((start(at, take=False), start(at, take=True))))
        if moves := going_out(at):
            return [moves]
        plays, left = tuple(self._laying.plays), self._laying.spot.hand
        if not left:
            return [plays]
        found: list[Moves] = [(*plays, Discard(card)) for card in throwable(left, view.barred)]
        melds_wait = at.rules.melds == "any" or not any(isinstance(play, Meld) for play in plays)
        if plays and melds_wait and not (at.nearly_blocked or at.owes_a_play):
            found += [(Discard(card),) for card in throwable(view.hand, view.barred)]
        return found

    def points(self, moves: Moves) -> float:
        at, view = self.at, self.at.view
        if view.phase == "play" and not goes_out(self.sight, moves):
            plays, card = split_turn(moves)
            assert card is not None
            prospects = self._prospects(plays)
            fed = self._race.feeds(card, prospects.table)
            return self._scale * prospects.chance(card, fed) + _TIDY * at.values[card]
        if view.phase == "play" or (isinstance(moves[0], Take) and self._takes_out):
            return self._scale * self._race.stakes(0, at.may_go_rummy).won + _SURE
        if isinstance(moves[0], Take):
            chance = max(map(self._with_top.chance, throwable(view.hand, None)))
            return self._scale * chance - _SHOWN * (not at.fits(view.pile[-1]))
        return self._scale * self._without_top.chance(view.pile[-1], drawing=not isinstance(moves[0], Pass))

    def safety(self, card: Card) -> float:
        prospects = self._prospects(())
        fed = self._race.feeds(card, prospects.table)
        return self._scale * (prospects.chance(card, fed) - prospects.chance(card))
