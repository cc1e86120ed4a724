"""Estimates a hand's chance of making its contract soon, and how much of that rests on each card.

The engine finds the one nearest plan. This adds up all the likely ones, each by the cards still to be had.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from bot.engine.cards import JOKER, SUITS, Card, Cards, make
from bot.engine.contract_lists import RUN, Contract
from bot.engine.melds import SHORTEST_SET
from bot.engine.variants.contract.contracts import Span

_RATE = 0.04  # the chance that one unseen card comes soon
_ANY_RUN = 0.003  # the chance of a run of which no two cards are held
_ANY_SET = 0.06  # of a set from each of three lone cards
_SLIGHT = 0.015  # a choice of runs with less than this part of the best one's chance is left out
_SPARE = 0.6  # how far a likelier run makes the next one needless
_END = 0.3  # the part of a run's chance that rests on a fifth card, where the whole hand must go down
_LONGER = 0.2  # multiplies `_ANY_RUN` for each card past the fourth


@cache
def _runs(size: int) -> list[tuple[Cards, int, Span]]:
    return [
        (cards, sum(1 << card for card in cards), Span(suit, low, size))
        for suit in SUITS
        for low in range(1, 16 - size)
        for cards in [tuple(make(place, suit) for place in range(low, low + size))]
    ]


@cache
def _touching(span: Span, sizes: tuple[int, ...]) -> tuple[Span, ...]:
    return tuple(other for size in set(sizes) for *_, other in _runs(size) if span.touches(other))


_ENDS = {
    span: [make(place, span.suit) for place in (span.low - 1, span.low + RUN) if 1 <= place <= 14]
    for *_, span in _runs(RUN)
}


def _at_least(wanted: int, chances: Sequence[float]) -> float:
    fewer = [1.0] + [0.0] * (wanted - 1)
    for chance in chances:
        for made in range(wanted - 1, -1, -1):
            fewer[made] = fewer[made] * (1 - chance) + (fewer[made - 1] * chance if made else 0)
    return 1 - sum(fewer)


def _set_chance(held: int, outs: float) -> float:
    if held >= 3 or held <= 0:
        return float(held > 0)
    return 1 - math.exp(-outs) * (1 + outs * (held == 1))


@lru_cache(maxsize=4096)
def _sets(wanted: int, ranks: tuple[tuple[int, float], ...]) -> tuple[float, tuple[float, ...]]:
    """Return the chance of enough sets from (held, expected) counts, and what a card of each adds to it."""
    chances = [*(_set_chance(*each) for each in ranks), *[_ANY_SET] * 3]
    whole = _at_least(wanted, chances)
    return whole, tuple(
        whole - _at_least(wanted, [*chances[:at], _set_chance(held - 1, outs), *chances[at + 1 :]])
        for at, (held, outs) in enumerate(ranks)
    )


class Prospects:
    def __init__(self, hand: Cards, contract: Contract, unseen: Sequence[int]) -> None:
        self._contract = contract
        self._counts = counts = [0] * (JOKER + 1)
        for card in hand:
            counts[card] += 1
        wild = 0.1 + 0.3 * unseen[JOKER] + 0.7 * bool(counts[JOKER])
        self._comes = comes = [1 - math.exp(-_RATE * (copies + wild)) for copies in range(5)]
        self._unseen, self._rests = unseen, [0.0] * (JOKER + 1)
        self._ranks = [
            (
                [card for card in range(index, JOKER, 13) if counts[card]],
                _RATE * (sum(unseen[index:JOKER:13]) + wild),
            )
            for index in range(13 if contract.sets else 0)
            if sum(counts[index:JOKER:13]) > 1
        ]
        held = sum(1 << card for card in set(hand))
        self._runs = {
            size: sorted(
                (
                    (math.prod([comes[unseen[card]] for card in cards if not counts[card]]), cards, span)
                    for cards, mask, span in _runs(size)
                    if (mask & held).bit_count() > 1
                ),
                reverse=True,
            )
            for size in set(contract.run_sizes)
        }
        self._best = 0.0
        self.chance = self._with_runs(contract.runs, 0, 1.0, ())

    def without(self, card: Card) -> float:
        """Return the chance once this card is gone."""
        least = self.chance * 0.02
        return least if card == JOKER else max(self.chance - self._rests[card], least)

    def _with_runs(self, left: int, start: int, weight: float, barred: tuple[Span, ...]) -> float:
        if not left:
            self._best = max(self._best, weight)
            return self._with_sets(weight) if self._contract.sets else weight
        counts, comes, unseen, rests, total = self._counts, self._comes, self._unseen, self._rests, 0.0
        size, *later = self._contract.run_sizes[-left:]
        runs, alike = self._runs[size], later.count(size)
        for at in range(start, len(runs)):
            most, cards, span = runs[at]
            if weight * most ** (1 + alike) < self._best * _SLIGHT:
                break
            if span in barred:
                continue
            chance, used = 1.0, []
            for card in cards:
                if counts[card]:
                    counts[card] -= 1
                    used.append(card)
                else:
                    chance *= comes[unseen[card]]
            part = self._with_runs(
                left - 1,
                at if alike else 0,
                weight * chance,
                barred + _touching(span, self._contract.run_sizes),
            )
            for card in used:
                if not counts[card]:
                    rests[card] += part * (1 - comes[unseen[card]])
                counts[card] += 1
            if self._contract.whole_hand:
                for card in _ENDS[span]:
                    if counts[card] == 1:
                        rests[card] += part * _END
            total += part
            if left == 1 or chance == most:
                weight *= 1 - _SPARE * chance
        any_run = _ANY_RUN * _LONGER ** (size - RUN)
        if weight * any_run ** (1 + alike) < self._best * _SLIGHT:
            return total
        return total + self._with_runs(left - 1, len(runs) if alike else 0, weight * any_run, barred)

    def _with_sets(self, weight: float) -> float:
        counts, rests = self._counts, self._rests
        # A larger set is weighed as a set of three that lacks as many cards, or two at the most.
        extra = self._contract.set_sizes[-1] - SHORTEST_SET
        held = [sum([counts[card] for card in cards]) for cards, _ in self._ranks]
        ranks = tuple(
            [
                (count and max(1, count - extra), outs)
                for count, (_, outs) in zip(held, self._ranks, strict=True)
            ]
        )
        chance, parts = _sets(self._contract.sets, ranks)
        for (cards, _), part in zip(self._ranks, parts, strict=True):
            for card in cards:
                if counts[card]:
                    rests[card] += weight * part
        return weight * chance
