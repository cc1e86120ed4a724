"""Friends who hold tournament after tournament, and the audit of their rounds."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

import msgspec

from bot.engine.variants import GAMES
from bot.tournaments.state import TournamentState
from tests.support.wire.interactions import Interaction, NoReply
from tests.support.wire.messages import Message
from tests.support.wire.players import Claim, offer
from tests.support.wire.server import LoopbackDiscord
from tests.support.wire.witness import LONGEST_DEFERRAL, Witness
from tools.chaos.killer import Killer
from tools.chaos.party import Party

ROUNDS = 3
BREAK = 3600  # of a slow tournament
_CALL = re.compile(r"\*\*Round (\d+)\*\* · .* Table (\d+)\n")
_STANDINGS = "rummy:standings:"


class TournamentWitness(Witness):
    """Knows that a tournament's finished match offers its standings, where another offers a rematch."""

    async def _watch(self, interaction: Interaction, claim: Claim, user_id: int) -> None:
        with suppress(NoReply, TimeoutError):
            if offer(await interaction.result(LONGEST_DEFERRAL), _STANDINGS):
                del self.in_flight[interaction.token]
                return
        await super()._watch(interaction, claim, user_id)


class TournamentTable(Party):
    """The players whom one message called to a table."""

    def __init__(self, table_id: int, *party: Any) -> None:
        super().__init__(*party)
        self.tables.append(table_id)

    def _announced(self) -> bool:
        return any(f"Match {self.tables[0]} · " in each.text for each in self.channel.messages())


class Organiser(Party):
    """`seated` holds a party for each table of its tournaments."""

    def __init__(self, discord: LoopbackDiscord, killer: Killer, *party: Any) -> None:
        super().__init__(*party)
        self._discord, self._killer = discord, killer
        self.seated: list[TournamentTable] = []
        self._seen = 0  # the id of the last message of the last tournament

    def _new(self) -> list[Message]:
        return [each for each in self.channel.messages() if each.id > self._seen]

    def _says(self, words: str) -> bool:
        return any(words in each.content for each in self._new())

    async def play(self, once_more: Callable[[], bool]) -> None:
        while not self.finished or once_more():
            await self._gather()
            for number in range(1, ROUNDS + 1):
                tables = await self._called(number)
                self.seated += tables
                await asyncio.gather(*(table.play_match() for table in tables))
            while not await self._soon(lambda: self._says("🏆 <@")):
                pass
            self._seen = self._new()[-1].id
            self.finished += 1

    async def _gather(self) -> None:
        host, *guests = self.players
        while not self._says("is holding a tournament"):
            host.slash(self.channel, "tournament new", **self.options, rounds=ROUNDS)
            await self._soon(lambda: self._says("is holding a tournament"))
        for member, command in (*((guest, "join") for guest in guests), (host, "start")):
            while not await self._reply(member.slash(self.channel, f"tournament {command}")):
                pass

    def _calls(self, number: int) -> list[tuple[Message, int]] | None:
        """The round's tables, once everyone but a bye has been called to one whose place is ready."""
        calls = [(each, call) for each in self._new() if (call := _CALL.match(each.content))]
        found = [(each, int(call[2])) for each, call in calls if int(call[1]) == number]
        placed = all("<#" in each.content or "](" in each.content for each, _ in found)
        seated = sum(each.content.count("<@") for each, _ in found)
        head_to_head = GAMES[str(self.options["game"])].seats[-1] == 2  # any other game seats an odd player
        byes = len(self.players) % 2 if head_to_head else 0
        return found if placed and seated >= len(self.players) - byes else None

    async def _called(self, number: int) -> list[TournamentTable]:
        while not (calls := await self._soon(lambda: self._calls(number))):
            if self._says(f"Round {number - 1} of {ROUNDS} is over"):
                self._discord.skip(BREAK)
                await self._killer.ambush("as_a_round_is_paired", within=0.08)
                with suppress(TimeoutError):
                    await self.channel.until(lambda: self._calls(number), 5)
        return [
            TournamentTable(
                table_id,
                self._discord.world.channels.get(message.id, self.channel),
                [each for each in self.players if f"<@{each.id}>" in message.content],
                *(self.options, self._witness, self._rng, self._patience),
            )
            for message, table_id in calls
        ]


def _points_by_the_matches(db: Connection, tournament_id: int) -> dict[int, float]:
    """Add up each member's points from the matches' own results, which the tournament never reads."""
    rows = db.execute(
        "SELECT own.member_id, 6.0 * avg((other.place > own.place) + (other.place >= own.place))"
        " FROM tournament_tables JOIN finishes AS own ON own.match_id = table_id"
        " JOIN finishes AS other ON other.match_id = table_id AND other.side != own.side"
        " WHERE tournament_id = ? GROUP BY table_id, own.seat",
        (tournament_id,),
    )
    points: dict[int, float] = defaultdict(float)
    matches: Counter[int] = Counter()
    for member_id, earned in rows:
        points[member_id] += earned
        matches[member_id] += 1
    return {
        id: round(own + 12 * (ROUNDS - matches[id]), 6) for id, own in points.items()
    }  # the rest were byes


def rounds_astray(db: Connection, organisers: Sequence[Organiser], counts: Counter[str]) -> Iterator[str]:
    """Yield each round that was paired twice, and each result that was lost, doubled or not announced."""
    stored = db.execute("SELECT id, snapshot FROM tournaments").fetchall()
    if len(stored) != (held := sum(each.finished for each in organisers)):
        yield f"{held} tournaments were seen to end, but {len(stored)} are stored"
    for tournament_id, snapshot in stored:
        state = msgspec.json.decode(snapshot, type=TournamentState)
        counts.update(tournaments=1, tournament_rounds=len(state.rounds))
        sql = "SELECT table_id FROM tournament_tables WHERE tournament_id = ? ORDER BY round, number"
        if [each.table_id for each in state.seatings()] != [
            id for (id,) in db.execute(sql, (tournament_id,))
        ]:
            yield f"tournament {tournament_id}: its rounds and its tables differ"
        entered = [
            sorted(
                [
                    *(player for at in each.seatings for player in at.players),
                    *([] if each.bye is None else [each.bye]),
                ]
            )
            for each in state.rounds
        ]
        if entered != [list(range(len(state.entrants)))] * ROUNDS:
            yield f"tournament {tournament_id} did not seat everyone once in each round"
        sql = "SELECT member_id, round(points, 6) FROM entrants WHERE tournament_id = ? AND number"
        if dict(db.execute(sql, (tournament_id,))) != _points_by_the_matches(db, tournament_id):
            yield f"tournament {tournament_id}: its points are not those of its matches"
    for organiser in organisers:
        said = [each.content for each in organiser.channel.messages()]
        called = Counter(int(call[2]) for call in map(_CALL.match, said) if call)
        if (
            called != Counter(table.tables[0] for table in organiser.seated)
            or max(called.values(), default=1) > 1
        ):
            yield f"channel {organiser.channel.id}: the tables were not each called once: {dict(called)}"
        if (podiums := sum(each.startswith("🏆 <@") for each in said)) != organiser.finished:
            yield f"channel {organiser.channel.id}: {podiums} podiums for {organiser.finished} tournaments"
