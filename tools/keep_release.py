"""`python -m tools.keep_release`: play a small database with this version, for later ones to open."""

import asyncio
import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from bot.store.backup import back_up
from tests.support.release_scene import GAMES, Scene, offered
from tests.support.scoring import leave
from tests.support.sim import CARD, buttons, mover, open_club

SEATS = {"rummy": 3, "gin": 2, "500": 3}


async def _finished_matches(club, scene):
    """Two seasons: a rated match of each game, then one with a computer and one that was left."""
    matches = []
    for game in GAMES:
        players = scene.players(game)[: SEATS[game]]
        matches.append(await club.start(players, game=game, deals=3))
        await club.play_out(players)
    await scene.admin.tap("Start a new season", await scene.admin.slash("rummy-admin season"))
    ann, bo, _ = scene.players("rummy")
    matches.append(await club.start([ann], computers=1, level="easy", deals=1))
    await club.play_out([ann])
    matches.append(await club.start([ann, bo], deals=3))
    await club.play_until([ann, bo], lambda state: state.deals_done)
    await leave(ann)
    return [table.id for table in matches]


async def _mid_turn(club, players, **options):
    """Stop in the second deal with a card drawn and one picked, and return that Discard button's id."""
    table = await club.start(players, deals=2, pace="slow", **options)
    await club.play_until(players, lambda state: state.deals_done and state.match.deal.turns >= 2)
    await club.play_until(players, lambda state: state.match.deal.phase == "draw")
    player = mover(table, players)
    if "Next deal" in buttons(player.panel):
        await player.taps_in_panel("Next deal")
    card = next(filter(CARD.fullmatch, buttons(await player.taps_in_panel("Draw"))))
    return buttons(await player.taps_in_panel(card))[f"Discard {card}"]


async def _keep(folder, scratch):
    async with open_club(scratch) as club:
        scene = Scene(club)
        await club.env.settle()
        matches = await _finished_matches(club, scene)
        taps = {
            "rummy": await _mid_turn(club, scene.players("rummy")[:2], computers=1, level="easy"),
            "gin": await _mid_turn(club, scene.players("gin")[:2], game="gin", rules="oklahoma=yes"),
            "500": await _mid_turn(club, scene.players("500"), game="500", rules="jokers=yes"),
        }
        ann, bo, _ = scene.players("paused")
        await club.start([ann, bo], deals=1)
        await ann.slash("rummy pause")
        ann, _, cy = scene.players("lobby")
        taps["lobby"] = buttons(await ann.slash("rummy new", deals=1, rules="ace=high"))["Join"]
        await cy.tap("Sort by: suit", await cy.slash("preferences"))
        await scene.admin.slash("rummy-admin settings", game="gin")
        kept = {"buttons": taps, "facts": await scene.facts(matches), "offered": offered(club.bot)}
    folder.mkdir()
    back_up(club.settings.database, folder / "rummy.db")
    text = json.dumps(kept, indent=1, ensure_ascii=False)
    (folder / "seen.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    target = Path(__file__).parents[1] / "tests" / "releases" / version("rummy-bot")
    if target.exists():
        sys.exit(f"{target} is kept already, and a kept database is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_keep(target, Path(scratch)))
    print(target)
