"""Lets the searches, which know only jokers, serve a table at which a whole rank is wild too.

A search gets the spot with every wild card turned into a joker. Its moves are then given the real cards.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.cards import JOKER, Card, Cards, face, held_as, joker_as, rank, wild_as
from bot.engine.melds import MeldRules, TableMeld, as_set, readings
from bot.engine.moves import Discard, LayOff, Meld, Melds, Move, Swap, melds_in
from bot.engine.spot import Spot


def as_joker(card: Card, meld_rules: MeldRules) -> Card:
    """Return a wild card as a joker that stands for the same, and any other card as it is."""
    if card > JOKER:
        return joker_as(face(card))
    return JOKER if meld_rules.is_wild(card) else card


def as_jokers(cards: Cards, meld_rules: MeldRules) -> Cards:
    return tuple(as_joker(card, meld_rules) for card in cards) if meld_rules.wild_rank else cards


def meld_with_jokers(meld: TableMeld, meld_rules: MeldRules) -> TableMeld:
    cards = as_jokers(meld.cards, meld_rules)
    declared = meld.low or not meld_rules.repeated_suits
    return replace(meld, cards=cards if declared else tuple(map(held_as, cards)))


def with_jokers(spot: Spot) -> Spot:
    """Return the spot as a search takes it."""
    if not (rules := spot.meld_rules).wild_rank:
        return spot
    return spot._replace(
        hand=tuple(sorted(as_jokers(spot.hand, rules))),
        melds=tuple(meld_with_jokers(meld, rules) for meld in spot.melds),
        duty=None if spot.duty is None else as_joker(spot.duty, rules),
    )


def wild_for(card: Card, meld: TableMeld, meld_rules: MeldRules) -> Card | None:
    """Return the wild card of a meld that a natural card could replace."""
    if meld_rules.is_wild(card):
        return None
    if not meld.low and meld_rules.repeated_suits:  # its wild cards stand for any suit
        fits = rank(card) == rank(meld.cards[0])
        return next((each for each in meld.cards if fits and each >= JOKER), None)
    return next((each for each in meld.cards if each > JOKER and face(each) == card), None)


class RealCards:
    """Gives a real wild card to each joker of what a search found, in the order of playing."""

    def __init__(self, spot: Spot, barred: Card | None = None) -> None:
        self._rules, self._melds = spot.meld_rules._replace(sets_of_three=False), list(spot.melds)
        # A card that must be played, or cannot be discarded, goes to the table first.
        self._wilds = sorted(
            filter(self._rules.is_wild, spot.hand),
            key=lambda card: (card != spot.duty, card != barred, -card),
        )

    def cards(self, cards: Cards) -> Cards:
        return tuple(card if card < JOKER else self._next_wild(card) for card in cards)

    def _next_wild(self, joker: Card) -> Card:
        wild = self._wilds.pop(0)
        return wild if joker == JOKER else wild_as(wild, face(joker))

    def move(self, move: Move) -> Move:
        """Return a move with real cards. The melds are followed so as to know what a later swap wins."""
        match move:
            case Meld() | Melds():
                melds = tuple(map(self.cards, melds_in(move)))
                self._melds += (next(readings(cards, self._rules)) for cards in melds)
                return replace(move, cards=melds[0]) if isinstance(move, Meld) else Melds(melds)
            case LayOff(cards, number):
                real, meld = self.cards(cards), self._melds[number - 1]
                is_set = self._rules.repeated_suits and not meld.low
                placed = as_set(real, rank(meld.cards[0]), self._rules) if is_set else real
                self._melds[number - 1] = replace(meld, cards=meld.cards + placed)
                return replace(move, cards=real)
            case Swap(card, number):
                meld = self._melds[number - 1]
                wild = wild_for(card, meld, self._rules)
                assert wild is not None
                kept = list(meld.cards)
                kept[kept.index(wild)] = card
                self._melds[number - 1] = replace(meld, cards=tuple(kept))
                self._wilds.insert(0, held_as(wild))
            case Discard(card) if card == JOKER:
                return Discard(self._wilds.pop())
        return move


def with_real_cards(moves: Iterable[Move], spot: Spot, barred: Card | None = None) -> tuple[Move, ...]:
    """Return moves that were found for `with_jokers(spot)`, to be played in order, with the spot's cards."""
    return tuple(map(RealCards(spot, barred).move, moves) if spot.meld_rules.wild_rank else moves)
