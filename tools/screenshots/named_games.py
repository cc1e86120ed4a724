"""What the named games and their house rules add to a panel."""

from tests.support.club import Club
from tests.support.member import Member
from tests.support.positions import position
from tests.support.staging import case, stage
from tools.screenshots.camera import Camera


def _players(club: Club, channel: str, count: int) -> list[Member]:
    club.channel = club.guild.create_text_channel(channel)
    return [club.member(name, club.channel) for name in ("Ann", "Bo", "Cy")[:count]]


async def named_games(club: Club, camera: Camera) -> None:
    ann, bo = players = _players(club, "romme", 2)
    await club.start(players, case("romme-swap"), game="romme")
    await ann.taps_in_panel("Draw")
    await camera.shoot("romme-first-melds", ann, ann.panel, limit=800)
    await ann.taps_in_panel("K♣", "K♦", "Joker", "Set aside K♣ K♦ Joker(K♥)")
    await camera.shoot("romme-set-aside", ann, ann.panel, limit=800)
    await ann.taps_in_panel("4♠", "5♠", "6♠", "Meld 4♠ 5♠ 6♠", "8♦", "Discard 8♦")
    await bo.taps_in_panel("Draw", "Lay your first 2 melds", "K♥", "Swap K♥ for the joker in #1")
    await camera.shoot("romme-swapped", bo, bo.panel, limit=800)
    await camera.shoot("romme-rules", ann, await ann.slash("rules"))

    ann, _ = players = _players(club, "kalooki", 2)
    await club.start(players, case("kalooki-take-too-soon").removesuffix("A take\n"), game="kalooki")
    await camera.shoot("kalooki-draw", ann, ann.panel, limit=800)

    ann, _, _ = players = _players(club, "shanghai", 3)
    await club.start(players, case("shanghai-eighth"), game="shanghai", rules="first=8")
    await ann.taps_in_panel("Draw")
    await camera.shoot("shanghai-eighth", ann, ann.panel, limit=800)

    ann, _, _ = players = _players(club, "liverpool", 3)
    await club.start(players, case("liverpool-fourth"), game="liverpool", rules="first=4")
    await ann.taps_in_panel("Draw")
    await camera.shoot("liverpool-fourth", ann, ann.panel, limit=800)

    ann, _ = players = _players(club, "oklahoma", 2)
    await club.start(players, case("oklahoma-spade"), game="oklahoma")
    await camera.shoot("oklahoma-spade", ann, ann.panel, limit=560)

    ann, _ = players = _players(club, "twos", 2)
    await club.start(players, rules="twos wild, jokers")
    melds = ["5d 2s=6d 7d", "Kc Kh joker=Ks"]
    stage(club, position("8s 10s 2h Jd 4c 6h", "3d 9c", melds=melds, drawn=True, twos="wild", jokers="yes"))
    await camera.shoot("wild-twos", ann, await ann.slash("rummy hand"), limit=560)
