"""The moves that a game offers to the player in turn, in a form that a panel can lay out."""

from typing import Literal, NamedTuple

from bot.engine.moves import Move
from bot.engine.state import Note

Group = Literal["start", "other_start", "play", "discard", "finish"]
"""The usual ways to start a turn; further ones, for a menu; melds and lay-offs; discards; ending the deal."""


class Offer(NamedTuple):
    move: Move
    group: Group
    question: Note | None = None
    """Set if the move needs confirming. Offers with the same code are asked together, best first."""
