"""Many tables and tournaments at once, through kills, repeated taps and failed requests."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.engine.variants import GAMES
from bot.tables.state import PACES
from tests.support.wire.house import eventually, open_house
from tests.support.wire.messages import Message
from tests.support.wire.players import offer
from tests.support.wire.server import LoopbackDiscord
from tests.support.wire.witness import Witness
from tools.chaos import audit
from tools.chaos.killer import Killer
from tools.chaos.party import Options, Party
from tools.chaos.tournaments import Organiser, TournamentWitness, rounds_astray

KEYS = tuple(GAMES)
TABLES_A_SERVER, MEMBERS_A_SERVER = 10, 8
STUCK_AFTER = 90  # Seconds with no move accepted and no match finished.


def _line_up(number: int, rng: random.Random) -> tuple[int, Options]:
    """How many people sit at the nth table, and its options. Any four in a row hold every kind."""
    # The games move along after every twelve tables, so that each meets every kind and every pace.
    game, kind = KEYS[(number + number // 12) % len(KEYS)], number % 4
    # Each tournament's break is skipped, which runs out the turns of the tables at a live pace.
    options = {"game": game, "pace": tuple(PACES)[number % 9 % len(PACES)], "deals": 3 if kind == 1 else 1}
    if game == "500" and rng.random() < 0.5:
        options["rules"] = "jokers=yes"
    if game == "contract":  # taps chosen by chance would seldom make the later contracts
        options["rules"] = f"first={rng.randint(1, 2)}"
    if game == "indian" and kind == 1:  # a pool, from which people go out
        options |= {"deals": 0, "target": 50}
    least = 3 if GAMES[game].buying else 2  # so that there is someone to buy
    seats = rng.choice([each for each in GAMES[game].seats if least <= each <= 5])
    if kind < 2:
        return seats, options
    computers = rng.randint(1, seats - 1)
    level = "hard" if number % 20 == 10 else rng.choice(("easy", "normal"))
    return seats - computers, options | {"computers": computers, "level": level}


def _parties(
    discord: LoopbackDiscord, witness: Witness, tables: int, rng: random.Random, patience: float
) -> Iterator[Party]:
    for number in range(tables):
        if number % TABLES_A_SERVER == 0:
            guild = discord.world.add_guild()
            members = [discord.add_user(f"Player {each}") for each in range(MEMBERS_A_SERVER)]
        people, options = _line_up(number, rng)
        channel, own_rng = discord.world.add_channel(guild), random.Random(rng.random())
        yield Party(channel, rng.sample(members, people), options, witness, own_rng, patience)


def _organisers(
    discord: LoopbackDiscord,
    witness: Witness,
    killer: Killer,
    count: int,
    rng: random.Random,
    patience: float,
) -> Iterator[Organiser]:
    """Each has a server to itself, and every other one a channel where the bot may make no thread."""
    for number in range(count):
        game, channel = KEYS[(number + 1) % len(KEYS)], discord.world.add_channel()
        discord.world.set_permissions(channel, create_public_threads=number % 2 == 0)
        players = [discord.add_user(f"Player {each}") for each in range(rng.randint(5, 7))]
        options = {"game": game, "pace": "slow", "deals": 1}
        yield Organiser(
            discord, killer, channel, players, options, witness, random.Random(rng.random()), patience
        )


def _count_reckonings(discord: LoopbackDiscord) -> Counter[tuple[int, ...]]:
    posted: Counter[tuple[int, ...]] = Counter()

    def note(change: str, message: Message) -> None:
        review = change == "post" and not message.ephemeral and offer(message, "rummy:review:")
        if review and not offer(message, "rummy:rematch:"):
            posted[tuple(map(int, review.id.split(":")[2:]))] += 1

    discord.messages.listeners.append(note)
    return posted


async def _unless_stuck(work: Awaitable[object], progress: Callable[[], object]) -> bool:
    """Wait for the work, and return whether it ended before `progress()` stood still."""
    task, before = asyncio.ensure_future(work), None
    while not task.done() and before != (before := progress()):
        await asyncio.wait([task], timeout=STUCK_AFTER)
    if task.cancel():
        await asyncio.gather(task, return_exceptions=True)
        return False
    task.result()
    return True


async def run(
    folder: Path,
    *,
    tables: int,
    kills: int,
    seed: int,
    tournaments: int = 0,
    failures: float = 0.05,
    rate_limits: bool = True,
    on_kill: Callable[[], object] = lambda: None,
) -> dict[str, Any]:
    """Return the run's figures; `problems` lists all that went wrong.

    The seed fixes the line-ups and the odds. The bot shuffles as it does in play and timing is real, so
    two runs differ: a failure is studied from the database and log that are left in `folder`.
    """
    rng, began = random.Random(seed), time.monotonic()
    async with open_house(folder, real_time=True, shards=2, seed=seed, rate_limits=rate_limits) as house:
        discord, witness = house.discord, TournamentWitness(house.discord)
        killer, patience = Killer(house, witness, rng), 0.1 + 0.02 * (tables + 2 * tournaments)
        parties = list(_parties(discord, witness, tables, rng, patience))
        organisers = list(_organisers(discord, witness, killer, tournaments, rng, patience))
        counts, results, storm = witness.counts, _count_reckonings(discord), discord.faults.storm(failures)

        async def kill_all() -> None:
            for _ in range(kills):
                await killer.strike(rng.randint(tables // 2 + 1, 2 * tables))
                on_kill()
            await killer.lie_in_wait(lambda: all(each.done() for each in playing))

        await house.bot.start()
        playing = [
            asyncio.create_task(party.play(lambda: killer.strikes < kills))
            for party in (*parties, *organisers)
        ]
        ended = await _unless_stuck(
            asyncio.gather(kill_all(), *playing),
            lambda: (counts["moves_accepted"], sum(party.finished for party in parties)),
        )
        everyone = [*parties, *(at for each in organisers for at in each.seated)]
        with (
            house.connect() as db,
            suppress(TimeoutError),
        ):  # a lobby's post may be waiting for a retry
            await eventually(lambda: not audit.tables_astray(db, everyone), STUCK_AFTER)
        await house.bot.kill()
        await witness.settle(0.1)
        with house.connect() as db:
            problems = [
                *([] if ended else [f"nothing moved for {STUCK_AFTER} s"]),
                *killer.problems,
                *witness.shown_unsaved(db),
                *witness.moves_astray(db),
                *(f"table {id} was stored or seen, but not both" for id in audit.tables_astray(db, everyone)),
                *audit.results_astray(db, everyone, counts),
                *rounds_astray(db, organisers, counts),
                *audit.deal_posts_astray(db, results),
                *(row for (row,) in db.execute("PRAGMA integrity_check") if row != "ok"),
                *discord.traffic.violations,
                *house.bugs(),
            ]
        return {
            "seconds": round(time.monotonic() - began),
            "tables": tables,
            "kills": dict(killer.kills),
            "moves_in_flight_at_kills": killer.moves_in_flight,
            "requests": discord.traffic.by_route.total(),
            "requests_failed_on_purpose": sum(fault.hits for fault in storm),
            **dict(sorted(counts.items())),
            "problems": problems,
        }
