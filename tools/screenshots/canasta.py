"""The scenes of Canasta, and of Hand and Foot."""

import random

from bot.ai import choose
from bot.engine.events import TookFoot
from tests.support.club import Club
from tests.support.positions import position
from tests.support.staging import case, stage
from tools.screenshots.camera import Camera


async def canasta(club: Club, camera: Camera) -> None:
    ann, bo, cy, di = players = club.members(4)
    club.deck.stack(case("canasta-partners"))
    lobby = await ann.slash("rummy new", game="canasta", deals=1)
    for player in (bo, cy, di):
        await player.tap("Join", lobby)
    await camera.shoot("canasta-lobby", ann, lobby)
    await camera.shoot("canasta-rules", ann, await ann.slash("rules", game="canasta"))
    await ann.tap("Start", lobby)
    for player in players[1:]:
        await player.slash("rummy hand")
    await camera.panel("canasta-first-turn", ann)
    await ann.tap("Take the pile…", ann.panel)
    await camera.panel("canasta-take", ann)
    await ann.slash("rummy take", cards="K K / aces")
    await ann.taps_in_panel("4", "Discard 4♥")
    await bo.tap("Why not the pile?", bo.panel)
    await camera.panel("canasta-why-not", bo)
    for player, taps in (
        (bo, ("Draw", "K", "Discard K♠")),
        (cy, ("Take the pile (2)", "4 ×2", "Discard 4♦")),
    ):
        await player.taps_in_panel(*taps)
    await di.slash("rummy draw")
    await di.slash("rummy discard", card="8h")
    await ann.taps_in_panel("Draw", "Go out")
    await camera.shoot("canasta-end-of-deal", bo, club.deal_result)
    await camera.shoot("canasta-end-of-match", bo, club.standings)
    await camera.panel("canasta-closing", bo)


async def big_hands(club: Club, camera: Camera) -> None:
    """Canasta with 30 cards in hand, and with a first meld half built."""
    ann, bo = players = club.members(2)
    await club.start(players, game="canasta")
    melds = (
        *("0: Kc Kc Kd Kd Kh Kh Ks", "0: 9c 9d 9h 9s 2c 2d joker", "0: 6c 6d 6h 2h", "0: Ac Ad Ah Ah As"),
        *("1: Qc Qd Qh", "1: 5c 5d 5h 5s joker", "1: 8c 8d 8h"),
    )
    hand = "3c 3s 4c 4c 4d 4h 5c 6c 6s 7c 7c 7d 7h 7s 8s 8s 9c 10c 10d 10h Jc Jd Qs Qs Ks Ac 2s 2s 2h joker"
    state = {"minimums": (0, 0), "red_threes": ((15, 28), (15,))}
    pile = "Jh 2c 10s 4s Js"
    stage(club, position(hand, "7d 7h 4d", game="canasta", pile=pile, melds=melds, drawn=True, state=state))
    await ann.slash("rummy hand")
    await camera.panel("canasta-30", ann)
    for name, label in (("rank", "7 ×5"), ("wild", "2 ×3")):
        await ann.tap(label, ann.panel)
        await camera.panel(f"canasta-30-{name}", ann)
    await bo.slash("rummy table")
    await camera.shoot("canasta-table", bo, club.table_message)
    await ann.slash("preferences", text_mode=True)
    await camera.shoot("canasta-text", ann, await ann.slash("rummy hand"))
    await ann.slash("preferences", text_mode=False)
    hand = "4c 5d 5h 8c 8d 8h 10s Jc Jd Qc Qd Qh Qs Ac 2s 3c"
    stage(club, position(hand, "7d 7h 4d", game="canasta", drawn=True, state={"minimums": (90, 50)}))
    await ann.slash("rummy hand")
    await camera.panel("canasta-can-open", ann)
    await ann.tap("Q ×4", ann.panel)
    await camera.panel("canasta-opening-rank", ann)
    await ann.slash("rummy meld", cards="queens")
    await camera.panel("canasta-staged", ann)
    stage(
        club,
        position(
            "2h 4c",
            "7d",
            game="canasta",
            pile="5c",
            melds=(*melds[:2], "0: 8c 8d 8h 8s 2s 2s joker"),
            drawn=True,
            state=state,
        ),
    )
    await ann.tap("Go out…", await ann.slash("rummy hand"))
    await camera.panel("canasta-costly-out", ann)


async def hand_and_foot(club: Club, camera: Camera) -> None:
    """A deal at six seats and at two, with some players in their foot."""
    ann, *_ = players = club.members(6)
    await camera.shoot("handfoot-rules", ann, await ann.slash("rules", game="handfoot"))
    for seats in (6, 2):
        table = await club.start(players[:seats], game="handfoot", deals=1)
        await camera.panel(f"handfoot-{seats}-start", ann)
        rng, match = random.Random(seats), table.state.need_match()
        while match.awaited != (0,) or sum(isinstance(event, TookFoot) for event in match.log) < seats / 2:
            seat = match.awaited[0]
            match = match.play_all(seat, choose("normal", match.sight(seat), 0), rng.shuffle)[0]
        stage(club, match)
        await ann.slash("rummy draw")
        await camera.panel(f"handfoot-{seats}", ann)
        await ann.slash("rummy table")
        await camera.shoot(f"handfoot-{seats}-table", ann, club.table_message)
        await ann.slash("preferences", text_mode=True)
        await camera.shoot(f"handfoot-{seats}-text", ann, await ann.slash("rummy hand"))
        await ann.slash("preferences", text_mode=False)
        await ann.slash("rummy hand")
        await club.play_out(players[:seats])
        await camera.shoot(f"handfoot-{seats}-end-of-deal", ann, club.deal_result)
