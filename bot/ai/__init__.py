"""Computer players, hints and reviews. All of them decide from a seat's `Sight` and nothing else."""

from bot.ai.players import LEVELS, choose, hint
from bot.ai.reviews import review
from bot.ai.strategy import Hint
from bot.ai.thinkers import Thinkers

__all__ = ["LEVELS", "Hint", "Thinkers", "choose", "hint", "review"]
