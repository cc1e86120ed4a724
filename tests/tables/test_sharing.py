"""Tables share equal values, and are no different for it."""

import pickle

import pytest

from bot.ai.players import choose
from bot.engine.variants import VARIANTS, variant
from bot.store.games import Person
from bot.tables import lobby, snapshot, turns
from bot.tables.chance import Chance
from bot.tables.sharing import shared
from bot.tables.state import Chair, TableState


def positions(game):
    """Yield each position of a first deal and the start of a second, before and after it is shared."""
    state = TableState(game=game, rules=variant(game).rules({}), pace="slow", chance=Chance(b"1"))
    for number in (1, 2):
        state = lobby.sit(state, Chair(), Person(number, "Ann"), 0)
    state = shared(lobby.deal(state, 0).state)
    while state.awaited is not None and not (state.deals_done and len(state.match.log) > 5):
        seat, before = state.awaited, state.match
        progress = state.play_all(before, seat, choose("normal", before.sight(seat), 0))
        plain = turns.advance(state, progress, 0).state
        yield plain, (state := shared(plain, before))


@pytest.mark.parametrize("game", VARIANTS)
def test_a_shared_state_is_stored_byte_for_byte_as_the_plain_one(game):
    for plain, state in positions(game):
        assert state == plain and snapshot.dump(state) == snapshot.dump(plain)
    assert state.deals_done


def test_two_tables_hold_one_copy_of_their_rules_events_and_scores():
    one, other = ([*positions("rummy")][-1][1].match for _ in range(2))
    assert one.rules is other.rules and one.log[-1] is other.log[-1]
    assert all(
        mine is theirs for mine, theirs in zip(one.results[0].sums, other.results[0].sums, strict=True)
    )


def test_packed_hands_read_as_they_were_and_reach_a_search_as_a_plain_tuple():
    pair = next(each for each in positions("gin") if each[0].deals_done)
    plain, packed = (state.match.results[0].shown for state in pair)
    assert type(packed) is not tuple and packed[1].loose
    assert (len(packed), packed[1], tuple(packed), hash(packed)) == (2, plain[1], plain, hash(plain))
    assert type(sent := pickle.loads(pickle.dumps(packed))) is tuple and sent == plain
