"""500 members of one server play the daily deal within ten minutes, beside 100 tables of the load run."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

import psutil

from bot.ai.players import choose
from bot.ai.search.pool import cores, start_pool
from bot.daily import cards, days
from bot.engine.match import new_match
from bot.engine.moves import DEALER, Move, Step
from bot.engine.seeds import SEED_BYTES
from bot.store import Store
from bot.store.daily_deals import Day
from bot.store.settings import ServerSettings
from bot.tables.chance import Chance
from tests.support.wire.actors import User
from tests.support.wire.house import House
from tests.support.wire.interactions import SILENT_ACK, THINKING, Interaction, NoReply
from tests.support.wire.messages import Message
from tests.support.wire.places import Channel
from tests.support.wire.players import my_turn, next_tap, offer, panel_of
from tests.support.wire.traffic import Call
from tests.support.wire.witness import journal
from tools.benchmarks.crowd import TURN, Crowd
from tools.benchmarks.load import CHATTY_EVERY
from tools.benchmarks.rig import Report, bench_house, quiet, spread
from tools.benchmarks.tables import Seated, everyday, seat_tables

CARDS = cards.choose(ServerSettings(), bytes(SEED_BYTES))  # a server's defaults, and the same in every run
ALLOWED = 600  # seconds for all to finish
ARRIVALS = 440  # seconds over which they begin
PAUSE = 0.8  # seconds before each tap, of which a match takes about 90
QUIET_MEMBERS, QUIET_SECONDS = 5, 40
EXTRAS_EVERY = 5  # one member in so many shares their result, and another asks for a review
BOARD_LOOKS = 20


class Members:
    """People who play the daily deal in one channel, each in their own way, and how long they wait."""

    def __init__(self, house: House, channel: Channel, count: int, pause: float) -> None:
        self._pause = pause
        self.channel, self._deadline = channel, house.discord.interactions.deadline
        self.users = [house.discord.add_user(f"Member {number}") for number in range(count)]
        self.waits: defaultdict[str, list[float]] = defaultdict(list)
        self.counts: Counter[str] = Counter(finished=0, deferred=0, shared=0)
        self.last_finish = 0.0

    async def ask(self, interaction: Interaction, kind: str = "reply") -> Message | None:
        """Return the answer, and note the wait for it. One that never comes counts as the whole deadline."""
        try:
            answer = await interaction.result()
        except NoReply:
            self.waits[kind] += [] if interaction.dropped else [self._deadline]
            return None
        deferred = interaction.type in (SILENT_ACK, THINKING)
        self.counts["deferred"] += deferred
        self.waits[kind].append(
            time.perf_counter() - interaction.sent_at if deferred else interaction.latency
        )
        return answer

    async def _panel(self, user: User) -> Message:
        """Wait for the computer to play, and return a panel that has a turn or the result."""
        panel = await self.channel.until(lambda: panel_of(user, self.channel))
        while not (my_turn(panel) or offer(panel, "Share")):
            panel = await panel.next_version() or panel_of(user, self.channel)
        return panel

    async def _play(self, number: int, delay: float) -> None:
        user, rng = self.users[number], random.Random(number)
        await asyncio.sleep(delay)
        while not await self.ask(user.slash(self.channel, "daily"), "opening"):
            pass
        panel = await self._panel(user)
        while my_turn(panel):
            await asyncio.sleep(self._pause * rng.uniform(0.5, 1.5))
            tapped = next_tap(await self._panel(user), rng).by(user)
            answer, panel = await self.ask(tapped), await self._panel(user)
            if answer and not my_turn(answer):
                self.waits["computer"].append(time.perf_counter() - tapped.sent_at)
        self.counts["finished"] += 1
        self.last_finish = time.perf_counter()
        await self._look_back(number, panel)

    async def _look_back(self, number: int, result: Message) -> None:
        user = self.users[number]
        user.say(self.channel)
        if number % EXTRAS_EVERY == 0:
            self.counts["shared"] += bool(await self.ask(offer(result, "Share").by(user)))
        await asyncio.sleep(self._pause)
        board = await self.ask(user.slash(self.channel, "daily"), "board")
        if board and number % EXTRAS_EVERY == 1:
            await asyncio.sleep(self._pause)
            await self.ask(offer(board, "Deal 1").by(user), "review")

    async def play(self, arrivals: float, seconds: float) -> None:
        """Have them begin one by one, and stop any who are still playing when the time is up."""
        gap = arrivals / len(self.users)
        playing = [asyncio.create_task(self._play(at, at * gap)) for at in range(len(self.users))]
        done, late = await asyncio.wait(playing, timeout=seconds)
        for task in late:
            task.cancel()
        for task in done:
            with suppress(TimeoutError):  # they gave up waiting for the bot
                task.result()


async def _beside_tables(
    house: House, tables: Sequence[Seated], members: Members, arrivals: float, seconds: float
) -> Report:
    """Play the tables for as long as the members play."""
    crowd, traffic, begin = Crowd(house.discord), house.discord.traffic, time.perf_counter()
    bot = psutil.Process(house.bot.pid)
    bot.cpu_percent()  # which counts from its last call
    traffic.reset()
    playing = [
        asyncio.create_task(
            crowd.play(table, begin + TURN * at / len(tables), begin + seconds, at % CHATTY_EVERY == 0)
        )
        for at, table in enumerate(tables)
    ]
    await members.play(arrivals, seconds)
    for task in playing:
        task.cancel()
    took = time.perf_counter() - begin
    await crowd.witness.settle()
    return {
        "members": len(members.users),
        **members.counts,
        "last_finished_after_s": round(members.last_finish - begin) if members.last_finish else None,
        "missed_deadlines": traffic.missed_deadlines,
        "rate_limited": traffic.by_status[429],
        "requests": dict(traffic.by_route),
        "bot_share_of_a_core": round(bot.cpu_percent() / 100, 2),
        **{f"daily_{kind}_ms": spread(waits) for kind, waits in members.waits.items()},
        "table_reply_ms": spread(crowd.replies),
        "table_replies_deferred": len(crowd.deferred),
        "table_turns_per_s": round(crowd.counts["turns"] / took, 2),
        "table_public_lag_ms": spread(crowd.redraws),
    }


def _as_when_quiet(steps: Sequence[Step]) -> bool:
    """Play a member's moves again with no bot, and say whether every deal and reply comes out the same."""
    match, chance, at = new_match(CARDS.game, 2, CARDS.rules), Chance(CARDS.seed), 0
    own = (move for seat, move in steps if seat == cards.PLAYER)
    moves: Sequence[Move]
    while at < len(steps):
        if not match.awaited:
            seat, moves = DEALER, [match.shuffled_deal(chance.shuffler(match))]
        elif (seat := match.awaited[0]) == cards.PLAYER:
            moves = [next(own)]
        else:
            moves = choose(cards.LEVEL, match.sight(seat), chance.for_computer(match))
        match, played, _ = match.play_all(seat, moves, chance.shuffler(match))
        if steps[at : at + len(played)] != played:
            return False
        at += len(played)
    return True


