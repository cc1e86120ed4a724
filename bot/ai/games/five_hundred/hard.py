"""The strongest 500 Rum player: it prices every dig and discard by the points each side may make of it."""

from random import Random
from typing import cast

from bot.ai.games.five_hundred.simple import decline, digs, may_take
from bot.ai.games.open_table import Position
from bot.ai.search.masks import mask_of
from bot.ai.search.match_odds import is_last_deal
from bot.ai.search.memory import Memory
from bot.ai.search.reading import Reading
from bot.ai.search.tabling import Laying, MeldSpots
from bot.ai.strategy import Moves
from bot.engine.cards import JOKER, Card, Cards, cards_of
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Take
from bot.engine.variants.five_hundred import FIVE_HUNDRED, FiveHundredView

_MOST_DIGS = 10
_TURNS_LEFT = (0, 1.5, 2.5, 2.8, 4.0, 4.5, 5.0, 5.5, 6.0)  # by the shortest other hand
_TOSSED = 0.7  # the chance that a seat throws a card it has drawn and cannot meld
_BAIT = 0.6  # the chance that a card in the pile waits there for us, against one other seat
_LUCK = 0.04  # the chance, each turn, that a card goes down in a way not foreseen
_SHED = 0.7  # the loose cards got rid of in a turn

# In points.
_DRAW = 9.0  # what a blind draw is worth
_CARD = 7.0  # an unknown card
_CLOG = 1.0  # what each loose card costs by delaying going out
_HASTE = 3.0  # and as much more or less, when going out would win or lose the match
_CLEAR = 10  # a lead that a wrong guess at the other hands is unlikely to upset
_MATCH = 100  # what winning the match is worth

# What a point for another seat counts against one of our own.
_FED = 1.2  # made from our discard
_DENIAL = 0.5  # made from cards we could have taken
_CAUGHT = 0.5  # lost when we go out


class _Evaluation:
    def __init__(self, at: Position) -> None:
        self.at, view = at, at.view
        self.memory = Memory(at.sight)
        self.reading = Reading(view, self.memory, at.shapes)
        seats = len(view.hand_sizes)
        self.turns = min(_TURNS_LEFT[min(at.shortest, 8)], view.stock / seats + 0.3)
        rates = self.reading.rates(_TOSSED, at.table.wanted)
        self.comes = [min(0.8, rate * self.turns) for rate in rates]
        self.caught = {seat: self._in_hand(seat) for seat in self.memory.others}
        self.haste = _HASTE * max(-1.0, min(1.0, (self.last_lead(0) or 0) / 30))

    def _in_hand(self, seat: int) -> float:
        known = tuple(self.memory.held[seat])
        return self.at.total(known) + _CARD * (self.at.view.hand_sizes[seat] - len(known))

    def last_lead(self, more: int) -> float | None:
        """Return the lead that going out with `more` points would leave, or None if the match would go on."""
        sight = self.at.sight
        tabled = FIVE_HUNDRED.tabled_points(cast(FiveHundredView, sight.view))
        own = sight.totals[self.memory.seat] + tabled[self.memory.seat] + more
        best = max(sight.totals[seat] + tabled[seat] - held for seat, held in self.caught.items())
        return own - best if is_last_deal(sight, max(own, best)) else None

    def promise(self, hand: Cards, pile: Cards, table: MeldSpots) -> float:
        """Return the points that loose cards are expected to end up scoring, or costing."""
        at, held = self.at, mask_of(hand)
        have = self.comes[:]
        for card in pile:
            if card != JOKER:
                have[card] = _BAIT / len(self.memory.others)
        for card in cards_of(held):
            have[card] = 1.0
        total, missed = 0.0, []
        for card in cards_of(held):
            fails, extra = max(0.3, 1 - _LUCK * self.turns), 0.0
            for a, b in at.shapes.mates[card]:
                if chance := have[a] * have[b]:
                    mates = (held >> a & 1) + (held >> b & 1)
                    brought = (0 if held >> a & 1 else at.values[a]) + (0 if held >> b & 1 else at.values[b])
                    chance *= 1 if mates else 0.6
                    extra += fails * chance * brought / (1 + mates)
                    fails *= 1 - chance
            total += (1 - fails) * at.values[card] + extra
            missed.append(fails * at.values[card])
        twins = at.total(hand) - at.total(cards_of(held)) - at.values[JOKER] * hand.count(JOKER)
        # The worst cards can still be thrown away, one a turn.
        shed = _SHED * self.turns
        for place, cost in enumerate(sorted(missed, reverse=True)):
            total -= cost * min(1.0, max(0.25, place + 1 - shed))
        return total - twins / 2 - (_CLOG + self.haste) * len(hand)

    def gift(self, pile: Cards, table: MeldSpots) -> float:
        """Return the points that the next seat is expected to make from this pile on its turn."""
        at, holds = self.at, self.reading.holds[self.memory.others[0]]
        have, total = holds[:], 0.0
        for card in reversed(pile):
            if card == JOKER:
                total += at.values[JOKER]
                continue
            fails, points = 1.0, 0.0
            for a, b in at.shapes.mates[card]:
                if chance := have[a] * have[b]:
                    points += fails * chance * (at.values[card] + at.values[a] + at.values[b])
                    fails *= 1 - chance
            total += points + fails * at.values[card] * (table.wanted >> card & 1)
            have[card] = 1.0
        return total


