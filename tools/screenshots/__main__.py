"""`make screenshots`: photograph the real bot in the simulator, and fail if a panel is too tall for a phone.

Name scenes to take only those.
"""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tests.support.club import open_club
from tools.screenshots.animation import turn
from tools.screenshots.camera import Camera, installed_chromium
from tools.screenshots.canasta import big_hands, canasta, hand_and_foot
from tools.screenshots.contract import contract
from tools.screenshots.daily import daily
from tools.screenshots.indian import indian
from tools.screenshots.named_games import named_games
from tools.screenshots.reviews import reviews
from tools.screenshots.scenes import (
    between_deals,
    finding_a_game,
    five_hundred,
    gin,
    guides,
    house_rules,
    rules_pages,
    rummy,
    scores,
    six,
)
from tools.screenshots.tall_panels import eleven_cards, fifteen_cards, german, long_story, played, worst
from tools.screenshots.tournament import game_night, tournament

FOLDER = Path("build/screenshots")
SCENES = {
    scene.__name__: scene
    for scene in (
        *(daily, rummy, turn, between_deals, six, gin, five_hundred, guides, scores),
        *(house_rules, rules_pages),
        *(eleven_cards, fifteen_cards, long_story, worst, played),
        *(tournament, contract, canasta, big_hands, hand_and_foot, indian, german, reviews, named_games),
        *(game_night, finding_a_game),
    )
}


async def main(names: Sequence[str]) -> str | int:
    too_tall = []
    for name in names or SCENES:
        with tempfile.TemporaryDirectory() as folder, installed_chromium():
            async with open_club(Path(folder)) as club:
                await SCENES[name](club, camera := Camera(club, FOLDER))
        too_tall += camera.too_tall
    return f"Too tall: {', '.join(too_tall)}" if too_tall else 0


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    sys.exit(asyncio.run(main(sys.argv[1:])))
