"""SIGKILL, timed for the moments at which it could do harm."""

import asyncio
import signal
import time
from collections import Counter

from tests.support.wire.house import eventually
from tests.support.wire.players import refused

MOMENTS = ("as_a_move_is_answered", "in_mid_move", "as_a_public_message_lands")


class Killer:
    """`problems` gathers whatever had been shown, but not saved, at the moment of a kill."""

    def __init__(self, house, witness, rng):
        self.kills, self.problems = Counter(), {}
        self.moves_in_flight = 0
        self._house, self._witness, self._rng = house, witness, rng
        self._armed, self._started = None, 0.0
        house.discord.traffic.listeners.append(self._on_request)

    def _unanswered(self):
        taps = self._witness.in_flight.values()
        return sum(each.delivered and each.sent_at > self._started and not each.type for each in taps)

    def _fire(self):
        moment, self._armed = self._armed, None
        self._house.bot.send(signal.SIGKILL)
        self.kills[moment] += 1
        self.moves_in_flight += self._unanswered()

    def _on_request(self, call):
        # The request has taken effect, and the bot has not heard so.
        if self._armed == "as_a_move_is_answered" and call.route == "callback" and call.applied:
            tap = self._witness.in_flight.get(call.params["token"])
            if tap and tap.message and not refused(tap.message):
                self._fire()
        elif (
            self._armed == "as_a_public_message_lands" and call.route.startswith("message.") and call.applied
        ):
            self._fire()

    async def strike(self, after_moves):
        """Let so many moves be accepted, kill the bot, check the database and start the bot again."""
        counts, bot = self._witness.counts, self._house.bot
        self._started, goal = time.perf_counter(), counts["moves_accepted"] + after_moves
        await eventually(lambda: counts["moves_accepted"] >= goal, None)
        self._armed = MOMENTS[self.kills.total() % len(MOMENTS)]
        while self._armed == "in_mid_move":
            await asyncio.sleep(self._rng.uniform(0.001, 0.005))
            if self._unanswered():
                self._fire()
        await bot.wait(None)
        await bot.kill()  # its workers
        await asyncio.sleep(0.05)  # for the requests that it had already written to its sockets
        with self._house.connect() as db:
            self.problems |= dict.fromkeys(self._witness.shown_unsaved(db))
        await bot.start(60)
