"""Matches between computer players, repeatable from a seed."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from random import Random
from typing import NamedTuple

from bot.ai.judge import Moves
from bot.ai.players import choose, wants_to_buy
from bot.ai.search.pool import start_pool
from bot.engine.house_rules import RuleValues
from bot.engine.match import AnyMatch, Shuffler, Sight, new_match
from bot.engine.moves import BUY, DEALER, DRAW, Step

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
    """The results of some matches, with a figure for each player."""

    matches: int
    wins: tuple[int, ...]
    thinking: tuple[Thinking, ...]

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.matches + other.matches,
            tuple(a + b for a, b in zip(self.wins, other.wins, strict=True)),
            tuple(a.plus(b) for a, b in zip(self.thinking, other.thinking, strict=True)),
        )


class Entrant(NamedTuple):
    """A level, and any habits that overrule it."""

    level: str
    trick: Callable[[Sight], Moves | None] | None = None  # returns None to leave a decision to the level
    buys: Callable[[Sight], bool] | None = None

    def choose(self, sight: Sight, seed: int) -> Moves:
        return (self.trick and self.trick(sight)) or choose(self.level, sight, seed)

    def wants_to_buy(self, sight: Sight) -> bool:
        return self.buys(sight) if self.buys else wants_to_buy(self.level, sight)


def play_decision(
    match: AnyMatch, moves: Moves, seated: Sequence[Entrant], shuffle: Shuffler
) -> tuple[AnyMatch, list[Step]]:
    """Make the awaited seat's moves. Before a draw, the first in line who wants the top card buys it."""
    seat = match.awaited[0]
    bought: list[Step] = []
    if moves == (DRAW,) and match.variant.buying:
        for buyer in match.sight(None).buyers:
            if seated[buyer].wants_to_buy(match.sight(buyer)):
                match, bought, _ = match.play_all(buyer, [BUY], shuffle)
                break
    match, steps, _ = match.play_all(seat, moves, shuffle)
    return match, bought + steps


def play_match(
    game: str, players: Sequence[str | Entrant], seed: int, number: int, rules: RuleValues | None = None
) -> Tally:
    """Play the match with this number. The same cards come round until each player has had each seat."""
    entrants, seats = [Entrant(each) if isinstance(each, str) else each for each in players], len(players)
    seated = [entrants[(seat + number) % seats] for seat in range(seats)]
    match = new_match(game, seats, rules)
    chance = Random(f"{seed} moves {number}")
    thinking = [Thinking()] * seats
    while not match.outcome:
        shuffle = Random(f"{seed} cards {number // seats} {len(match.results)}").shuffle
        match = match.play(DEALER, match.shuffled_deal(shuffle))[0]
        while match.awaited:
            seat = match.awaited[0]
            player, spent = (seat + number) % seats, 0.0
            while seat in match.awaited:
                sight, began = match.sight(seat), time.process_time()
                moves = seated[seat].choose(sight, chance.getrandbits(32))
                spent += time.process_time() - began
                match = play_decision(match, moves, seated, shuffle)[0]
            thinking[player] = thinking[player].plus(Thinking(1, spent, spent))
    sides = (match.sides[(player - number) % seats] for player in range(seats))
    return Tally(1, tuple(int(match.outcome.winners == (side,)) for side in sides), tuple(thinking))


def play_matches(
    game: str,
    players: Sequence[str | Entrant],
    seed: int,
    matches: int,
    workers: int,
    rules: RuleValues | None = None,
) -> Iterator[Tally]:
    """Yield each match's result in order. The number of workers changes nothing but the speed."""
    play = partial(play_match, game, players, seed, rules=rules)
    if workers == 1:
        yield from map(play, range(matches))
        return
    pool = start_pool(min(workers, matches))
    try:
        yield from pool.map(play, range(matches), chunksize=1 + matches // 2000)
    finally:
        pool.shutdown(cancel_futures=True)


def add_up(tallies: Iterable[Tally]) -> Tally:
    return reduce(Tally.plus, tallies)


def interval(wins: int, matches: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of the matches."""
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    return max(0.0, (middle - spread) / (matches + _Z**2)), min(1.0, (middle + spread) / (matches + _Z**2))
