"""The one owner of a table's redraws: it compares what Discord should show with what it does."""

import logging

from msgspec.structs import replace

from bot.engine.events import Bought, Drew, Showed
from bot.engine.refusals import Refusal
from bot.tables import turn_clock
from bot.tables.state import NO_CLAIMS, Pause, TableState
from bot.tables.table import Table
from bot.ui.delivery import refuge, threads
from bot.ui.delivery.alerts import TurnAlert
from bot.ui.delivery.faults import FAILURES, LONGEST_BACK_OFF, Fault, back_off
from bot.ui.delivery.panels import Panels
from bot.ui.delivery.posting import TablePosts
from bot.ui.delivery.redrawing import Display
from bot.ui.delivery.services import DeliveryServices

MID_TURN = 8.0  # seconds; a prompt player's whole turn then costs one edit

log = logging.getLogger(__name__)


def _outline(state: TableState) -> int:
    """Sum up all that must be shown at once; the moves within a turn can wait a little."""
    chairs = tuple(replace(chair, has_moved=False, reading=False) for chair in state.chairs)  # never shown
    return hash(replace(state, chairs=chairs, match=None, match_revision=0, draft=(), claims=NO_CLAIMS))


def _has_only_drawn(state: TableState) -> bool:
    """Say whether the latest move is a draw from the stock, which tells nobody anything."""
    latest = state.sight(None).log[-2:]
    # A buy and a bonus card come with a draw.
    return isinstance(latest[-1], Drew) and not isinstance(latest[0], (Bought, Showed))


class TableDisplay(Display):
    """A table's public message, turn alert and panels. The panels catch up even once it is closed."""

    def __init__(self, services: DeliveryServices, table: Table) -> None:
        super().__init__(services, table)
        self.table = table
        self.panels = Panels(services, table)
        self._posts = TablePosts(services, table, self._message)
        self._alert = TurnAlert(services, table, self.panels)
        self._outline: int | None = None  # of the state last published
        self._last_revision, self._last_outline = -1, 0  # of the state last seen
        self._match_revision = -1
        self._blocked = False  # we may not post here, until play goes on or someone asks for the table
        self._retaining = False  # the table is over, and stays open for its last message

    def wake(self, recently_changed: bool) -> None:
        """Pick up after a restart: redraw what may be behind, and set the alert."""
        posts, state = self.table.posts, self.table.state
        self._publish_in(self._alert.due_in())
        owed = state.unshown_since or not posts.message or posts.deals != state.deals_done
        if (state.policy.is_public and (recently_changed or owed)) or state.stage == "over":
            self._message.maybe_sent = True
            self.publish()

    def hold(self) -> None:
        """Keep redraws back until `release`, so that the person who tapped is answered first."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        self.changed()

    def edited_by_answer(self) -> None:
        """Two answers can cross, so the message may now show anything, and is drawn once more."""
        self._message.forget()
        self._outline = None

    def repost(self) -> None:
        self._blocked = False
        super().repost()

    async def leave(self, place: int, *, for_good: bool = True) -> bool:
        """Move the table out of a place that it cannot use, if it may, and say whether it is out."""
        table = self.table
        way_out = table.play_channel_id == place and await threads.way_out(
            self._services, table, for_good=for_good
        )
        if way_out and table.play_channel_id == place and not self._closed:  # it may have moved meanwhile
            self._holds += 1
            try:
                await threads.move_out(self._services, table, way_out)
            finally:
                self._holds -= 1
            self.repost()
        return table.posts.moved_out and table.play_channel_id != place

    def note_message(self, channel_id: int) -> None:
        """Count someone's message, which pushes ours up the channel."""
        self._posts.note_message(channel_id)
        self.panels.note_message(channel_id)

    def sweep(self) -> None:
        self.panels.sweep()
        self._message.forget_picture()

    def finished(self) -> None:
        self._retaining = True
        self.table.retain()
        self.publish()

    def _outline_now(self) -> int:
        return (
            self._last_outline if self._last_revision == self.table.revision else _outline(self.table.state)
        )

    def changed(self) -> None:
        state = self.table.state
        if self._holds or self.table.computers_busy or self._services.tasks.closing:
            return
        before, outline = self._last_outline, self._outline_now()
        self._last_revision, self._last_outline = self.table.revision, outline
        if outline != before and not self._posts.will_move:  # or the panel must follow the table down
            self.panels.unbury()
        self.panels.update(within_turn=outline == before)
        if outline != self._outline or self._dirty or self._alert.is_stale:
            self.publish()
        elif state.match_revision != self._match_revision:
            self._match_revision = state.match_revision
            alert = self._alert.due_in()
            self._publish_in(alert if _has_only_drawn(state) else min(MID_TURN, alert or MID_TURN))

    def _may_post(self) -> bool:
        self._blocked &= self.table.state.stage != "playing"
        return not self._blocked or self._retaining

    async def _redraw(self) -> bool:
        state, place = self.table.state, self.table.play_channel_id
        self._outline, self._match_revision = self._outline_now(), state.match_revision
        if state.awaited is not None and not self._holds and not _has_only_drawn(state):
            self.panels.update()  # with the moves within a turn that have waited for this
        try:
            if not self._blocked:
                await self._post()
        except FAILURES as error:
            if not await self._recover(error, place):
                return False
        else:
            self._failures = 0
            if self._blocked or self._match_revision == state.match_revision:  # or a move has set the timer
                self._publish_in(None if self._blocked else self._alert.due_in())
        if state.unshown_since and self.table.state.unshown_since and self.table.state.stage == "playing":
            self._publish_in(LONGEST_BACK_OFF)  # no clock is running, so nothing else would prompt a try
        if state.stage == "over" and self._retaining and not self._dirty:
            self._retaining = False
            self.table.release()
        return True

    async def _post(self) -> None:
        if self.table.state.policy.is_public:
            await self._posts.update()
        if self._alert.is_stale:
            await self._alert.remove()
        if not self._holds:  # an answer on its way may be the very panel that makes these needless
            self.panels.unbury()
            await self._alert.post_if_due()

    async def _recover(self, error: Exception, place: int) -> bool:
        """React to a failed request in a channel or thread, and say whether to carry on now."""
        fault = refuge.once_known(self._services, self._services.sender.metrics.failed(error))
        if fault in (Fault.PASSING, Fault.REJECTED, Fault.TOKEN_DEAD, Fault.MESSAGE_GONE):
            self._failures += 1
            if fault is not Fault.PASSING and self._failures >= 3:
                log.warning("Table %d cannot be shown (%s).", self.table.id, fault.name)
                return True
            self._outline = None
            self._publish_in(back_off(self._failures, error))
            return False
        # Permissions may come back, so a table that can pause waits for them where it is.
        waits = fault is Fault.FORBIDDEN and self.table.state.policy.may_pause
        if not waits and await self.leave(place, for_good=fault is not Fault.FORBIDDEN):
            return True
        self._blocked = True
        why: Pause = "permissions" if fault is Fault.FORBIDDEN else "locked"
        try:
            if fault is Fault.PLACE_GONE:
                await self.table.end("closed")
            else:
                await self.table.change(
                    lambda state: turn_clock.pause(state, why, self._services.clock.now()), when_over=True
                )
        except Refusal:
            return False
        return True
