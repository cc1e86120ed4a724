"""Prices the cards of a Contract Rummy hand, in penalty points."""

import math
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from bot.ai.games.contract.needs import Needs
from bot.ai.games.contract.prospects import Prospects
from bot.ai.games.contract.turn import view_of
from bot.ai.search.discarding import card_values
from bot.ai.search.memory import Memory
from bot.engine.cards import JOKER, Card, Cards, face, make, suit
from bot.engine.match import Sight
from bot.engine.melds import TableMeld, without
from bot.engine.variants.contract.search import nearest
from bot.engine.variants.contract.state import contract_of

_PROGRESS = 10.0  # for a contract that is e times as likely
_HOPELESS = 0.00005  # a chance of the contract that hardly counts once another seat is down
_LAY_OFF = 9.0  # for one card fewer to get rid of
_LATER = 0.7  # the part of that which a card earns before its holder is down
_LONE = 0.14  # for each unseen card of a lone card's rank
_STUCK = (0.0, 0.8, 0.95)  # how much of a lay-off a card lacks, by the gaps between it and a meld
_BRIDGE = 4.0  # for a joker kept to fill such a gap
_CAUGHT = 0.17  # the chance of being caught with a card while nobody else is down
_CAUGHT_LATE = 0.27  # what a seat that is down to one card adds to that
_FEED = 11.0  # for a card that the next seat needs for its contract
_FEED_DOWN = 26.0  # for one that lets it go out; less when it holds more
_BLIND = 0.3  # the part of `_PROGRESS` that a card from the stock brings


class Price(NamedTuple):
    """What throwing a card gains, by cause."""

    use: float  # the hand's loss, so negative
    shed: float
    feed: float

    @property
    def points(self) -> float:
        return self.use + self.shed + self.feed


class Evaluation:
    def __init__(self, sight: Sight) -> None:
        self.view = view = view_of(sight)
        self.memory, self.contract = Memory(sight), contract_of(view)
        self.values = card_values(view.rules)
        self.rivals = sorted((view.hand_sizes[seat], seat) for seat in view.down if seat != view.seat)
        self.caught = _CAUGHT + (_CAUGHT_LATE / math.sqrt(self.rivals[0][0]) if self.rivals else 0)
        if self.contract.whole_hand:  # nobody gives warning
            self.caught += _CAUGHT_LATE * min(0.6, view.turns / len(view.hand_sizes) / 50)

    def gaps_to(self, melds: tuple[TableMeld, ...], hand: Collection[Card]) -> dict[Card, int]:
        """Return, for each card near a meld, how many that the hand lacks must go down before it."""
        gaps: dict[Card, int] = {}
        for meld in melds:
            if not meld.low:
                gaps |= dict.fromkeys(range(meld.cards[0] % 13, JOKER, 13), 0)
                continue
            if self.view.rules.swaps != "no":
                gaps |= {face(card): 0 for card in meld.cards if card > JOKER}
            own = suit(meld.cards[0])
            for places in (range(meld.low - 1, 0, -1), range(meld.low + len(meld.cards), 15)):
                missing = 0
                for place in places:
                    card = make(place, own)
                    gaps[card] = min(missing, gaps.get(card, missing))
                    if (missing := missing + (card not in hand)) == len(_STUCK):
                        break
        return gaps

    def progress(self, chance: float) -> float:
        return _PROGRESS * math.log(chance + _HOPELESS * bool(self.rivals) + 1e-12)

    def building(self, hand: Cards) -> dict[Card, Price]:
        """Return the price of each card of a hand that still lacks its contract."""
        prospects = Prospects(hand, self.contract, self.memory.unseen)
        whole, gaps = self.progress(prospects.chance), self.gaps_to(self.view.melds, hand)
        ranks, spare = [card % 13 for card in hand if card < JOKER], hand
        if bought := self.contract.whole_hand and len(hand) > 13:  # longer runs than `Prospects` weighs
            plan = nearest(tuple(sorted(hand)), self.contract, (), True)
            spare = without(hand, [card for meld in plan.melds for card in meld if card < JOKER])
        prices, open_now = {}, self.gaps_to(self.view.melds, ())
        for card in dict.fromkeys(hand):
            use = whole - self.progress(prospects.without(card)) + _PROGRESS * (bought and card not in spare)
            alike = ranks.count(card % 13) if self.contract.sets else 0
            if card == JOKER or gaps.get(card) == 0 or alike > 3:
                use += _LAY_OFF * (2 if card == JOKER else _LATER)
            elif alike == 1:
                use += _LONE * sum(self.memory.unseen[card % 13 : JOKER : 13])
            prices[card] = Price(-use, self.caught * self.values[card], -self.feeding(card, open_now))
        return prices

    def blind_draw(self) -> float:
        return _BLIND * _PROGRESS

    def burden(self, card: Card, gaps: dict[Card, int]) -> float:
        """Return what it costs a seat that is down to hold a card, besides the card's own points."""
        if card == JOKER:
            return -_BRIDGE * bool(self.contract.runs)
        return _LAY_OFF * (_STUCK[gaps[card]] if card in gaps else 1)

    def shedding(self, hand: Cards, melds: tuple[TableMeld, ...]) -> dict[Card, Price]:
        """Return the price of each card left to a seat that is down."""
        gaps, open_now = self.gaps_to(melds, hand), self.gaps_to(melds, ())
        return {
            card: Price(
                self.burden(card, gaps), self.caught * self.values[card], -self.feeding(card, open_now)
            )
            for card in dict.fromkeys(hand)
        }

    def feeding(self, card: Card, gaps: dict[Card, int]) -> float:
        """Return what the next seat is likely to gain from this discard."""
        view, seat = self.view, self.memory.next_seat
        fits, share = card == JOKER or gaps.get(card) == 0, 2 / len(view.hand_sizes)
        if seat in view.down:
            return _FEED_DOWN / view.hand_sizes[seat] * fits
        return share * (_FEED * self.needs.chance(card) + _LAY_OFF * _LATER * 0.5 * fits)

    @cached_property
    def needs(self) -> Needs:
        return Needs(self.memory, self.contract, self.view.turns, len(self.view.hand_sizes))
