"""The real bot in a SimCord server, with a channel and its members."""

import random
from contextlib import asynccontextmanager

import discord

from bot.app import create_bot
from bot.settings import Settings
from tests.support.member import Member, mover
from tests.support.messages import buttons, loose_cards
from tests.support.shortcuts import QuickEnv, shortcuts
from tests.support.staging import Deck
from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.players import promise


def simulated_bot(settings, deck):
    """An evening's requests come within one instant of SimCord's clock, and SimCord has no rate limit."""
    return create_bot(settings, shuffle=deck, calls_a_second=10**6)


class Club:
    """One server, one channel and the bot."""

    def __init__(self, env, settings, deck):
        self.env, self.settings, self.deck = env, settings, deck
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.rng = random.Random(0)

    @property
    def bot(self):
        return self.env.bot

    @property
    def database(self):
        """The database behind the store, for setting a scene and for checking what is stored."""
        return self.bot.services.store._database

    def member(self, name, channel=None, **permissions):
        channel = channel or self.channel
        roles = (
            [channel.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return Member(self, channel.guild.add_member(self.env.create_user(name), roles=roles), channel)

    def members(self, count):
        return [self.member(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")[:count]]

    @property
    def table(self):
        """The newest open table, for checking what is true behind the screens."""
        return list(self.bot.services.registry.tables.values())[-1]

    @property
    def table_message(self):
        return next(message for message in self.public() if message.id == self.table.posts.message)

    @property
    def standings(self):
        """The latest public result of a match."""
        return next(message for message in reversed(self.public()) if "Rematch" in buttons(message))

    @property
    def deal_result(self):
        return next(message for message in reversed(self.public()) if "Review" in buttons(message))

    def thread(self):
        """The channel's one thread."""
        (thread,) = self.channel.threads
        return thread

    def public(self, channel=None):
        return [
            message
            for message in (channel or self.channel).history()
            if not message.flags.ephemeral and not message.is_system()
        ]

    async def wait(self, seconds):
        await self.env.advance_time(max(0, seconds))

    async def placings(self):
        """Return each recorded seat's (place, won)."""
        return await self.query("SELECT place, won FROM finishes ORDER BY match_id, seat")

    async def query(self, sql, *values):
        return await self.database.read(lambda db: db.execute(sql, values).fetchall())

    async def stop(self):
        with self.env.time_context():
            await self.bot.close()

    async def restart(self, after=0):
        """Stop the bot, let some seconds pass, and start a new one on the same database."""
        await self.stop()
        if after:
            await self.env.advance_time(after)
        await self.env.restart_bot(simulated_bot(self.settings, self.deck))

    async def start(self, players, record=None, **options):
        """Open a table, seat the players, start, and open everyone's panel."""
        if record:
            self.deck.stack(record)
        lobby = await players[0].slash("rummy new", **options)
        for player in players[1:]:
            await player.tap("Join", lobby)
        if self.table.state.started:  # as a full slow lobby does by itself, with a panel for its last player
            waiting = players[:-1]
        else:
            await players[0].tap("Start", lobby)
            waiting = players[1:]
        for player in waiting:
            await player.slash("rummy hand")
        return self.table

    async def step(self, table, players):
        """Make one tap: for the player in turn or, while their draw waits, for someone who may buy."""
        if not table.state.claims.until:
            assert await mover(table, players).step(self.rng)
        elif asked := [each for each in players if "has left it" in each.panel.content]:
            (buy,) = (label for label in buttons(asked[0].panel) if label.startswith("Buy"))
            useful = promise(buy[4:], loose_cards(asked[0].panel)) >= 4 and self.rng.random() < 0.5
            await asked[0].tap(buy if useful else "No thanks", asked[0].panel)
        else:
            reader = next(each for each in players if "Next deal" in buttons(each.panel))
            await reader.tap("Next deal", reader.panel)

    async def play_until(self, players, done):
        """Play the newest table until its state passes a test."""
        while not done(self.table.state):
            await self.step(self.table, players)

    async def play_out(self, players, each_step=lambda: None, table=None):
        """Play a table, by default the newest, to its end by buttons alone."""
        table = table or self.table
        for _ in range(5000):
            if table.state.stage == "over":
                return
            await self.step(table, players)
            each_step()
        raise AssertionError("the match did not end")


@asynccontextmanager
async def open_club(folder, seed=0):
    settings, deck = Settings(database=folder / "rummy.db", shards=1), Deck(seed)
    # Not `simcord.run`, whose context variable cannot span a fixture's set-up and tear-down.
    env = QuickEnv(simulated_bot(settings, deck), settle_timeout=HANG_AFTER)
    with shortcuts():
        await env.start()
        club = Club(env, settings, deck)
        try:
            await env.settle()
            yield club
        finally:
            await club.stop()
            await env.shutdown()
    env.raise_errors()


async def deny(club, **permissions):
    """Change the bot's permissions in the club's channel."""
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(**permissions))
    await club.env.settle()


def thread_in(club, parent):
    made = club.env.backend.create_thread(parent.id, "cards tonight", club.guild.owner.id)
    return next(thread for thread in parent.threads if thread.id == made.id)


async def elsewhere(club, name, **permissions):
    """Return a member of a second server."""
    channel = club.env.create_guild("Elsewhere").create_text_channel("cards")
    member = club.member(name, channel, **permissions)
    await club.env.settle()
    return member
