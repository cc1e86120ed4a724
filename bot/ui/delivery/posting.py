"""Posts what a table owes its channel, in order: its thread, each deal's result, and the table itself."""

from contextlib import suppress

from bot.engine.refusals import Refusal
from bot.tables import first_showing
from bot.tables.table import Table
from bot.ui.delivery import threads
from bot.ui.delivery.channel import channel_of
from bot.ui.delivery.public_message import PublicMessage
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen
from bot.ui.screens import notices, results
from bot.ui.screens.my_games import link
from bot.ui.screens.table import table_screen
from bot.wording import Voice

BURIED = 8  # messages below the table at which it moves to the foot of the channel
_MOVES_A_MINUTE = 3


class TablePosts:
    __slots__ = ("_below", "_message", "_moved_at", "_services", "_table", "_turn")

    def __init__(self, services: DeliveryServices, table: Table, message: PublicMessage) -> None:
        self._services, self._table, self._message = services, table, message
        self._below = 0  # other people's messages
        self._moved_at: tuple[float, ...] = ()
        self._turn = table.state.clock_epoch

    @property
    def _voice(self) -> Voice:
        return self._services.public_voice(self._table.guild_id)

    def note_message(self, channel_id: int) -> None:
        self._below += channel_id == self._table.play_channel_id

    @property
    def will_move(self) -> bool:
        """Whether the next update may post the table anew, below all else."""
        table, posts = self._table, self._table.posts
        follows = posts.deals < table.state.deals_done or threads.is_owed(table)
        return follows or self._below >= BURIED or self._message.repost or not posts.posted_at

    def _unbury(self) -> None:
        """At a turn's start or the match's end, move the table to the foot if chat has buried it."""
        turn, now = self._table.state.clock_epoch, self._services.clock.now()
        if (turn != self._turn or self._table.state.places) and self._below >= BURIED:
            self._moved_at = tuple(each for each in self._moved_at if each > now - 60)
            if len(self._moved_at) < _MOVES_A_MINUTE:
                self._message.repost, self._moved_at = True, (*self._moved_at, now)
        self._turn = turn

    async def update(self) -> None:
        """Post whatever is owed. If a request fails, calling again carries on from there."""
        services, table = self._services, self._table
        if not table.posts.parent and (
            parent := await threads.parent_of(services, table.guild_id, table.channel_id)
        ):
            await table.remember(parent=parent)
        drawn = False
        while not drawn:
            unshown = table.state.unshown_since  # read now, as a deal made meanwhile may not be drawn
            await self._post_what_comes_first()
            drawn = await self._message.update(channel_of(services, table), self._draw, self._posted)
        if unshown:
            with suppress(Refusal):  # the match is over, or this is saved at the next try
                await table.change(lambda state: first_showing.shown(state, services.clock.now()))
        await self._call_players()
        if (
            table.state.stage == "over"
            and table.state.policy.announces_itself
            and (end := await self._draw())
        ):
            await threads.report(services, table, end)

    async def _post_what_comes_first(self) -> None:
        """Open the match's thread, and post the results of finished deals."""
        services, table = self._services, self._table
        while threads.is_owed(table):
            await self._message.delete_stale(channel_of(services, table))
            await threads.open_thread(services, table)
            self._message.forget()
        self._unbury()
        while table.posts.deals < table.state.deals_done:
            number = table.posts.deals + 1
            result = results.deal_screen(self._voice, table.id, table.state, number)
            await channel_of(services, table).post(result, "deal", table.id, number)
            await table.remember(deals=number, posted_at=0.0)  # the table follows it down the channel

    async def _draw(self) -> Screen | None:
        services, table, state = self._services, self._table, self._table.state
        if table.posts.deals < state.deals_done or threads.is_owed(table):
            return None
        if state.stage == "over" and state.started:
            changes = await services.store.scores.rating_changes(table.id)
            return results.match_screen(self._voice, table.id, state, changes)
        return table_screen(self._voice, table.id, state, services.clock)

    def _posted(self) -> None:
        self._below = 0
        self._services.table_posted.emit(self._table)

    async def _call_players(self) -> None:
        """Mention the players once, if the table has moved out of its thread or is a tournament's.

        Where a tournament's table has a thread, the message that it grows from mentions them.
        """
        table, state, moved = self._table, self._table.state, self._table.posts.moved_out
        owed = moved or (state.tournament and state.thread not in ("own", "refused"))
        if owed and not table.posts.called and state.stage != "over" and table.posts.message:
            call = (notices.moved_out if moved else notices.call)(self._voice, table.id, state, link(table))
            await channel_of(self._services, table).post(call, "call", table.id)
            await table.remember(called=True, alerted=state.clock_epoch)
