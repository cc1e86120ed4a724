"""Two-player matches between computer players, repeatable from a seed."""

import math
import time
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from bot.ai.players import choose
from bot.ai.search.pool import start_pool
from bot.engine.match import new_match
from bot.engine.moves import DEALER

_Z = 1.96  # standard errors in a 95% interval


class Thinking(NamedTuple):
    """One player's processor time, in seconds. A turn is the draw and all that follows it."""

    turns: int = 0
    total: float = 0.0
    longest: float = 0.0

    def plus(self, other: "Thinking") -> "Thinking":
        return Thinking(self.turns + other.turns, self.total + other.total, max(self.longest, other.longest))

    @property
    def mean(self) -> float:
        return self.total / max(self.turns, 1)


class Tally(NamedTuple):
    """The results of some matches, the first player's figure first in each pair."""

    matches: int
    wins: tuple[int, ...]
    thinking: tuple[Thinking, ...]


def play_match(game: str, players: tuple[str, str], seed: int, number: int) -> Tally:
    """Play the match with this number. An even one and the next get the same cards, with seats swapped."""
    match = new_match(game, 2)
    chance = Random(f"{seed} moves {number}")
    thinking = [Thinking(), Thinking()]
    while not match.outcome:
        shuffle = Random(f"{seed} cards {number // 2} {len(match.results)}").shuffle
        match = match.play(DEALER, match.shuffled_deal(shuffle))[0]
        while match.awaited:
            seat = match.awaited[0]
            player, spent = (seat + number) % 2, 0.0
            while seat in match.awaited:
                sight, began = match.sight(seat), time.process_time()
                moves = choose(players[player], sight, chance.getrandbits(32))
                spent += time.process_time() - began
                match = match.play_all(seat, moves, shuffle)[0]
            thinking[player] = thinking[player].plus(Thinking(1, spent, spent))
    wins = tuple(int(match.outcome.winners == ((player + number) % 2,)) for player in (0, 1))
    return Tally(1, wins, tuple(thinking))


def play_matches(
    game: str, players: tuple[str, str], seed: int, matches: int, workers: int
) -> Iterator[Tally]:
    """Yield each match's result in order. The number of workers changes nothing but the speed."""
    play = partial(play_match, game, players, seed)
    if workers == 1:
        yield from map(play, range(matches))
        return
    pool = start_pool(min(workers, matches))
    try:
        yield from pool.map(play, range(matches), chunksize=1 + matches // 2000)
    finally:
        pool.shutdown(cancel_futures=True)


def add_up(tallies: Iterable[Tally]) -> Tally:
    total = Tally(0, (0, 0), (Thinking(), Thinking()))
    for each in tallies:
        total = Tally(
            total.matches + each.matches,
            tuple(a + b for a, b in zip(total.wins, each.wins, strict=True)),
            tuple(a.plus(b) for a, b in zip(total.thinking, each.thinking, strict=True)),
        )
    return total


def interval(wins: int, matches: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of the matches."""
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    return max(0.0, (middle - spread) / (matches + _Z**2)), min(1.0, (middle + spread) / (matches + _Z**2))
