"""A member in SimCord, who uses the bot only through what they can see."""

from tests.support.messages import CARD, buttons, loose_cards, selects
from tests.support.wire.players import FIRST_CHOICES, card, promise, rank_buttons


class Member:
    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel, self.id = club, actor, channel, actor.id
        self.taps = 0

    def within(self, channel):
        return Member(self.club, self.actor, channel)

    async def slash(self, command, **options):
        """Run a command, and return the message that answers it."""
        return self._answer(await self.actor.slash(self.channel, command, **options))

    async def suggestions(self, command, option, typed="", **others):
        """Return the (name, value) of each choice that autocomplete offers."""
        found = await self.actor.autocomplete(self.channel, command, option, typed, **others)
        return [(each["name"], each["value"]) for each in found]

    @staticmethod
    def _answer(result):
        assert result.acknowledged
        return result.response

    def sees(self):
        return self.channel.history(viewer=self.actor)

    def find(self, label):
        """Return the latest message in sight with a button of this label."""
        return next(message for message in reversed(self.sees()) if label in buttons(message))

    @property
    def panel(self):
        """The latest private message in sight."""
        return next((message for message in reversed(self.sees()) if message.flags.ephemeral), None)

    async def tap(self, label, message=None):
        message = message or self.find(label)
        self.taps += 1
        return self._answer(await self.actor.click(message, custom_id=buttons(message)[label]))

    async def taps_in_panel(self, *labels):
        for label in labels:
            await self.tap(label, self.panel)
        return self.panel

    async def choose(self, placeholder, *labels, message=None):
        """Choose options from the select whose placeholder starts this way."""
        message = message or self.panel
        select_id, values = next(
            found for name, found in selects(message).items() if name.startswith(placeholder)
        )
        self.taps += 1
        return self._answer(
            await self.actor.select(message, [values[each] for each in labels], custom_id=select_id)
        )

    async def step(self, rng):
        """Make one sensible tap, judging only by the panel. Return False if it is not my turn."""
        panel = self.panel
        if "Your turn" not in panel.content:
            return False
        labels, menus = list(buttons(panel)), selects(panel)
        for start in FIRST_CHOICES:
            if label := next((label for label in labels if label.startswith(start)), None):
                await self.tap(label, panel)
                return True
        for name, (_, options) in menus.items():
            if name.startswith((*FIRST_CHOICES, "Set aside", "Dig")):
                await self.choose(name, next(iter(options)), message=panel)
                return True
        if draws := [label for label in labels if label.startswith(("Draw", "Take", "Pass"))]:
            take = next((label for label in draws if label.startswith("Take")), None)
            useful = take and promise(take[5:], loose_cards(panel)) >= 4 and rng.random() < 0.9
            await self.tap(take if useful else next(label for label in draws if label != take), panel)
        elif ranks := rank_buttons(labels):
            await self.tap(rng.choice(ranks), panel)
        else:
            await self._pick(rng, panel, careless="You just took" in panel.content)
        return True

    async def _pick(self, rng, panel, careless=False):
        """Pick the loose card with the least promise."""
        menu = next(
            (options for name, (_, options) in selects(panel).items() if name.startswith("Pick")), None
        )
        offered, loose = list(menu or filter(CARD.fullmatch, buttons(panel))), loose_cards(panel)
        rng.shuffle(offered)
        name = (
            offered[0]
            if careless
            else min(
                offered,
                key=lambda c: (card(c) not in map(card, loose), promise(c, loose) + rng.random() * 2.5),
            )
        )
        await (self.choose("Pick", name, message=panel) if menu else self.tap(name, panel))


def mover(table, players):
    """Return the one of these members whose turn it is."""
    return next(player for player in players if player.id == table.state.people[table.state.awaited].id)


async def leave(player):
    await player.tap("Leave the match", await player.slash("rummy leave"))


async def forged(club, member, button_id):
    """Tap a button by its id alone, and return the answer."""
    message = await member.slash("privacy")
    stored = club.env.backend.get_message(member.channel.id, message.id)
    stored.components[0]["components"][0]["custom_id"] = button_id
    return (await member.actor.click(message, custom_id=button_id)).response
