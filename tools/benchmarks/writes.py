"""The bytes that the store writes for a turn in a match's 200th deal, against its 2nd."""

import random
import tempfile
from pathlib import Path

from bot.ai.players import choose
from bot.engine.house_rules import TARGETS, RuleValues
from bot.store.games import Person
from bot.store.store import Store
from bot.tables.plan import TablePlan
from bot.tables.table import Table
from tests.support.registry import open_registry
from tools.benchmarks.rig import BUILD, Report

GAMES: dict[str, RuleValues] = {"rummy": {"rummy_bonus": "none"}, "gin": {}, "indian": {}}
"""With their house rules. Others reach the highest target, or their last contract, before 200 deals."""
PEOPLE = (Person(1, "Ann"), Person(2, "Bo"))


async def _step(table: Table) -> bool:
    """Make the next draw, or play the rest of the turn, and say whether that ended the turn."""
    before, seat = table.state, table.state.awaited
    assert seat is not None, f"the match ended after {before.deals_done} deals"
    after = await table.play(PEOPLE[seat].id, choose("normal", before.sight(seat), 0), None)
    return after.awaited != seat or after.deals_done != before.deals_done


async def _deal(store: Store, table: Table, number: int) -> Report:
    """Play up to a deal and through it, emptying the write-ahead log before each commit to weigh it after."""
    while table.state.deals_done < number - 1:
        await _step(table)
    database, written, turns = store._database, 0, 0
    log = Path(f"{database.path}-wal")
    while table.state.deals_done < number:
        assert await database.checkpoint()
        turns += await _step(table)
        written += log.stat().st_size  # noqa: ASYNC240
    return {"deal": number, "turns": turns, "bytes_a_turn": round(written / turns)}


async def measure(quick: bool) -> Report:
    """Two people play each game to the highest target allowed. The figure is that of the worst game."""
    found = {}
    for game, rules in GAMES.items():
        with tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD) as folder:
            async with open_registry(Path(folder), random.Random(0).shuffle) as registry:
                plan = TablePlan(PEOPLE, game=game, rules={**rules, "target": TARGETS[-1]}, deal_at_once=True)
                store, table = registry.services.store, await registry.open(1, [1], plan)
                found[game] = [await _deal(store, table, number) for number in (2, 20 if quick else 200)]
    growth = max(late["bytes_a_turn"] / early["bytes_a_turn"] for early, late in found.values())
    return {"turn_bytes_deal_200_over_2": round(growth, 2), "writes": found}
