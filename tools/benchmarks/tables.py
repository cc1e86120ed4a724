"""Games in mid-match, put straight into the database: through lobbies, 10,000 would take half an hour."""

import random
import time
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from bot.ai.players import choose
from bot.engine.variants import variant
from bot.store import games, uptime
from bot.store.database import Database
from bot.tables import lobby, turns
from bot.tables.snapshot import dump
from bot.tables.state import Chair, TableState, Transition
from bot.tables.table import Posts
from tests.support.wire.players import my_turn, panel_of

GAMES = ("rummy", "gin", "500")
TABLES_A_SERVER = 5
_POSITIONS = 120  # Distinct ones; the bot reads each table's copy by itself.
_DEALS = 50  # so that no match ends during a run


@dataclass(slots=True, eq=False)
class Seated:
    """A table's people. They take turns in order, but only their panels say whose turn it is."""

    channel: object
    players: list

    def panel(self, user):
        return panel_of(user, self.channel)

    def turn(self):
        """The player whose panel says that it is their turn, with that panel."""
        panels = ((user, self.panel(user)) for user in self.players)
        return next(((user, panel) for user, panel in panels if panel and my_turn(panel)), None)


def _position(number, hard, rng):
    """A slow match, up to 80 turns in, and so usually some deals."""
    game, now = GAMES[number % len(GAMES)], time.time()
    state = TableState(game=game, rules=variant(game).rules({"deals": _DEALS}), pace="slow")
    for seat in range(2 if hard or game == "gin" else rng.randint(2, 4)):
        computer = hard and seat == 1
        chair, person = (Chair("hard"), None) if computer else (Chair(), games.Person(seat + 1, ""))
        state = lobby.sit(state, chair, person, now)
    state, steps, events, _ = lobby.start(state, 1, rng.shuffle, now)
    length = rng.randint(1, 80)
    while state.clock_epoch < length or state.awaited not in state.present:
        match, seat = state.match, state.awaited
        progress = match.play_all(seat, choose("normal", match.sight(seat), 0), rng.shuffle)
        state, more, happened, _ = turns.advance(state, progress, rng.shuffle, now)
        steps, events = steps + more, events + happened
    return Transition(replace(state, match_revision=1), steps, events)  # as one row of the journal


async def seat_tables(house, count, *, hard_every=None):
    """Make this many tables, each in its own channel, before the bot is started."""
    discord, rng, now = house.discord, random.Random(0), time.time()
    positions = [
        _position(number, bool(hard_every) and number % hard_every == 0, rng)
        for number in range(min(count, _POSITIONS))
    ]
    seated, rows = [], []
    for number in range(count):
        if number % TABLES_A_SERVER == 0:
            guild = discord.world.add_guild()
        played, channel = positions[number % len(positions)], discord.world.add_channel(guild)
        state, message = played.state, discord.messages.post(channel, {"content": "The table"}, {})
        users = [who and discord.add_user(f"Player {number}.{who.id}") for who in state.people]
        posts = Posts(message=message.id, posted_at=now, deals=state.deals_done, alerted=state.clock_epoch)
        rows.append((channel, played, [user and games.Person(user.id, user.name) for user in users], posts))
        seated.append(Seated(channel, list(filter(None, users))))

    def store(db):
        uptime.wake(db, now)
        for channel, played, people, posts in rows:
            # Last changed an hour ago, so that the bot does not start by redrawing them all.
            table_id = games.create(db, channel.guild.id, channel.id, dump(played.state), now - 3600)
            games.seat(db, table_id, channel.guild.id, people)
            games.journal(db, table_id, 0, played.steps, played.events, automatic=True)
            games.save_posts(db, table_id, msgspec.json.encode(posts).decode())

    db = await Database.open(house.database)
    try:
        await db.write(store)
    finally:
        await db.close()
    return seated
