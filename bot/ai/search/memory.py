"""Remembers a deal's public events, and estimates where the unseen cards are."""

from collections import Counter
from itertools import chain, compress
from typing import NamedTuple

from bot.ai.search.masks import Shapes, mask_of
from bot.ai.wild_twos import pack_with_jokers
from bot.engine.cards import JOKER, Card, Seat, cards_of, held_as
from bot.engine.events import (
    Bought,
    Covered,
    Cut,
    Dealt,
    Discarded,
    Drew,
    Passed,
    Restocked,
    Showed,
    Took,
    picked_up,
)
from bot.engine.match import Sight


class Tells(NamedTuple):
    """How much each sign multiplies the odds that a seat holds a card, as fitted to computers' deals."""

    near_thrown: float = 0.38
    near_passed: float = 0.56
    near_taken: float = 7.0  # shared among the pairs that meld with a card that it took
    each_way: float = 1.13  # in which the card can still meld, once the seat has had time to choose


USUAL_TELLS = Tells()
SETTLED = 6  # turns after which a hand is its player's choice, more than the dealer's


class Spurned(NamedTuple):
    """A card that the next seat threw, or left on the pile."""

    card: Card
    turns_ago: int
    thrown: bool


class Memory:
    """Built from the public events and the seat's own hand."""

    def __init__(self, sight: Sight) -> None:
        view = sight.view
        self.seat: Seat = view.seat or 0
        self._sizes = view.hand_sizes
        seats = range(len(view.hand_sizes))
        self.others = [(self.seat + step) % len(seats) for step in seats[1:]]  # the next to play first
        self.next_seat = self.others[0]
        self.pile: list[Card] = []  # all of it, top last
        self.held = picked_up(sight.log, len(seats))  # seen taken, and not seen since
        self.wanted: list[list[Card]] = [[] for _ in seats]  # taken for their own sake
        self.thrown: list[list[Card]] = [[] for _ in seats]
        self.passed: list[list[Card]] = [[] for _ in seats]  # left on top of the pile
        self.spurned: list[Spurned] = []
        self.restocked: list[Card] = []  # the last new stock, as it lay in the pile
        self._shown: list[Card] = []  # for a bonus, or as the cut card
        self._follow(sight)
        self.unseen = [0] * (JOKER + 1)  # copies of each card whose place is unknown
        for card in pack_with_jokers(sight):
            self.unseen[card] += 1
        tabled = [held_as(card) for meld in view.melds for card in meld.cards]
        known = [card for other in self.others for card in self.held[other]]
        for card in (*view.hand, *self.pile, *self._shown, *tabled, *known):
            self.unseen[card] -= 1

    def _follow(self, sight: Sight) -> None:
        ago, bought = sight.view.turns, False
        for event in sight.log:
            seat = event.seat
            if isinstance(event, Discarded):
                self.pile.append(event.card)
                self.thrown[seat].append(event.card)
                if seat == self.next_seat:
                    self.spurned.append(Spurned(event.card, ago, thrown=True))
                ago, bought = ago - 1, False
            elif isinstance(event, (Drew, Passed)):
                self.passed[seat] += self.pile[-1:]
                if seat == self.next_seat and self.pile and not bought:
                    self.spurned.append(Spurned(self.pile[-1], ago, thrown=False))
            elif isinstance(event, Took):
                del self.pile[-len(event.cards) :]
                self.wanted[seat].append(event.cards[0])
            elif isinstance(event, Bought):
                del self.pile[-1:]
                self.wanted[seat].append(event.card)
                bought = True
            elif isinstance(event, (Showed, Cut)):
                self._shown.append(event.card)
            elif isinstance(event, Covered):
                self.pile.append(event.card)
            elif isinstance(event, Dealt):
                self.pile.append(event.upcard)
            elif isinstance(event, Restocked):
                self.restocked, self.pile = self.pile[:-1], self.pile[-1:]

    def settled(self, seat: Seat) -> float:
        """Return how far a seat has shaped its hand, from 0 to 1."""
        return min(1.0, len(self.thrown[seat]) / SETTLED)

    def holds(self, seat: Seat, shapes: Shapes, tells: Tells) -> list[float]:
        """Return, for each card, the chance that another seat holds it."""
        odds = [float(count) for count in self.unseen]
        known = mask_of(self.held[seat])
        live = known | mask_of(compress(range(JOKER), self.unseen))
        each_way = tells.each_way ** self.settled(seat)
        for card in cards_of(live & ~known):
            odds[card] *= each_way ** sum([live >> a & live >> b & 1 for a, b in shapes.mates[card]])
        for cards, factor in ((self.thrown[seat], tells.near_thrown), (self.passed[seat], tells.near_passed)):
            for card in cards[-12:]:
                for pair in shapes.mates[card] if card != JOKER else ():
                    for mate in pair:
                        odds[mate] *= factor**0.5
        for card in cards_of(mask_of(self.wanted[seat]) & known):
            # A card is taken to meld, so one of the pairs that meld with it is probably there.
            pairs = [(a, b) for a, b in shapes.mates[card] if live >> a & live >> b & 1]
            if not any(known >> a & known >> b & 1 for a, b in pairs):
                for mate, count in Counter(chain(*pairs)).items():
                    odds[mate] *= 1 + tells.near_taken * count / len(pairs)
        for card in self.restocked:
            odds[card] *= 0.05
        chances = _scaled(odds, self._sizes[seat] - len(self.held[seat]))
        for card in self.held[seat]:
            chances[card] = 1.0
        return chances


def _scaled(odds: list[float], count: int) -> list[float]:
    """Turn relative odds into chances that add up to about this many cards."""
    if count <= 0 or not any(odds):
        return [0.0] * len(odds)
    scale = count / sum(odds)
    for _ in range(4):
        scale *= count / sum(scale * each / (1 + scale * each) for each in odds if each)
    return [scale * each / (1 + scale * each) for each in odds]
