"""Keeps every open tournament, opens and finds them, and tells each of its tables' ends."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from bot.engine.refusals import Refusal
from bot.store.refusals import StoreRefusal
from bot.store.tournaments import StoredTournament
from bot.tables.registry import TableRegistry
from bot.tables.services import Event
from bot.tables.table import Table
from bot.tournaments import entries, rounds, snapshot
from bot.tournaments.refusals import TournamentReason
from bot.tournaments.state import TournamentState
from bot.tournaments.tournament import Tournament, TournamentPosts

TOURNAMENTS_AN_ORGANISER = 3  # of each kind, in one channel, sign-ups included
TOURNAMENTS_A_CHANNEL = 2 * TOURNAMENTS_AN_ORGANISER + 1  # of each kind, so that two members cannot fill it

log = logging.getLogger(__name__)


class TournamentRegistry:
    def __init__(self, tables: TableRegistry) -> None:
        self.tournaments: dict[int, Tournament] = {}  # until they close
        self.changed: Event[Tournament] = Event()
        self._tables, self._store, self._tasks = tables, tables.services.store, tables.services.tasks
        self._lock = asyncio.Lock()  # under which tournaments are added and removed
        tables.services.finished.listen(self._table_finished)

    async def load(self) -> None:
        """Read every tournament that is still to be played or announced. Nothing moves until `wake`."""
        for stored in await self._store.tournaments.unfinished():
            if tournament := self._read(stored):
                self.tournaments[tournament.id] = tournament

    def _read(self, stored: StoredTournament) -> Tournament | None:
        try:
            state, posts = snapshot.load(stored), msgspec.json.decode(stored.posts, type=TournamentPosts)
        except (msgspec.DecodeError, UnicodeDecodeError, Refusal) as error:
            log.error("Tournament %d cannot be read (%s), and is set aside.", stored.id, type(error).__name__)
            return None
        return Tournament(self._tables, self.changed, self._adopt, stored[:3], state, stored.revision, posts)

    def _adopt(self, ids: tuple[int, int, int], state: TournamentState) -> Tournament:
        """Keep a tournament that has just been stored."""
        tournament = Tournament(self._tables, self.changed, self._adopt, ids, state, 0, TournamentPosts())
        self.tournaments[tournament.id] = tournament
        return tournament

    def wake(self) -> None:
        for tournament in self.tournaments.values():
            tournament.wake()

    def _table_finished(self, table: Table) -> None:
        if tournament := self.of_table(table):
            tournament.wake()

    def of_table(self, table: Table) -> Tournament | None:
        return self.tournaments.get(table.state.tournament.id) if table.state.tournament else None

    def need_outsider(self, table: Table, user_id: int, is_owner: bool) -> None:
        """Refuse a moderator who plays in a table's tournament, and so has a stake in its result."""
        if not (tournament := self.of_table(table)):
            return
        if tournament.state.player_of(user_id) is not None:
            raise Refusal(TournamentReason.OWN_TOURNAMENT)
        if None in tournament.state.people and not is_owner:  # that may have been the caller
            raise Refusal(TournamentReason.ERASED_ENTRANT)

    def running(self) -> list[Tournament]:
        return [each for each in self.tournaments.values() if not each.state.is_over]

    def at(self, place: Sequence[int]) -> list[Tournament]:
        """Return the tournaments of a channel or, in a thread that has none, of its parent, oldest first."""
        found = ([each for each in self.running() if each.channel_id == id] for id in place)
        return next(filter(None, found), [])

    async def recall(self, guild_id: int, tournament_id: int | None) -> Tournament:
        """Return one of this server's tournaments, open or not. A closed one is only to be read."""
        if (found := self.tournaments.get(tournament_id or 0)) and found.guild_id == guild_id:
            return found
        stored = await self._store.tournaments.find(guild_id, tournament_id or 0)
        if stored and (found := self._read(stored)):
            return found
        raise Refusal(TournamentReason.NO_TOURNAMENT)

    async def open(self, guild_id: int, place: Sequence[int], state: TournamentState) -> Tournament:
        """Open a sign-up. `place` is the channel's id, then its parent's if it is a thread.

        No listener hears of it until it changes or is woken, so the caller may be the one to show it.
        """
        await self._tables.need_allowed(guild_id, place)
        return await asyncio.shield(self._tasks.start(self._create(guild_id, place, state)))

    async def _make_room(self, channel_id: int, new: TournamentState) -> None:
        """Refuse a sign-up that is past a limit. In a full channel, the oldest that gives way is closed."""
        assert new.organiser

        def alike() -> list[Tournament]:
            return [each for each in self.at([channel_id]) if each.state.kind == new.kind]

        own = [each.state for each in alike() if each.state.is_organiser(new.organiser.id)]
        waiting = [(each.terms, each.night and each.night.at) for each in own if each.stage == "sign_up"]
        if (new.terms, new.night and new.night.at) in waiting:
            raise Refusal(TournamentReason.SAME_SIGN_UP)
        if len(own) >= TOURNAMENTS_AN_ORGANISER:
            raise Refusal(TournamentReason.ORGANISING_TOO_MANY, count=TOURNAMENTS_AN_ORGANISER)
        while len(here := alike()) >= TOURNAMENTS_A_CHANNEL:
            if (spare := next((each for each in here if each.state.gives_way), None)) is None:
                raise Refusal(TournamentReason.TOO_MANY_TOURNAMENTS, count=TOURNAMENTS_A_CHANNEL)
            await spare.change(
                lambda state: rounds.cancel(state, "crowded_out") if state.gives_way else state,
                when_over=True,
            )

    async def _create(self, guild_id: int, place: Sequence[int], state: TournamentState) -> Tournament:
        async with self._lock:
            await self._make_room(place[0], state)
            now = self._tables.clock.wall()
            id = await self._store.tournaments.create(guild_id, place[0], snapshot.new(state), now)
            return self._adopt((id, guild_id, place[0]), state)

    async def close(self, tournament: Tournament, announced: int) -> bool:
        """Let go of a tournament whose end was announced at this revision, unless it has changed since.

        One that never started leaves no trace.
        """
        async with self._lock:
            if tournament.revision != announced or self.tournaments.get(tournament.id) is not tournament:
                return False
            tournament.stop()
            del self.tournaments[tournament.id]
            store = self._store.tournaments
            with suppress(StoreRefusal):  # the next start closes it
                await (store.close if tournament.state.rounds else store.delete)(tournament.id)
            return True

    async def of_match(self, guild_id: int, match_id: int) -> Tournament | None:
        if found := (await self._store.tournaments.rounds_of([match_id])).get(match_id):
            with suppress(Refusal):
                return await self.recall(guild_id, found[0])
        return None

    async def void(self, guild_id: int, match_id: int) -> bool:
        """Strike out any match, and say whether it counted until now. Its tournament is counted again."""
        async with self._lock:
            if not await self._store.scores.void(guild_id, match_id):
                return False
            if tournament := await self.of_match(guild_id, match_id):
                self.tournaments[tournament.id] = tournament
                with suppress(StoreRefusal):  # it tries again by itself
                    await tournament.catch_up()
            return True

    async def forget(self, user_id: int) -> None:
        """Take a member, their id and their name off every open tournament."""
        for tournament in list(self.tournaments.values()):
            if any(person and person.id == user_id for person in tournament.state.everyone):
                await tournament.change(lambda state: entries.forget(state, user_id), when_over=True)
