"""Playing and coaching 500 Rum."""

from bot.ai.games.five_hundred.coach import explain, judge
from bot.ai.games.five_hundred.simple import baseline, easy, normal
from bot.ai.strategy import Strategy

STRATEGY = Strategy({"easy": easy, "normal": normal, "hard": normal, "baseline": baseline}, explain, judge)
