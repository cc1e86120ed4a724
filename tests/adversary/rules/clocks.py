"""A player who meets the deadline on their panel never has a turn played for them."""

import re
from contextlib import contextmanager

TURN = {"fast": 60, "normal": 180, "slow": 24 * 3600}
READING = 30  # seconds more for a turn that follows a deal's result
SLACK = 1.5  # as times are shown in whole seconds


def time_after(words, text):
    found = re.search(rf"{words} <t:(\d+):R>", text or "")
    return found and int(found[1])


class Clocks:
    def __init__(self, referee):
        self.referee, self.club = referee, referee.club
        self._states, self._changes = {}, []
        self._promised = {}  # until when each turn is its player's, by table and turn
        self._limits_owed = {}  # the earliest that each table's round may end
        self.club.bot.services.changed.listen(self._hear)

    def _hear(self, table):
        """Note each change as it is made, as several may come within one step."""
        before, self._states[table.id] = self._states.get(table.id), table.state
        if before and before.stage == "playing":
            self._changes.append((table, before, table.state, self.referee.now))

    def _on_wall(self, moment):
        return self.club.bot.services.clock.on_wall(moment)

    def _timed(self):
        tables = self.referee.tables.values()
        return [each for each in tables if each.state.stage == "playing" and each.state.policy.timed]

    def _promise(self, table, until):
        turn = table.id, table.state.clock_epoch
        self._promised[turn] = max(until, self._promised.get(turn, 0))

    def read(self, table, text, words="Time is up"):
        """Return the deadline that a panel, a table or a warning shows, to which the bot is then held."""
        if shown := time_after(words, text):
            assert shown == self._on_wall(table.state.deadline), "a deadline is shown that is not true"
            self._promise(table, shown)
        return shown

    async def check(self):
        while self._changes:
            self._check_change(*self._changes.pop(0))
        for table in self._timed():
            referee, state = self.referee, table.state
            self.read(table, shown := referee.shown(table))
            self.read(table, referee.text(table.play_channel_id, table.posts.alert), "runs out")
            if state.tournament and state.pace == "slow":
                assert not time_after("ends", shown), "a slow round has a limit"
            elif state.tournament and shown:
                limit = time_after("ends", shown)
                assert limit == self._on_wall(state.tournament.ends_at), "a round's limit is not true"
                assert limit >= self._on_wall(state.deadline), "a round's limit cuts a turn short"

    def _check_change(self, table, before, after, at):
        seat, punctual = before.awaited, {each.id for each in self.referee.punctual}
        for person, old, new in zip(after.people, before.chairs, after.chairs, strict=True):
            assert not (person and person.id in punctual and new.missed > old.missed), (
                "a punctual player lost a turn"
            )
        missed = after.chairs[seat].missed > before.chairs[seat].missed
        if missed or (after.ending == "time_up" and after.match_revision == before.match_revision):
            promised = self._promised.get((table.id, before.clock_epoch), 0)
            assert at >= promised - SLACK, "a turn was taken before its time was up"
        if after.tournament and after != before:
            limit = self._on_wall(after.tournament.ends_at)
            assert limit >= self._limits_owed.pop(table.id, 0) - SLACK, "a round kept time that was lost"
            if after.ending == "time_up":
                assert after.pace != "slow", "a slow round has a limit"
                assert limit < at + TURN[after.pace] + READING, "a round ended with time for another turn"

    @contextmanager
    def while_writes_fail(self):
        """What time each turn and each round has left as the block begins, it must have when it ends."""
        began, before = self.referee.now, {table: table.state for table in self._timed()}
        yield
        lost = self.referee.now - began
        for table, state in before.items():
            left = min(self._on_wall(state.deadline) - began, TURN[state.pace])
            self._promise(table, self.referee.now + left)
            if state.tournament and state.pace != "slow":
                self._limits_owed[table.id] = self._on_wall(state.tournament.ends_at) + lost
