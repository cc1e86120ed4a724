"""Quick ways to put finished matches behind the real bot."""

from tests.support import seeding
from tests.support.staging import case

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
