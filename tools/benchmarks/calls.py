"""The requests for each turn of whole matches: those under Discord's global limit, and uploads."""

import asyncio
import random
from collections.abc import AsyncIterator

from tests.support.wire.players import my_turn, next_tap, offer
from tests.support.wire.server import LoopbackDiscord
from tools.benchmarks.rig import Report, bench_house, quiet
from tools.benchmarks.tables import GAMES, Seated

SECONDS_A_TAP = 10 / 3  # a plain turn in ten seconds
LONG_DEALS = ("contract", "canasta")  # of which one makes a match


async def _open(discord: LoopbackDiscord, game: str, seats: int, deals: int) -> AsyncIterator[Seated]:
    """Yield after each tap of a lobby, and at last the table."""
    players = [discord.add_user(f"Player {seat}") for seat in range(seats)]
    table, (host, *guests) = Seated(discord.world.add_channel(), players), players
    lobby = await host.slash(table.channel, "rummy new", game=game, deals=deals).result()
    for user, label in [*((guest, "Join") for guest in guests), (host, "Start")]:
        yield table
        await user.click(lobby, label)
    yield table
    for guest in guests:
        await guest.click(await guest.wait_for(table.channel, lambda each: offer(each, "My hand")), "My hand")


async def _match(discord: LoopbackDiscord, number: int, deals: int, rng: random.Random) -> AsyncIterator[int]:
    """Play a match between people, yielding after each tap the number of turns that it ended."""
    game = GAMES[number % len(GAMES)]
    deals = 1 if game in LONG_DEALS else deals
    async for table in _open(discord, game, 2 if game == "gin" else rng.randint(2, 4), deals):  # noqa: B007
        yield 0
    while not offer(table.panel(table.players[0]), "Rematch"):
        for buyer, decline in table.asked_to_buy():
            await decline.by(buyer)
        user, panel = table.turn() or (None, None)  # none while a draw waits out its time
        tap = next_tap(panel, rng) if panel else None
        yield tap is not None and not my_turn(await tap.by(user).result()) and tap.label != "Draw"


async def measure(quick: bool) -> Report:
    """Lobbies, results and standings are counted too.

    The bot's clock is moved on between taps, and it is left to finish each redraw, so none is merged away.
    """
    rng, turns, (count, deals) = random.Random(0), 0, (6, 2) if quick else (30, 3)
    async with bench_house(rate_limits=False, deadline=30) as house:
        discord = house.discord
        await house.bot.start()
        await quiet(discord, 1)
        discord.traffic.reset()
        matches = [_match(discord, number, deals, rng) for number in range(count)]
        while matches:
            ended = await asyncio.gather(*(anext(match, None) for match in matches))
            matches = [match for match, each in zip(matches, ended, strict=True) if each is not None]
            turns += sum(filter(None, ended))
            await quiet(discord, 0.05)
            discord.skip(SECONDS_A_TAP)
        await quiet(discord, 1)
        traffic = discord.traffic
    return {
        "bot_token_calls_per_turn": round(traffic.by_auth["bot"] / turns, 2),
        "uploads_per_turn": round(traffic.uploads / turns, 2),
        "calls": {
            "matches": count,
            "turns": turns,
            "requests_per_turn": round(traffic.by_route.total() / turns, 2),
            "uploaded_kb_per_turn": round(traffic.uploaded_bytes / turns / 1000),
            "requests": dict(traffic.by_route),
        },
    }
