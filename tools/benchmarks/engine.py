"""The engine's speed beside RLCard and OpenSpiel: `python -m tools.benchmarks.engine [--verify]`.

Each side is timed by process CPU time, in rounds that alternate, and the median round is reported.
"""

import json
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import click

from bot.engine import DEALER, new_match
from bot.engine.cards import Card
from bot.engine.variants.gin.deadwood import best_discard, least, mask_of
from tests.support import exhaustive
from tests.support.solver_check import disagreements

ROUNDS = 9
DEALS = 60  # a round
HANDS = 2000  # a round

Hands = Sequence[list[Card]]
MinDeadwood = Callable[[list[Card]], int]


def _rate(work: Callable[..., int], *given: Any) -> float:
    start = time.process_time()
    done = work(*given)
    return done / (time.process_time() - start)


def _our_moves(seed: int) -> int:
    """Shuffle and deal; then for each move build the seat's sight, list its options and play one."""
    rng, moves = random.Random(seed), 0
    for _ in range(DEALS):
        match = new_match("gin", 2)
        match = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
        while awaited := match.awaited:
            offered = match.variant.options(match.sight(awaited[0]).view)
            match = match.play(awaited[0], rng.choice(offered))[0]
            moves += 1
    return moves


def _rlcard_moves(seed: int) -> int:
    """The same with RLCard's game object, without the environment that encodes it for learning."""
    from rlcard.games.gin_rummy.game import GinRummyGame

    rng, moves, game = random.Random(seed), 0, GinRummyGame()
    game.np_random.seed(seed)
    for _ in range(DEALS):
        game.init_game()
        while not game.is_over():
            game.step(rng.choice(game.judge.get_legal_actions()))
            moves += 1
    return moves


def _openspiel() -> MinDeadwood:
    import pyspiel

    # It numbers cards by suit and then rank, as we do; deadwood does not care which suit is which.
    return pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood


def _our_discards(hands: Hands) -> int:
    for hand in hands:
        best_discard(hand)
    return len(hands)


def _openspiel_one_call(min_deadwood: MinDeadwood, hands: Hands) -> int:
    for hand in hands:
        min_deadwood(hand)
    return len(hands)


def measure() -> dict[str, float]:
    """Return the ratios, and the rates a second behind them."""
    min_deadwood = _openspiel()
    rates: dict[str, list[float]] = {}
    _rlcard_moves(0), _our_moves(0)  # imports and warming up are not timed
    for seed in range(1, ROUNDS + 1):
        rng = random.Random(seed)
        hands = [rng.sample(range(52), 11) for _ in range(HANDS)]
        for key, work, *given in (
            ("moves_per_s", _our_moves, seed),
            ("rlcard_moves_per_s", _rlcard_moves, seed),
            ("best_discards_per_s", _our_discards, hands),
            ("openspiel_one_call_per_s", _openspiel_one_call, min_deadwood, hands),
        ):
            rates.setdefault(key, []).append(_rate(work, *given))
    found: dict[str, float] = {key: round(statistics.median(each)) for key, each in rates.items()}
    found["moves_vs_rlcard"] = round(found["moves_per_s"] / found["rlcard_moves_per_s"], 2)
    found["deadwood_vs_openspiel_one_call"] = round(
        found["best_discards_per_s"] / found["openspiel_one_call_per_s"], 2
    )
    return found


def verify(hands: int = 100_000) -> dict[str, Any]:
    """Count the solver's disagreements with exhaustive search, and with OpenSpiel on ten cards.

    Also count the hands on which OpenSpiel's one call for eleven cards misses the best discard.
    """
    rng, min_deadwood = random.Random(0), _openspiel()
    wrong: Counter[str] = Counter()
    one_call: Counter[str] = Counter()
    with click.progressbar(range(hands), file=sys.stderr) as numbers:
        for number in numbers:
            hand, melds = exhaustive.gin_case(rng, dense=number % 2)
            wrong.update(disagreements(hand, melds))
            if min_deadwood(hand[:10]) != least(mask_of(hand[:10])):
                wrong["OpenSpiel"] += 1
            exact = min(least(mask_of(hand[:at] + hand[at + 1 :])) for at in range(11))
            one_call["dense" if number % 2 else "ordinary"] += min_deadwood(hand[:11]) != exact
    return {"hands": hands, "disagreements": dict(wrong), "openspiel_one_call_errors": dict(one_call)}


@click.command()
@click.option("--verify", "check", is_flag=True, help="Check the gin solver on 100,000 hands instead.")
def main(check: bool) -> None:
    found = verify() if check else measure()
    click.echo(json.dumps(found, indent=2))
    sys.exit(bool(found.get("disagreements")))


if __name__ == "__main__":
    main()
