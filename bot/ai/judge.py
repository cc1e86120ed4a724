"""The one judgement behind `hard`'s moves, hints and reviews."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.moves import Move

Moves = tuple[Move, ...]
"""A decision: before the draw, the one move that starts the turn; after it, the whole rest of the turn.

It stops short where the hand is emptied, if that brings a foot which its player has not seen.
"""


class Judge(ABC):
    """Values the decisions open to the awaited seat. The same sight must always get the same answers."""

    least_cost: ClassVar[float]
    """A review passes over a decision that cost fewer points than this."""

    realised: ClassVar[float] = 1.0
    """The real points that one of `points` is worth, as measured by playing decisions out both ways."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight

    @abstractmethod
    def candidates(self) -> Sequence[Moves]:
        """Return the legal decisions worth weighing, at least one. The first wins a tie."""

    @abstractmethod
    def points(self, moves: Moves) -> float:
        """Return what any legal decision is worth, a candidate or not. Only differences matter."""

    @abstractmethod
    def safety(self, card: Card) -> float:
        """Return the part of a discard's `points` that comes from what the next seat may make of it."""

    @cached_property
    def best(self) -> Moves:
        candidates = self.candidates()
        return candidates[0] if len(candidates) == 1 else max(candidates, key=self.points)

    def cost(self, worse: Moves) -> float:
        """Return the points that a player may expect to lose by this decision, against the best."""
        return self.realised * (self.points(self.best) - self.points(worse))

    def rng(self) -> Random:
        """Return a source of samples that depends on the sight alone."""
        view = self.sight.view
        return Random(f"{view.hand} {view.stock} {view.turns}")

    @classmethod
    def play(cls, sight: Sight, rng: Random) -> Moves:
        """The `hard` player."""
        return cls(sight).best
