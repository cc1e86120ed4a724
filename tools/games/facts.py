"""Checks the reasons that games share against the cards, by brute force and apart from the coach."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from bot.ai.wild_twos import moves_with_jokers, with_jokers
from bot.engine import Discard, Draw, Pass, Take
from bot.engine.cards import JOKER, Card, Cards, Seat, face, held_as, joker_as, make, rank, suit
from bot.engine.events import (
    Added,
    Bought,
    Covered,
    Cut,
    Dealt,
    Discarded,
    Event,
    LaidOff,
    Melded,
    Restocked,
    Showed,
    Swapped,
    Took,
)
from bot.engine.match import Sight
from bot.engine.melds import most_wilds
from bot.engine.moves import Move, Swap, TableMove, cards_in
from bot.engine.variants.contract.state import ContractView
from bot.engine.variants.five_hundred import FiveHundredView
from bot.engine.wilds import as_jokers

Fact = Callable[..., object]
"""Takes a `Claim` and a reason's facts. What it returns is truthy if the reason is true."""


def less(cards: Iterable[Card], removed: Iterable[Card]) -> list[Card]:
    return list((Counter(cards) - Counter(removed)).elements())


def tabled_by(moves: Iterable[Move]) -> list[Card]:
    return [held_as(card) for move in moves if isinstance(move, TableMove) for card in cards_in(move)]


