"""Playing and coaching Gin Rummy."""

from bot.ai.games.gin.coach import explain, judge
from bot.ai.games.gin.hard import hard
from bot.ai.games.gin.simple import baseline, easy, normal
from bot.ai.strategy import Strategy

STRATEGY = Strategy({"easy": easy, "normal": normal, "hard": hard, "baseline": baseline}, explain, judge)
