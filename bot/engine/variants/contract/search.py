"""Finds the arrangement of a hand that comes nearest to a contract. Its only wild cards are jokers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import JOKER, SUITS, Card, Cards, face, held_as, joker_as, make, rank
from bot.engine.contract_lists import RUN, Contract
from bot.engine.variants.contract.contracts import Span

_HIGH_FIRST = (1, *range(13, 1, -1))
_OF_RANK = {number: sum(1 << make(number, suit) for suit in SUITS) for number in _HIGH_FIRST}
_OF_SUIT = tuple(0x1FFF << 13 * suit for suit in SUITS)

Layers = tuple[int, int, int, int]
"""Masks of the cards that are held once or more, twice or more, and so on to four times."""


class Plan(NamedTuple):
    """Melds with a joker in each place that no natural card of the hand fills."""

    melds: tuple[Cards, ...]
    short: int  # how many cards the hand lacks, its own jokers counted; at 0 the melds can be laid
    contract: Contract

    def complete(self, jokers: int) -> tuple[Cards, ...]:
        """Return the melds that so many jokers finish, as their cards lie in the hand."""
        return tuple(tuple(map(held_as, meld)) for meld in self._finished(jokers))

    def _finished(self, jokers: int) -> list[Cards]:
        done = []
        for meld in sorted(self.melds, key=_holes):
            if _holes(meld) <= min(jokers, self.contract.most_wilds(len(meld))):
                done.append(meld)
                jokers -= _holes(meld)
        return done

    def begun(self, jokers: int) -> tuple[Cards, ...]:
        """Return the natural cards of each other meld, where there are two or more."""
        others = sorted(self.melds, key=_holes)
        for meld in self._finished(jokers):
            others.remove(meld)
        held = (tuple(card for card in meld if card < JOKER) for meld in others)
        return tuple(cards for cards in held if len(cards) > 1)

    def wanted(self) -> Cards:
        """Return the natural cards that would fill a place in a meld of which half is held."""
        begun = [meld for meld in self.melds if 2 * _holes(meld) <= len(meld)]
        cards = {face(card) for meld in begun for card in meld if card > JOKER}
        cards |= {make(rank(meld[0]), suit) for meld in begun if JOKER in meld for suit in SUITS}
        return tuple(sorted(cards))


class _Window(NamedTuple):
    """The places that a run could take."""

    span: Span
    cards: Cards
    mask: int


def _window(suit: int, low: int, size: int) -> _Window:
    cards = tuple(make(place, suit) for place in range(low, low + size))
    return _Window(Span(suit, low, size), cards, sum(1 << card for card in cards))


_WINDOWS = [  # short before long, and high before low
    _window(suit, low, size) for size in range(RUN, 14) for low in range(15 - size, 0, -1) for suit in SUITS
]
_OF_SIZE = {size: [each for each in _WINDOWS if each.span.size == size] for size in range(RUN, 14)}


def _holes(meld: Cards) -> int:
    return sum(card >= JOKER for card in meld)


def _layers(hand: Cards) -> Layers:
    once = twice = thrice = more = 0
    for card in hand:
        if card != JOKER:
            more |= thrice & 1 << card
            thrice |= twice & 1 << card
            twice |= once & 1 << card
            once |= 1 << card
    return once, twice, thrice, more


def _less(layers: Layers, mask: int) -> Layers:
    once, twice, thrice, more = layers
    return (
        once & ~mask | twice & mask,
        twice & ~mask | thrice & mask,
        thrice & ~mask | more & mask,
        more & ~mask,
    )


class _Search:
    """Tries the runs, best first, until no choice left could do better than the best so far.

    A plan is better if the hand is fewer cards short of it, and then if it uses more natural cards.
    """

    def __init__(self, hand: Cards, contract: Contract, laid: tuple[Span, ...], room: int) -> None:
        self._hand, self._contract, self._laid, self._room = hand, contract, laid, room
        self._layers, self._jokers = _layers(hand), hand.count(JOKER)
        self._places = room + sum(contract.set_sizes)
        self._held = {number: count for number in _HIGH_FIRST if (count := _count(self._layers, number))}
        self._most_in_sets = sum(held for held, _ in self._sets(self._layers))
        self._least_naturals = [size - contract.most_wilds(size) for size in range(15)]
        needed = sum(self._least_naturals[size] for size in contract.set_sizes)
        self._sets_lack = max(0, needed - self._most_in_sets)
        self._choices: list[list[tuple[int, _Window]]] = []
        self._exact = False
        self.short, self.used = self._places + 1, -1
        self.melds: tuple[Cards, ...] = ()

    def run(self, choices: list[list[_Window]], exact: bool = False) -> "_Search":
        """Search among the choices for each run. If `exact`, only for a plan that leaves no card over."""
        for at, windows in enumerate(choices):
            if at and windows is choices[at - 1]:
                self._choices.append(self._choices[-1])
                continue
            counted = (((window.mask & self._layers[0]).bit_count(), window) for window in windows)
            self._choices.append(sorted((each for each in counted if each[0]), key=lambda each: -each[0]))
        self._exact = exact
        if exact:
            self.short, self.used = 0, len(self._hand) - self._jokers - 1
        if all(self._choices):
            self._extend(0, (), self._layers, 0, self._room, self._sets_lack)
        return self

    def _sets(self, layers: Layers) -> list[tuple[int, int]]:
        """Return the best sets, each as its number of natural cards and its rank."""
        if not self._contract.set_sizes or not self._held:
            return []
        counts, found = {number: _count(layers, number) for number in self._held}, []
        for size in self._contract.set_sizes:
            enough = size - self._contract.most_wilds(size)
            # Of ranks with too few cards left, the best has others that a run or a set could give up.
            number = max(
                counts, key=lambda each: (min(size, counts[each]), counts[each] < enough and self._held[each])
            )
            found.append((held := min(size, counts[number]), number))
            counts[number] -= held
        return found

    def _could_improve(self, used: int, lacking: int) -> bool:
        """Say whether a plan with so many natural cards, and so many that no joker may replace, is better."""
        short = max(lacking, self._places - used - self._jokers)
        return short < self.short or (short == self.short and used > self.used)

    def _extend(
        self, start: int, chosen: tuple[_Window, ...], layers: Layers, used: int, room: int, lacking: int
    ) -> None:
        if not (left := self._contract.runs - len(chosen)):
            self._consider(chosen, layers, used)
            return
        if self._exact and sum(bool(layers[0] & suit) for suit in _OF_SUIT) > left:
            return
        taken = (*self._laid, *(window.span for window in chosen))
        most = min(room, sum(layer.bit_count() for layer in layers))
        windows, *later = self._choices[len(chosen) :]
        alike = sum(each is windows for each in later)  # later runs that are chosen from the same list
        others = sum(each[0][0] for each in later[alike:])
        ceiling = used + self._most_in_sets
        for at in range(start, len(windows)):
            held, window = windows[at]
            if not self._could_improve(ceiling + min(most, held + alike * held + others), lacking):
                return
            spare, gain = room - window.span.size, (window.mask & layers[0]).bit_count()
            lacks = lacking + max(0, self._least_naturals[window.span.size] - held)
            if (
                self._could_improve(ceiling + gain + min(spare, alike * held + others), lacks)
                and spare >= RUN * (left - 1)
                and not (self._exact and left == 1 and spare)
                and not any(map(window.span.touches, taken))
            ):
                rest = _less(layers, window.mask)
                self._extend(at if alike else 0, (*chosen, window), rest, used + gain, spare, lacks)

    def _consider(self, runs: tuple[_Window, ...], layers: Layers, used: int) -> None:
        sets = self._sets(layers)
        used += sum(held for held, _ in sets)
        if len(sets) < self._contract.sets or not self._could_improve(used, 0):
            return
        melds = list(self._filled(runs, [number for _, number in sets]))
        places = [*(window.mask for window in runs), *(_OF_RANK[number] for _, number in sets)]
        lacking = _share_naturals(melds, places, len(runs), self._contract)
        if self._could_improve(used, lacking):
            self.short, self.used = max(lacking, self._places - used - self._jokers), used
            self.melds = tuple(melds[len(runs) :] + melds[: len(runs)])

    def _filled(self, runs: tuple[_Window, ...], ranks: list[int]) -> Iterator[Cards]:
        left = [card for card in self._hand if card != JOKER]

        def take(card: Card) -> Card:
            left.remove(card)
            return card

        for window in runs:
            yield tuple(take(card) if card in left else joker_as(card) for card in window.cards)
        for number, size in zip(ranks, self._contract.set_sizes, strict=True):
            alike = [card for card in left if rank(card) == number][:size]
            yield (*map(take, alike), *[JOKER] * (size - len(alike)))


def _count(layers: Layers, number: int) -> int:
    mask = _OF_RANK[number]
    once, twice, thrice, more = layers
    return (once & mask | (twice & mask) << 1 | (thrice & mask) << 2 | (more & mask) << 3).bit_count()


def _share_naturals(melds: list[Cards], places: list[int], runs: int, contract: Contract) -> int:
    """Give melds with too many jokers any natural cards that others can spare. Return how many still lack.

    The runs come first among the melds.
    """

    def excess(meld: Cards) -> int:
        return _holes(meld) - contract.most_wilds(len(meld))

    for at, fits in enumerate(places):
        while excess(meld := melds[at]) > 0:
            spare = (
                (other, card)
                for other, cards in enumerate(melds)
                if excess(cards) < 0
                for card in cards
                if card < JOKER and fits >> card & 1 and (at >= runs or joker_as(card) in meld)
            )
            if not (found := next(spare, None)):
                break
            other, card = found
            melds[other] = _replaced(melds[other], card, joker_as(card) if other < runs else JOKER)
            melds[at] = _replaced(meld, joker_as(card) if at < runs else JOKER, card)
    melds[runs:] = [tuple(sorted(meld)) for meld in melds[runs:]]
    return sum(max(0, excess(meld)) for meld in melds)


def _replaced(meld: Cards, old: Card, new: Card) -> Cards:
    at = meld.index(old)
    return (*meld[:at], new, *meld[at + 1 :])


@lru_cache(maxsize=1024)
def nearest(hand: Cards, contract: Contract, laid: tuple[Span, ...] = (), drawn: bool = True) -> Plan:
    """Return the plan that a sorted hand is least short of, beside any runs already `laid`.

    Where the whole hand must go down, one that has not `drawn` lacks the card that it will draw, too.
    """
    jokers = hand.count(JOKER)
    if not contract.whole_hand:
        search = _Search(hand, contract, laid, sum(contract.run_sizes))
        found = search.run([_OF_SIZE[size] for size in contract.run_sizes])
        return Plan(
            found.melds, found.short if found.used >= 0 else max(1, contract.size + 1 - jokers), contract
        )
    if not contract.runs:
        return Plan((), len(hand), contract)
    held, room = _layers(hand)[0], len(hand) + (not drawn)
    if drawn:
        fillable = [
            window
            for window in _WINDOWS
            if (window.mask & ~held).bit_count() <= min(jokers, contract.most_wilds(window.span.size))
        ]
        if melds := _Search(hand, contract, laid, room).run([fillable] * contract.runs, exact=True).melds:
            return Plan(melds, 0, contract)
    shortest = _OF_SIZE[RUN]
    snug = [each for each in _WINDOWS[len(shortest) :] if held >> each.cards[0] & held >> each.cards[-1] & 1]
    found = _Search(hand, contract, laid, max(room, contract.size)).run([shortest + snug] * contract.runs)
    return Plan(found.melds, max(1, found.short if found.used >= 0 else room - jokers), contract)
