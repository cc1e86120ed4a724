"""The time from a move's click to its reply, beside that of an empty discord.py handler."""

import asyncio
import random
from collections import defaultdict

from tests.support.wire.players import next_tap, refused
from tests.support.wire.process import EMPTY_BOT
from tools.benchmarks.rig import Report, bench_house, quiet, spread
from tools.benchmarks.tables import seat_tables

TABLES = 30
GAP = 0.01  # Seconds of silence, so that one click's redraws are not timed as part of the next.
BURST = 3


async def measure(quick: bool) -> Report:
    """The two bots are clicked in turn, one click at a time, so both meet the same machine.

    A process that has just slept is slower. Our bot is always clicked after a pause. For the ratio, the empty
    handler is timed in a burst, where it is fastest. Its time after a pause is reported too.
    """
    rng, wanted = random.Random(0), 150 if quick else 2000
    times: dict[str, list[float]] = defaultdict(list)
    async with bench_house(rate_limits=False) as house, bench_house(rate_limits=False) as peer:
        tables = await seat_tables(house, TABLES)
        channel, presser = peer.discord.world.add_channel(), peer.discord.add_user("Ann")
        peer.bot.entry = EMPTY_BOT
        await asyncio.gather(house.bot.start(), peer.bot.start())
        button = await presser.slash(channel, "button").result()
        for table in tables:
            for user in table.players:
                await user.slash(table.channel, "rummy hand")
        await quiet(house.discord, 1)
        while len(times["move"]) < wanted:
            table = rng.choice(tables)
            user, panel = await table.channel.until(table.turn, 30)
            tap = next_tap(panel, rng)
            await asyncio.sleep(GAP)
            answered = await tap.by(user)
            if not refused(await answered.result()):
                times["move" if tap.claim else "pick"].append(answered.latency)
            await quiet(house.discord, GAP)
            burst = [(await presser.click(button, "Press")).latency for _ in range(BURST)]
            times["empty_handler_after_a_pause"].append(burst[0])
            times["empty_handler"].append(burst[-1])
    found = {name: spread(each) for name, each in times.items()}
    ratio = found["move"]["median"] / found["empty_handler"]["median"]
    return {"click_vs_empty_handler": round(ratio, 1), "click_ms": found}
