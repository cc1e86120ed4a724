"""Gin Rummy."""

from bot.engine.variants.gin.rules import GIN, GinView

__all__ = ["GIN", "GinView"]
