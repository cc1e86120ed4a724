"""Games in mid-match, put straight into the database: through lobbies, 10,000 would take half an hour."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from bot.ai.players import choose
from bot.engine.house_rules import RuleValues
from bot.engine.variants import variant
from bot.store import games, uptime
from bot.store.database import Database
from bot.store.settings import Pace
from bot.tables import first_showing, lobby, turns
from bot.tables.chance import Chance
from bot.tables.snapshot import dump
from bot.tables.state import PACES, Chair, TableState, Transition
from bot.tables.table import Posts
from tests.support.wire.actors import User
from tests.support.wire.house import House
from tests.support.wire.messages import Message
from tests.support.wire.places import Channel
from tests.support.wire.players import Tap, my_turn, offer, panel_of

GAMES = ("rummy", "gin", "500", "contract", "canasta")  # fixed, so that runs of different releases compare
TABLES_A_SERVER = 5
_POSITIONS = 120  # Distinct ones; the bot reads each table's copy by itself.
HARD_EVERY, SLOW_EVERY = 11, 4  # neither shares a factor with the number of games


@dataclass(slots=True, eq=False)
class Seated:
    """A table's people. They take turns in order, but only their panels say whose turn it is."""

    channel: Channel
    players: list[User]

    def panel(self, user: User) -> Message | None:
        return panel_of(user, self.channel)

    def asked_to_buy(self) -> list[tuple[User, Tap]]:
        """Each player whom a draw is waiting for, with their tap that declines."""
        panels = ((user, self.panel(user)) for user in self.players)
        return [
            (user, offer(panel, "No thanks"))
            for user, panel in panels
            if panel and "You have a few seconds" in panel.content
        ]

    def turn(self) -> tuple[User, Message] | None:
        """The player whose panel says that it is their turn, with that panel."""
        panels = ((user, self.panel(user)) for user in self.players)
        return next(((user, panel) for user, panel in panels if panel and my_turn(panel)), None)


def _match(
    number: int, hard: bool, rng: random.Random, rules: RuleValues, pace: Pace
) -> Iterator[Transition]:
    """Yield a match of `normal` players, with its journal so far, wherever a person's turn begins."""
    game, now = GAMES[number % len(GAMES)], time.time()
    state = TableState(
        game=game, rules=variant(game).rules(rules), pace=pace, chance=Chance(given=rng.shuffle)
    )
    for place in range(2 if hard or game == "gin" else rng.randint(2, 4)):
        computer = hard and place == 1
        chair, person = (Chair("hard"), None) if computer else (Chair(), games.Person(place + 1, ""))
        state = lobby.sit(state, chair, person, now)
    state, steps, events, _ = lobby.start(state, 1, now)
    state = first_showing.shown(state, now)
    while (seat := state.awaited) is not None:
        if seat in state.present and not state.has_drawn:
            # As one row of the journal, and with time for a slow start.
            yield Transition(replace(state, match_revision=1, deadline=now + PACES["slow"]), steps, events)
        assert state.match
        progress = state.match.play_all(seat, choose("normal", state.match.sight(seat), 0), rng.shuffle)
        state, more, happened, _ = turns.advance(state, progress, now)
        steps, events = steps + more, events + happened


def endless(number: int, rng: random.Random) -> Transition:
    """A slow match of 50 deals, or all the contracts, up to 80 turns in."""
    rules = {} if GAMES[number % len(GAMES)] == "contract" else {"deals": 50}
    return list(islice(_match(number, False, rng, rules, "slow"), rng.randint(1, 80)))[-1]


def everyday(number: int, rng: random.Random) -> Transition:
    """A match under the standard rules, at any turn of its length, so that some will soon end."""
    hard = number % HARD_EVERY == 0
    pace: Pace = "normal" if number % SLOW_EVERY else "slow"
    return rng.choice(list(_match(number, hard, rng, {}, pace)))


async def seat_tables(
    house: House, count: int, position: Callable[[int, random.Random], Transition] = endless
) -> list[Seated]:
    """Make this many tables, each in its own channel, before the bot is started."""
    rng = random.Random(0)
    positions = [position(number, rng) for number in range(min(count, _POSITIONS))]
    return await seat_positions(house, count, positions)


async def seat_positions(house: House, count: int, positions: Sequence[Transition]) -> list[Seated]:
    """Like `seat_tables`, with positions that are ready made. They are used in turn."""
    discord, now = house.discord, time.time()
    seated, rows = [], []
    for number in range(count):
        if number % TABLES_A_SERVER == 0:
            guild = discord.world.add_guild()
        played, channel = positions[number % len(positions)], discord.world.add_channel(guild)
        state, message = played.state, discord.messages.post(channel, {"content": "The table"}, {})
        users = [discord.add_user(f"Player {number}.{who.id}") if who else None for who in state.people]
        posts = Posts(message=message.id, posted_at=now, deals=state.deals_done, alerted=state.clock_epoch)
        rows.append((channel, played, [user and games.Person(user.id, user.name) for user in users], posts))
        seated.append(Seated(channel, list(filter(None, users))))

    def store(db: Connection) -> None:
        uptime.wake(db, now)
        for channel, played, people, posts in rows:
            # Last changed an hour ago, so that the bot does not start by redrawing them all.
            table_id = games.create(db, channel.guild.id, channel.id, dump(played.state), now - 3600)
            games.seat(db, table_id, channel.guild.id, people)
            games.journal(db, table_id, 0, played.steps, played.events, automatic=True)
            games.add_results(db, table_id, dict(enumerate(played.state.need_match().results, 1)))
            games.save_posts(db, table_id, msgspec.json.encode(posts).decode())

    db = await Database.open(house.database)
    try:
        await db.write(store)
    finally:
        await db.close()
    return seated
