"""A table's stored form."""

import json
import random

from bot.engine.variants import variant
from bot.store.games import Person, StoredTable
from bot.tables import lobby, snapshot
from bot.tables.state import Chair, TableState


def test_house_rules_are_stored_once_and_one_that_is_missing_gets_its_default():
    state = TableState(game="rummy", rules=variant("rummy").rules({"ace": "high"}), pace="slow")
    for _ in range(2):
        state = lobby.sit(state, Chair(), Person(1, "Ann"), 0)
    state = lobby.deal(state, random.Random(0).shuffle, 0).state
    text = snapshot.dump(state)
    assert text.count("throw_back") == 1
    older = json.loads(text)
    del older["table"]["rules"]["throw_back"]
    stored = StoredTable(1, 1, 1, 0, 0, b"{}", json.dumps(older).encode(), dict(enumerate(state.people)))
    assert snapshot.load(stored) == state
