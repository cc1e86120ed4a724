"""Lets tables share equal values, of which thousands of open games would each hold a copy.

Only what has few possible values is shared: events, chairs, house rules, short melds and small scores.
The hands of finished deals all differ, but are seldom read, so they are packed.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from bot.engine.house_rules import HouseRules, Value
from bot.engine.match import AnyMatch
from bot.engine.melds import TableMeld
from bot.engine.state import DealResult, Shown, Sum
from bot.tables.state import TableState

T = TypeVar("T", bound=Hashable)

_SHORT = 4  # cards
_HANDS = msgspec.msgpack.Decoder(tuple[Shown, ...])


class _PackedHands:
    """Stands for a `DealResult.shown`, in a seventh of the room. It is unpacked whenever it is read."""

    __slots__ = ("_packed",)

    def __init__(self, hands: tuple[Shown, ...]) -> None:
        self._packed = msgspec.msgpack.encode(tuple(hands))

    def _hands(self) -> tuple[Shown, ...]:
        return _HANDS.decode(self._packed)

    def __getitem__(self, seat: int) -> Shown:
        return self._hands()[seat]

    def __iter__(self) -> Iterator[Shown]:
        return iter(self._hands())

    def __len__(self) -> int:
        return len(self._hands())

    def __eq__(self, other: object) -> bool:
        return self._hands() == other

    def __hash__(self) -> int:
        return hash(self._hands())

    def __reduce__(self) -> tuple[object, ...]:
        """A search process gets the plain tuple, and so need not import this layer."""
        return tuple, (self._hands(),)


@lru_cache(maxsize=16384)
def _first_seen(value: Hashable) -> Hashable:
    return value


def _the_one(value: T) -> T:
    return cast(T, _first_seen(value))


@lru_cache(maxsize=256)
def _by_key(rules: HouseRules) -> dict[str, Value]:
    return rules.by_key()


def _meld(meld: TableMeld) -> TableMeld:
    cards = _the_one(meld.cards) if len(meld.cards) <= _SHORT else meld.cards
    return replace(meld, cards=cards, played_by=_the_one(meld.played_by))


def _sum(score: Sum) -> Sum:
    return _the_one(score) if len(score.terms) <= 1 else score


def _result(result: DealResult) -> DealResult:
    shown, sums = _PackedHands(result.shown), tuple(map(_sum, result.sums))
    return replace(result, ending=_the_one(result.ending), shown=shown, sums=sums)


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
        chairs=_the_one(tuple(map(_the_one, state.chairs))),
        claims=_the_one(state.claims),
        match=_match(state.match, before) if state.match and state.match.deal else state.match,
    )
