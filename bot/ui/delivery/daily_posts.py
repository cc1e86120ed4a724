"""Posts yesterday's best and a Play button in each server's daily channel, as its day turns."""

import logging
from functools import partial

from msgspec.structs import replace

from bot.daily.dailies import Dailies
from bot.store.refusals import StoreRefusal
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.faults import FAILURES, LONGEST_BACK_OFF, Fault
from bot.ui.delivery.services import DeliveryServices
from bot.ui.delivery.timers import Timer
from bot.ui.screens.daily import morning_post

QUIET_AFTER = 7  # days with no players
_PAST_MIDNIGHT = 1.0  # seconds, as a timer may fire a little early

log = logging.getLogger(__name__)


class DailyPosts:
    def __init__(self, services: DeliveryServices, dailies: Dailies) -> None:
        self._services, self._dailies, self._store = services, dailies, services.store
        self._timers: dict[int, Timer] = {}  # by server

    async def wake(self) -> None:
        for guild_id in await self._store.settings.servers_with_a_daily_channel():
            self.check(guild_id)

    def check(self, guild_id: int) -> None:
        """Make today's post if it is owed, and wait for tomorrow. Call it after a change of settings."""
        if not self._services.tasks.closing:
            self._services.tasks.start(self._check(guild_id))

    async def _check(self, guild_id: int) -> None:
        wait: float | None = LONGEST_BACK_OFF
        try:
            wait = await self._post_if_owed(guild_id)
        except (StoreRefusal, *FAILURES) as error:
            log.info("A daily post failed (%s), and will be tried again.", type(error).__name__)
        if old := self._timers.pop(guild_id, None):
            old.cancel()
        if wait is not None:
            self._timers[guild_id] = self._services.timers.call_later(wait, partial(self.check, guild_id))

    async def _post_if_owed(self, guild_id: int) -> float | None:
        """Return the seconds until the next post is due, or None if the server wants none."""
        settings = await self._store.settings.of(guild_id)
        if not settings.daily_channel:
            return None
        today, latest = await self._dailies.today(guild_id), await self._store.dailies.latest_day(guild_id)
        last_wanted = max(settings.daily_channel_since, latest.number if latest else 0)
        if settings.daily_posted < today.number <= last_wanted + QUIET_AFTER:
            await self._post(guild_id, settings.daily_channel, today.number)
            await self._store.settings.change(guild_id, lambda old: replace(old, daily_posted=today.number))
        return today.ends_at + _PAST_MIDNIGHT - self._services.clock.wall()

    async def _post(self, guild_id: int, channel_id: int, day: int) -> None:
        """Raise only what is worth another try today."""
        yesterday = await self._store.dailies.board(guild_id, day - 1)
        screen = morning_post(self._services.public_voice(guild_id), day, yesterday)
        try:
            await Channel(self._services, guild_id, channel_id).post(screen, "daily", day)
        except FAILURES as error:
            if (fault := self._services.sender.metrics.failed(error)) is Fault.PASSING:
                raise
            log.warning("The daily post cannot be made in channel %d (%s).", channel_id, fault.name)
