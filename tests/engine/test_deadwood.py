import random

import pytest

from bot.engine.cards import cards_of
from bot.engine.variants.gin.deadwood import arrangements, best_melds, mask_of
from tests.support import exhaustive
from tests.support.solver_check import disagreements


@pytest.mark.parametrize("dense", [False, True])
def test_solver_agrees_with_exhaustive_search(dense):
    rng = random.Random(1)
    for _ in range(750):
        hand, melds = exhaustive.gin_case(rng, dense)
        assert not disagreements(hand, melds), (hand, melds)


def test_every_arrangement_within_the_limit_is_found():
    rng = random.Random(2)
    for _ in range(200):
        hand = exhaustive.gin_cards(rng, 10, dense=True)
        left = {frozenset(hand).difference(*melds) for melds in arrangements(mask_of(hand), 15)}
        assert left == {each for each in exhaustive.leftovers(hand) if exhaustive.count(each) <= 15}
        best = best_melds(mask_of(hand))
        assert all(map(exhaustive.is_gin_meld, best))
        assert exhaustive.count(set(hand).difference(*best)) == exhaustive.deadwood(hand)
        assert cards_of(mask_of(hand)) == tuple(sorted(hand))
