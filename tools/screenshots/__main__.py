"""`make screenshots`: photograph the real bot in the simulator. Name scenes to take only those."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support.scoring import seed
from tests.support.sim import case, open_club
from tools.screenshots.camera import Camera, installed_chromium

FOLDER = Path("build/screenshots")


async def rummy(club, shoot):
    ann, bo, cy = club.members(3)
    club.deck.stack(case("going-rummy"))
    lobby = await ann.slash("rummy new", deals=1)
    for player in (bo, cy):
        await player.tap("Join", lobby)
    await shoot("lobby", ann, lobby)
    await shoot("setup", ann, await ann.tap("Rules", lobby))
    await ann.tap("Start", lobby)
    await shoot("first-turn", ann, ann.panel)
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.tap("My hand")
    await bo.taps_in_panel("Take K♠", "Meld K♦ K♥ K♠", "Q♣", "Discard Q♣")
    await cy.tap("My hand")
    await cy.taps_in_panel("Draw", "Meld 10♠ J♠ Q♠", "8♥", "Discard 8♥")
    await shoot("table", bo, club.table_message)
    await ann.taps_in_panel("Draw", "2♣")
    await shoot("panel", ann, ann.panel)
    await shoot("refusal", ann, await ann.slash("rummy meld", cards="4h 5h 7h"))
    await ann.tap("Go out")
    await shoot("end-of-deal", bo, next(m for m in club.public() if "went rummy" in m.content))
    await shoot("end-of-match", bo, club.public()[-1])


async def six(club, shoot):
    players = club.members(6)
    await club.start(players, deals=9)
    await club.play_until(players, lambda state: len(state.match.sight(None).view.melds) >= 3)
    await shoot("six-table", players[0], club.table_message)


async def gin(club, shoot):
    ann, bo = players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin")
    await shoot("gin-offer", ann, ann.panel)
    await ann.tap("Pass", ann.panel)
    await bo.tap("Pass", bo.panel)
    await ann.tap("Draw", ann.panel)
    await shoot("gin-panel", ann, ann.panel)
    await shoot("gin-knock", ann, await ann.tap("Knock…", ann.panel))
    await ann.step(club.rng)
    await shoot("gin-end-of-deal", ann, next(m for m in club.public() if "knocked" in m.content))


async def five_hundred(club, shoot):
    players = club.members(8)
    await club.start(players, game="500", rules="jokers=yes")
    await club.play_until(
        players,
        lambda state: (
            len(view.melds if (view := state.match.sight(None).view) else ()) >= 6 and view.phase == "draw"
        ),
    )
    mover = players[club.table.state.awaited]
    await shoot("500-table", mover, club.table_message)
    await shoot("500-panel", mover, mover.panel)
    await club.play_until(players, lambda state: state.deals_done)
    await shoot("500-end-of-deal", mover, next(m for m in club.public() if "Everyone scores" in m.content))


async def guides(club, shoot):
    ann = club.member("Ann")
    await shoot("help", ann, await ann.slash("help"))
    await shoot("rules", ann, await ann.slash("rules"))
    await shoot("preferences", ann, await ann.slash("preferences", text_mode=True))
    await ann.tap("Play a practice game")
    await ann.tap("Draw", ann.panel)
    await shoot("text-mode", ann, await ann.tap("Hint", ann.panel))


async def scores(club, shoot):
    players = club.members(7)
    await seed(club, *(club.rng.sample(players, club.rng.randint(2, 4)) for _ in range(16)))
    ann, admin = players[0], club.member("Admin", manage_guild=True)
    await shoot("leaderboard", ann, await ann.slash("leaderboard"))
    await shoot("stats", ann, await ann.slash("stats", member=players[1].actor))
    await shoot("history", ann, await ann.slash("history"))
    await shoot("admin", admin, await admin.slash("rummy-admin settings"))


SCENES = {scene.__name__: scene for scene in (rummy, six, gin, five_hundred, guides, scores)}


async def main(names):
    for name in names or SCENES:
        with tempfile.TemporaryDirectory() as folder, installed_chromium():
            async with open_club(Path(folder)) as club:
                await SCENES[name](club, Camera(club, FOLDER).shoot)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(sys.argv[1:]))
