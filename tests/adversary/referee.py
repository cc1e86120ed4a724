"""Looks at the server after every step, and holds it to the rules of fair play in `rules/`.

The rules write out the limits as the manual states them, and read who has moved from the journal, so that a
mistake in the bot's own account of either is caught.
"""

import re
from contextlib import ExitStack, asynccontextmanager

from tests.adversary.rules.clocks import Clocks
from tests.adversary.rules.limits import Limits
from tests.adversary.rules.results import Results
from tests.adversary.rules.tables import Tables
from tests.adversary.rules.tournaments import Tournaments
from tests.support.wire.players import plain

_EPHEMERAL = 64


class Referee:
    def __init__(self, club, adversary, punctual):
        self.club, self.adversary, self.punctual = club, adversary, punctual
        self.tables, self.tournaments = {}, {}  # all that were ever seen, by id
        self.results, self.clocks, self.limits = Results(self), Clocks(self), Limits(self)
        self.at_tables, self.in_tournaments = Tables(self), Tournaments(self)

    @property
    def now(self):
        return self.club.env.now().timestamp()

    def posts(self, channel_id=None):
        """Return the public messages of one channel or thread, or of them all, as SimCord stores them."""
        stored = self.club.env.backend.messages
        places = stored.values() if channel_id is None else [stored.get(channel_id, {})]
        return [each for place in places for each in place.values() if not each.flags & _EPHEMERAL]

    def text(self, channel_id, message_id):
        """Return what a message says, or None if it is not there."""
        if (message := self.club.env.backend.messages.get(channel_id, {}).get(message_id)) is None:
            return None
        return plain("\n".join([message.content, *(each.get("description", "") for each in message.embeds)]))

    def shown(self, table):
        return self.text(table.play_channel_id, table.posts.message)

    def name_of(self, person):
        """Return a member's name as Discord has it now."""
        backend = self.club.env.backend
        return backend.get_member(self.club.guild.id, person.id).nick or backend.get_user(person.id).name

    def names(self, person, text):
        return bool(re.search(rf"\b{self.name_of(person)}\b", text))

    def _look_around(self):
        services = self.club.bot.services
        self.tables |= services.registry.tables
        self.tournaments |= services.tournaments.tournaments

    async def check(self):
        self._look_around()
        for rules in (self.clocks, self.at_tables, self.results, self.in_tournaments, self.limits):
            await rules.check()

    @asynccontextmanager
    async def watching_the_adversary(self):
        """Hold whatever happens in the block against the adversary, and then check everything."""
        self._look_around()
        with ExitStack() as watches:
            for rules in (self.limits, self.at_tables, self.in_tournaments):
                watches.enter_context(rules.watching())
            yield
        await self.check()
