"""Friends who play match after match in one channel, impatiently, by what they can see."""

import asyncio
import random
import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from tests.support.wire.actors import User
from tests.support.wire.interactions import Interaction, NoReply
from tests.support.wire.messages import Message
from tests.support.wire.places import Channel
from tests.support.wire.players import Tap, my_turn, next_tap, offer, panel_of
from tests.support.wire.witness import Witness

DOUBLE_TAPS, STALE_TAPS, NEW_PANELS = 0.05, 0.05, 0.01  # The chance of each, for every tap.
BUYS = 0.15

T = TypeVar("T")
Options = dict[str, str | int]


class Party:
    """`options` are those of `/rummy new`; `tables` lists the id of each table that was opened.

    A player tries again after `patience` seconds.
    """

    def __init__(
        self,
        channel: Channel,
        players: Sequence[User],
        options: Options,
        witness: Witness,
        rng: random.Random,
        patience: float,
    ) -> None:
        self.channel, self.players, self.options = channel, players, options
        self.tables: list[int] = []
        self.finished = self._lobby_message = 0
        self._witness, self._rng, self._patience = witness, rng, patience
        self._old_taps: deque[tuple[User, Tap]] = deque(maxlen=40)

    async def play(self, once_more: Callable[[], bool]) -> None:
        while not self.tables or once_more():
            await self._gather()
            await self.play_match()

    async def play_match(self) -> None:
        while not self._announced():
            if self._lobby_lapsed():  # as a tournament's break was skipped; it must leave no trace
                self._witness.counts["lobbies_lapsed"] += 1
                self.tables.pop()
                await self._gather()
            await self._come_back()
            await self._maybe_buy()
            if turn := self._turn():
                await self._tap(*turn)
            elif not await self._soon(lambda: self._turn() or self._asked_to_buy() or self._announced()):
                await asyncio.gather(*map(self._look, self.players))
        self.finished += 1

    async def _soon(self, test: Callable[[], T]) -> T | None:
        with suppress(TimeoutError):
            return await self.channel.until(test, self._patience)
        return None

    async def _reply(self, interaction: Interaction) -> Message | None:
        """The reply, or None. A bot that is only slow is waited for, or retries would bury it."""
        while True:
            try:
                async with asyncio.timeout(self._patience):
                    return await interaction.result()
            except NoReply:
                return None
            except TimeoutError:
                if interaction.attempts or not interaction.delivered:
                    return None

    async def _tap_until_answered(self, user: User, tap: Tap) -> None:
        """Give up only if the button has gone from its message, as when a lobby lapses."""
        while not (interaction := tap.by(user)).dropped and not await self._reply(interaction):
            pass

    def _public(self, start: str) -> Tap | None:
        found = (offer(message, start) for message in reversed(self.channel.messages()))
        return next(filter(None, found), None)

    @property
    def spare_lobbies(self) -> dict[int, Tap]:
        """Join at each lobby in sight that we have not sat down in, by its table.

        A repeated `/rummy new` opens one if the first table has started by then with computers alone.
        """
        lobbies = (each for each in self.channel.messages() if offer(each, "rummy:start:"))
        joins = filter(None, (offer(each, "rummy:join:") for each in lobbies))
        return {id: tap for tap in joins if (id := int(tap.id.rpartition(":")[2])) not in self.tables}

    async def _gather(self) -> None:
        """Any reply will do for Join and Start: a refusal says that an earlier tap got through."""
        host, *guests = self.players
        while not self.spare_lobbies:
            await self._reply(host.slash(self.channel, "rummy new", **self.options))
            await self._soon(lambda: self.spare_lobbies)
        table_id, join = self.spare_lobbies.popitem()
        self.tables.append(table_id)
        self._lobby_message = join.message.id
        for guest in guests:
            await self._tap_until_answered(guest, join)
        while (start := self._public(f"rummy:start:{table_id}")) and not await self._reply(start.by(host)):
            pass

    def _lobby_lapsed(self) -> bool:
        since = (each for each in self.channel.messages() if each.id >= self._lobby_message)
        closed = any("lobby closed before anyone started it" in each.content for each in since)
        return closed and not self._public(f"rummy:hand:{self.tables[-1]}")

    def _announced(self) -> bool | None:
        rematch = self._public("rummy:rematch:")
        return rematch and rematch.id == f"rummy:rematch:{self.tables[-1]}"

    def _panel(self, user: User) -> Message | None:
        panel, ours = panel_of(user, self.channel), re.compile(rf"rummy:(?!menu)\w+:{self.tables[-1]}\b")
        return panel if panel and any(ours.match(each["custom_id"]) for each in panel.controls) else None

    def _turn(self) -> tuple[User, Message] | None:
        panels = ((user, self._panel(user)) for user in self.players)
        return next(((user, panel) for user, panel in panels if panel and my_turn(panel)), None)

    def _asked_to_buy(self) -> list[tuple[User, Message]]:
        panels = ((user, self._panel(user)) for user in self.players)
        return [
            (user, panel) for user, panel in panels if panel and "You have a few seconds" in panel.content
        ]

    async def _come_back(self) -> None:
        for user in self.players:
            if back := (panel := self._panel(user)) and offer(panel, "rummy:resume:"):
                self._witness.counts["returns"] += 1
                await self._reply(back.by(user))

    async def _maybe_buy(self) -> None:
        """Some claim the card early. Those whom a draw is waiting for answer."""
        for user in self.players:
            buy = (panel := self._panel(user)) and offer(panel, "Buy")
            if buy and self._rng.random() < BUYS:
                await self._reply(self._witness.tap(user, buy))
            elif buy and (user, panel) in self._asked_to_buy():
                await self._reply(self._witness.tap(user, offer(panel, "No thanks")))

    async def _look(self, user: User) -> None:
        panel = self._panel(user)
        tap = (panel and offer(panel, "Refresh")) or self._public(f"rummy:hand:{self.tables[-1]}")
        await self._reply(tap.by(user) if tap else user.slash(self.channel, "rummy hand"))

    async def _tap(self, user: User, panel: Message) -> None:
        rng, witness, tap = self._rng, self._witness, next_tap(panel, self._rng)
        if self._old_taps and rng.random() < STALE_TAPS:
            witness.counts["stale_taps"] += 1
            witness.tap(*rng.choice(self._old_taps), crossing=rng.random() < 0.5)
        interaction = witness.tap(user, tap)
        if rng.random() < DOUBLE_TAPS:
            witness.counts["double_taps"] += 1
            await asyncio.sleep(rng.choice((0, 0, 0.002, 0.02)))
            witness.tap(user, tap, crossing=True)
        if rng.random() < NEW_PANELS:
            user.slash(self.channel, "rummy hand")
        self._old_taps.append((user, tap))
        await self._reply(interaction)
