"""The gang is the adversary and his friends, who try together for more of a channel than is theirs."""

from bot.ui import routes
from tests.support.member import forged
from tests.support.messages import buttons, text_of


class Gang:
    def __init__(self, evening):
        self.evening, self.club, self.rng, self.bo = evening, evening.club, evening.rng, evening.bo
        self.friends = [self.club.member(name) for name in ("Hal", "Ivy", "Jo")]

    async def _tap(self, member, route):
        return await self.evening.misbehave(forged, self.club, member, route.id)

    async def speed_up_slow_tables(self):
        """Each vote waits for one friend, who carries it by leaving."""
        hal, ivy, _ = self.friends
        for _ in range(3):
            lobby = await self.bo.slash("rummy new", pace="slow", deals=1)
            for friend in (hal, ivy):
                await friend.tap("Join", lobby)
            table = self.club.table
            await self.bo.tap("Start", lobby)
            vote = await self.evening.misbehave(ivy.slash, "rummy pace", pace="fast")
            if f"Table {table.id}" in buttons(vote):
                vote = await self.evening.misbehave(ivy.tap, f"Table {table.id}", vote)
            if "Agree" in buttons(vote):
                await hal.tap("Agree", vote)
            await self._tap(self.bo, routes.Leave(table.id))

    async def take_over_seats(self):
        """He asks for a computer's seat at each friend's table, and only then do they all agree."""
        tables = [await self.club.start([friend], computers=1, deals=3) for friend in self.friends]
        requests = [await self._tap(self.bo, routes.Join(table.id)) for table in tables]
        for friend, request in zip(self.friends, requests, strict=True):
            await self.evening.misbehave(friend.tap, "Agree", request)

    async def hold_tournaments(self):
        """He and a friend open all that they can, and join each other's. There is still room for another."""
        options = self.rng.choice([{}, {"pace": "slow"}, {"at": "in 2 hours"}])
        for organiser, friend in ((self.bo, self.friends[0]), (self.friends[0], self.bo)):
            for name in "abcd":
                sign_up = await self.evening.misbehave(
                    organiser.slash, "tournament new", name=name, **options
                )
                if "Join" in buttons(sign_up):
                    await friend.tap("Join", sign_up)
        answer = await self.club.member("Gus").slash("tournament new", **options)
        assert "Join" in buttons(answer), text_of(answer)

    async def crowd_a_sign_up(self):
        """Partners win together, so nine at Canasta need a fourth round."""
        sign_up = await self.friends[1].slash("tournament new", game="canasta")
        for member in (self.bo, *self.friends[::2], *self.evening.arrive(5)):
            await self.evening.misbehave(member.tap, "Join", sign_up)


async def test_a_gang_stays_within_the_limits_and_blocks_nobody(evening, seed):
    gang = Gang(evening)
    at_tables = [gang.speed_up_slow_tables, gang.take_over_seats][seed % 2]
    in_tournaments = [gang.hold_tournaments, gang.crowd_a_sign_up][(seed + seed // 2) % 2]
    for trick in evening.rng.sample([at_tables, in_tournaments], 2):
        await trick()
