"""A table's public messages: each deal's reckoning, the table itself, and the turn alert."""

import hashlib
from dataclasses import dataclass
from functools import partial

import discord

from bot.store import results
from bot.store.preferences import PreferenceBook
from bot.tables.lounge import Lounge
from bot.tables.sitting import Sitting
from bot.tables.table import Table
from bot.ui.delivery import Courier, Upload, upload_of
from bot.ui.faults import Fault, fault_of
from bot.ui.gate import Gate
from bot.ui.panels import Panels
from bot.ui.screen import Screen
from bot.ui.screens import notices, reckoning
from bot.ui.screens.table import table_screen

ALERT_AFTER = 20  # seconds that a player with a live panel has before being mentioned
WARN_BEFORE = {"fast": 15, "normal": 45, "slow": 2 * 3600}
OLD_MESSAGE = 55 * 60  # Discord rations edits of messages over an hour old
_EARLY = 0.5  # timers and the wall clock do not quite agree


@dataclass(slots=True)
class Board:
    """What a table's message is known to show."""

    shows: int | None = None  # the screen's hash
    upload: Upload | None = None
    anew: bool = False
    maybe_sent: bool = False  # a post may have arrived though its answer did not
    doubts: int = 0

    def doubt(self) -> None:
        self.shows, self.upload, self.doubts = None, None, self.doubts + 1


def _has_drawn(sitting: Sitting) -> bool:
    return sitting.need_match().sight(None).view.phase == "play"


class Poster:
    def __init__(
        self,
        client: discord.Client,
        lounge: Lounge,
        preferences: PreferenceBook,
        panels: Panels,
        courier: Courier,
        gate: Gate,
    ) -> None:
        self._client, self._lounge, self._clock = client, lounge, lounge.clock
        self._preferences, self._panels, self._courier, self._gate = preferences, panels, courier, gate

    async def update(self, table: Table, board: Board) -> None:
        """Post whatever is owed. If a request fails, calling again carries on from there."""
        while table.posts.deals < table.sitting.deals_done:
            number = table.posts.deals + 1
            await self._gate.turn()
            await self._send(table, reckoning.deal_screen(table.id, table.sitting, number), "deal", number)
            await table.remember(deals=number, posted_at=0.0)  # the table follows it down the channel
        await self._show_table(table, board)
        if self.alert_is_stale(table):
            await self._remove_alert(table)

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)

    async def _send(self, table: Table, screen: Screen, *purpose: object) -> discord.Message:
        # Discord drops a repeat of a recent nonce, so a retry, even after a restart, posts nothing twice.
        nonce = hashlib.blake2s(
            repr((table.id, table.channel_id, purpose)).encode(), digest_size=12
        ).hexdigest()
        return await self._courier.deliver(
            partial(self._channel(table).send, nonce=nonce), screen, editing=False
        )

    async def _delete(self, table: Table, message_id: int) -> None:
        await self._gate.turn()
        try:
            await self._channel(table).get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                raise

    async def _screen(self, table: Table) -> Screen:
        sitting = table.sitting
        if sitting.stage == "over" and sitting.match:
            ratings = await self._lounge.house.db.read(lambda db: results.rating_changes(db, table.id))
            return reckoning.match_screen(table.id, sitting, ratings)
        return table_screen(table.id, sitting, self._clock)

    async def _show_table(self, table: Table, board: Board) -> None:
        while True:
            if table.posts.stale:
                await self._delete(table, table.posts.stale)
                await table.remember(stale=None)
            if board.shows is not None and not board.anew and hash(await self._screen(table)) == board.shows:
                return
            await self._gate.turn()
            if table.posts.deals < table.sitting.deals_done:  # it moved on while we waited
                return
            screen = await self._screen(table)
            old = self._clock.wall() - table.posts.posted_at > OLD_MESSAGE
            if table.posts.message is None or old or board.anew:
                await self._post_table(table, board, screen)
            elif await self._edit_table(table, board, screen, table.posts.message):
                return

    async def _post_table(self, table: Table, board: Board, screen: Screen) -> None:
        before, repeat = table.posts.message, board.maybe_sent
        board.maybe_sent = True
        message = await self._send(table, screen, "table", before)
        board.maybe_sent = board.anew = False
        board.shows, board.upload = None if repeat else hash(screen), upload_of(message)
        await table.remember(message=message.id, posted_at=self._clock.wall(), stale=before)

    async def _edit_table(self, table: Table, board: Board, screen: Screen, message_id: int) -> bool:
        request, has = self._channel(table).get_partial_message(message_id).edit, board.upload
        board.doubt()
        doubts = board.doubts
        try:
            message = await self._courier.deliver(request, screen, editing=True, has=has)
        except (discord.HTTPException, discord.RateLimited) as error:
            # discord.py drops the code of a long rate limit, and the quota on old messages is the only one.
            rationed = isinstance(error, discord.RateLimited)
            if not rationed and fault_of(error) not in (Fault.MESSAGE_GONE, Fault.POST_ANEW):
                raise
            board.anew = True
            return False
        if board.doubts == doubts:
            board.shows, board.upload = hash(screen), upload_of(message)
        return True

    def alert_is_stale(self, table: Table) -> bool:
        posts, sitting = table.posts, table.sitting
        if posts.alert is None:
            return False
        if sitting.awaited is None or posts.alerted != sitting.turn:
            return True
        return posts.warned != sitting.turn and _has_drawn(sitting)

    async def _remove_alert(self, table: Table) -> None:
        if table.posts.alert:
            await self._delete(table, table.posts.alert)
            await table.remember(alert=None)

    def _until_warning(self, sitting: Sitting) -> float:
        return sitting.deadline - WARN_BEFORE[sitting.pace] - self._clock.now()

    def next_alert(self, table: Table) -> float | None:
        """Return the seconds until the player in turn should be mentioned or warned, if they should be."""
        posts, sitting = table.posts, table.sitting
        seat = sitting.awaited
        if seat is None or seat not in sitting.present or posts.warned == sitting.turn:
            return None
        person, warning = sitting.people[seat], self._until_warning(sitting)
        if not person or posts.alerted == sitting.turn or not self._preferences.of(person.id).alerts:
            return warning
        if _has_drawn(sitting):
            return warning
        patience = ALERT_AFTER if self._panels.is_live(table.id, person.id) else 0
        return min(warning, sitting.turn_began + patience - self._clock.now())

    async def alert(self, table: Table) -> None:
        """Mention or warn the player in turn, if it is time to."""
        if (wait := self.next_alert(table)) is None or wait > _EARLY:
            return
        await self._remove_alert(table)
        await self._gate.turn()
        sitting, wait = table.sitting, self.next_alert(table)
        if wait is None or wait > _EARLY or sitting.awaited is None:  # they played while we waited
            return
        person, warning = sitting.people[sitting.awaited], self._until_warning(sitting) <= _EARLY
        ping = person.id if person and self._preferences.of(person.id).alerts else None
        screen = notices.alert(table.id, sitting, self._clock, ping, warning)
        message = await self._send(table, screen, "alert", sitting.turn, warning)
        await table.remember(alert=message.id, alerted=sitting.turn, warned=sitting.turn if warning else 0)
