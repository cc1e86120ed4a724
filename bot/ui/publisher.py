"""When a table's public messages are brought up to date: one task a table, with redraws merged."""

import asyncio
import logging
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.events import Drew
from bot.engine.refusals import Refusal
from bot.tables import turns
from bot.tables.lounge import Lounge
from bot.tables.sitting import Pause, Sitting
from bot.tables.table import Table
from bot.ui.faults import FAILURES, Fault, Tally
from bot.ui.panels import Panels
from bot.ui.posting import Board, Poster

MID_TURN = 8.0  # seconds; a prompt player's whole turn then costs one edit
LONGEST_BACK_OFF = 120

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    board: Board
    outline: int | None = None  # of the sitting last published
    plays: int = -1
    dirty: bool = False
    running: bool = False
    holds: int = 0
    blocked: bool = False  # we may not post here; only a tap can show that this has changed
    failures: int = 0
    timer: asyncio.TimerHandle | None = None


def _outline(sitting: Sitting) -> int:
    """Sum up all that must be shown at once; the moves within a turn can wait a little."""
    return hash((replace(sitting, match=None, plays=0, rules=()), *sitting.rules.values()))


def _drawing(sitting: Sitting) -> int | None:
    """Return the member who has only just drawn from the stock, which tells nobody anything."""
    if sitting.awaited is None or not isinstance(sitting.need_match().log[-1], Drew):
        return None
    person = sitting.people[sitting.awaited]
    return person.id if person else None


class Publisher:
    def __init__(self, lounge: Lounge, poster: Poster, panels: Panels, tally: Tally) -> None:
        self._lounge, self._poster, self._panels, self._tally = lounge, poster, panels, tally
        self._chores = lounge.house.chores
        self._jobs: dict[int, _Job] = {}

    def _job(self, table: Table) -> _Job:
        if table.id not in self._lounge.tables:
            return _Job(Board(), blocked=True)
        return self._jobs.get(table.id) or self._jobs.setdefault(table.id, _Job(Board()))

    def wake(self) -> None:
        """Pick up after a restart: redraw what may be behind, and set every table's alerts."""
        for table in self._lounge.tables.values():
            self._set_timer(table, self._job(table), self._poster.next_alert(table))
        for table in self._lounge.unsure:
            self._job(table).board.maybe_sent = True
            self._publish(table)
        self._lounge.unsure.clear()

    def close(self) -> None:
        for job in self._jobs.values():
            if job.timer:
                job.timer.cancel()

    def hold(self, table: Table) -> None:
        """Keep redraws back until `release`, so that the person who tapped is answered first."""
        self._job(table).holds += 1

    def release(self, table: Table) -> None:
        job = self._job(table)
        job.holds = max(0, job.holds - 1)
        self.changed(table)

    def unblock(self, table: Table) -> None:
        self._job(table).blocked = False

    async def adopt(self, table: Table, message_id: int, board: Board) -> None:
        """Take over a table's first message, which an interaction posted."""
        job = self._job(table)
        if table.posts.message is None and not job.running:
            job.board = board
            await table.remember(message=message_id, posted_at=self._lounge.clock.wall())

    def repost(self, table: Table) -> None:
        self._job(table).board.anew = True
        self._publish(table)

    def doubt(self, table: Table) -> None:
        """Something else has written to the table's message, so it may show anything."""
        job = self._job(table)
        job.board.doubt()
        job.outline = None

    def changed(self, table: Table) -> None:
        job, sitting = self._job(table), table.sitting
        if job.holds or table.computers_busy or self._chores.closing:
            return
        same_outline, drawing = _outline(sitting) == job.outline, _drawing(sitting)
        self._panels.keep_up(table, drawing if same_outline else None)
        if not same_outline or job.dirty or self._poster.alert_is_stale(table):
            self._publish(table)
        elif sitting.plays != job.plays:
            job.plays = sitting.plays
            alert = self._poster.next_alert(table)
            self._set_timer(table, job, alert if drawing else min(MID_TURN, alert or MID_TURN))

    def _set_timer(self, table: Table, job: _Job, seconds: float | None) -> None:
        if job.timer:
            job.timer.cancel()
            job.timer = None
        if seconds is not None and not self._chores.closing:
            job.timer = asyncio.get_running_loop().call_later(max(0.0, seconds), self._publish, table)

    def _publish(self, table: Table) -> None:
        job = self._job(table)
        job.dirty = True
        if job.running or job.holds or self._chores.closing:
            return
        if not job.blocked or table.sitting.stage == "over":
            job.running = True
            self._chores.start(self._run(table, job))

    async def _run(self, table: Table, job: _Job) -> None:
        try:
            while job.dirty and not job.holds and table.id in self._lounge.tables:
                job.dirty = False
                sitting = table.sitting
                job.outline, job.plays = _outline(sitting), sitting.plays
                try:
                    if not job.blocked:
                        await self._poster.update(table, job.board)
                        # An answer on its way may be the very panel that makes a mention needless.
                        if not job.holds:
                            await self._poster.alert(table)
                except FAILURES as error:
                    if not await self._recover(table, job, self._tally.failed(error)):
                        return
                else:
                    job.failures = 0
                    self._set_timer(table, job, None if job.blocked else self._poster.next_alert(table))
                if sitting.stage == "over" and not job.dirty:
                    self._set_timer(table, job, None)
                    del self._jobs[table.id]
                    await self._lounge.retire(table)
        finally:
            job.running = False

    async def _recover(self, table: Table, job: _Job, fault: Fault) -> bool:
        """React to a failed request, and say whether to carry on now."""
        if fault in (Fault.PASSING, Fault.REJECTED, Fault.TOKEN_DEAD, Fault.MESSAGE_GONE):
            job.failures += 1
            if fault is not Fault.PASSING and job.failures >= 3:
                log.warning("Table %d cannot be shown (%s).", table.id, fault.name)
                return True
            job.outline = None
            self._set_timer(table, job, min(LONGEST_BACK_OFF, 2 ** min(job.failures - 1, 10)))
            return False
        job.blocked = True
        why: Pause = "permissions" if fault is Fault.FORBIDDEN else "locked"
        try:
            if fault is Fault.PLACE_GONE:
                await self._lounge.end(table, "closed")
            else:
                await table.change(
                    lambda now: turns.pause(now, why, self._lounge.clock.now()), when_over=True
                )
        except Refusal:
            return False
        return True
