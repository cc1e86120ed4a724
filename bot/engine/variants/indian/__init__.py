"""Indian Rummy."""

from bot.engine.variants.indian.rules import INDIAN, IndianView

__all__ = ["INDIAN", "IndianView"]
