"""Values a Rummy hand as a race to go out, with melds to be laid down if the race goes badly."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bot.ai.games.rummy.position import RummyPosition
from bot.ai.games.rummy.race import out_odds, plans, without_card
from bot.ai.games.rummy.simple import SHORT_HAND
from bot.ai.search.match_odds import MatchOdds
from bot.ai.search.memory import Memory
from bot.ai.search.reading import Reading
from bot.ai.search.sampling import HORIZONS, arrivals, by_turn
from bot.ai.search.tabling import Laying, MeldSpots
from bot.engine.cards import JOKER, Card, Cards, Seat
from bot.engine.melds import without
from bot.engine.spot import Spot
from bot.engine.variants.rummy import RummyView

# Chances.
_TOSSED = 0.85  # a seat throws a card that it has drawn and cannot meld
_TAKES_A_TURN = 0.17  # a seat takes from the pile
_USUALLY_FED = 0.13  # a discard yet to be made melds for the next seat
_MOST_HAZARD = 0.25  # a seat goes out on a later turn, however ready it is
_HOPE = 0.012  # this hand goes out on a later turn in a way not foreseen
_ANSWERED = 0.7  # a seat that is holding back puts its melds down when another hand gets short

_FED = 2.3  # how much a card that melds for a seat raises the log odds of its going out at once
_FED_LATER = 0.7  # and on later turns
_QUICK = 1.3  # multiplies this hand's chance of going out on a turn, of which the plans find only a part
_BLIND = 0.75  # what a draw from the stock is worth, in turns

# In points.
_CARD = 6.6  # an unknown card
_LEFT = 12  # what a hand keeps when it has put its melds down
_DOUBT = 0.19  # how far a deal's score may be from the guess, as a share of it
_SWING = 90.0  # see `MatchOdds`
_PACE = 70.0
_EDGE = 0.6  # between two players, which makes a cheap deal better than a gamble for the match


class Stakes(NamedTuple):
    """The chance of winning the match after going out, and after another seat does."""

    won: float
    lost: float


class Race:
    """What a position says of the other seats, the cards to come and the match, whatever is played."""

    def __init__(self, at: RummyPosition) -> None:
        self.at, self.view = at, at.sight.view_as(RummyView)
        self.memory = Memory(at.sight)
        self.reading = Reading(at.view, self.memory, at.shapes)
        self.odds = MatchOdds(at.sight, _SWING, _PACE, _EDGE * (len(at.view.hand_sizes) == 2))
        self.arrive = self._arrivals()
        self.threat = max(self.memory.others, key=lambda seat: self._odds(seat, 0)[0])
        self._threatens_rummy = self.threat not in self.view.opened and at.rules.melds == "any"
        self.stakes, self.danger = cache(self._stakes), cache(self._danger)
        self._known_odds = cache(self._odds)

    def _arrivals(self) -> list[int]:
        view, pile = self.view, self.memory.pile
        rates = self.reading.rates(_TOSSED, self.at.table.wanted)
        lasts = view.stock / len(view.hand_sizes) / (1 - _TAKES_A_TURN)
        if view.rules.stock == "block":
            return arrivals(rates, lasts + 0.5)
        # The next stock will be the pile as it is now, with most of this stock.
        each = (1 + _TOSSED * 0.7) / max(4, len(pile) + view.stock)
        return arrivals(
            rates, lasts, [each * (pile.count(c) + 0.6 * self.reading.in_stock(c)) for c in range(JOKER)]
        )

    def _odds(self, seat: Seat, places: int) -> list[float]:
        view, turn, taken = self.view, len(self.memory.thrown[seat]) + 1, min(4, len(self.memory.held[seat]))
        return [
            out_odds(
                turn, ahead, view.hand_sizes[seat], taken + ahead * _TAKES_A_TURN, seat in view.opened, places
            )
            for ahead in range(HORIZONS[-1])
        ]

    def _danger(self, fed: float, places: int) -> list[float]:
        """Return, turn by turn, the chance that another seat goes out, if the next is fed so often."""
        safe, after = [1.0] * HORIZONS[-1], self.memory.next_seat
        for seat in self.memory.others:
            for ahead, odds in enumerate(self._known_odds(seat, places)):
                if seat == after and not ahead:
                    odds += _FED * fed
                else:
                    odds += _FED * _USUALLY_FED + _FED_LATER * fed * (seat == after)
                most = _MOST_HAZARD if ahead else 0.7
                safe[ahead] *= 1 - most * (1 - math.exp(-math.exp(odds) / most))
        return [1 - each for each in safe]

    def feeds(self, card: Card, table: MeldSpots) -> float:
        """Return the chance that the next seat can put this card down."""
        return 1.0 if table.wanted >> card & 1 else self.reading.melds_for(self.memory.next_seat, card)

    def _with_bonus(self, points: float, rummy: bool) -> float:
        bonus = self.view.rules.rummy_bonus if rummy else "none"
        return 2 * points if bonus == "double" else points + (bonus if isinstance(bonus, int) else 0)

    def _stakes(self, held: int, rummy: bool, short: bool = False) -> Stakes:
        """Return what is at stake when holding this many points, in a hand that may be alarmingly `short`."""
        if self.view.rules.lowest_wins:
            return self._penalties(held, rummy)
        sizes, others = self.view.hand_sizes, self.memory.others
        theirs = _CARD * sum(sizes[seat] for seat in others)
        caught = theirs - _CARD * sizes[self.threat] + held
        plain = self._scoring(
            self._with_bonus(theirs, rummy), self._with_bonus(caught, self._threatens_rummy)
        )
        if not (short and self._threatens_rummy):
            return plain
        answered = self._scoring(_LEFT * len(others), held + _LEFT * (len(others) - 1))
        return Stakes(*(a + _ANSWERED * (b - a) for a, b in zip(plain, answered, strict=True)))

    def _scoring(self, won: float, lost: float) -> Stakes:
        return Stakes(self.odds.about(won, 1.5 * _DOUBT), self.odds.about(lost, _DOUBT, self.threat))

    def _penalties(self, held: int, rummy: bool) -> Stakes:
        def chance(out: Seat, bonus: bool) -> float:
            hands = [_CARD * size for size in self.view.hand_sizes]
            total = 0.0
            for share in (0.6, 1, 1.3):
                points = [self._with_bonus(each * share, bonus) for each in hands]
                points[self.memory.seat], points[out] = self._with_bonus(held, bonus), 0
                total += self.odds.chance_after(points)
            return total / 3

        return Stakes(chance(self.memory.seat, rummy), chance(self.threat, self._threatens_rummy))


class Prospects:
    """The chances of winning the match with a hand that has made its plays, and has a card to throw."""

    def __init__(self, race: Race, spot: Spot, rummy: bool, unused: Cards = ()) -> None:
        """No plan is made around the `unused` cards of the hand."""
        at = race.at
        self._race, self._hand, self._rummy = race, spot.hand, rummy
        self.table = MeldSpots(spot.melds, spot.meld_rules)
        later = Laying(spot).everything(at.fewest, at.jokers_keep).spot
        self._left = later.hand
        self._places = [
            each.wanted.bit_count() for each in (self.table, MeldSpots(later.melds, spot.meld_rules))
        ]
        self._plans = plans(
            without(spot.hand, unused), len(spot.hand) - 1, self.table, race.arrive, spot.keep
        )

    def _stakes(self, hand: Cards, card: Card, rummy: bool) -> Stakes:
        at = self._race.at
        held = at.total(hand) - at.values[card] * (card in hand)
        return self._race.stakes(held, rummy, len(hand) - 1 <= SHORT_HAND and not rummy)

    def chance(self, card: Card, fed: float = 0.0, drawing: bool = False) -> float:
        """Return the chance after throwing a card and, if `drawing`, getting a blind draw at once."""
        race, at = self._race, self._race.at
        laid, now = self._stakes(self._left, card, rummy=False), self._stakes(self._hand, card, self._rummy)
        home = by_turn(without_card(self._plans, self._hand, card), HORIZONS[-1])
        if drawing:
            home = [min(0.99, a + _BLIND * (b - a)) for a, b in pairwise((*home, 2 * home[-1] - home[-2]))]
        outs = [
            min(0.95, _HOPE * (turn > 1) + _QUICK * max(0.0, b - a) / max(0.01, 1 - a))
            for turn, (a, b) in enumerate(pairwise(home))
        ]
        before, after = (race.danger(fed, places) for places in self._places)
        risks = list(zip(before, after, strict=True))
        ahead = outs[-1] / (outs[-1] + risks[-1][0])  # the share of the longer races that are won
        held, down = (ahead * each.won + (1 - ahead) * each.lost for each in (now, laid))
        for out, (risk, opened) in zip(reversed(outs), reversed(risks), strict=True):
            if at.nearly_blocked:
                risk = opened = 1.0
            held = risk * now.lost + (1 - risk) * (out * now.won + (1 - out) * max(held, down))
            down = opened * laid.lost + (1 - opened) * (out * laid.won + (1 - out) * down)
        # Before the draw, laying down in this very turn is still open.
        return home[0] * now.won + (1 - home[0]) * (held if at.view.phase == "play" else max(held, down))
