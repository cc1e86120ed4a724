"""The rules of fair play, checked against what is stored and what Discord was asked to show.

The limits are written out as docs/playing.md states them, and who has moved is read from the journal, so that
a mistake in the bot's own account of either is caught.
"""

import json
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from itertools import permutations

from bot.tournaments.standings import champions, standings, table_points
from tests.support.messages import pinged_by, text_of

TWO_SEAT_CHANGE = 53  # what one match between two newcomers moves a rating by


class Referee:
    def __init__(self, club, adversary, punctual):
        self.club, self.adversary, self.punctual = club, adversary, punctual
        self.alerts_off, self.erased, self.closed_channels = [], [], []
        self.tables, self.tournaments = {}, {}  # all that were ever seen, by id
        self.judged = set()  # the matches whose results have been checked
        self._events = defaultdict(list)  # when the adversary caused each kind of thing
        self._was_rated, self._champions = set(), {}

    @property
    def _now(self):
        return self.club.env.now().timestamp()

    def _lately(self, kind, minutes):
        return sum(at > self._now - 60 * minutes for at in self._events[kind])

    def _public(self):
        places = (self.club.channel, *self.club.channel.threads)
        return [message for place in places for message in self.club.public(place)]

    def _look_around(self):
        services = self.club.bot.services
        self.tables |= services.registry.tables
        self.tournaments |= services.tournaments.tournaments

    async def check(self):
        self._look_around()
        self._check_tables()
        for match_id, abandoned in await self.club.query("SELECT id, abandoned FROM matches"):
            if match_id not in self.judged:
                self.judged.add(match_id)
                await self._check_result(match_id, abandoned)
        for tournament in self.tournaments.values():
            await self._check_tournament(tournament)
        stored = {name for (name,) in await self.club.query("SELECT name FROM members")}
        assert not stored & {each.actor.name for each in self.erased}, "an erased name is stored again"
        assert not any(map(self.club.public, self.closed_channels)), "the bot posted where it may not"

    def _check_tables(self):
        places, punctual = Counter(), {each.id for each in self.punctual}
        for table in self.tables.values():
            state = table.state
            if state.rated:
                self._was_rated.add(table.id)
            assert state.rated or table.id not in self._was_rated
            assert state.ending != "closed", "a match was stopped by removing its thread"
            assert state.stage != "playing" or state.present, "stand-ins play on with nobody present"
            for person, chair in zip(state.people, state.chairs, strict=True):
                assert not (person and person.id in punctual and chair.missed), (
                    "a punctual player lost a turn"
                )
            if state.stage == "lobby" or (state.stage == "playing" and len(state.humans) > 1):
                places[table.play_channel_id, state.pace in ("slow", "untimed")] += not state.tournament
        assert all(count <= (25 if slow else 5) for (_, slow), count in places.items())

    async def _check_result(self, match_id, abandoned):
        query = self.club.query
        own = await query("SELECT steps FROM journal WHERE table_id = ? AND NOT automatic", match_id)
        moved = {seat for (steps,) in own for seat, move in json.loads(steps) if move["do"] != "deal"}
        seats = await query(
            "SELECT seat, place, won, points, left_early FROM finishes WHERE match_id = ? AND level IS NULL",
            match_id,
        )
        changes = dict(
            await query(
                "SELECT seat, season_after - season_before FROM rating_changes JOIN matches USING (ordinal)"
                " WHERE id = ?",
                match_id,
            )
        )
        assert moved or (abandoned and not changes), "a match in which nobody moved counts"
        assert all(abs(change) <= 2 * TWO_SEAT_CHANGE for change in changes.values())
        for seat, _, won, _, left in seats:
            assert seat in moved or left or not (won or seat in changes), "a seat that never moved counts"
        played = [(place, points) for seat, place, _, points, left in seats if seat in moved and not left]
        for (place, points), (other_place, other_points) in permutations(played, 2):
            assert points <= other_points or place < other_place, "a player is not placed by their score"
        if table := self.tables.get(match_id):
            await self._check_shown(table, [seat for seat, _, won, *_ in seats if won])

    async def _check_shown(self, table, winners):
        """The public result and the history give a cup to the stored winners, and to nobody else."""
        posted = [each for each in self._public() if each.id == table.posts.message]
        history = await self.adversary.slash("history", match=table.id)
        for text in map(text_of, (*posted, history)):
            with_cups = [line for line in text.splitlines() if line.startswith("`") and "🏆" in line]
            for seat in table.state.humans:
                if person := table.state.people[seat]:
                    assert any(person.name in line for line in with_cups) == (seat in winners), text

    async def _check_tournament(self, tournament):
        state = tournament.state
        for seating in (each for each in state.seatings() if each.finishes and not each.void):
            sql = "SELECT place, won FROM finishes WHERE match_id = ? ORDER BY seat"
            stored, points = await self.club.query(sql, seating.table_id), table_points(seating)
            assert [place for place, _ in stored] == [finish.place for finish in seating.finishes]
            for (_, won), earned in zip(stored, points, strict=True):
                assert not won or earned == max(points) > 0, "the standings disagree with a result"
        if state.stage == "finished":
            now = (champions(standings(len(state.entrants), state.rounds)), tournament.posts.message)
            before = self._champions.get(tournament.id, now)
            assert before[0] == now[0] or before[1] != now[1], "the champion changed with no announcement"
            self._champions[tournament.id] = now

    @asynccontextmanager
    async def watching_the_adversary(self):
        """Hold whatever happens in the block against the adversary, and then check everything."""
        self._look_around()
        requests, posted = len(self.club.env.http_requests), {each.id for each in self._public()}
        tables = {table: table.state for table in self.tables.values() if table.state.stage != "over"}
        tournaments = {each: each.state for each in self.tournaments.values()}
        yield
        made = self.club.env.http_requests[requests:]
        self._count(made, [each for each in self._public() if each.id not in posted])
        for table, before in tables.items():
            self._check_change(table, before)
        for tournament, before in tournaments.items():
            cancelled = tournament.state.stage == "cancelled" != before.stage
            assert not (
                cancelled and before.in_last_round and before.player_of(self.adversary.id) is not None
            )
        await self.check()

    def _count(self, requests, posts):
        for request in requests:
            with_token = request.path.startswith(("/channels", "/guilds"))
            self._events["request"] += [self._now] * with_token
            for user_id in () if with_token else pinged_by(request):  # the rest are turn alerts and calls
                self._events[user_id].append(self._now)
                assert self._lately(user_id, 60) <= 5, "a member is pestered"
                assert user_id not in [each.id for each in self.alerts_off]
        for post in posts:
            self._events["post"].append(self._now)
            if "changed the terms" in post.content:
                for member in post.mentions:
                    self._events["told", member.id].append(self._now)
        # A match that he starts or leaves adds a post or two of its own to the 15 that he may ask for.
        assert self._lately("post", 10) <= 30
        assert self._lately("request", 5) <= 2 * (15 + 40)

    def _check_change(self, table, before):
        after = table.state
        others = [who.id for seat in before.staying if (who := before.people[seat])]
        others = [each for each in others if each != self.adversary.id]
        if after.stage == "lobby" and (after.pace, after.hints) != (before.pace, before.hints):
            assert all(self._lately(("told", each), 5) for each in others), "the terms changed untold"
        if before.rated and others and before.stage == "playing":
            assert after.ending != "ended" and after.stage != "paused", "he stopped a rated match alone"
