"""Keeps the hand panels of one table up to date for as long as their interaction tokens live."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.tables.table import Table
from bot.ui.delivery.faults import FAILURES, Fault
from bot.ui.delivery.payload import upload_of
from bot.ui.delivery.reply import Sent
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen
from bot.ui.screens.controls import PLAIN, PanelState
from bot.ui.screens.panel import panel_screen

TOKEN_LIFE = 14.5 * 60  # Discord's fifteen minutes, less a margin
RETRY = 2.0
_TRIES = 4


@dataclass(slots=True)
class _Panel:
    sent: Sent
    expires: float
    shows: int | None  # the hash of its plain screen; None when that is in doubt
    revision: int | None  # the table's, when `shows` was last right; drawing it again would tell no more
    failures: int = 0


class _Edit(NamedTuple):
    message_id: int | None
    shows: int


class Panels:
    """One panel for each player."""

    __slots__ = ("_busy", "_open", "_services", "_table")

    def __init__(self, services: DeliveryServices, table: Table) -> None:
        self._services, self._table = services, table
        self._open: dict[int, _Panel] = {}  # by member
        # The members whose panel has a task looking after it, and the edit which that has on its way.
        self._busy: dict[int, _Edit | None] = {}

    def render(self, user_id: int, panel: PanelState = PLAIN, notice: str = "") -> Screen:
        table, services = self._table, self._services
        return panel_screen(
            table.id,
            table.state,
            user_id,
            services.store.preferences.of(user_id),
            services.clock,
            panel,
            notice,
        )

    def is_live(self, user_id: int) -> bool:
        panel = self._open.get(user_id)
        return panel is not None and panel.expires > self._services.clock.now()

    def opened(self, user_id: int, sent: Sent | None, plain: Screen, revision: int) -> None:
        """Note a panel that an answer drew at this revision, or failed to, and remove the one before it."""
        old, now = self._open.get(user_id), self._services.clock.now()
        if sent is None:
            if old:
                old.shows = None
        else:
            # An edit of ours that is still on its way may land on top of this answer.
            edit, shows = self._busy.get(user_id), hash(plain)
            raced = edit is not None and edit.message_id == sent.id and edit.shows != shows
            self._open[user_id] = _Panel(sent, now + TOKEN_LIFE, None if raced else shows, revision)
            if old and old.sent.id != sent.id and old.expires > now:
                self._services.tasks.start(self._remove(old))
        if revision != self._table.revision:
            self.update()

    async def _remove(self, panel: _Panel) -> None:
        try:
            await panel.sent.delete()
        except FAILURES as error:
            self._services.sender.metrics.failed(error)

    def refresh(self) -> None:
        """Bring the panels up to date after a change that the table knows nothing of."""
        for panel in self._open.values():
            panel.revision = None
        self.update()

    def update(self, only: int | None = None) -> None:
        """Redraw the panels that the table has left behind: everyone's, or only one member's."""
        for user_id, panel in self._open.items():
            behind = panel.revision != self._table.revision and only in (None, user_id)
            if (behind or panel.shows is None) and user_id not in self._busy:
                self._busy[user_id] = None
                self._services.tasks.start(self._redraw(user_id))

    def sweep(self) -> None:
        """Forget panels whose tokens have died."""
        if self._open:
            self._open = {user_id: panel for user_id, panel in self._open.items() if self.is_live(user_id)}

    async def _redraw(self, user_id: int) -> None:
        try:
            await self._services.throttle.yield_to_replies()
            while self.is_live(user_id) and await self._edit(user_id):
                await self._services.throttle.yield_to_replies()
        finally:
            del self._busy[user_id]

    async def _edit(self, user_id: int) -> bool:
        """Make one edit if one is needed, and say whether to look again."""
        services, table, panel = self._services, self._table, self._open[user_id]
        known = panel.revision == table.revision and panel.shows is not None
        screen, panel.revision = None if known else self.render(user_id), table.revision
        if screen is None or hash(screen) == panel.shows:
            return False
        has, panel.shows = panel.sent.upload if panel.shows is not None else None, None
        self._busy[user_id] = _Edit(panel.sent.id, hash(screen))
        try:
            message = await services.sender.deliver(
                panel.sent.edit, screen, table.guild_id, editing=True, has=has
            )
        except FAILURES as error:
            panel.failures += 1
            if services.sender.metrics.failed(error) is not Fault.PASSING or panel.failures >= _TRIES:
                panel.expires = 0
            elif not services.tasks.closing:
                services.timers.call_later(RETRY * panel.failures, self.refresh)
            return self._open.get(user_id) is not panel
        finally:
            self._busy[user_id] = None
        panel.sent = panel.sent._replace(upload=upload_of(message))
        panel.shows, panel.failures = hash(screen), 0
        return True
