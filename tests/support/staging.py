"""Setting a scene at a table: stacked deals, kept records and positions."""

import random
from pathlib import Path

from msgspec.structs import replace

from bot.engine.record import read_record

CASES = Path(__file__).parents[1] / "cases"


class Deck:
    """A seeded shuffle, which deals stacked deals first."""

    def __init__(self, seed):
        self._rng, self._orders = random.Random(seed), []

    def reseed(self, seed):
        self._rng.seed(seed)

    def stack(self, record, first=True):
        """Make the next deal the first in a record's text. A match's `first` also has its dealer chosen."""
        deal = read_record(record).steps[0][1]
        pack = [
            *(card for hand in deal.hands for card in hand),
            deal.upcard,
            *sum(deal.feet, ()),
            *deal.stock,
        ]
        pack += [] if deal.cut is None else [deal.cut]
        self._orders += [
            pack,
            *[sorted(range(len(deal.hands)), key=lambda seat: seat != deal.dealer)] * first,
        ]

    def __call__(self, cards):
        if self._orders:
            cards[:] = self._orders.pop(0)
        else:
            self._rng.shuffle(cards)


def case(name):
    return (CASES / f"{name}.rummy").read_text(encoding="utf-8")


def stage(club, match):
    """Put a position on the newest table, behind the store's back."""
    state = club.table.state
    club.table.state = replace(state, match=replace(match, log=state.match.log), draft=())


def as_if_moved(table, *members):
    """Count members as having made a move, which they need to win or to be rated, behind the store's back."""
    for member in members:
        table.state = table.state.with_chair(table.state.seat_of(member.id), has_moved=True)
