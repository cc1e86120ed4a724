"""Chooses a computer player's move, and whether it buys."""

from random import Random
from typing import Literal, get_args

from bot.ai.games import STRATEGIES
from bot.ai.judge import Moves
from bot.ai.wild_twos import real_moves, with_jokers
from bot.engine.match import Sight

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
BASELINE = "baseline"
"""The arena's fixed yardstick. It is never seated at a table."""


def choose(level: str, sight: Sight, seed: int) -> Moves:
    """Return the awaited seat's draw, or, once it has drawn, the rest of its turn.

    The same arguments always give the same moves.
    """
    players = STRATEGIES[sight.variant.base].players
    if level not in players:
        raise ValueError(f"unknown level {level!r}: choose from {', '.join(players)}")
    if sight.view.seat not in sight.view.awaited:
        raise ValueError("it is not this seat's turn")
    return real_moves(players[level](with_jokers(sight), Random(seed)), sight)


def wants_to_buy(level: str, sight: Sight) -> bool:
    """Say whether a seat that may buy would. A table asks while it is locked, so this must be quick."""
    buys = STRATEGIES[sight.variant.base].buyers.get(level)
    return bool(buys and buys(with_jokers(sight)))
