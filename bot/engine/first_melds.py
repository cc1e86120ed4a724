"""The search for a seat's first melds, at a table where they must reach a minimum."""

from collections.abc import Iterator
from functools import lru_cache

from bot.engine.cards import JOKER, SUITS, Cards, joker_as, make
from bot.engine.finding import grouped, melds_with, new_melds, wilds_allowed, with_a_joker
from bot.engine.melds import SHORTEST_SET, run_fits, without
from bot.engine.moves import Meld, Melds
from bot.engine.spot import Spot

WAIVED_AT = 1  # a move that leaves no more cards than this need not reach the minimum


def first_melds(spot: Spot) -> Meld | Melds | None:
    """Return a legal first move of melds, with as few jokers as will do, if there is one."""
    # The table has no bearing on first melds, and leaving it out lets more questions share an answer.
    melds = _search(spot._replace(seat=0, hand=tuple(sorted(spot.hand)), melds=()))
    if not melds:
        return None
    return melds[0] if len(melds) == 1 else Melds(tuple(meld.cards for meld in melds))


@lru_cache(maxsize=256)
def _search(spot: Spot) -> tuple[Meld, ...]:
    shown = tuple(Meld(cards) for cards in grouped(spot.hand, spot.meld_rules) if len(cards) < 13)
    cards = [card for meld in shown for card in meld.cards]
    if (
        sum(spot.worth(meld.cards) for meld in shown) >= spot.minimum
        and spot.duty in (None, *cards)
        and len(spot.hand) - len(cards) >= spot.keep
    ):
        return shown  # the melds that the player sees in their hand
    jokers = spot.hand.count(JOKER)
    for used in range(spot.duty == JOKER, jokers + 1):
        if found := _Search(spot, jokers - used).run():
            return found
    return ()


class _Search:
    """Tries the melds of a hand, the dearest first, while some of its jokers are held back."""

    def __init__(self, spot: Spot, held_back: int) -> None:
        self._spot, self._held_back = spot, held_back
        self._failed: dict[Cards, int] = {}  # the least that each hand has failed to make

    def run(self) -> tuple[Meld, ...]:
        spot = self._spot
        hand = without(spot.hand, (JOKER,) * self._held_back)
        if spot.duty is None:
            firsts = self._melds(hand)
        elif spot.duty == JOKER:
            firsts = (each for meld in self._melds(hand) for each in with_a_joker(meld))
        else:
            firsts = melds_with(hand, spot.duty, spot.meld_rules)
        return self._after_one_of(firsts, hand, spot.minimum)

    def _after_one_of(self, melds: Iterator[Meld], hand: Cards, needed: int) -> tuple[Meld, ...]:
        spot = self._spot
        for worth, meld in sorted(
            ((spot.worth(each.cards), each) for each in melds), key=lambda each: -each[0]
        ):
            rest = without(hand, meld.cards)
            if (left := len(rest) + self._held_back) < spot.keep:
                continue
            if worth >= needed or left <= WAIVED_AT:
                return (meld,)
            if needed - worth < self._failed.get(rest, needed + 1):
                if more := self._after_one_of(self._melds(rest), rest, needed - worth):
                    return (meld, *more)
                self._failed[rest] = needed - worth
        return ()

    def _melds(self, hand: Cards) -> Iterator[Meld]:
        """Yield the melds with a natural card, and the dearest ones of jokers alone."""
        rules = self._spot.meld_rules
        yield from new_melds(hand, rules)
        dearest = max(range(1, 14), key=self._spot.worths.__getitem__)
        for size in range(SHORTEST_SET, hand.count(JOKER) + 1):
            low = 15 - size if run_fits(15 - size, size, rules) else 14 - size
            ways = [[make(low + at, 0) for at in range(size)], [make(dearest, suit) for suit in SUITS[:size]]]
            for meld in (tuple(map(joker_as, faces)) for faces in ways if len(faces) == size):
                if wilds_allowed(meld, rules):
                    yield Meld(meld)
