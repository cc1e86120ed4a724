"""How often one member can make the bot post, mention somebody or redraw a public message.

docs/playing.md states these limits, and docs/privacy.md the one on erasures. An action uses them through
`Context.spend` and `Context.claim_post`.
"""

from collections.abc import Callable, Hashable
from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from bot.engine.refusals import Refusal


class LimitReason(StrEnum):
    TOO_MANY_POSTS = auto()
    TOO_MANY_MENTIONS = auto()
    TOO_MANY_CHANGES = auto()
    TOO_MANY_ERASURES = auto()
    PINGED_LATELY = auto()
    MAY_NOT_SEND = auto()


class Limit(NamedTuple):
    """So many times in any stretch of so many minutes."""

    times: int
    minutes: int
    reason: LimitReason


POSTS = Limit(15, 10, LimitReason.TOO_MANY_POSTS)
"""Public messages that one member asks for, on one server."""
CHANGES = Limit(40, 5, LimitReason.TOO_MANY_CHANGES)
"""One member's other acts that cost a request with the bot's token, on one server. Moves are not counted."""
MENTIONS = Limit(5, 60, LimitReason.TOO_MANY_MENTIONS)
"""Of one member at another's word, counted since they last joined that member's lobby."""
ROLE_PINGS = Limit(1, 15, LimitReason.PINGED_LATELY)
"""On one server."""
NEW_TERMS = Limit(1, 5, LimitReason.TOO_MANY_MENTIONS)
"""Telling one member that one lobby's terms have changed, at one pace."""
ERASURES = Limit(3, 60, LimitReason.TOO_MANY_ERASURES)
"""By one person. Each writes every member's name afresh, while all moves wait."""


class Limits:
    """Counts the uses of each limit by each subject. The counts are kept in memory, and hold no ids."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._uses: dict[int, list[float]] = {}  # when each stops counting, the soonest first
        self._sweep_at = 0.0

    def _counting(self, limit: Limit, subject: Hashable) -> list[float]:
        now = self._wall()
        if now >= self._sweep_at:
            self._uses = {key: ends for key, ends in self._uses.items() if ends and ends[-1] > now}
            self._sweep_at = now + 600
        ends = self._uses.setdefault(hash((limit, subject)), [])
        ends[:] = [end for end in ends if end > now]
        return ends

    def allows(self, limit: Limit, subject: Hashable) -> bool:
        return len(self._counting(limit, subject)) < limit.times

    def spend(self, limit: Limit, subject: Hashable, times: int = 1) -> None:
        """Count some uses, or refuse them all and say when there will be room."""
        ends = self._counting(limit, subject)
        if (over := len(ends) + times - limit.times) > 0:
            raise Refusal(limit.reason, count=limit.times, minutes=limit.minutes, at=ceil(ends[over - 1]))
        ends += [self._wall() + 60 * limit.minutes] * times

    def give_back(self, limit: Limit, subject: Hashable, times: int) -> None:
        """Stop counting the latest uses."""
        del self._counting(limit, subject)[-times:]
