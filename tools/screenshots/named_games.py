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
    await camera.panel("romme-first-melds", ann)
    await ann.taps_in_panel("K♣", "K♦", "Joker", "Set aside K♣ K♦ Joker(K♥)")
    await camera.panel("romme-set-aside", ann)
    await ann.taps_in_panel("4♠", "5♠", "6♠", "Meld 4♠ 5♠ 6♠", "8♦", "Discard 8♦")
    await bo.taps_in_panel("Draw", "Lay your first 2 melds", "K♥", "Swap K♥ for the joker in #1")
    await camera.panel("romme-swapped", bo)
    await camera.shoot("romme-rules", ann, await ann.slash("rules"))

    ann, _ = players = _players(club, "kalooki", 2)
    await club.start(players, case("kalooki-take-too-soon").removesuffix("A take\n"), game="kalooki")
    await camera.panel("kalooki-draw", ann)

    ann, _, _ = players = _players(club, "shanghai", 3)
    await club.start(players, case("shanghai-eighth"), game="shanghai", rules="first=8")
    await ann.taps_in_panel("Draw")
    await camera.panel("shanghai-eighth", ann)

    ann, _, _ = players = _players(club, "liverpool", 3)
    await club.start(players, case("liverpool-fourth"), game="liverpool", rules="first=4")
    await ann.taps_in_panel("Draw")
    await camera.panel("liverpool-fourth", ann)

    ann, _ = players = _players(club, "oklahoma", 2)
    await club.start(players, case("oklahoma-spade"), game="oklahoma")
    await camera.panel("oklahoma-spade", ann)

    ann, _ = players = _players(club, "twos", 2)
    await club.start(players, rules="twos wild, jokers")
    melds = ["5d 2s=6d 7d", "Kc Kh joker=Ks"]
    stage(club, position("8s 10s 2h Jd 4c 6h", "3d 9c", melds=melds, drawn=True, twos="wild", jokers="yes"))
    await ann.slash("rummy hand")
    await camera.panel("wild-twos", ann)