def _start(at: Position) -> Moves:
    evaluation, view = _Evaluation(at), at.view
    loose = at.loose()
    stay = evaluation.promise(loose, view.pile, at.table) - _DENIAL * evaluation.gift(view.pile, at.table)
    choices: list[tuple[float, int]] = [(stay + (_DRAW if view.stock else 0), 0)]
    for dig in digs(at, _MOST_DIGS):
        pile = view.pile[: -dig.depth]
        tabled = at.total(loose) + at.total(view.pile[-dig.depth :]) - at.total(dig.loose)
        score = (
            tabled + evaluation.promise(dig.loose, pile, at.table) - _DENIAL * evaluation.gift(pile, at.table)
        )
        if len(dig.loose) <= 1:
            score += _CAUGHT * sum(evaluation.caught.values()) / len(evaluation.caught)
            score += _MATCH * ((evaluation.last_lead(tabled) or 0) > _CLEAR)
        choices.append((score, dig.depth))
    top = view.pile[-1]
    if view.stock and all(depth != 1 for _, depth in choices):
        pile = view.pile[:-1]
        choices.append(
            (evaluation.promise((*loose, top), pile, at.table) - _DENIAL * evaluation.gift(pile, at.table), 1)
        )
    depth = next(depth for _, depth in sorted(choices, reverse=True) if depth <= 1 or may_take(at, depth))
    return (Take(depth),) if depth else decline(at)


def _staying_in(at: Position, out: Laying) -> Laying:
    """Return as many of the plays as leave a card after the discard; all, if the duty allows no fewer."""
    laying = Laying(at.spot)
    for play in out.plays:
        if len(laying.spot.hand) - len(play.cards) >= 2:
            laying.play(play)
        else:
            break
    return laying if laying.spot.duty is None else out


def hard(sight: Sight, rng: Random) -> Moves:
    at = Position(sight)
    if at.view.phase != "play":
        return _start(at)
    laying = Laying(at.spot).everything(at.worth)
    evaluation = _Evaluation(at)
    if len(laying.spot.hand) <= 1:
        # Going out is no use if it hands another seat the match.
        lead = evaluation.last_lead(at.total(at.view.hand) - at.total(laying.spot.hand))
        if lead is not None and lead < -_CLEAR and at.view.stock:
            laying = _staying_in(at, laying)
    hand, table = laying.spot.hand, MeldSpots(laying.spot.melds, at.spot.meld_rules)

    def score(card: Card) -> float:
        kept, pile = without(hand, (card,)), (*at.view.pile, card)
        return evaluation.promise(kept, pile, table) - _FED * evaluation.gift(pile, table)

    return laying.then_discard(lambda: max(at.throwable(laying), key=score))
