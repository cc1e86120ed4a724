"""Decides whether to knock or wait, by sampling the other hand and playing both ways out."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.ai.games.gin.evaluation import Evaluation
from bot.ai.games.gin.simple import SHAPES
from bot.ai.search.masks import mask_of
from bot.ai.search.memory import Memory
from bot.engine.cards import Card, Cards, cards_of
from bot.engine.variants.gin import GinView
from bot.engine.variants.gin.deadwood import best_discard, best_lay_offs, best_melds, least
from bot.engine.variants.gin.rules import LAST_CARDS

_FEWEST_WORLDS, _MOST_WORLDS = 12, 48
_CLEAR = 2.0  # standard errors by which one way must lead for the sampling to stop early
_SIFTING = 0.65  # draws that a sampled hand is improved by, for each that the real one had
_TRIES = 3  # for a hand that would not have knocked already


def _swap(hand: int, card: Card) -> tuple[int, int, Card]:
    """Return the deadwood, the hand and the discard after taking a card and throwing the best."""
    count, thrown = best_discard(cards_of(hand | 1 << card))
    return count, (hand | 1 << card) ^ 1 << thrown, thrown


def sample(
    memory: Memory, size: int, holds: Sequence[float], knocks_with: int, rng: Random
) -> tuple[int, list[Card]]:
    """Return a hand that the opponent could well have without having knocked, and a stock to go with it."""
    other = memory.next_seat
    known = mask_of(memory.held[other])
    # Likely cards come first, in a weighted shuffle.
    pool = sorted((c for c in range(52) if memory.unseen[c]), key=lambda c: rng.expovariate(holds[c] + 1e-6))
    hand, free = known, mask_of(pool)
    for card in memory.held[other]:
        pairs = [pair for pair in map(mask_of, SHAPES.mates[card]) if not pair & ~(free | hand)]
        if pairs and all(pair & ~hand for pair in pairs) and hand.bit_count() <= size - 2:
            hand |= rng.choice(pairs)
    pool = [card for card in pool if not hand >> card & 1]
    short = size - hand.bit_count()
    hand, stock = hand | mask_of(pool[:short]), pool[short:]
    draws = len(memory.thrown[other]) - len(memory.wanted[other])
    for at in range(min(len(stock), round(draws * _SIFTING))):
        count, better, thrown = _swap(hand, stock[at])
        if count > knocks_with and not known >> thrown & 1:
            hand, stock[at] = better, thrown
    rng.shuffle(stock)
    return hand, stock


def _knocked(view: GinView, count: int, melds: tuple[Cards, ...], defender: int) -> int:
    """Return the knocker's points, negative if undercut."""
    if not count:
        return view.rules.gin + least(defender)
    against = least(defender ^ best_lay_offs(defender, melds))
    return against - count if count < against else against - count - view.rules.undercut


def _wait(view: GinView, mine: int, top: Card, theirs: int, stock: list[Card], knocks_with: int) -> int:
    """Return our points if we hold out for gin or an undercut, and they knock with so much deadwood."""
    own, left = least(mine), len(stock)
    while left > LAST_CARDS:
        if not SHAPES.outs(theirs) >> top & 1:
            left -= 1
            top = stock[left]
        count, theirs, top = _swap(theirs, top)
        if count <= (knocks_with if left > LAST_CARDS else view.limit):
            return -_knocked(view, count, best_melds(theirs), mine)
        if left <= LAST_CARDS:
            break
        if least(mine | 1 << top) > own:
            left -= 1
            top = stock[left]
        own, mine, top = _swap(mine, top)
        if not own or left <= LAST_CARDS + 1:
            return _knocked(view, own, best_melds(mine), theirs)
    return 0


class Showdown(NamedTuple):
    gain: float  # the points by which knocking beats waiting
    undercut: float  # the chance that the knock is undercut


def knock_or_wait(evaluation: Evaluation, knock: Card, wait: Card, rng: Random) -> Showdown:
    """Compare knocking with one card against discarding another and playing on."""
    view, holds = evaluation.view, evaluation.reading.holds[evaluation.memory.next_seat]
    hand = mask_of(view.hand)
    count, melds = least(hand ^ 1 << knock), best_melds(hand ^ 1 << knock)
    total = squares = 0.0
    undercuts = 0
    for played in range(1, _MOST_WORLDS + 1):
        knocks_with = 0 if rng.random() < evaluation.opponent.waits else view.limit
        for _ in range(_TRIES):
            theirs, stock = sample(evaluation.memory, view.rules.cards, holds, knocks_with, rng)
            if least(theirs) > knocks_with:
                break
        now = _knocked(view, count, melds, theirs)
        later = _wait(view, hand ^ 1 << wait, wait, theirs, stock, knocks_with)
        undercuts += now < 0
        gain = evaluation.value(now) - evaluation.value(later)
        total, squares = total + gain, squares + gain * gain
        if played >= _FEWEST_WORLDS and total * total > _CLEAR**2 * (squares - total * total / played):
            break
    return Showdown(total / played * evaluation.odds.points_per_chance(), undercuts / played)
