"""The organiser runs a tournament that he plays in, and is a moderator and an admin too."""

from bot.ui import routes
from tests.support.member import forged
from tests.support.tournaments import Night


class Organiser:
    def __init__(self, evening):
        self.evening, self.club, self.rng, self.bo = evening, evening.club, evening.rng, evening.bo
        self.tournament, self.practice = evening.tournaments[0], evening.tables[0]

    async def cancel(self):
        state = self.tournament.state
        scored = any(each.finishes for each in state.seatings()) or any(
            t.state.deals_done for t in self.evening.matches
        )
        if scored or state.in_last_round:  # before that he may, and the evening would be over
            await forged(self.club, self.bo, routes.CancelTournament(self.tournament.id).id)

    async def end_a_table(self):
        for table in self.evening.matches[-1:]:
            await forged(self.club, self.bo, self.rng.choice([routes.End, routes.AdminEnd])(table.id).id)

    async def void(self):
        for match_id in self.evening.referee.results.judged - {self.practice.id}:
            await forged(self.club, self.bo, routes.AdminVoid(match_id).id)
        assert not await self.club.query("SELECT id FROM matches WHERE void")

    async def erase_and_void(self):
        if self.tournament.state.in_last_round:
            await forged(self.club, self.bo, routes.Erase().id)
            await self.cancel()
            await self.void()

    async def spoil_a_thread(self):
        backend = self.club.env.backend
        for thread_id in [table.posts.thread for table in self.evening.tables if table.posts.thread][-1:]:
            if self.rng.random() < 0.5:
                backend.delete_channel(thread_id)
            else:
                backend.edit_channel(thread_id, {}, thread_metadata={"locked": True})
            await self.club.env.settle()

    async def delete_the_channel(self):
        """Everyone meets again in a new one, where he takes up his practice game."""
        club, doomed = self.club, self.club.channel
        club.channel = club.guild.create_text_channel("new-cards")
        for place in (doomed, *doomed.threads):
            club.env.backend.delete_channel(place.id)
        await club.env.settle()
        for member in (self.bo, *self.evening.punctual):
            member.channel = club.channel
        await forged(club, self.bo, routes.Practice().id)

    async def rename(self):
        await self.evening.rename(self.bo)

    async def come_and_go(self):
        await self.bo.slash("tournament leave")
        await self.bo.slash("tournament join")

    async def type_in_the_channel(self):
        """He has a practice game there, so the command must leave his match in a thread alone."""
        in_threads = [each for each in self.evening.tables if each.posts.thread]
        before = [each.state.position for each in in_threads]
        if self.practice.state.stage == "playing":
            await self.bo.slash("rummy draw")
        assert [each.state.position for each in in_threads] == before, "a command went to another table"

    def tricks(self):
        """Yield every trick in a random order, again and again."""
        tricks = [self.end_a_table, self.void, self.erase_and_void, self.come_and_go, self.rename]
        tricks += [self.spoil_a_thread, self.delete_the_channel, self.type_in_the_channel]
        while True:
            yield from self.rng.sample(tricks, len(tricks))


async def test_the_organiser_cannot_change_who_wins(evening):
    club, rng, bo = evening.club, evening.rng, evening.bo
    players = [bo, *evening.arrive(rng.randint(1, 4))]
    game, pace = rng.choice(["gin", "rummy"]), rng.choice(["fast", "slow"])
    await forged(club, bo, routes.Practice().id)
    await Night.start(club, players, game=game, rounds=2, pace=pace, deals=3)
    organiser = Organiser(evening)
    tricks = organiser.tricks()
    for turn in range(1, 30):
        if organiser.tournament.state.is_over:
            break
        for trick in (organiser.cancel, next(tricks)):
            await evening.misbehave(trick)
        for table in evening.matches:
            if table.state.awaited == table.state.seat_of(bo.id) and rng.random() < 0.8:
                await evening.take_turn(table, evening.at(table, bo))
        await evening.play_on()
        if turn % 5 == 0:  # a whole match takes too long, so players give theirs up
            await give_up(evening)
    assert organiser.tournament.state.stage == "finished"
    for trick in (organiser.void, organiser.erase_and_void):
        await evening.misbehave(trick)
    boss = club.member("Boss", manage_guild=True)
    await forged(
        club,
        boss,
        routes.AdminVoid(rng.choice(sorted(evening.referee.results.judged - {organiser.practice.id}))).id,
    )
    await evening.referee.check()


async def give_up(evening):
    for table in evening.matches:
        for member in evening.rng.sample([evening.bo, *evening.punctual], len(evening.punctual) + 1):
            if table.state.stage != "over" and table.state.seat_of(member.id) is not None:
                await forged(evening.club, member, routes.Leave(table.id).id)
                await member.slash("tournament join")
                await evening.referee.check()
