"""The table clock, which stands still while the bot is off, and the times Discord was out of reach."""

from collections.abc import Callable, Iterable
from math import inf


class Clock:
    def __init__(self, wall: Callable[[], float], downtime: float) -> None:
        self.wall = wall
        self._downtime = downtime
        self._outages: dict[int, tuple[float, float]] = {}  # each server's latest

    def now(self) -> float:
        return self.wall() - self._downtime

    def on_wall(self, moment: float) -> int:
        """Return a moment of the table clock as a real timestamp."""
        return round(moment + self._downtime)

    def outage_begins(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            if self._outages.get(guild_id, (0, 0))[1] != inf:
                self._outages[guild_id] = (self.now(), inf)

    def outage_ends(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            if (outage := self._outages.get(guild_id)) and outage[1] == inf:
                self._outages[guild_id] = (outage[0], self.now())

    def time_lost(self, guild_id: int, since: float) -> float:
        """Return how long the server has been out of reach since then."""
        began, ended = self._outages.get(guild_id, (0, 0))
        return max(0.0, min(ended, self.now()) - max(began, since))
