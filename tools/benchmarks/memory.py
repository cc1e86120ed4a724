"""The bot's resident memory with 10,000 slow games open, and as 100,000 clicks are played at them."""

import asyncio
import random
from itertools import cycle, islice

import psutil

from bot.ai.search.pool import cores, start_pool
from bot.tables.state import Transition
from tests.support.wire.players import my_turn, next_tap
from tools.benchmarks.rig import Report, bench_house, quiet
from tools.benchmarks.tables import Seated, endless, seat_positions

AT_ONCE = 8
SAMPLES = 20
HOURS = 24  # of the bot's clock over which the clicks are spread, less those that would start a warning
WARNING_HOURS = 3


def _position(number: int) -> Transition:
    return endless(number, random.Random(number))


def _positions(count: int) -> list[Transition]:
    """Play a match of its own for each table, so that they have no more in common than real ones do."""
    with start_pool(cores()) as pool:
        positions = list(pool.map(_position, range(count), chunksize=50))
    assert len({each.state.need_match().deal for each in positions}) == count
    return positions


async def _turn(table: Seated, rng: random.Random) -> int:
    """Have a look, as slow players do, and play one turn. Return the number of interactions."""
    for count, user in enumerate(list(table.players), 1):  # noqa: B007
        table.players.append(table.players.pop(0))  # next time, the next player looks first
        panel = await user.slash(table.channel, "rummy hand").result()
        if my_turn(panel):
            break
    while my_turn(panel):
        panel, count = await next_tap(panel, rng).by(user).result(), count + 1
    table.channel.shelves.pop(user.id, None)  # dismissed, which spares the harness's own memory
    return count


async def measure(quick: bool) -> Report:
    """Each table in order plays one turn, and the bot's clock is moved on so that the clicks fill a day."""
    count, wanted, rng = *((1000, 2000) if quick else (10_000, 100_000)), random.Random(0)
    async with bench_house(rate_limits=False, deadline=60) as house:
        discord, tables = house.discord, cycle(await seat_positions(house, count, _positions(count)))
        await house.bot.start(300)
        await quiet(discord, 3)
        bot, clicks = psutil.Process(house.bot.pid), 0

        def megabytes() -> float:
            return round(bot.memory_info().rss / 2**20, 1)

        samples = {0: megabytes()}
        for sample in range(1, SAMPLES + 1):
            while clicks < wanted * sample / SAMPLES:
                played = sum(await asyncio.gather(*(_turn(each, rng) for each in islice(tables, AT_ONCE))))
                discord.skip((HOURS - WARNING_HOURS) * 3600 * played / wanted)
                clicks += played
            samples[clicks] = megabytes()
    sizes = list(samples.values())
    return {
        "rss_mb_10000_tables": max(sizes),
        "memory": {
            "tables": count,
            "rss_mb_by_clicks": samples,
            "growth_mb_over_second_half": round(sizes[-1] - sizes[SAMPLES // 2], 1),
        },
    }
