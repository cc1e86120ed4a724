"""Gin Rummy."""

from bot.engine.variants.gin.rules import GIN, GinState, GinView

__all__ = ["GIN", "GinState", "GinView"]
