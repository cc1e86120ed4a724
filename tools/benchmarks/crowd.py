"""The people of the load run: they play, buy, chat and start rematches, and note how long they waited."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress

from tests.support.wire.actors import User
from tests.support.wire.interactions import SILENT_ACK, NoReply
from tests.support.wire.messages import Message
from tests.support.wire.places import Channel
from tests.support.wire.players import Tap, my_turn, next_tap, offer, refused
from tests.support.wire.server import LoopbackDiscord
from tests.support.wire.witness import LONGEST_DEFERRAL, Witness
from tools.benchmarks.tables import Seated

TURN = 10.0
PAUSES = (TURN / 3, TURN / 3)  # Before a turn's second and third taps; any more come quickly.
QUICKLY = 0.5
LAST_REDRAWS = 600
_ENDS_A_TURN = ("Discard", "Go out", "Knock,", "Big gin", "Pass and")


class Crowd:
    """A reply that never comes counts as the whole deadline."""

    def __init__(self, discord: LoopbackDiscord) -> None:
        self.witness, self._deadline = Witness(discord), discord.interactions.deadline
        self.replies: list[float] = []
        self.deferred: list[float] = []
        self.redraws: list[float] = []
        self.counts: Counter[str] = Counter()
        # By channel, when the oldest turn ended that its table does not show yet.
        self.undrawn: dict[Channel, float] = {}
        self._headlines: dict[Channel, str] = {}  # whose turn each table says it is
        self._ending: set[Channel] = set()  # where the tap that ends a turn is not yet answered
        self._rng = random.Random(0)
        discord.messages.listeners.append(self._on_message)

    def _on_message(self, change: str, message: Message) -> None:
        if change == "delete" or message.ephemeral or not message.data["embeds"]:
            return
        if not (offer(message, "My hand") or offer(message, "Rematch")):
            return
        before, self._headlines[message.channel] = self._headlines.get(message.channel), message.content
        if message.channel in self._ending and message.content == before:
            return  # drawn before the turn ended
        if since := self.undrawn.pop(message.channel, None):
            self.redraws.append(time.perf_counter() - since)

    async def _tap(self, user: User, tap: Tap) -> Message | None:
        interaction, reply = self.witness.tap(user, tap), None
        if interaction.dropped:
            return None
        with suppress(NoReply, TimeoutError):
            reply = await interaction.result(LONGEST_DEFERRAL)
        if interaction.type == SILENT_ACK:
            self.deferred.append(time.perf_counter() - interaction.sent_at)
        self.replies.append(interaction.latency if interaction.type else self._deadline)
        return reply

    async def _decline_to_buy(self, table: Seated) -> None:
        await asyncio.gather(*(self._tap(user, tap) for user, tap in table.asked_to_buy()))

    async def _find_turn(self, table: Seated) -> tuple[User, Message] | None:
        """A panel that has not followed the game is refreshed by hand."""
        await self._decline_to_buy(table)
        for user in table.players * (len(table.players) > 1):
            if not table.turn() and (refresh := offer(table.panel(user), "Refresh")):
                self.counts["panels_refreshed_by_hand"] += 1
                await self._tap(user, refresh)
        return table.turn()

    async def _end_turn(self, table: Seated, user: User, tap: Tap) -> None:
        """The table's lag counts from the tap, so it includes the wait for the reply."""
        was_behind = table.channel in self.undrawn
        self.undrawn.setdefault(table.channel, time.perf_counter())
        self._ending.add(table.channel)
        reply = await self._tap(user, tap)
        self._ending.discard(table.channel)
        if reply and not refused(reply):
            self.counts["turns"] += 1
        elif not was_behind:
            self.undrawn.pop(table.channel, None)

    async def _wait_for_buyers(self, table: Seated, user: User, pause: float) -> None:
        await asyncio.sleep(pause / 2)
        await self._decline_to_buy(table)
        await asyncio.sleep(pause / 2)
        with suppress(TimeoutError):
            await table.channel.until(lambda: my_turn(table.panel(user)), TURN)

    async def _turn(self, table: Seated, user: User, panel: Message | None, end: float) -> None:
        pauses = iter(PAUSES)
        while my_turn(panel) and time.perf_counter() < end:
            if (tap := next_tap(panel, self._rng)).label.startswith(_ENDS_A_TURN):
                await self._end_turn(table, user, tap)
                return
            reply = await self._tap(user, tap)
            pause = QUICKLY if tap.label == "Next deal" else next(pauses, QUICKLY)
            waits = reply and tap.label == "Draw" and not my_turn(reply)
            await (self._wait_for_buyers(table, user, pause) if waits else asyncio.sleep(pause))
            panel = table.panel(user)

    async def _rematch(self, table: Seated) -> None:
        """Go through a lobby to the next match, unless this one is still being played."""
        host, *guests = table.players
        if not (again := offer(table.panel(host), "Rematch")):
            return
        lobby = await self._tap(host, again)
        self.counts["rematches"] += 1
        if lobby and offer(lobby, "Start"):
            for user, label in (*((guest, "Join") for guest in guests), (host, "Start")):
                await asyncio.sleep(QUICKLY)
                await self._tap(user, offer(lobby, label))
            with suppress(TimeoutError):
                hand = await table.channel.until(
                    lambda: offer(lobby.latest() or lobby, "My hand"), LONGEST_DEFERRAL
                )
                await asyncio.gather(*(self._tap(guest, hand) for guest in guests))

    async def until_redrawn(self) -> None:
        """Wait for the last turns to show. The bot may never fall quiet, as its clocks go on to play."""
        end = time.perf_counter() + LAST_REDRAWS
        while self.undrawn and time.perf_counter() < end:  # noqa: ASYNC110
            await asyncio.sleep(1)

    async def play(self, table: Seated, begin: float, end: float, chats: bool) -> None:
        """Want a turn every ten seconds. In a channel that `chats`, someone says something as often."""
        while begin < end:
            await asyncio.sleep(begin - time.perf_counter())
            if chats:
                self._rng.choice(table.players).say(table.channel)
                self.counts["chat_messages"] += 1
            await self._rematch(table)
            if turn := await self._find_turn(table):
                await self._turn(table, *turn, end)
            begin = max(begin + TURN, time.perf_counter())
