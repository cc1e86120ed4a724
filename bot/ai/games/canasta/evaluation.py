"""Prices a side's Canasta cards, rank by rank."""

import math
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from bot.ai.games.canasta.turn import view_of
from bot.ai.search.memory import Memory
from bot.engine.cards import JOKER, Card, Seat, make, rank
from bot.engine.match import Sight
from bot.engine.melds import SHORTEST_SET
from bot.engine.state import seats_of
from bot.engine.variants.canasta.cards import RANKS, RED_THREES, THREE, TWO, is_wild, wilds_of
from bot.engine.variants.canasta.melding import MIXED_CANASTA, NATURAL_CANASTA, Spot, canasta_bonus
from bot.engine.variants.canasta.state import spot_of, taken
from bot.engine.variants.canasta.terms import CANASTA_SIZE, RED_THREE

WILD = 135.0  # what a wild card in hand will add to a canasta
_GLUT = 0.1  # the part of that which each wild card past the third takes off them all
_SHARE = 0.65  # of its even share of the stock, what a side gets before the deal ends
_CARD = 105.0  # what each card of a big pile swings between the sides
_LIMITED = 0.5  # the part of that left where only the top of the pile is taken
_TURNS = 36  # about how many a deal with a foot lasts
_SLIGHT = 4.0  # a pile of this size gets half of that, since taking it costs a draw
_CATCH = 0.13  # the chance in a turn that a hidden pair takes the pile
_SHOWN = 0.2  # the part of that left to a meld, which the others see and avoid
_STOPPER = 10.0  # for a black three kept as a safe discard
_OPEN = 25.0  # for having made the first melds
_NEEDED = 20.0  # for each canasta towards going out
_KIND = 100.0  # for each that must be clean, or must be dirty
_RED = 0.15  # the least chance of being caught with a red three that is kept
_PARTNER = 12.0  # for a meld that a partner can add to
_THREAT = 1.3  # scales the chance that another seat goes out

NATURALS = RANKS[1:]  # those that can make a canasta


class Holding(NamedTuple):
    """A side's cards of one rank."""

    held: int = 0
    tabled: int = 0  # natural cards
    wilds: int = 0  # in the meld

    @property
    def size(self) -> int:
        return self.tabled + self.wilds


@lru_cache(maxsize=64)
def holdings(spot: Spot) -> dict[int, Holding]:
    """Return what the side has of each rank, with this seat's hand. The result is shared: never change it."""
    held = [card % 13 + 1 for card in spot.hand if card < JOKER]
    found = {number: Holding(held.count(number)) for number in RANKS}
    for number, meld in spot.tabled().items():
        wilds = sum(map(is_wild, meld))
        found[number] = Holding(held.count(number), len(meld) - wilds, wilds)
    return found


@lru_cache(maxsize=8192)
def prospect(
    naturals: int,
    wilds: int,
    live: int,
    share: float,
    wild: float,
    most_wilds: int,
    clean: float = NATURAL_CANASTA,
) -> float:
    """Return the bonus to expect, less the wild cards that it will take, if each live card may come."""
    total = 0.0
    for more in range(live + 1):
        lacking = CANASTA_SIZE - naturals - wilds - more
        if lacking <= 0:
            bonus: float = MIXED_CANASTA if wilds else clean
        else:
            bonus = max(0.0, MIXED_CANASTA - wild * lacking) if lacking + wilds <= most_wilds else 0.0
        total += bonus * math.comb(live, more) * share**more * (1 - share) ** (live - more)
    return total


