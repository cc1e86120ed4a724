"""What players asked for and what they were shown, to hold against the journal."""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import nullcontext

import msgspec

from bot.engine.moves import DEALER, Step
from bot.engine.notation import read_move
from tests.support.wire.interactions import NoReply
from tests.support.wire.players import GO_OUT, offer, refused

LONGEST_DEFERRAL = 60
_PLAYS = re.compile(r"rummy:(?:move|look|out):(\d+):(\d+)")
_STEPS = msgspec.json.Decoder(list[Step])


def journal(db, table_id):
    """A table's rows of steps. A button that carries `plays` asks for the row of that index."""
    rows = db.execute("SELECT steps FROM journal WHERE table_id = ? ORDER BY revision", (table_id,))
    return [_STEPS.decode(steps) for (steps,) in rows]


def _matches(claim, seat, row):
    own = [step for step in row if step[0] != DEALER]
    if claim.move == GO_OUT:
        return {mover for mover, _ in own} == {seat}
    return own == [(seat, read_move(claim.move))]


class Witness:
    """Sees every message, and every tap made through `tap`. It assumes that no clock plays for anyone."""

    def __init__(self, discord):
        self.asked = defaultdict(set)  # By table and plays: each claim made, with its user's id.
        self.accepted = defaultdict(list)  # Likewise, those answered without a refusal.
        self.in_flight = {}  # Move taps not yet answered, by token.
        self.counts = Counter()
        self._shown = Counter()  # By table, the most plays that any message has implied.
        self._ended, self._watching = set(), set()
        self._interactions = discord.interactions
        discord.messages.listeners.append(self._read)

    def _read(self, change, message):
        for control in message.controls:
            if found := _PLAYS.match(control["custom_id"]):
                self._saw(int(found[1]), int(found[2]))
            elif control["custom_id"].startswith("rummy:rematch:"):
                self._ended.add(int(control["custom_id"].rpartition(":")[2]))

    def _saw(self, table_id, plays):
        self._shown[table_id] = max(self._shown[table_id], plays)

    def tap(self, user, tap, *, crossing=False):
        """Make a tap, and return its `Interaction`. One that is `crossing` arrives even if it is stale."""
        with self._interactions.crossing() if crossing else nullcontext():
            interaction = tap.by(user)
        self.counts["taps"] += 1
        if interaction.dropped:
            self.counts["taps_dropped"] += 1
        elif claim := tap.claim:
            self.asked[claim[:2]].add((claim, user.id))
            self.in_flight[interaction.token] = interaction
            self._watching.add(task := asyncio.create_task(self._watch(interaction, claim, user.id)))
            task.add_done_callback(self._watching.discard)
        return interaction

    async def _watch(self, interaction, claim, user_id):
        try:
            reply = await interaction.result(LONGEST_DEFERRAL)
        except (NoReply, TimeoutError):
            self.counts["moves_unanswered"] += 1
            return
        finally:
            del self.in_flight[interaction.token]
        if refused(reply):
            self.counts["moves_refused"] += 1
        elif not offer(reply, "rummy:rematch:"):  # any tap on a finished match gets its closing screen
            self.counts["moves_accepted"] += 1
            self.accepted[claim[:2]].append((claim, user_id))
            self._saw(claim.table, claim.plays + 1)

    async def settle(self, within=None):
        """Wait for the replies still to come, and give up on them after this long."""
        if self._watching:
            for task in (await asyncio.wait(self._watching, timeout=within))[1]:
                task.cancel()

    def shown_unsaved(self, db):
        """Yield whatever anyone has been shown that is not committed."""
        rows = dict(db.execute("SELECT table_id, count(*) FROM journal GROUP BY table_id"))
        for table_id, plays in self._shown.items():
            if plays > rows.get(table_id, 0):
                yield f"table {table_id}: {plays} plays were shown, but {rows.get(table_id, 0)} are saved"
        for table_id in self._ended - {each for (each,) in db.execute("SELECT id FROM matches")}:
            yield f"table {table_id}: its end was shown, but is not recorded"

    def moves_astray(self, db):
        """Yield each accepted move that was lost or made twice, and each move that nobody asked for."""
        for table_id in sorted({table_id for table_id, _ in self.asked}):
            rows = journal(db, table_id)
            sql = "SELECT user_id, seat FROM seated JOIN members ON id = member_id WHERE table_id = ?"
            seats = dict(db.execute(sql, (table_id,)))
            for plays, row in enumerate([*rows[1:], []], 1):
                where, accepted = f"table {table_id}, play {plays}", self.accepted.get((table_id, plays), [])
                if len(accepted) > 1:
                    yield f"{where}: accepted {len(accepted)} times"
                if not all(_matches(claim, seats[user_id], row) for claim, user_id in accepted):
                    yield f"{where}: an accepted move is not in the journal"
                if any(mover in seats.values() for mover, _ in row):
                    self.counts["moves_saved"] += 1
                    asked = self.asked.get((table_id, plays), ())
                    if not any(_matches(claim, seats[user_id], row) for claim, user_id in asked):
                        yield f"{where}: the journal holds a move that nobody asked for then"
