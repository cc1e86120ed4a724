"""Playing and coaching 500 Rum."""

from bot.ai.games.five_hundred.coach import explain, judge
from bot.ai.games.five_hundred.hard import hard
from bot.ai.games.five_hundred.simple import baseline, easy, normal
from bot.ai.strategy import Strategy

STRATEGY = Strategy({"easy": easy, "normal": normal, "hard": hard, "baseline": baseline}, explain, judge)
