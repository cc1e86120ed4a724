"""Lets tables share equal values, of which thousands of open games would each hold a copy.

Only what has few possible values is shared: events, chairs, house rules and short melds.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

from msgspec.structs import replace

from bot.engine.cards import Cards
from bot.engine.house_rules import HouseRules, Value
from bot.engine.match import AnyMatch
from bot.engine.melds import TableMeld
from bot.engine.state import DealResult, Shown, Sum
from bot.tables.state import TableState

T = TypeVar("T", bound=Hashable)

_SHORT = 4  # cards
_NO_POINTS = Sum()


@lru_cache(maxsize=16384)
def _first_seen(value: Hashable) -> Hashable:
    return value


def _the_one(value: T) -> T:
    return cast(T, _first_seen(value))


@lru_cache(maxsize=256)
def _by_key(rules: HouseRules) -> dict[str, Value]:
    return rules.by_key()


def _cards(cards: Cards) -> Cards:
    return _the_one(cards) if len(cards) <= _SHORT else cards


def _meld(meld: TableMeld) -> TableMeld:
    return replace(meld, cards=_cards(meld.cards), played_by=_the_one(meld.played_by))


def _shown(shown: Shown) -> Shown:
    return replace(shown, melds=tuple(map(_cards, shown.melds)))


def _result(result: DealResult) -> DealResult:
    sums = tuple(_NO_POINTS if each == _NO_POINTS else each for each in result.sums)
    return replace(result, ending=_the_one(result.ending), shown=tuple(map(_shown, result.shown)), sums=sums)


def _match(match: AnyMatch, before: AnyMatch | None) -> AnyMatch:
    """Share all of a match but the results and events that it had before."""
    assert match.deal
    rules, deals = _the_one(match.deal.rules), len(before.results) if before else 0
    events = len(before.log) if before and deals == len(match.results) else 0
    return replace(
        match,
        game=_the_one(match.game),
        rules=_by_key(rules),
        deal=replace(match.deal, rules=rules, melds=tuple(map(_meld, match.deal.melds))),
        log=(*match.log[:events], *map(_the_one, match.log[events:])),
        results=(*match.results[:deals], *map(_result, match.results[deals:])),
    )


def shared(state: TableState, before: AnyMatch | None = None) -> TableState:
    """Return an equal state that takes less room. `before` is its match as it was last shared."""
    return replace(
        state,
        game=_the_one(state.game),
        pace=_the_one(state.pace),
        rules=_the_one(state.rules),
        chairs=tuple(map(_the_one, state.chairs)),
        match=_match(state.match, before) if state.match and state.match.deal else state.match,
    )
