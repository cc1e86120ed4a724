"""Photographing one message as a member sees it on a phone, in SimCord's preview."""

import functools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import discord
from PIL import Image
from playwright.async_api import Browser, BrowserType, Locator, Page
from simcord import ResponseMessage

from bot.cli.demo_page import preview_page
from tests.support.club import Club
from tests.support.member import Member

WIDTH = 390
USUAL_PANEL, WORST_PANEL = 600, 800  # the most pixels tall: up to four seats and 15 cards; any table
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def installed_chromium() -> Iterator[None]:
    """Make SimCord use this machine's Chromium, if it has one, at a phone's pixel density."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    launch, new_context = BrowserType.launch, Browser.new_context
    BrowserType.launch = functools.partialmethod(launch, executable_path=path, args=_QUIET)
    Browser.new_context = lambda self, **options: new_context(self, **options | {"device_scale_factor": 2})
    try:
        yield
    finally:
        BrowserType.launch, Browser.new_context = launch, new_context


def panel_on(page: Page) -> Locator:
    """Return the latest private message on a page of the preview."""
    return page.locator("article").filter(has_text="Only you can see this").last


class Camera:
    def __init__(self, club: Club, folder: Path) -> None:
        self._club, self._folder = club, folder
        self.too_tall: list[str] = []

    async def shoot(
        self, name: str, viewer: Member, message: discord.Message | ResponseMessage, limit: int | None = None
    ) -> Path:
        """Photograph a message, note if it is taller than a limit, and return the file."""
        path = self._folder / f"{name}.png"
        preview = preview_page(
            self._club.env,
            self._club.bot,
            viewer.channel,
            viewers=[viewer.actor],
            width=WIDTH,
            height=1600,
        )
        async with preview:
            await preview.screenshot(path, target=message.id, allow_incomplete=True)
        with Image.open(path) as picture:
            height = picture.height // 2
        print(f"{path}  {height} px" + (f" of {limit}" if limit else ""), flush=True)
        if limit and height > limit:
            self.too_tall.append(name)
        return path

    async def panel(self, name: str, viewer: Member) -> None:
        """Photograph a member's hand panel, against the limit for their table and hand."""
        state = self._club.table.state if self._club.bot.services.registry.tables else None
        usual = not state or (
            len(state.chairs) <= 4 and len(state.sight(state.seat_of(viewer.id)).view.hand) <= 15
        )
        await self.shoot(name, viewer, viewer.panel, USUAL_PANEL if usual else WORST_PANEL)
