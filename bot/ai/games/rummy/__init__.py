"""Playing and coaching Rummy."""

from bot.ai.games.rummy.coach import explain, judge
from bot.ai.games.rummy.hard import hard
from bot.ai.games.rummy.simple import baseline, easy, normal
from bot.ai.strategy import Strategy

STRATEGY = Strategy({"easy": easy, "normal": normal, "hard": hard, "baseline": baseline}, explain, judge)
