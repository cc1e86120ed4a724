"""`python -m tools.keep_release`: play a small database with this version, for later ones to open."""

import asyncio
import json
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bot.store.backup import back_up
from tests.support.club import Club, deny, open_club
from tests.support.member import Member, leave, mover
from tests.support.messages import CARD, buttons
from tests.support.release_scene import ADDED_IN_1_1, ADDED_IN_1_2, GAMES, Scene, offered
from tests.support.staging import case
from tests.support.tournaments import Night

ROOT = Path(__file__).parents[1]
SEATS = {"rummy": 3, "gin": 2, "500": 3}


async def _finished_matches(club: Club, scene: Scene) -> list[int]:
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


async def _mid_turn(club: Club, players: Sequence[Member], **options: Any) -> str:
    """Stop in the second deal with a card drawn and one picked, and return that Discard button's id."""
    table = await club.start(players, deals=2, pace="slow", **options)
    await club.play_until(players, lambda state: state.deals_done and state.match.deal.turns >= 2)
    await club.play_until(players, lambda state: state.match.deal.phase == "draw")
    player = mover(table, players)
    if "Next deal" in buttons(player.panel):
        await player.taps_in_panel("Next deal")
    card = next(filter(CARD.fullmatch, buttons(await player.taps_in_panel("Draw"))))
    return buttons(await player.taps_in_panel(card))[f"Discard {card}"]


async def _open_claim(club: Club, players: Sequence[Member]) -> str:
    """Stop while Ann's draw waits: Cy would buy, and Bo, who is ahead of her, has not said."""
    await club.start(players, case("contract-buy"), game="contract", deals=1)
    await players[2].tap("Buy 10♥")
    await players[0].tap("Draw")
    return buttons(players[1].panel)["No thanks"]


async def _draft(club: Club, players: Sequence[Member]) -> str:
    """Stop with a meld that only Ann can see."""
    await club.start(players, case("going-rummy"), deals=1, pace="slow")
    return buttons(await players[0].taps_in_panel("Take 9♠", "Meld 9♣ 9♦ 9♠"))["Undo"]


async def _canasta(club: Club, players: Sequence[Member]) -> None:
    """Stop in a partnership deal once both sides have melded."""
    await club.start(players, game="canasta", computers=1, level="easy", deals=1, pace="slow")
    await club.play_until(
        players, lambda state: state.match.deal.turns >= 8 and state.match.deal.phase == "draw"
    )


async def _tournament(club: Club, players: Sequence[Member]) -> None:
    """Stop in the second round of two, at a table in the channel."""
    club.channel = players[0].channel
    await deny(club, create_public_threads=False)
    night = await Night.start(club, players, rounds=2, pace="slow", name="Kept Cup")
    await night.play(night.tables[0])
    await club.wait(3600)


async def _night(club: Club, admin: Member, players: Sequence[Member]) -> str:
    """Stop 14 minutes before a weekly night that all three have entered. Only Ann has checked in."""
    club.channel, hour = players[0].channel, round(club.env.now().timestamp()) + 20 * 60
    await admin.slash("rummy-admin settings", time_zone="Berlin")
    await admin.within(club.channel).slash(
        "tournament new", at=f"<t:{hour}>", repeat="weekly", game="gin", rounds=1, deals=1, name="Kept Night"
    )
    for player in players:
        await player.slash("tournament join")
    await club.wait(6 * 60)
    await players[0].tap("Check in", call := players[0].find("Check in"))
    return buttons(call)["Check in"]


async def _pool(club: Club, players: Sequence[Member]) -> None:
    """Stop in the second deal of an Indian pool to 40. Ann is out on 40, and Bo has 20."""
    ann, bo, cy = players
    await club.start(players, case("indian-pool"), game="indian", target=40, pace="slow")
    await ann.taps_in_panel("Draw", "10♣", "Discard 10♣")
    await bo.taps_in_panel("Drop for 20…", "Drop for 20")
    await cy.taps_in_panel("Draw", "10♥", "Discard 10♥")
    await ann.taps_in_panel("Drop for 40…", "Drop for 40")
    for player in (bo, cy):
        await player.taps_in_panel("Next deal")


async def _daily(club: Club, players: Sequence[Member]) -> str:
    """Stop with Bo's daily deal finished, and Ann's in its last deal. Return her Draw button's id."""
    ann, bo, _ = players
    await bo.slash("daily")
    await club.play_out([bo])
    await ann.slash("daily")
    await club.play_until([ann], lambda state: state.deals_done == 2 and state.match.deal.turns >= 2)
    await club.play_until([ann], lambda _: "Draw" in buttons(ann.panel))
    return buttons(ann.panel)["Draw"]


async def _keep(folder: Path, scratch: Path) -> None:
    async with open_club(scratch) as club:
        scene = Scene(club)
        await club.env.settle()
        matches = await _finished_matches(club, scene)
        await _tournament(club, scene.players("tournament"))
        taps = {
            "night": await _night(club, scene.admin, scene.players("night")),
            "kalooki": await _mid_turn(club, scene.players("kalooki")[:2], game="kalooki"),
            "draft": await _draft(club, scene.players("draft")),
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
        await _canasta(club, scene.players("canasta"))
        await _pool(club, scene.players("pool"))
        taps["daily"] = await _daily(club, scene.players("daily"))
        taps["contract"] = await _open_claim(club, scene.players("contract"))
        facts = await scene.facts(matches, ("paused", *GAMES, *ADDED_IN_1_1, *ADDED_IN_1_2))
        kept = {"buttons": taps, "facts": facts, "offered": offered(club.bot)}
        kept |= {"daily_hand": await scene.hands("daily"), "stopped_at": club.env.now().timestamp()}
    folder.mkdir()  # noqa: ASYNC240
    back_up(club.settings.database, folder / "rummy.db")
    text = json.dumps(kept, indent=1, ensure_ascii=False)
    (folder / "seen.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    target = ROOT / "tests" / "releases" / project["version"]
    if target.exists():
        sys.exit(f"{target} is kept already, and a kept database is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_keep(target, Path(scratch)))
    print(target)
