"""The arena's yardsticks share code with the players that get tuned, and must never change with them."""

import random
from pathlib import Path

import pytest

from bot.ai import choose
from bot.engine import DEALER, new_match, write_record
from bot.engine.variants import VARIANTS

KEPT = Path(__file__).parent / "baselines"


def playthrough(game):
    match, rng, steps = new_match(game, 2, {"deals": 6}), random.Random(0), []
    while not match.outcome:
        if match.awaited:
            seat = match.awaited[0]
            moves = choose("baseline", match.sight(seat), len(steps))
        else:
            seat, moves = DEALER, [match.shuffled_deal(rng.shuffle)]
        match, made, _ = match.play_all(seat, moves, rng.shuffle)
        steps += made
    return write_record(game, {"deals": 6}, ["baseline"] * 2, steps)


@pytest.mark.parametrize("game", VARIANTS)
def test_baseline_plays_the_kept_match_move_for_move(game):
    assert playthrough(game) == (KEPT / f"{game}.rummy").read_text(encoding="utf-8")
