"""`python -m tools.screenshots.hints GAME...`: follow the hints through two deals, and photograph each.

The panels are laid side by side on sheets, for someone to read who knows only what a learner would see.
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright, expect

from bot import ai
from bot.cli.demo_page import preview_page
from bot.engine.variants import variant
from bot.ui.screens.review import step_label
from bot.ui.screens.seats import voice_at
from bot.wording import Voice
from tests.support.club import Club, open_club
from tests.support.messages import buttons
from tools.screenshots.camera import WIDTH, installed_chromium, panel_on

FOLDER = Path("build/screenshots/hints")
DEALS, ON_A_SHEET, GAP = 2, 4, 16
PATIENCE = 120_000  # milliseconds
_SETTLED = """() => !document.querySelector("[aria-busy=true]")
    && [...document.images].every(each => each.complete)"""


async def _tap(page: Page, label: str) -> None:
    """Tap the button whose label begins this way, and wait until the page shows the answer."""
    before = await panel_on(page).inner_text()
    name = re.compile("\N{VARIATION SELECTOR-15}?".join(map(re.escape, label)), re.IGNORECASE)
    await panel_on(page).locator("button:enabled").filter(has_text=name).first.click()
    await page.mouse.move(0, 0)
    await expect(panel_on(page)).not_to_have_text(before, use_inner_text=True, timeout=PATIENCE)
    await page.wait_for_function(_SETTLED)


async def follow(club: Club, game: str, browser: Browser, folder: Path) -> list[Path]:
    ann, shots = club.member("Ann"), list[Path]()
    table = await club.start([ann], game=game, computers=variant(game).seats[0] - 1, deals=DEALS)
    page = await browser.new_page(viewport={"width": WIDTH, "height": 1000})
    page.set_default_timeout(PATIENCE)
    async with preview_page(
        club.env, club.bot, ann.channel, viewers=[ann.actor], layout="channel"
    ) as preview:
        await page.goto(preview.url)
        await panel_on(page).wait_for()
        await page.wait_for_function(_SETTLED)
        while table.state.stage != "over":
            if waiting := [each for each in ("Next deal", "No thanks") if each in buttons(ann.panel)]:
                await _tap(page, waiting[0])
                continue
            await _tap(page, "Hint")
            shots.append(folder / f"{len(shots)}.png")
            await panel_on(page).screenshot(path=shots[-1])
            print(game, len(shots), end="\r", flush=True)
            sight = table.state.sight(0)
            await _tap(page, step_label(voice_at(Voice(), table.state), sight, ai.hint(sight).moves))
    return shots


def _sheet(shots: list[Path], path: Path) -> None:
    panels = [Image.open(each) for each in shots]
    sheet = Image.new("RGB", ((WIDTH + GAP) * len(panels), max(each.height for each in panels)), "white")
    for at, panel in enumerate(panels):
        sheet.paste(panel, ((WIDTH + GAP) * at, 0))
    sheet.save(path)
    print(f"{path}  {sheet.height} px", flush=True)


async def main(games: list[str]) -> None:
    for game in games:
        with tempfile.TemporaryDirectory() as folder, installed_chromium():
            async with open_club(Path(folder)) as club, async_playwright() as playwright:
                shots = await follow(club, game, await playwright.chromium.launch(), Path(folder))
            for number, first in enumerate(range(0, len(shots), ON_A_SHEET), 1):
                _sheet(shots[first : first + ON_A_SHEET], FOLDER / f"{game}-{number:02}.png")


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(sys.argv[1:]))