def _audit(house: House, channel: Channel) -> Report:
    with house.connect() as db:
        sql = "SELECT table_id, margin FROM daily_plays JOIN tables ON id = table_id WHERE channel_id = ?"
        margins = dict(db.execute(sql, (channel.id,)))
        matches = [[step for row in journal(db, table_id) for step in row] for table_id in margins]
    with start_pool(cores()) as pool:
        same = sum(pool.map(_as_when_quiet, matches, chunksize=10))
    return {
        "scores_stored": sum(margin is not None for margin in margins.values()),
        "different_matches": len(set(map(tuple, matches))),
        "matches_with_other_replies": len(matches) - same,
    }


async def _store_cards(house: House, channels: Sequence[Channel]) -> None:
    """Store the day's cards, for a day that cannot end during the run."""
    now, store = time.time(), await Store.open(house.database)
    day = Day(days.day_at(now, None, None).number, now + 86400, now + 2 * 86400)
    try:
        for channel in channels:
            await store.dailies.store_cards(channel.guild.id, day, CARDS)
    finally:
        await store.close()


async def measure(quick: bool) -> Report:
    """First a few members of another server play beside the same tables, which is the quiet run."""
    count, beside, arrivals, pause = (10, 10, 5, 0.1) if quick else (500, 100, ARRIVALS, PAUSE)
    async with bench_house(shards=2) as house:
        discord, tables = house.discord, await seat_tables(house, beside, everyday)
        few, many = (
            Members(house, discord.world.add_channel(discord.world.add_guild()), each, pause)
            for each in (QUIET_MEMBERS, count)
        )
        await _store_cards(house, [few.channel, many.channel])
        await house.bot.start(120)
        for table in tables:
            await asyncio.gather(*(user.slash(table.channel, "rummy hand") for user in table.players))
        await quiet(discord, 2)
        calm = await _beside_tables(house, tables, few, TURN, TURN + 5 if quick else QUIET_SECONDS)

        public: Counter[str] = Counter()

        def count_public(call: Call) -> None:
            if call.auth == "bot" and call.channel_id == many.channel.id:
                public[call.route] += 1

        discord.traffic.listeners.append(count_public)
        admin = discord.add_user("Admin", manage_guild=True)
        await admin.slash(many.channel, "rummy-admin settings", daily_channel=many.channel)
        rush = await _beside_tables(house, tables, many, arrivals, ALLOWED)
        await quiet(discord, 1, within=5)
        for user in many.users[:BOARD_LOOKS]:
            await many.ask(user.slash(many.channel, "daily"), "full_board")
        await house.bot.kill()
        rush |= _audit(house, many.channel)
    return {
        "daily_finished": rush["scores_stored"],
        "daily_missed_deadlines": rush["missed_deadlines"],
        "daily_matches_with_other_replies": rush["matches_with_other_replies"],
        "daily": {
            "rush": rush,
            "quiet": calm,
            "full_board_ms": spread(many.waits["full_board"]),
            "bot_token_calls_in_the_channel": dict(public),
        },
    }
