"""Hand panels that follow the game by themselves for as long as their tokens live."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.tables.chores import Chores
from bot.tables.sitting import Sitting
from bot.tables.table import Table
from bot.ui.delivery import Courier, upload_of
from bot.ui.faults import FAILURES, Fault
from bot.ui.gate import Gate
from bot.ui.reply import Sent
from bot.ui.screen import Screen

TOKEN_LIFE = 14.5 * 60  # Discord's fifteen minutes, less a margin
RETRY = 2.0
_TRIES = 4
_SWEEP_EVERY = 5 * 60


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
    """One panel for each player at each table."""

    def __init__(
        self,
        courier: Courier,
        gate: Gate,
        chores: Chores,
        now: Callable[[], float],
        render: Callable[[int, Sitting, int], Screen],
    ) -> None:
        self._courier, self._gate, self._chores, self._now, self._render = courier, gate, chores, now, render
        self._open: dict[int, dict[int, _Panel]] = {}  # by table, then member
        # The members whose panel has a task looking after it, and the edit which that has on its way.
        self._busy: dict[tuple[int, int], _Edit | None] = {}
        self._swept = now()

    def is_live(self, table_id: int, user_id: int) -> bool:
        panel = self._open.get(table_id, {}).get(user_id)
        return panel is not None and panel.expires > self._now()

    def opened(self, table: Table, user_id: int, sent: Sent | None, shows: int) -> None:
        """Note a panel that a tap or command has just drawn, or failed to, and remove the one before it.

        If the table has changed since the panel was drawn, `follow` must be called next.
        """
        if self._now() > self._swept + _SWEEP_EVERY:
            self.sweep()
        panels = self._open.setdefault(table.id, {})
        old = panels.get(user_id)
        if sent is None:
            if old:
                old.shows = None
            return
        # An edit of ours that is still on its way may land on top of this answer.
        edit = self._busy.get((table.id, user_id))
        raced = edit is not None and edit.message_id == sent.id and edit.shows != shows
        panels[user_id] = _Panel(sent, self._now() + TOKEN_LIFE, None if raced else shows, table.revision)
        if old and old.sent.id != sent.id and old.expires > self._now():
            self._chores.start(self._remove(old))

    def release(self, table_id: int, user_id: int) -> None:
        self._open.get(table_id, {}).pop(user_id, None)

    async def _remove(self, panel: _Panel) -> None:
        try:
            await panel.sent.delete()
        except FAILURES as error:
            self._courier.tally.failed(error)

    def follow(self, table: Table) -> None:
        """Bring a table's panels up to date, whatever it is that has changed."""
        for panel in self._open.get(table.id, {}).values():
            panel.revision = None
        self.keep_up(table)

    def keep_up(self, table: Table, drawing: int | None = None) -> None:
        """Redraw the panels that the table has left behind. While one member draws, the others' can wait."""
        for user_id, panel in self._open.get(table.id, {}).items():
            behind = panel.revision != table.revision and drawing in (None, user_id)
            if (behind or panel.shows is None) and (table.id, user_id) not in self._busy:
                self._busy[table.id, user_id] = None
                self._chores.start(self._redraw(table, user_id))

    def sweep(self) -> None:
        """Forget panels whose tokens have died."""
        now = self._swept = self._now()
        live = {
            key: {who: p for who, p in panels.items() if p.expires > now}
            for key, panels in self._open.items()
        }
        self._open = {key: panels for key, panels in live.items() if panels}

    async def _redraw(self, table: Table, user_id: int) -> None:
        try:
            await self._gate.lull()
            while self.is_live(table.id, user_id) and await self._edit(table, user_id):
                await self._gate.lull()
        finally:
            del self._busy[table.id, user_id]

    async def _edit(self, table: Table, user_id: int) -> bool:
        """Make one edit if one is needed, and say whether to look again."""
        panel, sitting = self._open[table.id][user_id], table.sitting
        known = panel.revision == table.revision and panel.shows is not None
        screen, panel.revision = None if known else self._render(table.id, sitting, user_id), table.revision
        if screen is None or hash(screen) == panel.shows:
            if sitting.stage == "over":
                self.release(table.id, user_id)
            return False
        has, panel.shows = panel.sent.upload if panel.shows is not None else None, None
        self._busy[table.id, user_id] = _Edit(panel.sent.id, hash(screen))
        try:
            message = await self._courier.deliver(panel.sent.edit, screen, editing=True, has=has)
        except FAILURES as error:
            panel.failures += 1
            if self._courier.tally.failed(error) is not Fault.PASSING or panel.failures >= _TRIES:
                panel.expires = 0
            elif not self._chores.closing:
                asyncio.get_running_loop().call_later(RETRY * panel.failures, self.follow, table)
            return self._open.get(table.id, {}).get(user_id) is not panel
        finally:
            self._busy[table.id, user_id] = None
        panel.sent = panel.sent._replace(upload=upload_of(message))
        panel.shows, panel.failures = hash(screen), 0
        return True
