"""Counts failed requests and reply times, for the monitoring endpoint."""

from bisect import bisect_left
from collections import Counter

from bot.ui.delivery.faults import Fault, fault_of

REPLY_BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 1.5, 3.0, float("inf"))
"""The upper ends, in seconds, of the bands in which reply times are counted."""


class Metrics:
    def __init__(self) -> None:
        self.faults: Counter[Fault] = Counter()
        self.missed_deadlines = 0
        self.replies = [0] * len(REPLY_BOUNDS)
        self.reply_seconds = 0.0

    def failed(self, error: BaseException) -> Fault:
        fault = fault_of(error)
        self.faults[fault] += 1
        return fault

    def replied(self, seconds: float) -> None:
        """Count the time from an interaction's arrival to its first response."""
        self.replies[bisect_left(REPLY_BOUNDS, seconds)] += 1
        self.reply_seconds += seconds
