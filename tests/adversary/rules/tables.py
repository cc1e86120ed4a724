"""A table tells its players the truth, and no one member can stop it or change its terms untold."""

import re
from contextlib import contextmanager

from bot.ui import routes
from tests.support.member import forged
from tests.support.messages import text_of

_LAST_STEPS = "SELECT automatic, steps ->> '$[#-1][0]' FROM journal WHERE table_id = ? ORDER BY revision DESC"


class Tables:
    def __init__(self, referee):
        self.referee, self.club = referee, referee.club
        self._was_rated, self._logs_read = set(), set()
        self._places, self._revisions, self._told = {}, {}, {}

    async def check(self):
        for table in self.referee.tables.values():
            state = table.state
            if state.rated:
                self._was_rated.add(table.id)
            assert state.rated or table.id not in self._was_rated
            assert state.ending != "closed", "a match was stopped by removing its thread or channel"
            assert state.stage != "playing" or state.present, "stand-ins play on with nobody present"
            if state.stage == "playing" and state.policy.is_public:
                self._check_place(table)
                for person in filter(None, state.people):
                    assert self.referee.names(person, self.referee.shown(table)), "a table shows an old name"
                if self._revisions.get(table.id) != state.match_revision:
                    self._revisions[table.id] = state.match_revision
                    await self._check_stand_ins(table)

    def _check_place(self, table):
        place = table.play_channel_id
        channel = self.club.env.backend.channels.get(place)
        usable = channel and not (channel.thread_metadata and channel.thread_metadata.locked)
        assert usable and self.referee.shown(table), "a table is where nobody can play"
        if self._places.setdefault(table.id, place) != place:
            self._places[table.id] = place
            calls = [each for each in self.referee.posts(place) if f"/{table.posts.message})" in each.content]
            players = {table.state.people[seat].id for seat in table.state.staying}
            assert any(players <= set(each.mention_user_ids) for each in calls), "a table moved untold"

    async def _check_stand_ins(self, table):
        referee, moves = self.referee, await self.club.query(_LAST_STEPS, table.id)
        people = dict(enumerate(table.state.people))
        stood_in = {referee.name_of(people[seat]) for auto, seat in moves if auto and people.get(seat)}
        blamed = set(re.findall(r"A stand-in for (\w+)", referee.shown(table)))
        assert blamed <= stood_in | {"Former"}, "a player's own move is shown as a stand-in's"
        automatic, seat = moves[0]
        if automatic and people.get(seat):
            name = referee.name_of(people[seat])
            assert name in blamed, "the table shows a stand-in's move as a player's"
            if table.id not in self._logs_read:
                self._logs_read.add(table.id)
                log = text_of(await forged(self.club, referee.adversary, routes.Log(table.id).id))
                assert f"A stand-in for {name}" in log, "the log shows a stand-in's move as a player's"

    @contextmanager
    def watching(self):
        referee = self.referee
        tables = {table: table.state for table in referee.tables.values() if table.state.stage != "over"}
        posted = {each.id for each in referee.posts()}
        yield
        for post in referee.posts():
            if post.id not in posted and "changed the terms" in post.content:
                self._told |= dict.fromkeys(post.mention_user_ids, referee.now)
        for table, before in tables.items():
            self._check_change(before, table.state)

    def _check_change(self, before, after):
        others = [who.id for seat in before.staying if (who := before.people[seat])]
        others = [each for each in others if each != self.referee.adversary.id]
        terms = {
            (each.pace, each.hints, each.rules["ace"]) for each in (before, after) if each.stage == "lobby"
        }
        if len(terms) > 1:
            told = all(self._told.get(each, 0) > self.referee.now - 300 for each in others)
            assert told, "the terms changed untold"
        if before.rated and others and before.stage == "playing":
            assert after.ending != "ended" and after.stage != "paused", "he stopped a rated match alone"
