"""The server that every kept database is about, and what its members can read off the bot."""

import re
from unittest.mock import patch

from bot import engine
from bot.cli import main
from bot.engine.cards import JOKER
from bot.settings import FIELDS
from bot.ui import routes
from bot.wording import Voice, say
from tests.support.member import Member
from tests.support.messages import CARD, download, text_of

GAMES = ("rummy", "gin", "500")
ADDED_IN_1_1 = ("contract", "canasta", "draft", "tournament")  # more channels, each with a table in play
ADDED_IN_1_2 = ("kalooki", "pool")
BY_THE_CALENDAR = ("daily", "night")  # from 1.2.0 too; what is in these lapses while the bot is off
_FIRST_ID = 10**17
_HAND = re.compile(rf"Your hand.*(?:\n\[?(?:{CARD.pattern}).*)*")
_HELD = re.compile(rf"\w+ ×\d+|{CARD.pattern}")
_SHORT = {Voice(spelled=True).card(card): say.card(card) for card in range(JOKER + 1)}


class Scene:
    """Ann, Bo and Cy with a channel for each table. Their ids are fixed, since the database holds them."""

    def __init__(self, club):
        self.club, env = club, club.env
        guild = env.create_guild("Kept", id=_FIRST_ID)
        ids = iter(range(_FIRST_ID + 1, _FIRST_ID + 100))
        with patch.object(env.backend, "snowflake", lambda: next(ids)):  # SimCord takes no id for these
            users = [env.create_user(name) for name in ("Ann", "Bo", "Cy")]
            names = ("lobby", "paused", *GAMES, *ADDED_IN_1_1, *ADDED_IN_1_2, *BY_THE_CALENDAR)
            self.channels = {name: guild.create_text_channel(name) for name in names}
        self._actors = [guild.add_member(user) for user in users]
        self.admin = club.member("Admin", self.channels["lobby"], manage_guild=True)

    def players(self, channel):
        return [Member(self.club, actor, self.channels[channel]) for actor in self._actors]

    def table(self, channel):
        (table,) = self.club.bot.services.registry.all_in_channel(self.channels[channel].id)
        return table

    async def hands(self, channel):
        """Each seated member's cards, as text mode lists them. Their usual panel is left open."""
        seated = [
            each for each in self.players(channel) if self.table(channel).state.seat_of(each.id) is not None
        ]
        hands = []
        for each in seated:
            await each.slash("preferences", text_mode=True)
            panel = text_of(await each.slash("rummy hand"))
            await each.slash("preferences", text_mode=False)
            await each.slash("rummy hand")
            listed = _HAND.search(panel)[0].partition("New:")[0]
            hands.append([_SHORT.get(card, card) for card in _HELD.findall(listed)])
        return hands

    async def board(self, game, **options):
        """The names and figures on a leaderboard, in order."""
        page = await self.admin.slash("leaderboard", game=game, **options)
        return re.findall(r"\b(?:Ann|Bo|Cy)\b|−?\d[\d,]*", text_of(page))

    async def record(self, match):
        await self.admin.slash("history", match=match)
        return download(self.club, await self.admin.tap("Download"))[1].decode()

    async def facts(self, matches, tables):
        """What later versions must show too. Of it, only ratings and the order they give may be corrected."""
        views = ({}, {"season": 1}, {"period": "all"}, {"computers": True, "period": "all"})
        return {
            "hands": {channel: await self.hands(channel) for channel in tables},
            "boards": {game: [await self.board(game, **view) for view in views] for game in GAMES},
            "records": {str(match): await self.record(int(match)) for match in matches},
        }


def _slash(path, command):
    path = f"{path} {command['name']}".strip()
    yield f"/{path}"
    yield from (f"/{path} = {choice['value']}" for choice in command.get("choices", ()))
    for option in command.get("options", ()):
        yield from _slash(path, option)


def offered(bot):
    """Every name that a member, a host or a program may have come to rely on."""
    commands = [each.to_dict(bot.tree) for each in bot.tree.get_commands()]
    return sorted(
        [
            *(line for command in commands for line in _slash("", command)),
            *(f"button rummy:{action}" for action in routes.BY_TAG),
            *(f"setting {name}" for name in FIELDS),
            *(f"bot.engine.{name}" for name in engine.__all__),
            *(f"rummy-bot {name}" for name in main.commands),
            *(
                f"rummy-bot {name} {flag}"
                for name, command in main.commands.items()
                for parameter in command.params
                for flag in parameter.opts
                if flag.startswith("-")
            ),
        ]
    )
