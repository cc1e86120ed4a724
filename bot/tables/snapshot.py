"""The stored form of a table's state. Format 1 holds the house rules three times, and format 2 once."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.match import dump_match, load_match
from bot.engine.variants import variant
from bot.store.games import StoredTable
from bot.tables.sharing import shared
from bot.tables.state import IDLE_LIFE, TableState

FORMAT = 2


class _Snapshot(Struct):
    format: Literal[1, 2]
    table: dict[str, Any]
    match: dict[str, Any] | None


_DECODER = msgspec.json.Decoder(_Snapshot)


def dump(state: TableState) -> str:
    table, match = (
        replace(state, people=(), applicant=None, moderator=state.moderator and "", match=None),
        state.match and dump_match(state.match),
    )
    return msgspec.json.encode({"format": FORMAT, "table": table, "match": match}).decode()


def load(stored: StoredTable) -> TableState:
    """Read a table back. A house rule that is newer than the table gets its default."""
    snapshot = _DECODER.decode(stored.snapshot)
    state = msgspec.convert(snapshot.table, TableState)
    rules = msgspec.convert(snapshot.table["rules"], variant(state.game).rules_type)
    people = tuple(stored.people.get(seat) for seat in range(len(state.chairs)))
    applicant = stored.people.get(len(people))
    match = load_match(snapshot.match, rules) if snapshot.match else None
    state = replace(
        state,
        rules=rules,
        match=match,
        people=people,
        applicant=applicant,
        seat_request=state.seat_request if applicant else None,
    )
    if snapshot.format == 1 and state.solo and state.stage == "playing":  # its deadline was the turn's
        state = replace(state, deadline=state.turn_began + IDLE_LIFE)
    return shared(state)