class Evaluation:
    def __init__(self, sight: Sight) -> None:
        self.view = view = view_of(sight)
        self.spot = spot = spot_of(view)
        self.memory = memory = Memory(sight)
        self.seats, self.side = len(spot.sides), spot.sides[spot.seat]
        self.terms, self.draws, self._lacking = spot.terms, spot.terms.draw, spot.lacking
        self.partners = [seat for seat in seats_of(spot.sides, self.side) if seat != spot.seat]
        self._values = {number: spot.terms.value(make(number, 0)) for number in RANKS}
        self.unseen = {number: sum(memory.unseen[number - 1 : JOKER : 13]) for number in NATURALS}
        self.unseen_wilds = sum(memory.unseen[TWO - 1 : JOKER : 13]) + memory.unseen[JOKER]
        self.hidden = max(1, sum(memory.unseen))
        self.in_pile = Counter(rank(card) for card in memory.pile if not is_wild(card))
        self.threats = {seat: self._threat(seat) for seat in range(self.seats) if seat != spot.seat}
        self.last_turn = view.stock - self.draws * (view.phase != "play") < self.draws * self.seats
        self.ending = max(1 - math.prod(1 - each for each in self.threats.values()), 0.8 * self.last_turn)
        stock = min(view.stock, self.draws * self.seats / max(self.ending, 0.01))
        if spot.terms.foot:  # the stock is far more than the deal will use
            stock = min(stock, self.draws * max(2 * self.seats, _TURNS - view.turns))
        coming = _SHARE * stock / len(view.minimums)
        coming += sum(view.hand_sizes[seat] for seat in self.partners) + view.rules.foot * len(spot.laggards)
        self.share = round(min(0.8, coming / self.hidden) * 20) / 20
        size = max(0.7, taken(view))
        self._card = _CARD * (_LIMITED if spot.terms.take else 1.0)
        self.stake = self._card * size * size / (size + _SLIGHT) * min(1.0, 0.4 + view.stock / 30)
        self._wild = WILD * max(0.5, 1 - _GLUT * max(0, len(wilds_of(view.hand)) - 3))
        two = make(TWO, 0)
        self.spare_wild = self.wild(two) - spot.terms.value(two)  # what one loses by being melded
        self.worth = cache(self._worth)

    def spot_at(self, seat: Seat) -> Spot:
        minimum = self.view.minimums[self.spot.sides[seat]]
        return self.spot._replace(seat=seat, hand=tuple(self.memory.held[seat]), minimum=minimum)

    def _threat(self, seat: Seat) -> float:
        """Return the chance that a seat goes out in its next turn."""
        spot, size = self.spot_at(seat), self.view.hand_sizes[seat]
        if spot.laggards:
            return 0.0
        begun = [each for each in holdings(spot).values() if 0 < each.size < CANASTA_SIZE]
        lacking, needed = [CANASTA_SIZE - each.size - each.held for each in begun], sum(spot.lacking)
        ready = [min(0.8, 0.45 ** (count - size / 10)) if count > 0 else 1.0 for count in lacking]
        hoarded = min(0.9, max(0.03, (size - 14) / 14))  # a big hand may hide a whole canasta
        chance = math.prod(sorted(ready + [hoarded] * needed, reverse=True)[:needed])
        return min(0.9, _THREAT * chance * max(0.12, 0.9 / (size + 0.8)))

    def needed(self, dirty: bool) -> float:
        """Return what one more canasta of a kind is worth towards going out."""
        return _KIND if self._lacking[dirty] else _NEEDED * bool(self._lacking.either)

    def _worth(self, number: int, holding: Holding, frozen: bool) -> float:
        """Add up a rank's points, its hope of a canasta, its chance of the pile and its use to a partner."""
        held, tabled, wilds = holding
        stays, each, size = 1 - self.ending, self._values[number], tabled + wilds
        if number == THREE:
            return each * (tabled - held) + stays * _STOPPER * min(held, 3)
        melds = stays * (1.0 if tabled or held >= SHORTEST_SET else 0.65 if held == 2 else 0.4)
        points = each * (tabled + held * (2 * melds - 1))
        if size >= CANASTA_SIZE:
            points += MIXED_CANASTA if wilds else NATURAL_CANASTA
        if frozen:
            access = (0.7 if tabled else 1.0) if held > 1 else 0.15 * held
        else:
            access = _SHOWN + 0.15 * (held > 1) if tabled else 1.0 if held > 1 else 0.3 * held
        pile = stays * access * _CATCH * (self.stake + 2 * self._card)
        pile *= min(1.0, (0.5 + self.unseen[number]) / 4)
        partner = stays * _PARTNER * size / 3 if self.partners and tabled and size < CANASTA_SIZE else 0.0
        return points + self.hope(number, holding) + pile + partner

    def hope(self, number: int, holding: Holding) -> float:
        """Return the bonus to expect from a canasta of this rank that is still to be made."""
        if number == THREE or holding.size >= CANASTA_SIZE:
            return 0.0
        naturals, live = holding.held + holding.tabled, self.unseen[number] + self.in_pile[number] // 2
        clean = NATURAL_CANASTA + _KIND * bool(self._lacking.clean)
        bonus = prospect(naturals, holding.wilds, live, self.share, self._wild, self.terms.most_wilds, clean)
        return (1 - self.ending) * bonus

    def wild(self, card: Card) -> float:
        """Return the worth of a wild card in hand."""
        return (1 - self.ending) * self._wild + self.terms.value(card) * (1 - 2 * self.ending)

    def burden(self, card: Card) -> float:
        """Return what a card costs to keep, if it is a red three that counts against its holder."""
        return self.terms.value(card) * max(_RED, self.ending) if card in RED_THREES else 0.0

    def standing(self, spot: Spot, frozen: bool) -> float:
        """Return the worth of the side's melds and this hand."""
        found = holdings(spot)
        total = sum(self.worth(number, each, frozen or bool(spot.minimum)) for number, each in found.items())
        total += sum(map(self.wild, wilds_of(spot.hand))) - sum(map(self.burden, spot.hand))
        total += spot.bonuses - sum(map(canasta_bonus, spot.tabled().values()))  # those that are closed
        total += spot.points - sum([self._values[number] * each.tabled for number, each in found.items()])
        return total + self.settled(spot)

    def settled(self, spot: Spot) -> float:
        """Return the worth of having opened, and of the canastas that going out needs."""
        if spot.minimum:
            return 0.0
        clean, dirty, either = (a - b for a, b in zip(self.terms.needed, spot.lacking, strict=True))
        threes = 2 * self.ending * RED_THREE * len(self.view.red_threes[self.side])
        return _OPEN + threes + _KIND * (clean + dirty) + _NEEDED * either
