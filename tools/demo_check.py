"""Plays the demo in Chromium at a phone's size, with pauses, and prints how long each tap took to show.

`python -m tools.demo_check --help` lists the options. It chooses taps by the buttons' labels alone, and
exits with status 1 if any tap stalled, or needed scrolling.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click
from playwright.async_api import Locator, Page, ViewportSize, async_playwright

from tools.screenshots.camera import installed_chromium, panel_on

STALL = 2.5  # seconds
DEAD = 15.0
PHONE: ViewportSize = {"width": 390, "height": 844}
_IN_SIGHT = """button => {
    const box = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
_CARD = re.compile(r"(10|[2-9AJQK])\W*|Joker")
_FIRST_CHOICES = (
    "Next deal",
    "Go out",
    "Knock",
    "Big gin",
    "Meld",
    "Lay off",
    "Discard",
    "Draw",
    "Pass",
    "Take",
)


@asynccontextmanager
async def demo() -> AsyncIterator[str]:
    """Run the demo, and give its address."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-u", "-c", "from bot.cli import main; main()", "demo", "--no-browser"),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert process.stdout
        yield (await process.stdout.readline()).decode().split()[-1]
    finally:
        process.terminate()
        await process.wait()


def choose(labels: list[str], rng: random.Random) -> int | None:
    """Return the place of the button to tap. It melds when it can, and otherwise plays at random."""
    takes = [at for at, label in enumerate(labels) if label.startswith("Take")]
    if takes and rng.random() < 0.4:
        return takes[0]
    for start in _FIRST_CHOICES:
        for at, label in enumerate(labels):
            if label.startswith(start):
                return at
    cards = [at for at, label in enumerate(labels) if _CARD.fullmatch(label)]
    return rng.choice(cards) if cards else None


async def _tap(page: Page, button: Locator) -> float:
    """Return the seconds from a tap until the panel has changed and takes taps again, or `DEAD`."""

    async def showing() -> tuple[str, list[str]]:
        styles = "buttons => buttons.map(each => each.className)"
        return await panel_on(page).inner_text(), await panel_on(page).locator("button").evaluate_all(styles)

    before = await showing()
    await button.hover()
    began = time.perf_counter()
    await button.click()
    while (took := time.perf_counter() - began) < DEAD:
        if await showing() != before and await page.locator("[aria-busy=true]").count() == 0:
            return took
        await asyncio.sleep(0.02)
    return DEAD


async def play(
    page: Page, rng: random.Random, pauses: tuple[float, float], most: int
) -> tuple[list[float], bool]:
    """Return each tap's seconds, and whether the match ended."""
    times: list[float] = []
    while len(times) < most and DEAD not in times:
        await asyncio.sleep(pause := rng.uniform(*pauses))
        if await page.get_by_role("button", name="Rematch").count():
            return times, True
        enabled = panel_on(page).locator("button:enabled")
        buttons = enabled.filter(has_text=re.compile(r"\S"))  # not its picture
        labels = [label.strip() for label in await buttons.all_inner_texts()]
        if (at := choose(labels, rng)) is None:
            raise click.ClickException(f"Nothing to tap among {labels}")
        if not await buttons.nth(at).evaluate(_IN_SIGHT):
            raise click.ClickException(f"{labels[at]} is out of sight")
        times.append(await _tap(page, buttons.nth(at)))
        stalled = "  STALLED" * (times[-1] > STALL)
        click.echo(f"{len(times):4}  pause {pause:5.2f} s  tap {times[-1]:5.2f} s  {labels[at]}{stalled}")
    return times, False


async def check(seed: int, pauses: tuple[float, float], most: int, photo: str | None) -> bool:
    with installed_chromium():
        async with demo() as url, async_playwright() as playwright:
            browser = await playwright.chromium.launch()
            page = await browser.new_page(viewport=PHONE)
            await page.goto(url)
            await panel_on(page).wait_for()
            await asyncio.sleep(3)  # for its pictures
            try:
                times, ended = await play(page, random.Random(seed), pauses, most)
            finally:
                if photo:
                    await page.screenshot(path=photo)
    stalls = sum(each > STALL for each in times)
    if times:
        click.echo(
            f"{len(times)} taps, median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, "
            f"{stalls} stalled. The match {'ended' if ended else 'did not end'}."
        )
    return not stalls


@click.command()
@click.option(
    "--pause", type=(float, float), default=(0, 25), help="The least and most seconds between taps."
)
@click.option("--taps", default=10_000, help="Stop after this many, if the match has not ended.")
@click.option("--seed", default=0, help="For the pauses and choices; the deal is always random.")
@click.option("--photo", help="Save a PNG of the page as it is at the end.")
def main(pause: tuple[float, float], taps: int, seed: int, photo: str | None) -> None:
    sys.exit(not asyncio.run(check(seed, pause, taps, photo)))


if __name__ == "__main__":
    main()
