"""The real bot with its database and a loopback Discord, and two-player games to try things on."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing

import msgspec

from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.players import my_turn, offer, panel_of, refused
from tests.support.wire.process import BotProcess
from tests.support.wire.server import LoopbackDiscord


async def eventually(test, within=HANG_AFTER):
    """Return `test()` once it is truthy, for what no message announces."""
    async with asyncio.timeout(within):
        while not (result := test()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return result


class House:
    """The bot is not started yet, so that guilds and tables can be there before it."""

    def __init__(self, discord, folder, process):
        self.discord, self.database = discord, folder / "rummy.db"
        self.bot = process(discord, folder / "bot.log", env={"RUMMY_DATABASE": self.database})

    def connect(self):
        """A connection that cannot write, so it neither recovers nor checkpoints on the bot's behalf."""
        return closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True))

    def query(self, sql, *values):
        with self.connect() as db:
            return db.execute(sql, values).fetchall()

    def bugs(self):
        """The log's lines that tell of a bug or an exception that nobody caught."""
        return re.findall(r".*(?:Bug in|Traceback|never retrieved|never awaited).*", self.bot.output())

    async def skip_once_read(self, seconds, *channels):
        """Let time pass once the bot has read all that was done in these channels."""
        for channel in channels:
            await self.discord.add_user("Stranger").autocomplete(channel, "rummy discard", "card", "")
        self.discord.skip(seconds)

    async def game(self, channel=None, **options):
        """Start a game between two new members, each with a panel open. It is Ann's turn to draw."""
        game = Game(self, channel or self.discord.world.add_channel())
        await game.start(options)
        return game


@asynccontextmanager
async def open_house(folder, process=BotProcess, **options):
    """Takes the class that runs the bot, and `LoopbackDiscord`'s options."""
    async with LoopbackDiscord(**options) as discord:
        house = House(discord, folder, process)
        try:
            yield house
        finally:
            await house.bot.__aexit__()


class Game:
    def __init__(self, house, channel):
        self.house, self.channel, self.id = house, channel, None
        self._before = 0
        self.players = [house.discord.add_user(name) for name in ("Ann", "Bo")]

    async def start(self, options):
        ann, bo = self.players
        lobby = await ann.slash(self.channel, "rummy new", **options).result()
        self.id = int(lobby.control("Join")["custom_id"].rpartition(":")[2])
        await bo.click(lobby, "Join")
        await ann.click(lobby, "Start")
        if self.mover is bo:
            await bo.wait_for(self.channel, lambda message: bo.id in message.pinged)
        await bo.slash(self.channel, "rummy hand")
        if self.mover is bo:
            await self.finish_turn()
        await self.table_shows_turn()
        await self.until(lambda: len(self.channel.messages()) == 1)
        await eventually(lambda: not self.stored["table"]["unshown_since"])  # or a skip would not count
        self._before = self.moves

    def until(self, test):
        return self.channel.until(test)

    def here(self, call):
        """For a fault's `when`."""
        return call.channel_id == self.channel.id

    def calls(self, route=""):
        return [c for c in self.house.discord.traffic.calls if self.here(c) and c.route.startswith(route)]

    def panel(self, user):
        return panel_of(user, self.channel)

    @property
    def tables(self):
        """The public messages that show the table."""
        return [each for each in self.channel.messages() if each.data["embeds"] and offer(each, "My hand")]

    @property
    def stored(self):
        """The committed snapshot, as JSON."""
        ((snapshot,),) = self.house.query("SELECT snapshot FROM tables WHERE id = ?", self.id)
        return msgspec.json.decode(snapshot)

    @property
    def stage(self):
        return self.stored["table"]["stage"]

    @property
    def moves(self):
        """How many changes to the match the journal holds since `start`."""
        return (
            self.house.query("SELECT count(*) FROM journal WHERE table_id = ?", self.id)[0][0] - self._before
        )

    @property
    def mover(self):
        return self.players[self.stored["match"]["deal"]["turn"]]

    @property
    def waiter(self):
        return self.players[self.players[0] is self.mover]

    async def draw(self):
        """The tap that draws, once the mover's panel offers it."""
        mover = self.mover
        return await self.until(lambda: offer(self.panel(mover), "Draw"))

    async def finish_turn(self):
        """Play the rest of the mover's turn. Nothing is melded, so the deal goes on."""
        mover = self.mover
        panel = await self.until(lambda: my_turn(self.panel(mover)) and self.panel(mover))
        while my_turn(panel):
            cards = [each for each in panel.controls if each["custom_id"].startswith("rummy:pick:")]
            if tap := offer(panel, "Draw") or offer(panel, "Discard"):
                panel = await tap.by(mover).result()
            else:
                panel = await mover.click(panel, cards[0]["custom_id"]).result()
            assert not refused(panel), panel.content

    async def table_shows_turn(self):
        """Wait until there is one table message, naming the player who is really in turn."""
        said = f"**{self.mover.name}** to play"
        await self.until(lambda: len(self.tables) == 1 and said in self.tables[0].content)
        return self.tables[0]
