"""Holding tournaments in SimCord, by what the members can see."""

import random
import re

from msgspec.structs import replace

from bot.engine.variants import variant
from bot.tournaments import pairing
from bot.tournaments.state import Finish
from tests.support.messages import buttons, text_of
from tests.support.staging import as_if_moved

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


def with_results(paired, rng):
    """Give each table of a round a random finishing order."""

    def finished(seating):
        order = rng.sample(sorted(set(seating.sides)), len(set(seating.sides)))
        scores = [-10 * order.index(side) - rng.randrange(10) for side in sorted(order)]
        finishes = (Finish(order.index(side) + 1, scores[side]) for side in seating.sides)
        return replace(seating, finishes=tuple(finishes))

    return replace(paired, seatings=tuple(map(finished, paired.seatings)))


def random_rounds(players, game, seats, count, seed):
    rng, rounds = random.Random(seed), []
    for _ in range(count):
        paired = pairing.pair(range(players), rounds, variant(game), seats, rng.random(), count)
        rounds.append(with_results(paired, rng))
    return rounds


class Night:
    """A tournament in the club's channel. `players[0]` organises it."""

    def __init__(self, club, players):
        self.club, self.players = club, list(players)

    @classmethod
    async def sign_up(cls, club, players, **options):
        """`players` are members, or how many to make."""
        night = cls(club, map(club.member, NAMES[:players]) if isinstance(players, int) else players)
        await night.players[0].slash("tournament new", **options)
        for player in night.players[1:]:
            await player.tap("Join", night.message)
        return night

    @classmethod
    async def start(cls, club, players, **options):
        night = await cls.sign_up(club, players, **{"deals": 1} | options)
        await night.players[0].tap("Start", night.message)
        return night

    @property
    def state(self):
        """What is true behind the screens, while the tournament is open."""
        return list(self.club.bot.services.tournaments.tournaments.values())[-1].state

    @property
    def tables(self):
        return [each for each in self.club.bot.services.registry.tables.values() if each.state.tournament]

    @property
    def message(self):
        """The public message of the latest tournament."""
        found = [
            each
            for each in self.club.public()
            if any(id.startswith("rummy:tournament_leave") for id in buttons(each).values())
            or any((embed.footer.text or "").startswith("First place") for embed in each.embeds)
        ]
        return found[-1]

    @property
    def text(self):
        return text_of(self.message)

    @property
    def points(self):
        """The points that the public message shows, by name and in its order."""
        return {
            name: float(n) for name, n in re.findall(r"`\d+` (.+?)(?: \(\w+\))? · \*\*([\d.]+)", self.text)
        }

    def seconds_until(self, moment):
        return self.club.bot.services.clock.on_wall(moment) - self.club.env.now().timestamp()

    def place_of(self, table):
        return next(
            (each for each in self.club.channel.threads if each.id == table.posts.thread), self.club.channel
        )

    def seated(self, table):
        """A table's players in seat order, each in the table's own thread if it has one."""
        by_id = {each.id: each for each in self.players}
        return [by_id[who.id].within(self.place_of(table)) for who in table.state.people if who]

    async def play(self, table, absent=()):
        """Play a table to its end by buttons. The clock plays for whoever is absent."""
        here = [each for each in self.seated(table) if each.id not in [other.id for other in absent]]
        for player in here:
            await player.slash("rummy hand")
        while table.state.stage != "over":
            if table.state.people[table.state.awaited].id in [each.id for each in here]:
                await self.club.step(table, here)
            else:
                await self.club.wait(self.seconds_until(table.state.deadline) + 1)

    async def concede(self, table, winner, not_back=()):
        """End a table at once: the others leave its match, and join the tournament again."""
        as_if_moved(table, winner)
        for player in self.seated(table):
            if player.id != winner.id and table.state.stage != "over":
                await player.tap("Leave the match", await player.slash("rummy leave"))
                if player.id not in [each.id for each in not_back]:
                    await player.slash("tournament join")
