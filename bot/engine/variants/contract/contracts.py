"""The judging of melds against a contract."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Cards, Seat, suit
from bot.engine.contract_lists import RUN, Contract
from bot.engine.melds import SHORTEST_SET, MeldRules, TableMeld, lay, readings
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.variants.contract.state import ContractRules

MELD_RULES = MeldRules("high", shortest_run=RUN, repeated_suits=True, sets_of_three=True)


def meld_rules_of(rules: ContractRules) -> MeldRules:
    return MELD_RULES._replace(wild_rank=rules.wild_rank, wild_limit=rules.wild_limit)


class Span(NamedTuple):
    """Where a run lies. An ace's place is 1 or 14."""

    suit: int
    low: int
    size: int

    def touches(self, other: "Span") -> bool:
        """Say whether one run carries straight on from the other."""
        return self.suit == other.suit and other.low - self.low in (self.size, -other.size)


def span_of(run: TableMeld) -> Span:
    return Span(suit(run.cards[0]), run.low, len(run.cards))


def _place(sizes: tuple[int, ...], size: int, exact: bool) -> int | None:
    """Return the place among a contract's sizes, largest first, that a meld of this size would fill."""
    return next((at for at, each in enumerate(sizes) if each == size or (each < size and not exact)), None)


def still_to_make(contract: Contract, melds: Sequence[TableMeld]) -> Contract:
    """Return what is left of a contract besides some melds that have a place in it."""
    sets, runs = list(contract.set_sizes), list(contract.run_sizes)
    for meld in melds:
        sizes = runs if meld.low else sets
        del sizes[_place(tuple(sizes), len(meld.cards), exact=False) or 0]
    return contract._replace(set_sizes=tuple(sets), run_sizes=tuple(runs))


def lay_one(cards: Cards, seat: Seat, meld_rules: MeldRules, big_set: bool) -> TableMeld:
    """Return cards as a meld. With `big_set`, four or more that could be a set are one."""
    if not cards:
        raise IllegalMove(Reason.NO_CARDS)
    if all(map(meld_rules.is_wild, cards)):
        raise IllegalMove(Reason.NO_NATURAL, cards=cards)
    only_sets = meld_rules._replace(sets_of_three=False, shortest_run=len(cards) + 1)
    return lay(cards, None, only_sets if big_set and any(readings(cards, only_sets)) else meld_rules, seat)


def lay_towards(
    rules: ContractRules, number: int, laid: tuple[TableMeld, ...], groups: Sequence[Cards], seat: Seat
) -> tuple[TableMeld, ...]:
    """Return the melds laid so far and then these, or refuse one that has no place in the contract."""
    contract = rules.contract(number)
    exact = rules.going_down == "exact" and not contract.whole_hand
    plain = exact and {*contract.set_sizes} <= {SHORTEST_SET} and {*contract.run_sizes} <= {RUN}
    for cards in groups:
        left = still_to_make(contract, laid)
        try:
            meld = lay_one(
                cards, seat, meld_rules_of(rules), _place(left.set_sizes, len(cards), exact) is not None
            )
        except IllegalMove as refusal:
            if plain or refusal.reason is not Reason.SET_OF_THREE:
                raise
            raise IllegalMove(Reason.NOT_IN_CONTRACT, cards=cards, number=number, contract=contract) from None
        sizes = left.run_sizes if meld.low else left.set_sizes
        if _place(sizes, len(cards), exact) is None:
            reason = Reason.RUN_OF_FOUR if sizes and plain else Reason.NOT_IN_CONTRACT
            raise IllegalMove(reason, cards=meld.cards, number=number, contract=contract)
        for other in laid:
            if meld.low and other.low and span_of(meld).touches(span_of(other)):
                raise IllegalMove(Reason.RUNS_TOUCH, cards=meld.cards, tabled=other.cards)
        laid += (meld,)
    return laid
