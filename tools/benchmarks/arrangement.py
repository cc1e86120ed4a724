"""Times Indian Rummy's best arrangement, and compares each with trying every one."""

import random
import time

from bot.engine.cards import Cards
from bot.engine.variants.indian.arrangement import arrange
from tests.support.indian_check import faults, random_hand

HANDS = 20_000


def _milliseconds(hand: Cards, wild: int) -> float:
    arrange.cache_clear()
    start = time.process_time()
    arrange(hand, wild)
    return 1000 * (time.process_time() - start)


def measure() -> dict[str, float]:
    rng, times, wrong, complete = random.Random(0), [], 0, 0
    for hand, wild in (random_hand(rng) for _ in range(HANDS)):
        times.append(_milliseconds(hand, wild))
        wrong += bool(faults(hand, wild, best := arrange(hand, wild)))
        complete += best.is_complete
    return {
        "arrangement_mean_ms": round(sum(times) / HANDS, 2),
        "arrangement_worst_ms": round(max(times), 1),
        "arrangements_wrong": wrong,
        "hands": HANDS,
        "complete_hands": complete,
    }
