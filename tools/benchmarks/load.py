"""Many tables, each with a turn every ten seconds, under Discord's rate limits."""

import asyncio
import time

import psutil

from tests.support.wire.house import House
from tests.support.wire.witness import Witness
from tools.benchmarks.crowd import TURN, Crowd
from tools.benchmarks.rig import Report, bench_house, quiet, spread
from tools.benchmarks.tables import everyday, seat_tables

CHATTY_EVERY = 3
SLOWEST_REPLY_MS, LONGEST_LAG_S = 250, 20
LEAST_PLAYED = 0.9  # of the turns wanted: a crowd that is kept waiting asks for less
STEP, MOST_TABLES = 50, 1000


def _cpu_seconds(pid: int) -> dict[str, float]:
    bot = psutil.Process(pid)
    groups = {"bot": [bot], "hard_computers": bot.children(recursive=True), "harness": [psutil.Process()]}
    return {name: sum(sum(each.cpu_times()[:2]) for each in group) for name, group in groups.items()}


def _audit(house: House, witness: Witness) -> dict[str, int]:
    with house.connect() as db:
        db.execute("BEGIN")  # one view, as the bot plays on
        astray = [*witness.shown_unsaved(db), *witness.moves_astray(db)]
        ended, rated = db.execute("SELECT count(*), total(rated) FROM matches").fetchone()
    return {"moves_lost": len(astray), "matches_ended": ended, "matches_rated": int(rated)}


async def run(count: int, seconds: float) -> Report:
    async with bench_house(shards=2) as house:
        discord, tables = house.discord, await seat_tables(house, count, everyday)
        await house.bot.start(120)
        for table in tables:
            await asyncio.gather(*(user.slash(table.channel, "rummy hand") for user in table.players))
        await quiet(discord, 2)
        crowd, traffic = Crowd(discord), discord.traffic
        traffic.reset()
        begin = time.perf_counter()
        playing = asyncio.gather(
            *(
                crowd.play(table, begin + TURN * at / count, begin + TURN + seconds, at % CHATTY_EVERY == 0)
                for at, table in enumerate(tables)
            )
        )

        def meters() -> dict[str, float]:
            counted = {"calls": traffic.by_auth["bot"], "turns": crowd.counts["turns"]}
            return _cpu_seconds(house.bot.pid) | counted | {"uploads": traffic.uploads}

        await asyncio.sleep(TURN)  # until every table has begun
        before = meters()
        await asyncio.sleep(seconds)
        spent = {name: value - before[name] for name, value in meters().items()}
        rates = {name: round(value / seconds, 2) for name, value in spent.items() if name != "uploads"}
        await playing
        await crowd.witness.settle()
        await crowd.until_redrawn()
        lags = [*crowd.redraws, *(time.perf_counter() - since for since in crowd.undrawn.values())]
        return {
            "tables": count,
            "seconds": seconds,
            "turns_per_s": rates.pop("turns"),
            "cpu_ms_per_turn": round(1000 * spent["bot"] / spent["turns"], 1),
            "uploads_per_turn": round(spent["uploads"] / spent["turns"], 2),
            "reply_ms": spread(crowd.replies),
            "missed_deadlines": traffic.missed_deadlines,
            "deferred_until_shown_ms": spread(crowd.deferred),
            "public_lag_ms": spread(lags),
            "tables_never_redrawn": len(crowd.undrawn),
            **crowd.counts,
            "moves_accepted": crowd.witness.counts["moves_accepted"],
            **_audit(house, crowd.witness),
            "bot_token_calls_per_s": rates.pop("calls"),
            "rate_limited": traffic.by_status[429],
            "requests": dict(traffic.by_route),
            "cpu_share_of_a_core": rates,
        }


def _worst_lag(found: Report) -> float:
    return round(found["public_lag_ms"]["worst"] / 1000, 1)


def is_held(found: Report) -> bool:
    return (
        found["reply_ms"]["p99"] <= SLOWEST_REPLY_MS
        and found["deferred_until_shown_ms"]["count"] <= found["reply_ms"]["count"] / 100
        and not (found["missed_deadlines"] or found["moves_lost"])
        and _worst_lag(found) < LONGEST_LAG_S
        and found["turns_per_s"] >= LEAST_PLAYED * found["tables"] / TURN
    )


async def measure(quick: bool) -> Report:
    found = await (run(30, 10) if quick else run(300, 120))
    return {
        "load_p99_ms": found["reply_ms"]["p99"],
        "load_cpu_ms_per_turn": found["cpu_ms_per_turn"],
        "load_missed_deadlines": found["missed_deadlines"],
        "load_public_lag_s": _worst_lag(found),
        "load": found,
    }


async def measure_tenfold(quick: bool) -> Report:
    found = await (run(300, 10) if quick else run(3000, 120))
    return {"load10x_public_lag_s": _worst_lag(found), "load_10x": found}


async def measure_most(quick: bool) -> Report:
    """Find the most tables that are held for a minute, to the nearest 50, by bisection."""
    held, too_many, trials = 0, (2 * STEP if quick else MOST_TABLES + STEP), []
    while too_many - held > STEP:
        count = (held + too_many) // (2 * STEP) * STEP
        trials.append(await run(count, 10 if quick else 60))
        held, too_many = (count, too_many) if is_held(trials[-1]) else (held, count)
    return {"load_tables_held": held, "load_trials": trials}
