"""Quick ways to put finished matches behind the real bot."""

from bot.ui.delivery.payload import body_of
from bot.ui.screen import CONTENT_LIMIT, length
from tests.support import seeding
from tests.support.messages import text_of
from tests.support.staging import case
from tests.support.wire.limits import violations

ODD_NAMES = [
    "@" * 32,
    "*" * 32,
    "@everyone <@&123> <#4> ||x||",
    "[click](https://example.com) `x`",
    "\u202eשלום" + "@" * 27,
    "🃏" * 32,
    "_" * 32,
    "x\ndeal P1 # \u2028seats",
]

_GOING_RUMMY = (
    (0, "take", {}),
    (0, "discard", {"card": "Ks"}),
    (1, "take", {}),
    (1, "meld", {"cards": "Ks Kh Kd"}),
    (1, "discard", {"card": "Qc"}),
    (2, "draw", {}),
    (2, "meld", {"cards": "10s Js Qs"}),
    (2, "discard", {"card": "8h"}),
    (0, "draw", {}),
)


async def before_going_rummy(club, players, **options):
    """Start a match of three, and play until the host has drawn and can go rummy."""
    table = await club.start(players, case("going-rummy"), **options)
    for seat, command, given in _GOING_RUMMY:
        await players[seat].slash(f"rummy {command}", **given)
    return table


async def first_deal(club, players, **options):
    """Start a match of three, in whose first deal the host goes rummy for 70."""
    table = await before_going_rummy(club, players, **options)
    await players[0].tap("Go out", players[0].panel)
    return table


async def leave(player):
    await player.tap("Leave the match", await player.slash("rummy leave"))


async def seed(club, *matches, guild=None, ago=0, **how):
    """Record matches, each in finishing order. A seat is a member, an (id, name), or None: a computer."""
    guild_id, at = (guild or club.guild).id, club.env.now().timestamp() - ago

    def write(db):
        ids = []
        for match in matches:
            seats = [(each.id, each.actor.name) if hasattr(each, "actor") else each for each in match]
            seeding.name(db, dict(filter(None, seats)), guild_id)
            ids.append(seeding.record(db, [each and each[0] for each in seats], guild=guild_id, at=at, **how))
        return ids

    return await club.database.write(write)


def said(message):
    return text_of(getattr(message, "message", message))


def download(club, message):
    (attachment,) = message.attachments
    return attachment.filename, club.env.backend.cdn.get(attachment.url)


async def elsewhere(club, name, **permissions):
    """Return a member of a second server."""
    channel = club.env.create_guild("Elsewhere").create_text_channel("cards")
    member = club.member(name, channel, **permissions)
    await club.env.settle()
    return member


async def forged(club, member, button_id):
    """Tap a button by its id alone, and return the answer."""
    message = await member.slash("privacy")
    stored = club.env.backend.get_message(member.channel.id, message.id)
    stored.components[0]["components"][0]["custom_id"] = button_id
    return (await member.actor.click(message, custom_id=button_id)).response


def assert_fits(screen):
    """Check a screen against Discord's limits, and that text mode would cut nothing off."""
    assert length(screen.as_text().content) <= CONTENT_LIMIT
    payload = body_of(screen, None, editing=True).fields
    assert violations(payload) == []
