"""How long it takes to pair a round of 128 players."""

import random
import time
from typing import Any

from bot.engine.variants import VARIANTS, AnyVariant
from bot.tournaments.pairing import pair
from bot.tournaments.state import MOST_PLAYERS, MOST_ROUNDS, Round
from tests.support.tournaments import with_results


def _slowest_round(game: AnyVariant, seats: int) -> float:
    rng, slowest = random.Random(seats), 0.0
    rounds: list[Round] = []
    for seed in range(MOST_ROUNDS):
        start = time.process_time()
        paired = pair(range(MOST_PLAYERS), rounds, game, seats, seed, MOST_ROUNDS)
        slowest = max(slowest, time.process_time() - start)
        rounds.append(with_results(paired, rng))
    return round(slowest, 3)


def measure() -> dict[str, Any]:
    """Play the longest tournament with random results, at every size of table, with partners and without."""
    formats = {game.sides(seats): (game, seats) for game in VARIANTS.values() for seats in game.seats}
    slowest = {f"{game.key}, {seats} seats": _slowest_round(game, seats) for game, seats in formats.values()}
    return {"pairing_128_seconds": max(slowest.values()), "slowest_round_seconds": slowest}
