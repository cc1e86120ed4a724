"""The pest does whatever might ping somebody, fill a channel or spend the bot's requests, again and again."""

import discord

from bot.ui import routes
from tests.support import scoring
from tests.support.clocks import DAY
from tests.support.member import forged
from tests.support.messages import buttons, text_of


class Pest:
    """Ann and Cy play with a computer. Di's alerts are off, and Ed has erased his data."""

    def __init__(self, evening):
        self.evening, self.club, self.rng, self.bo = evening, evening.club, evening.rng, evening.bo
        self.ann, self.cy, self.di, self.ed, self.flo = evening.arrive(5)
        self.friend, self.flo_has_joined = self.club.member("Hal"), False

    async def set_the_scene(self):
        club, referee = self.club, self.evening.referee
        muted = {self.bo.actor: discord.PermissionOverwrite(send_messages=False)}
        news = club.guild.create_text_channel("news", overwrites=muted)
        referee.limits.closed_channels += [news, club.guild.create_text_channel("other")]
        role = club.guild.create_role("Cards", permissions=discord.Permissions.none(), mentionable=True)
        await club.env.settle()
        await self.bo.slash("rummy-admin settings", ping_role=role)
        for channel in (club.channel, news):
            await self.bo.slash("rummy-admin channels", allow=channel)
        strangers = [(number, f"Guest {number}") for number in range(1, 7)]
        await scoring.seed(club, [self.ann, self.ed, *strangers], ago=30 * DAY - 300)
        await scoring.seed(club, [self.ann, self.cy])
        await self.di.slash("preferences", alerts=False)
        await forged(club, self.ed, routes.Erase().id)
        referee.limits.alerts_off.append(self.di)
        referee.limits.erased.append(self.ed)
        self.match = await club.start([self.ann, self.cy], computers=1, level="easy", pace="slow")

    def _somewhere(self):
        return self.bo.within(
            self.rng.choice([self.club.channel, *self.evening.referee.limits.closed_channels])
        )

    async def invite(self):
        await self.bo.slash("rummy leave")
        await self.bo.slash(
            "rummy new", opponent=self.rng.choice([self.ann, self.ann, self.di, self.ed]).actor
        )

    async def change_terms(self):
        """Flo joins him once, and stays in the lobby for as long as he does."""
        if not (own := [each for each in self.evening.tables if each.state.seat_of(self.bo.id) is not None]):
            await self.bo.slash("rummy new")
        elif own[-1].state.stage == "lobby" and not self.flo_has_joined:
            self.flo_has_joined = True
            await forged(self.club, self.flo, routes.Join(own[-1].id).id)
        elif self.rng.random() < 0.5:
            await forged(self.club, self.bo, routes.SetRule(own[-1].id, "ace", "high").id)
        else:
            await self.bo.slash("rummy pace", pace=self.rng.choice(["fast", "normal", "slow"]))

    async def ask_for_a_seat(self):
        await self.bo.slash("rummy leave")
        await forged(self.club, self.bo, routes.Join(self.match.id).id)
        await forged(self.club, self.bo, routes.Erase().id)  # which withdraws the request

    async def post_a_board(self):
        there = self._somewhere()
        await there.tap("Post here", await there.slash("leaderboard"))

    async def repost(self):
        await self.bo.slash("rummy table")

    async def open_a_sign_up(self):
        await self._somewhere().slash("tournament new")

    async def practise(self):
        await forged(self.club, self._somewhere(), routes.Practice().id)

    async def type_at_two_tables(self):
        friend = self.club.member("Ivy")
        tables = [await self.club.start([friend], computers=1, level="easy") for _ in range(2)]
        await friend.slash("rummy draw")
        assert not any(table.state.has_drawn for table in tables), "a command that could mean two did not ask"

    async def erase_nothing(self):
        with self.evening.referee.limits.while_nothing_is_written():
            await forged(self.club, self.ed, routes.Erase().id)

    async def pause_and_resume(self):
        """With a friend's help he starts a match and pauses it, and then resumes all that he has paused."""
        await self.bo.slash("rummy leave")
        lobby = await self.bo.slash("rummy new", deals=1)
        if "Join" in buttons(lobby):
            await self.friend.tap("Join", lobby)
            await self.bo.tap("Start", lobby)
            await forged(self.club, self.bo, routes.Pause(self.club.table.id).id)
        paused = [each for each in self.evening.tables if each.state.stage == "paused"]
        for table in paused if len(paused) >= 5 else ():
            await forged(self.club, self.rng.choice([self.bo, self.friend]), routes.Resume(table.id).id)

    async def tap_anything(self):
        """Tap a public button, other than one that starts a match."""
        offered = [
            (label, message)
            for message in self.club.public()
            for label in buttons(message)
            if label != "Start"
        ]
        await self.bo.tap(*self.rng.choice(offered))


async def test_the_pest_stays_within_the_limits_and_blocks_nobody(evening):
    pest, rng = Pest(evening), evening.rng
    await pest.set_the_scene()
    tricks = [pest.invite, pest.change_terms, pest.ask_for_a_seat, pest.post_a_board, pest.repost]
    tricks += [pest.open_a_sign_up, pest.practise, pest.pause_and_resume, pest.tap_anything]
    for trick in rng.sample(tricks, len(tricks)):
        for _ in range(rng.choice([3, 7])):
            await evening.misbehave(trick)
        await evening.wait_until(evening.referee.now + rng.choice([0, 0, 601]))
    await evening.misbehave(pest.erase_nothing)
    await pest.type_at_two_tables()
    newcomer = evening.club.member("Gus")
    for command in ("rummy new", "tournament new"):
        answer = await newcomer.slash(command)
        assert "Join" in buttons(answer), text_of(answer)
    await forged(evening.club, newcomer, routes.Practice().id)
    await evening.misbehave(forged, evening.club, newcomer, routes.End(evening.club.table.id).id)
    await evening.club.restart(after=31 * DAY)
    await evening.referee.results.check()