class Claim:
    """The position in which a step was advised; in a review, as better than the one `made`.

    Wild twos are jokers in it, as they are to the coach. `real` is the sight that the player has.
    """

    def __init__(self, sight: Sight, moves: tuple[Move, ...], made: tuple[Move, ...] | None = None) -> None:
        self.real, self._real_moves = sight, moves
        self.moves, self.made = moves_with_jokers(moves, sight), made and moves_with_jokers(made, sight)
        self.sight = sight = with_jokers(sight)
        self.view, self.meld_rules = sight.view, sight.variant.meld_rules(sight.view.rules)
        self.hand, self.rules, self.top = sight.view.hand, sight.view.rules, sight.view.pile[-1:]
        self.seats = len(self.view.hand_sizes)
        assert self.view.seat is not None
        self.seat, self.next_seat = self.view.seat, (self.view.seat + 1) % self.seats
        self.pile: list[Card] = []
        self.picked_up: Counter[tuple[Seat, Card]] = Counter()
        self.threw: list[tuple[Seat, Card]] = []
        for event in sight.log:
            self._follow(event)

    def _follow(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self.pile = [event.upcard]
        elif isinstance(event, Covered):
            self.pile.append(event.card)
        elif isinstance(event, Bought):
            self.picked_up[event.seat, self.pile.pop()] += 1
        elif isinstance(event, Restocked):
            del self.pile[:-1]
        elif isinstance(event, Took):
            self.picked_up += Counter((event.seat, self.pile.pop()) for _ in event.cards)
        elif isinstance(event, Discarded):
            self.pile.append(event.card)
            self.threw.append((event.seat, event.card))
            self.picked_up -= Counter([(event.seat, event.card)])
        elif isinstance(event, (Melded, LaidOff, Added)):
            self.picked_up -= Counter((event.seat, held_as(card)) for card in event.cards)
        elif isinstance(event, (Showed, Swapped)):
            self.picked_up -= Counter([(event.seat, event.card)])
            self.picked_up += Counter([(event.seat, JOKER)] * isinstance(event, Swapped))

    def _as_jokers(self, cards: Cards) -> Cards:
        return cards if self.sight is self.real else as_jokers(cards, self.meld_rules)

    def bears_out(self, test: Fact, facts: dict[str, Any]) -> bool:
        """Say whether a reason is true, and names no wild card that is not there to see."""
        cards = {key: facts[key] for key in ("card", "other") if key in facts}
        named = (*cards.values(), *facts.get("cards", ()))
        if less(filter(self.meld_rules.is_wild, named), self.real.view.hand + self.real.view.pile):
            return False
        shown: dict[str, Any] = {key: self._as_jokers((card,))[0] for key, card in cards.items()}
        shown |= {"cards": self._as_jokers(facts["cards"])} if "cards" in facts else {}
        return bool(test(self, **facts | shown))

    def value(self, *cards: Card) -> int:
        return sum(self.sight.variant.value(card, self.rules) for card in cards)

    def is_meld(self, cards: Collection[Card]) -> bool:
        """Say whether natural cards make a set of different suits, or a run."""
        if len(cards) < 3 or len(set(cards)) < len(cards) or JOKER in cards:
            return False
        ranks = {rank(card) for card in cards}
        if len(ranks) == 1:
            return True
        ace = self.meld_rules.ace
        first, last = ace == "only_high", 13 if ace == "wrap" else 15 - len(cards) - (ace == "low")
        runs = ({(low + step) % 13 + 1 for step in range(len(cards))} for low in range(first, last))
        return len({suit(card) for card in cards}) == 1 and ranks in runs

    def pairs(self, card: Card, among: Iterable[Card]) -> list[tuple[Card, Card]]:
        return [pair for pair in combinations(sorted(set(among)), 2) if self.is_meld((card, *pair))]

    @cached_property
    def groups(self) -> tuple[Cards, ...]:
        """The melds that the panel shows, whole or begun."""
        game = self.sight.variant
        return tuple(
            tuple(map(held_as, each)) for each in game.groups(self.view) + game.begun_melds(self.view)
        )

    @cached_property
    def loose(self) -> list[Card]:
        return less(self.hand, [card for meld in self.groups for card in meld])

    @cached_property
    def unseen(self) -> set[Card]:
        return set(self.unseen_copies)

    @cached_property
    def unseen_copies(self) -> list[Card]:
        table = [held_as(card) for meld in self.view.melds for card in meld.cards]
        known = [card for seat, card in self.picked_up.elements() if seat != self.seat]
        shown = [event.card for event in self.sight.log if isinstance(event, (Showed, Cut))]
        pack = self._as_jokers(self.sight.variant.pack(self.seats, self.rules))
        return less(pack, [*self.hand, *self.pile, *table, *known, *shown])

    @cached_property
    def in_reach(self) -> set[Card]:
        """The cards of the pile that may be dug for, which they may where all of it is shown."""
        return set(self.view.pile) if isinstance(self.view, FiveHundredView) else set()

    def needs(self, card: Card) -> set[Card]:
        """Return the cards that would meld this one with another loose card."""
        others = less(self.loose, [card])
        return {each for each in range(JOKER) if any(self.is_meld((card, other, each)) for other in others)}

    def hopes(self, card: Card) -> set[Card]:
        return self.needs(card) & (self.unseen | self.in_reach)

    def held_by(self, seat: Seat) -> list[Card]:
        return [card for holder, card in self.picked_up.elements() if holder == seat]

    def was_thrown(self, seat: Seat, card: Card) -> bool:
        """Say whether a seat threw a card, and the player does not hold that card now."""
        return (seat, card) in self.threw and card not in self.hand

    def group_of(self, card: Card) -> Cards:
        return () if card in self.loose else next(group for group in self.groups if card in group)

    def near(self, card: Card, other: Card) -> bool:
        """Say whether two cards could share a meld."""
        alike = JOKER not in (card, other) and rank(card) == rank(other)
        return alike or any(self.is_meld((card, other, each)) for each in range(JOKER))

    def joins(self, card: Card, meld: Cards) -> bool:
        """Say whether a card extends a meld, or frees its joker."""
        known = [face(each) for each in meld if each != JOKER]
        if not self.meld_rules.repeated_suits or card == JOKER:
            return self.is_meld((*known, card))
        if len(set(map(rank, known))) == 1:
            return rank(card) == rank(known[0])
        ends = {make(rank(known[0]) - 1, suit(known[0])), make(rank(known[-1]) + 1, suit(known[0]))}
        ends -= {make(13, suit(card))} if rank(known[0]) == 1 else set()
        ends -= {make(2, suit(card))} if rank(known[-1]) == 1 else set()
        return card in ends or (joker_as(card) in meld and self.rules["swaps"] != "no")

    def lays_off(self, card: Card) -> bool:
        return any(self.joins(card, meld.cards) for meld in self.view.melds)

    def fits(self, card: Card) -> bool:
        """Say whether a card can be laid off, at once or after others from the hand."""
        runs = [meld.cards for meld in self.view.melds if meld.low]
        for run in runs:
            for each in set(self.hand) - {JOKER}:
                if len(run) < 14 and self.joins(each, run) and joker_as(each) not in run:
                    below = (each + 1 - face(run[0])) % 13 == 0
                    runs.append((each, *run) if below else (*run, each))
        return self.lays_off(card) or any(self.joins(card, run) for run in runs)

    def may_lay_off(self, seat: Seat) -> bool:
        if isinstance(self.view, ContractView):
            return seat in self.view.down
        rules = self.rules.by_key()
        at_once = rules.get("layoff", "anytime") == "anytime" and not rules.get("minimum")
        return at_once or any(meld.owner == seat for meld in self.view.melds)

    def feeds(self, card: Card) -> bool:
        """Say whether the table shows that the next seat could play a card."""
        return self.lays_off(card) and self.may_lay_off(self.next_seat)

    @property
    def thrown(self) -> Card:
        assert isinstance(self.moves[0], Discard)
        return self.moves[0].card

    @property
    def at_stake(self) -> Sequence[Card]:
        """The cards that the step takes from the hand or, after a take, that its meld may."""
        return self.hand if isinstance(self.moves[0], Take) else tabled_by(self.moves) or [self.thrown]

    def takes(self, card: Card) -> bool:
        return isinstance(take := self.moves[0], Take) and self.view.pile[-take.count] == card

    def declines(self, card: Card | None = None) -> bool:
        return self.moves in ((Draw(),), (Pass(),)) and card in (None, *self.top)

    def tables(self, points: int) -> bool:
        return points == self.value(*tabled_by(self._real_moves)) > 0

    def empties_hand(self) -> bool:
        swaps = sum(isinstance(move, Swap) for move in self.moves)
        return len(tabled_by(self.moves)) - swaps + isinstance(self.moves[-1], Discard) == len(self.hand)

    def spoiled_melds(self) -> int:
        """Count the melds in hand that the step throws a card of or, if they are of three, plays part of."""
        if not self.moves or self.empties_hand():
            return 0
        if isinstance(self.moves[0], Discard):
            return bool(self.group_of(self.thrown))
        gone = tabled_by(self.moves)
        kept = less(self.hand, gone)
        groups = {self.group_of(card) for card in gone if card != JOKER}
        rests = [less(group, gone) for group in groups if len(group) == 3]
        return sum(not any(self.could_meld(card, kept) for card in rest) for rest in rests if rest)

    def stays_in(self) -> bool:
        return bool(self.sight.variant.go_out(self.view)) and not self.empties_hand()

    def put_off(self) -> list[Card]:
        """Return the cards of the plays that the advice puts off: those made, or else those on offer."""
        return [] if tabled_by(self.moves) else tabled_by(self.made or self.sight.variant.options(self.view))

    def could_meld(self, card: Card, hand: Sequence[Card] = ()) -> bool:
        hand = hand or self.hand
        jokers = min(hand.count(JOKER), most_wilds(self.meld_rules.wild_limit, 3))
        wild = jokers > 1 or (jokers and any(self.near(card, each) for each in hand if each != card))
        return bool(wild or self.pairs(card, hand))


def only_other(test: Fact) -> Fact:
    """Check a reason that holds of the card argued against. It must not hold of the card advised."""
    return lambda c, card, other, **facts: test(c, other, **facts) and not test(c, card, **facts)


def only_advised(test: Fact) -> Fact:
    """Check a reason that holds of the card advised. It must not hold of the card argued against."""
    return lambda c, card, other=None, **facts: (
        test(c, card, **facts) and (other is None or not test(c, other, **facts))
    )


def idle(claim: Claim) -> list[Card]:
    """Return the cards that may be thrown, and are in no meld and fit none."""
    return [card for card in claim.loose if card not in (JOKER, claim.view.barred) and not claim.fits(card)]


def _lone(claim: Claim, card: Card) -> bool:
    lone = [each for each in idle(claim) if not claim.needs(each)]
    return card in lone and claim.value(card) == max(map(claim.value, lone))


def _ways(claim: Claim, card: Card) -> int:
    return len(claim.hopes(card)) if claim.hand.count(card) == 1 else 0


def unseen_pairs(claim: Claim, card: Card) -> int:
    return len(claim.pairs(card, claim.unseen))


def _could_meld(claim: Claim, card: Card, seat: Seat, **_: object) -> bool:
    among = [*claim.held_by(seat), *claim.in_reach]
    twins = claim.meld_rules.repeated_suits
    return bool(claim.pairs(card, among)) or (twins and sum(x % 13 == card % 13 for x in among) > 1)


def _takes_out(claim: Claim, card: Card) -> bool:
    take = claim.moves[0]
    assert isinstance(take, Take)
    view = replace(claim.view, hand=tuple(sorted(claim.hand + claim.view.pile[-take.count :])), phase="play")
    return claim.takes(card) and bool(claim.sight.variant.go_out(view))


def _melds_with(claim: Claim, card: Card, cards: Cards) -> bool:
    melds = JOKER in cards or claim.is_meld((card, *cards))
    return claim.takes(card) and melds and not less(cards, claim.hand)


def _stands(claim: Claim, cards: Cards) -> bool:
    rest = less(cards, [claim.thrown])
    mended = any(each == JOKER or claim.near(each, rest[0]) for each in less(claim.hand, cards))
    return cards == claim.group_of(claim.thrown) and (len(rest) > 2 or mended)


def _goes_with(claim: Claim, card: Card, seen: Card, among: Collection[Card]) -> bool:
    return seen in among and claim.near(card, seen)


FACTS: dict[str, Fact] = {
    "only_draw": lambda c: c.sight.variant.options(c.view) == [Draw()],
    "draw": lambda c, card: (
        c.declines(card) and not c.could_meld(card) and not (c.fits(card) and c.may_lay_off(c.seat))
    ),
    "draw_breaks": lambda c, card: c.declines(card) and c.pairs(card, c.hand) and not c.pairs(card, c.loose),
    "draw_needs_wild": lambda c, card: c.declines(card) and c.could_meld(card) and not c.pairs(card, c.hand),
    "pass": lambda c: c.moves == (Pass(),) and not c.view.stock,
    "draw_barred": lambda c, card: c.declines(card) and Take() not in c.sight.variant.options(c.view),
    "at_once": lambda c, card: c.view.duty == card and card in tabled_by(c.moves),
    "first_melds": lambda c: c.rules.minimum > 0 and bool(tabled_by(c.moves)),
    "swap": lambda c: isinstance(c.moves[0], Swap),
    "take_out": _takes_out,
    "take_joker": lambda c: c.takes(JOKER),
    "take_melds": _melds_with,
    "take_lay_off": lambda c, card: c.takes(card) and c.lays_off(card) and c.may_lay_off(c.seat),
    "take_chain": lambda c, card: c.takes(card) and c.fits(card) and c.may_lay_off(c.seat),
    "take_partner": lambda c, card, cards: (
        c.takes(card) and all(_goes_with(c, card, each, c.hand) for each in cards)
    ),
    "take_choice": lambda c, card: c.takes(card) and c.pairs(card, c.hand),
    "take_regroup": lambda c, card, cards: (
        c.takes(card) and all(c.near(card, each) for each in cards) and not less(cards, c.hand)
    ),
    "take_cheaper": lambda c, card: c.takes(card) and any(c.value(each) > c.value(card) for each in c.loose),
    "take_last": lambda c: isinstance(c.moves[0], Take) and not c.view.stock,
    "go_out": Claim.empties_hand,
    "out_wins": Claim.empties_hand,
    "stay_in": Claim.stays_in,
    "play_on": Claim.stays_in,
    "shed": Claim.tables,
    "score": Claim.tables,
    "unload_end": lambda c, points: c.tables(points) and not c.stays_in(),
    "unload": lambda c, points, seat, count: (
        c.tables(points) and seat != c.seat and c.view.hand_sizes[seat] == count
    ),
    "discard_only": lambda c, card: set(c.hand) <= {card, JOKER, c.view.barred},
    "discard_forced": lambda c: not idle(c),
    "discard_lone": _lone,
    "discard_costliest": _lone,
    "discard_twin": lambda c, card: c.hand.count(card) > 1,
    "discard_dead": lambda c, card, cards: set(cards) <= c.needs(card) and not c.hopes(card),
    "discard_needs_wild": lambda c, card: any(map(c.meld_rules.is_wild, c.needs(card))),
    "discard_weakest": lambda c, card: all(_ways(c, card) < _ways(c, each) for each in less(idle(c), [card])),
    "keep_wild": only_other(lambda c, card, seat: card == JOKER),
    "keep_meld": only_other(lambda c, card, **_: c.group_of(card)),
    "keep_lay_off": only_other(lambda c, card, seat: c.fits(card)),
    "keep_chances": only_other(lambda c, card, cards, seat: _ways(c, card) and c.hopes(card) >= set(cards)),
    "keep_more_chances": lambda c, card, other, **_: _ways(c, card) < _ways(c, other),
    "keep_cheaper": lambda c, card, other, seat: c.value(card) > c.value(other),
    "keep_unseen": lambda c, card, other, seat: unseen_pairs(c, card) < unseen_pairs(c, other),
    "safer_unseen": lambda c, card, other, seat: unseen_pairs(c, card) < unseen_pairs(c, other),
    "safer_lay_off": only_other(lambda c, card, seat: c.feeds(card)),
    "safer_melds": only_other(_could_meld),
    "safer_took": only_other(lambda c, card, seat, seen: _goes_with(c, card, seen, c.held_by(seat))),
    "safer_pile": only_other(lambda c, card, seat, seen: _goes_with(c, card, seen, c.in_reach)),
    "safer_threw": only_advised(lambda c, card, seat, seen: c.was_thrown(seat, seen) and c.near(card, seen)),
    "close_draw": lambda c, card: c.declines() and card in c.view.pile,
    "close_take": lambda c: isinstance(c.moves[0], Take),
    "close_discard": lambda c, card, other: other in c.hand,
    "hold_lay_offs": Claim.put_off,
    "hold_melds": Claim.put_off,
    "hold_options": lambda c, cards: not less(cards, c.put_off()) and all(map(c.fits, cards)),
    "hold_wild": lambda c: JOKER in c.put_off(),
    "breaks": lambda c, cards: cards in map(c.group_of, c.at_stake),
    "breaks_many": lambda c, count: 1 < count <= len({*map(c.group_of, c.at_stake)} - {()}),
    "meld_stands": _stands,
    "risk_lay_off": lambda c, card, seat: c.feeds(card),
    "risk_melds": _could_meld,
    "risk_took": lambda c, card, seat, seen: _goes_with(c, card, seen, c.held_by(seat)),
}
