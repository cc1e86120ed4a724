"""A server with one adversary, some punctual players, and a referee who looks after every step."""

from bot.ui import routes
from tests.adversary.referee import Referee
from tests.support.member import forged
from tests.support.messages import buttons


class Evening:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        club.deck.reseed(rng.random())
        self.bo = club.member("Bo", manage_messages=True, manage_guild=True, manage_threads=True)
        self.punctual = []
        self.referee = Referee(club, self.bo, self.punctual)

    def arrive(self, count):
        """Add members who never miss the deadline on their panel."""
        self.punctual += map(self.club.member, ("Ann", "Cy", "Di", "Ed", "Flo")[:count])
        return list(self.punctual)

    @property
    def tables(self):
        return self.club.bot.services.registry.in_guild(self.club.guild.id)

    @property
    def matches(self):
        """The tables in play that have a clock."""
        return [each for each in self.tables if each.state.stage == "playing" and each.state.policy.timed]

    @property
    def tournaments(self):
        return self.club.bot.services.tournaments.running()

    def at(self, table, member):
        """Return a member in the channel or thread where a table is played."""
        threads = self.club.channel.threads
        return member.within(next((t for t in threads if t.id == table.play_channel_id), self.club.channel))

    def awaited(self, table):
        seat = table.state.awaited
        return None if seat is None else table.state.people[seat]

    def due(self, table):
        """Return the punctual player whom a table waits for, if it waits for one."""
        person = self.awaited(table)
        return next((self.at(table, each) for each in self.punctual if person and each.id == person.id), None)

    async def misbehave(self, act, *args, **options):
        """Let the adversary do something, and have it judged."""
        async with self.referee.watching_the_adversary():
            return await act(*args, **options)

    async def rename(self, member):
        """Give a member a new name, which the bot learns when they next use it."""
        stored = self.club.env.backend.get_member(self.club.guild.id, member.id)
        stored.nick = self.rng.choice([name for name in ("Xan", "Yul", "Zed") if name != stored.nick])
        await member.slash("rummy games")

    async def fail_writes(self, player, seconds):
        """Let every write fail for a while, as on a full disk, from when the player in turn tries to draw."""
        with self.referee.clocks.while_writes_fail():
            await self.club.database._writer.execute("PRAGMA query_only=ON")
            await player.slash("rummy draw")
            await self.club.wait(seconds)
            await self.club.database._writer.execute("PRAGMA query_only=OFF")
        await self.wait_until(self.referee.now + 31)  # by when the clock has tried to save again

    async def _open_panel(self, table, player):
        return await forged(self.club, player, routes.MyHand(table.id).id)

    async def take_turn(self, table, player):
        """Play one whole turn by buttons."""
        await self._open_panel(table, player)
        turn = table.state.clock_epoch
        while table.state.clock_epoch == turn and table.state.stage == "playing":
            if "Next deal" in buttons(player.panel):
                await player.tap("Next deal", player.panel)
            assert await player.step(self.rng), player.panel.content
        await self.referee.check()

    async def deadline_on_panel(self, table, player):
        panel = await self._open_panel(table, player)
        if "Next deal" in buttons(panel):
            panel = await player.tap("Next deal", panel)
        return self.referee.clocks.read(table, panel.content)

    async def wait_until(self, moment):
        await self.club.wait(moment - self.referee.now)
        await self.referee.check()

    async def play_on(self):
        """Let the next thing happen: a punctual player's turn, often at the last moment, or a deadline."""
        playing = self.matches
        if due := [each for each in playing if self.due(each)]:
            if len(playing) == 1 and self.rng.random() < 0.3:
                await self.wait_until(await self.deadline_on_panel(due[0], self.due(due[0])) - 2)
            for table in due:
                await self.take_turn(table, self.due(table))
        elif waiting := playing + [each for each in self.tournaments if each.state.stage == "break"]:
            await self.wait_until(min(each.state.deadline for each in waiting) + 1)
