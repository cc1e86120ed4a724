"""Keeps the hand panels of one table up to date for as long as their interaction tokens live."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.tables import buying
from bot.tables.table import Table
from bot.ui.delivery.faults import FAILURES, Fault
from bot.ui.delivery.reply import Sent
from bot.ui.delivery.services import DeliveryServices
from bot.ui.delivery.throttle import NEEDED_PANEL, WAITING_PANEL, Ticket
from bot.ui.screen import Screen
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import NO_NOTICE, PLAIN, Notice, PanelState
from bot.ui.voices import member_voice

TOKEN_LIFE = 14.5 * 60  # Discord's fifteen minutes, less a margin
RETRY = 2.0
BURIED = 3  # messages below a panel at which its top is off a phone's screen
_TRIES = 4


@dataclass(slots=True)
class _Panel:
    sent: Sent
    expires: float
    shows: int | None  # the hash of its plain screen; None when that is in doubt
    revision: int | None  # the table's, when `shows` was last right; drawing it again would tell no more
    channel_id: int
    locale: str  # of the member's Discord
    replaces: int | None  # the message that this one took over from
    was_needed: bool  # when it was drawn, so that it may have buttons that must not outlast their use
    below: int = 0  # other people's messages
    buried: bool = False  # its next redraw sends it anew
    failures: int = 0


class _Edit(NamedTuple):
    message_id: int | None
    shows: int


class Panels:
    """One panel for each player."""

    __slots__ = ("_busy", "_open", "_owed", "_services", "_states", "_table", "_turn")

    def __init__(self, services: DeliveryServices, table: Table) -> None:
        self._services, self._table = services, table
        self._open: dict[int, _Panel] = {}  # by member
        # The members whose panel has a task looking after it, and the edit that it has queued or on its way.
        self._busy: dict[int, _Edit | Ticket | None] = {}
        self._states: dict[int, tuple[object, PanelState]] = {}  # by member, with the position they belong to
        self._turn = table.state.clock_epoch
        self._owed = table.revision  # the latest that even those who are only waiting must be shown

    def state_of(self, user_id: int) -> PanelState:
        """Return what a member has picked since the last move, which is kept here so that ids stay steady."""
        position, panel = self._states.get(user_id, (None, PLAIN))
        return panel if position == self._table.state.position else PLAIN

    def set_state(self, user_id: int, panel: PanelState) -> None:
        if panel == PLAIN:
            self._states.pop(user_id, None)
        else:
            self._states[user_id] = (self._table.state.position, panel)

    def render(self, user_id: int, locale: str, notice: Notice = NO_NOTICE) -> Screen:
        table, services = self._table, self._services
        preferences = services.store.preferences.of(user_id)
        return panel_screen(
            member_voice(preferences, locale),
            table.id,
            table.state,
            user_id,
            preferences,
            services.clock,
            self.state_of(user_id),
            notice,
        )

    def is_live(self, user_id: int) -> bool:
        panel = self._open.get(user_id)
        return panel is not None and panel.expires > self._services.clock.now()

    def opened(
        self,
        user_id: int,
        sent: Sent | None,
        plain: Screen,
        revision: int,
        panel: PanelState,
        channel_id: int,
        locale: str,
    ) -> None:
        """Note a panel that an answer drew at this revision, or failed to, and remove the one before it."""
        old, now = self._open.get(user_id), self._services.clock.now()
        if sent is None:
            if old:
                old.shows = None
        elif old and sent.id and sent.id == old.replaces:  # they tapped one that is about to be deleted
            old.shows = None
        else:
            # An edit of ours that is still on its way may land on top of this answer.
            edit, shows = self._busy.get(user_id), hash(plain)
            raced = isinstance(edit, _Edit) and edit.message_id == sent.id and edit.shows != shows
            raced |= panel != self.state_of(user_id)  # so may the answer to a quicker tap
            if old and old.sent.id == sent.id:
                replaces, below = old.replaces, old.below
            else:
                replaces, below = old.sent.id if old else None, 0
            self._open[user_id] = _Panel(
                sent,
                now + TOKEN_LIFE,
                None if raced else shows,
                revision,
                channel_id,
                locale,
                replaces,
                revision != self._table.revision or self._is_needed(user_id),
                below,
            )
            if old and old.sent.id != sent.id and old.expires > now:
                self._services.tasks.start(self._remove(old))
        if sent or revision != self._table.revision:
            self._catch_up(user_id)

    def note_message(self, channel_id: int) -> None:
        for panel in self._open.values():
            panel.below += panel.channel_id == channel_id

    def unbury(self) -> None:
        """At the start of a turn, have its player's panel sent anew if chat or the table has buried it.

        A private table's player is looking at theirs, and a crowd would use up a channel's follow-ups.
        """
        table, state = self._table, self._table.state
        began, self._turn = state.clock_epoch != self._turn, state.clock_epoch
        person = state.people[state.awaited] if began and state.awaited in state.present else None
        if person is None or not self.is_live(person.id) or state.has_drawn or not state.policy.is_public:
            return
        panel = self._open[person.id]
        older = (panel.sent.id or 0) < (table.posts.message or 0)
        if panel.below >= BURIED or (older and panel.channel_id == table.play_channel_id):
            panel.buried = True
            self._catch_up(person.id)

    async def _send_anew(self, user_id: int) -> None:
        services, table, old = self._services, self._table, self._open[user_id]
        screen, revision, old.buried = self.render(user_id, old.locale), table.revision, False
        send = partial(old.sent.token.follow_up, private=True)
        try:
            message = await services.sender.deliver(send, screen, table.guild_id, editing=False)
        except FAILURES as error:  # the old one is edited instead, and an alert follows if they miss it
            services.sender.metrics.failed(error)
            return
        sent = Sent(message.id, message.upload, old.sent.token, message.id)
        new = _Panel(sent, old.expires, hash(screen), revision, old.channel_id, old.locale, old.sent.id, True)
        if self._open.get(user_id) is old:
            self._open[user_id], new = new, old
        services.tasks.start(self._remove(new))  # whichever is spare: they may have tapped the old one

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

    def update(self, within_turn: bool = False) -> None:
        """Redraw the panels that the table has left behind.

        A move `within_turn` goes only to those who must act, so a prompt turn costs the rest one edit.
        """
        if not within_turn:
            self._owed = self._table.revision
        for user_id in self._open:
            self._catch_up(user_id)

    def _catch_up(self, user_id: int) -> None:
        if user_id not in self._busy:
            if self._is_behind(user_id):
                self._busy[user_id] = None
                self._services.tasks.start(self._redraw(user_id))
        elif isinstance(queued := self._busy[user_id], asyncio.Future) and self._is_needed(user_id):
            self._services.throttle.hurry(queued)

    def _is_needed(self, user_id: int) -> bool:
        """Say whether a member has more to do with their panel than follow the others' play."""
        state = self._table.state
        seat = state.seat_of(user_id)
        if seat is not None and seat in buying.buyers(state):
            return buying.answer_of(state, seat) is not False
        return state.awaited in (None, seat)

    def sweep(self) -> None:
        """Forget panels whose tokens have died."""
        if self._open:
            self._open = {user_id: panel for user_id, panel in self._open.items() if self.is_live(user_id)}
            for emptied in (self._busy, self._states):
                if not emptied:
                    emptied.clear()  # which gives back the room that it grew

    def _is_behind(self, user_id: int) -> bool:
        if (panel := self._open.get(user_id)) is None:
            return False
        in_doubt = panel.shows is None or panel.revision is None or panel.buried
        if not in_doubt and panel.revision == self._table.revision:
            return False
        owed = in_doubt or (panel.revision or 0) < self._owed or panel.was_needed or self._is_needed(user_id)
        return owed and self.is_live(user_id)

    async def _redraw(self, user_id: int) -> None:
        try:
            while self._is_behind(user_id):
                patience = NEEDED_PANEL if self._is_needed(user_id) else WAITING_PANEL
                self._busy[user_id] = ticket = self._services.throttle.admit_redraw(patience)
                await ticket
                if not self._is_behind(user_id):
                    return
                if self._open[user_id].buried:
                    await self._send_anew(user_id)
                elif not await self._edit(user_id):
                    return
        finally:
            del self._busy[user_id]

    async def _edit(self, user_id: int) -> bool:
        """Make one edit if one is needed, and say whether to look again."""
        services, table, panel = self._services, self._table, self._open[user_id]
        screen, panel.revision = self.render(user_id, panel.locale), table.revision
        shows, panel.was_needed = hash(screen), self._is_needed(user_id)
        if shows == panel.shows:
            return False
        has, panel.shows = panel.sent.upload if panel.shows is not None else None, None
        self._busy[user_id] = _Edit(panel.sent.id, shows)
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
        panel.sent = panel.sent._replace(upload=message.upload)
        panel.shows, panel.failures = shows, 0
        return True
