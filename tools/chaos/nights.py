"""A daily game night, with the bot killed at each check-in, start and end.

It has a bot to itself, because skipping to each night would run out every other table's clock.
"""

import asyncio
import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from bot.tournaments.schedule import CHECK_IN
from tests.support.wire.actors import User
from tests.support.wire.house import House, eventually, open_house
from tests.support.wire.messages import Message
from tests.support.wire.players import offer
from tests.support.wire.traffic import Call
from tools.chaos.killer import Killer
from tools.chaos.tournaments import TournamentTable, TournamentWitness

_CALL, _SIGN_UP, _TABLE, _PODIUM = "Your tournament starts", "It is held every day", "**Round 1** ·", "🏆 <@"
_PATIENCE = 0.5  # seconds after which a player tries again
_TIDY_WITHIN = 30  # seconds
_STUCK_AFTER = 180  # seconds for one night


def _posts(words: str) -> Callable[[Call], bool]:
    return lambda call: call.route.startswith("message.") and words in str(call.body)


class Regulars(TournamentTable):
    """Three who join every night, of whom one never checks in. `tables` holds the latest table."""

    def __init__(self, house: House, rng: random.Random) -> None:
        self._discord, witness = house.discord, TournamentWitness(house.discord)
        channel, players = house.discord.world.add_channel(), map(house.discord.add_user, ("Ann", "Bo", "Cy"))
        house.discord.world.set_permissions(channel, create_public_threads=False)
        *present, self.absent = players
        super().__init__(0, channel, present, {}, witness, rng, _PATIENCE)
        self.killer, self._house = Killer(house, witness, rng), house

    def saying(self, words: str) -> list[Message]:
        return [each for each in self.channel.messages() if words in each.content]

    async def _insist(self, user: User, command: str, **options: str | int) -> None:
        while not await self._reply(user.slash(self.channel, command, **options)):
            pass

    async def organise(self) -> None:
        admin = self._discord.add_user("Admin", manage_guild=True)
        await self._insist(admin, "rummy-admin settings", time_zone="UTC")
        while not self.saying(_SIGN_UP):
            options: dict[str, str | int] = {"game": "gin", "rounds": 1, "deals": 1, "pace": "normal"}
            await self._insist(admin, "tournament new", at="tomorrow 20:00", repeat="daily", **options)
            await self._soon(lambda: self.saying(_SIGN_UP))

    def _skip_to(self, moment: float) -> None:
        self._discord.skip(max(0.0, moment - time.time() - self._discord.bot_ahead))

    def _shows_the_start(self, call: Call) -> bool:
        """Pass over a late redraw of the check-in, where a kill would turn the skip into an outage."""
        if not call.route.startswith("message."):
            return False
        with self._house.connect() as db:
            sql = "SELECT 1 FROM tournaments WHERE json_extract(snapshot, '$.stage') = 'sign_up'"
            return db.execute(sql).fetchone() is None

    async def hold(self, number: int) -> None:
        (sign_up,) = await eventually(lambda: self.saying(_SIGN_UP), None)
        at = int(re.findall(r"<t:(\d+):F>", sign_up.content)[0])
        for user in (*self.players, self.absent):
            await self._insist(user, "tournament join")
        await self.killer.kill_at("at_check_in", _posts(_CALL), partial(self._skip_to, at - CHECK_IN))
        check_in = offer(self.saying(_CALL)[-1], "Check in")
        for user in self.players:
            await self._tap_until_answered(user, check_in)
        # The skip leaves out a quarter of an hour, in which the bot would learn that its call had arrived.
        sql = "SELECT 1 FROM tournaments WHERE json_extract(posts, '$.calls') IS NOT NULL"
        await eventually(lambda: self._house.query(sql), None)
        await self.killer.kill_at("at_the_start", self._shows_the_start, partial(self._skip_to, at))
        calls = await eventually(lambda: self.saying(_TABLE)[number:], None)
        self.tables = [int(re.findall(r"Table (\d+)", calls[0].content)[0])]
        match = asyncio.create_task(self.play_match())
        await self.killer.kill_at("at_the_end", _posts(_PODIUM), lambda: None)
        await match


async def hold_nights(folder: Path, nights: int, seed: int, failures: float) -> dict[str, Any]:
    """Return the kills, and under `problems` whatever happened twice or not at all."""
    async with open_house(folder, real_time=True, seed=seed) as house:
        regulars = Regulars(house, random.Random(seed))
        house.discord.faults.storm(failures)
        await house.bot.start()
        async with asyncio.timeout(_STUCK_AFTER * nights):
            await regulars.organise()
            for number in range(nights):
                await regulars.hold(number)
            await eventually(lambda: regulars.saying(_SIGN_UP), None)
        with suppress(TimeoutError):  # a deletion may be waiting for a retry
            await eventually(lambda: not regulars.saying(_CALL), _TIDY_WITHIN)
        await house.bot.kill()
        with house.connect() as db:
            sql = "SELECT count(ended_at), count(*) - count(ended_at) FROM tournaments"
            finished, waiting = db.execute(sql).fetchone()
            (seats,) = db.execute("SELECT count(*) FROM finishes").fetchone()
        counts = {
            "finished tournaments": (finished, nights),
            "stored sign-ups": (waiting, 1),
            "seats played": (seats, 2 * nights),
            "posted sign-ups": (len(regulars.saying(_SIGN_UP)), 1),
            "calls to check in left behind": (len(regulars.saying(_CALL)), 0),
            "calls to a table": (len(regulars.saying(_TABLE)), nights),
            "podiums": (len(regulars.saying(_PODIUM)), nights),
        }
        problems = [
            f"nights: {found} {what}, not {due}" for what, (found, due) in counts.items() if found != due
        ]
        problems += [*regulars.killer.problems, *house.discord.traffic.violations, *house.bugs()]
        return {"held": finished, "kills": dict(regulars.killer.kills), "problems": problems}
