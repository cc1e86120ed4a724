"""The server's time and ids."""

import time
from datetime import UTC, datetime

DISCORD_EPOCH_MS = 1_420_070_400_000


class Clock:
    """Seconds that can be skipped forward, and snowflakes that always carry the true time."""

    def __init__(self):
        self.skipped = 0.0
        self._last_id = 0

    def now(self):
        return time.monotonic() + self.skipped

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id


def timestamp():
    return datetime.now(UTC).isoformat()
