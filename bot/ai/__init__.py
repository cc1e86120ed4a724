"""Computer players, hints and reviews. All of them decide from a seat's `Sight` and nothing else."""

from bot.ai.coach import hint, review
from bot.ai.players import LEVELS, choose
from bot.ai.search.pool import SearchPool
from bot.ai.strategy import Hint

__all__ = ["LEVELS", "Hint", "SearchPool", "choose", "hint", "review"]
