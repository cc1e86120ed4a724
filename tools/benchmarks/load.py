"""Many tables, each with a turn every ten seconds, under Discord's rate limits."""

import asyncio
import random
import time
from contextlib import suppress
from itertools import repeat

import psutil

from tests.support.wire.interactions import SILENT_ACK, NoReply
from tests.support.wire.players import my_turn, next_tap, offer
from tests.support.wire.witness import LONGEST_DEFERRAL, Witness
from tools.benchmarks.rig import bench_house, quiet, spread
from tools.benchmarks.tables import seat_tables

TURN = 10.0
PAUSES = (TURN / 3, TURN / 3)  # Before a turn's second and third taps; any more come quickly.
QUICKLY = 0.5
HARD_EVERY = 10


class _Crowd:
    """The players, and what they noticed. A reply that never comes counts as the whole deadline."""

    def __init__(self, discord):
        self.witness, self._deadline = Witness(discord), discord.interactions.deadline
        self.replies, self.deferred, self.redraws = [], [], []
        self.turns = self.refreshes = 0
        self.undrawn = {}  # By channel, when the oldest turn ended that its table does not show yet.
        self._rng = random.Random(0)
        discord.messages.listeners.append(self._on_message)

    def _on_message(self, change, message):
        is_table = change != "delete" and not message.ephemeral and message.data["embeds"]
        if is_table and offer(message, "My hand") and (since := self.undrawn.pop(message.channel, None)):
            self.redraws.append(time.perf_counter() - since)

    async def _tap(self, user, tap):
        interaction, reply = self.witness.tap(user, tap), None
        with suppress(NoReply, TimeoutError):
            reply = await interaction.result(LONGEST_DEFERRAL)
        if interaction.type == SILENT_ACK:
            self.deferred.append(time.perf_counter() - interaction.sent_at)
        self.replies.append(interaction.latency if interaction.type else self._deadline)
        return reply

    async def _find_turn(self, table):
        """A panel that has not followed the game is refreshed by hand."""
        for user in table.players:
            if not table.turn() and (refresh := offer(table.panel(user), "Refresh")):
                self.refreshes += 1
                await self._tap(user, refresh)
        return table.turn()

    async def _turn(self, table, user, panel, end):
        pauses = iter(PAUSES)
        while time.perf_counter() < end:
            reply = await self._tap(user, tap := next_tap(panel, self._rng))
            # Against a computer, the reply to a last move may already show the next turn.
            if reply and (not my_turn(reply) or (tap.label.startswith("Discard") and offer(reply, "Draw"))):
                self.turns += 1
                self.undrawn.setdefault(table.channel, time.perf_counter())
                return
            await asyncio.sleep(next(pauses, QUICKLY))
            if not my_turn(panel := table.panel(user)):
                return

    async def play(self, table, begin, end):
        while begin < end:
            await asyncio.sleep(begin - time.perf_counter())
            if turn := await self._find_turn(table):
                await self._turn(table, *turn, end)
            begin = max(begin + TURN, time.perf_counter())


def _cpu_seconds(pid):
    bot = psutil.Process(pid)
    groups = {"bot": [bot], "hard_computers": bot.children(recursive=True), "harness": [psutil.Process()]}
    return {name: sum(sum(each.cpu_times()[:2]) for each in group) for name, group in groups.items()}


async def _run(count, seconds):
    async with bench_house(shards=2) as house:
        discord, tables = house.discord, await seat_tables(house, count, hard_every=HARD_EVERY)
        await house.bot.start(120)
        for table in tables:
            await asyncio.gather(*(user.slash(table.channel, "rummy hand") for user in table.players))
        await quiet(discord, 2)
        crowd, traffic = _Crowd(discord), discord.traffic
        traffic.reset()
        begin = time.perf_counter()
        starts = (begin + TURN * at / count for at in range(count))
        playing = asyncio.gather(*map(crowd.play, tables, starts, repeat(begin + TURN + seconds)))

        def meters():
            return _cpu_seconds(house.bot.pid) | {"calls": traffic.by_auth["bot"], "turns": crowd.turns}

        await asyncio.sleep(TURN)  # until every table has begun
        before = meters()
        await asyncio.sleep(seconds)
        rates = {name: round((value - before[name]) / seconds, 2) for name, value in meters().items()}
        await playing
        await crowd.witness.settle()
        await quiet(discord, 3)
        with house.connect() as db:
            astray = [*crowd.witness.shown_unsaved(db), *crowd.witness.moves_astray(db)]
        return {
            "tables": count,
            "seconds": seconds,
            "turns_per_s": rates.pop("turns"),
            "reply_ms": spread(crowd.replies),
            "missed_deadlines": traffic.missed_deadlines,
            "deferred_until_shown_ms": spread(crowd.deferred),
            "panels_refreshed_by_hand": crowd.refreshes,
            "moves_accepted": crowd.witness.counts["moves_accepted"],
            "moves_lost": len(astray),
            "redraw_lag_ms": spread(crowd.redraws),
            "tables_never_redrawn": len(crowd.undrawn),
            "bot_token_calls_per_s": rates.pop("calls"),
            "rate_limited": traffic.by_status[429],
            "cpu_share_of_a_core": rates,
        }


async def measure(quick):
    found = await (_run(30, 10) if quick else _run(300, 120))
    return {
        "load_p99_ms": found["reply_ms"]["p99"],
        "load_missed_deadlines": found["missed_deadlines"],
        "load": found,
    }


async def measure_tenfold(quick):
    return {"load_10x": await (_run(300, 10) if quick else _run(3000, 120))}
