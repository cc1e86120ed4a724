"""The interface through which a game supplies its computer players and its coach."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from bot.engine.match import Sight
from bot.engine.moves import Move
from bot.engine.state import Note

Moves = tuple[Move, ...]

Player = Callable[[Sight, Random], Moves]
"""Before the draw, returns the one move that starts the turn; after it, the whole rest of the turn."""


class Hint(NamedTuple):
    moves: Moves
    note: Note  # the reason


class Moment(NamedTuple):
    """A decision worth a second look."""

    weight: float  # roughly, the points at stake
    note: Note


class Strategy(NamedTuple):
    players: dict[str, Player]  # each level, and the arena's baseline
    explain: Callable[[Sight, Moves], Note]  # the reason for what `normal` chose
    judge: Callable[[Sight, Moves], Iterator[Moment]]  # a person's draw, or the rest of their turn
