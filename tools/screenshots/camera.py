"""Photographing one message as a member sees it on a phone, in SimCord's preview."""

import functools
import os
import shutil
from contextlib import contextmanager

from playwright.async_api import Browser, BrowserType

from bot.cli.demo import emoji_assets

WIDTH = 420
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def installed_chromium():
    """Make SimCord use this machine's Chromium, if it has one, at a phone's pixel density."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    launch, new_context = BrowserType.launch, Browser.new_context
    BrowserType.launch = functools.partialmethod(launch, executable_path=path, args=_QUIET)
    Browser.new_context = lambda self, **options: new_context(self, **options | {"device_scale_factor": 2})
    try:
        yield
    finally:
        BrowserType.launch, Browser.new_context = launch, new_context


class Camera:
    def __init__(self, club, folder):
        self._club, self._folder = club, folder

    async def shoot(self, name, viewer, message):
        assets = emoji_assets(self._club.bot)
        preview = self._club.env.preview(
            viewer.channel, viewers=[viewer.actor], width=WIDTH, height=1600, assets=assets
        )
        async with preview:
            await preview.screenshot(self._folder / f"{name}.png", target=message.id, allow_incomplete=True)
        print(self._folder / f"{name}.png", flush=True)
