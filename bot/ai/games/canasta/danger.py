"""Prices what a Canasta discard may give the next seat, from what it has melded, taken and passed up."""

from functools import cache, cached_property

from bot.ai.games.canasta.evaluation import WILD, Evaluation, Holding, holdings
from bot.engine.cards import JOKER, Card, rank
from bot.engine.variants.canasta.cards import THREE, is_wild, wilds_of
from bot.engine.variants.canasta.melding import Spot

_PAIRED = 1.05  # players keep pairs and throw lone cards, so they hold more than chance would give
_REACHES = {0: 1.0, 15: 1.0, 50: 0.85, 60: 0.8, 90: 0.6, 120: 0.4, 150: 0.25}  # the chance of each minimum
_GIFT = 4.0  # for each card of the discard's rank that the seat has already
_FREEZE = 1.3  # turns for which a freeze makes discards safer


class Danger:
    def __init__(self, evaluation: Evaluation) -> None:
        self._eval = evaluation
        self.of = cache(self._of)

    @cached_property
    def _spot(self) -> Spot:
        return self._eval.spot_at(self._eval.memory.next_seat)

    @cached_property
    def theirs(self) -> dict[int, Holding]:
        """The next seat's melds, and the cards that it is known to hold."""
        return holdings(self._spot)

    @cached_property
    def spurned(self) -> dict[int, int]:
        """How many of its turns ago the next seat last threw or left each rank."""
        return {
            rank(each.card): each.turns_ago // self._eval.seats
            for each in self._eval.memory.spurned
            if each.card < JOKER
        }

    def risk(self, number: int, frozen: bool) -> float:
        """Return the chance that the next seat can take the pile with this rank on top."""
        spot, size = self._spot, self._eval.view.hand_sizes[self._eval.memory.next_seat]
        if number == THREE or (size == 1 and not self._eval.view.pile_size):
            return 0.0
        known, tabled, _ = self.theirs[number]
        frozen = frozen or bool(spot.minimum)
        if tabled and not frozen:
            return 1.0
        unknown, live = max(0, size - len(spot.hand)), self._eval.unseen[number]
        each = min(0.9, unknown / self._eval.hidden * (0.6 if tabled else _PAIRED))
        none = (1 - each) ** live
        one = live * each * (1 - each) ** (live - 1) if live else 0.0
        pair, single = (1.0, 0.0) if known > 1 else (1 - none, none) if known else (1 - none - one, one)
        if not frozen:
            no_wild = (1 - min(0.9, unknown / self._eval.hidden)) ** self._eval.unseen_wilds
            wild = 1.0 if wilds_of(spot.hand) else 1 - no_wild
            pair += 0.7 * single * wild
        if number in self.spurned and known < 2:
            pair *= min(1.0, 0.2 + 0.07 * self._eval.draws * self.spurned[number])
        return pair * _REACHES[spot.minimum]

    def _of(self, card: Card) -> float:
        """Return what this discard may give away or, if it freezes the pile, save."""
        if not is_wild(card):
            number = rank(card)
            gift = _GIFT * (self.theirs[number].size + self.theirs[number].held) * (number != THREE)
            return self.risk(number, self._eval.view.frozen) * (self._eval.stake + gift) + 0.1 * gift
        if self._eval.view.frozen:
            return WILD / 2
        ranks = [rank(each) for each in self._eval.view.hand if not is_wild(each)]
        before, after = (sum(sorted(self.risk(n, frozen) for n in ranks)[:3]) / 3 for frozen in (False, True))
        return WILD / 2 - _FREEZE * self._eval.stake * (before - after)
