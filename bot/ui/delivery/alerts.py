"""Mentions the player in turn, warns them when time is short, and removes the message afterwards."""

from math import inf

import discord

from bot.tables.state import TableState
from bot.tables.table import Table
from bot.ui.delivery.channel import Channel, channel_of
from bot.ui.delivery.faults import FAILURES
from bot.ui.delivery.panels import Panels
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screens import notices
from bot.ui.screens.my_games import link
from bot.ui.voices import member_voice

ALERT_AFTER = 20  # seconds that a player with a live panel has before being mentioned
WARN_BEFORE = {"fast": 15, "normal": 45, "slow": 2 * 3600}
_EARLY = 0.5  # timers and the wall clock do not quite agree


class TurnAlert:
    __slots__ = ("_panels", "_services", "_table")

    def __init__(self, services: DeliveryServices, table: Table, panels: Panels) -> None:
        self._services, self._table, self._panels = services, table, panels

    @property
    def _has_warned(self) -> bool:
        """Whether the player has been warned of their deadline as it now is. A turn can be given longer."""
        posts, state = self._table.posts, self._table.state
        return posts.warned == state.clock_epoch and posts.warned_of in (0, state.deadline)

    @property
    def is_stale(self) -> bool:
        posts, state = self._table.posts, self._table.state
        if posts.alert is None:
            return False
        if state.awaited is None or posts.alerted != state.clock_epoch:
            return True
        return not self._has_warned if posts.warned == state.clock_epoch else state.has_drawn

    async def remove(self) -> None:
        if self._table.posts.alert:
            await channel_of(self._services, self._table).delete(self._table.posts.alert)
            await self._table.remember(alert=None)

    def _until_warning(self, state: TableState) -> float:
        if not state.policy.timed:
            return inf
        return state.deadline - WARN_BEFORE[state.pace] - self._services.clock.now()

    def due_in(self) -> float | None:
        """Return the seconds until the player in turn should be mentioned or warned, if they should be."""
        posts, state, services = self._table.posts, self._table.state, self._services
        seat = state.awaited
        if seat is None or not state.policy.mentions or seat not in state.present or self._has_warned:
            return None
        person, warning = state.people[seat], self._until_warning(state)
        if (
            not person
            or posts.alerted == state.clock_epoch
            or not services.store.preferences.of(person.id).alerts
            or state.has_drawn
        ):
            return None if warning == inf else warning
        patience = ALERT_AFTER if self._panels.is_live(person.id) else 0
        return min(warning, state.turn_began + patience - services.clock.now())

    @property
    def _is_due(self) -> bool:
        return (wait := self.due_in()) is not None and wait <= _EARLY

    async def post_if_due(self) -> None:
        if self._is_due:
            await self.remove()
            channel = channel_of(self._services, self._table)
            async with channel.turn():
                if self._is_due:  # unless they played while we waited
                    await self._post(channel)

    async def _post(self, channel: Channel) -> None:
        services, table, state = self._services, self._table, self._table.state
        assert state.awaited is not None
        person, warning = state.people[state.awaited], self._until_warning(state) <= _EARLY
        ping = person.id if person and services.store.preferences.of(person.id).alerts else None
        voice, epoch = services.public_voice(table.guild_id), state.clock_epoch
        screen = notices.alert(voice, table.id, state, services.clock, ping, warning)
        warned_of = state.deadline if warning else 0.0
        direct = ping and state.policy.is_slow and services.store.preferences.of(ping).direct_messages
        if ping and direct and await self._send_directly(channel, ping, warning):
            message_id = None
        else:
            message_id = (await channel.post(screen, "alert", table.id, epoch, warned_of)).id
        await table.remember(
            alert=message_id, alerted=epoch, warned=epoch if warning else 0, warned_of=warned_of
        )

    async def _send_directly(self, channel: Channel, user_id: int, warning: bool) -> bool:
        """Send the alert as a direct message, and say whether Discord took it."""
        services, table = self._services, self._table
        preferences = services.store.preferences.of(user_id)
        voice = member_voice(preferences, preferences.discord_locale)
        screen = notices.direct_alert(voice, table.id, table.state, services.clock, link(table), warning)
        try:
            direct = await channel.request(services.client.create_dm, user=discord.Object(user_id))
            await Channel(services, None, direct.id).post(screen, table.id, table.state.deadline, warning)
        except FAILURES as error:
            services.sender.metrics.failed(error)
            return False
        return True
