"""The demo, read through the same requests that its page makes."""

import asyncio
import os
import re
import signal
import sys

import aiohttp

from tests.support.messages import buttons
from tests.support.wire.clock import HANG_AFTER


async def open_page(session, url):
    """Open the page as a browser would, and return a function that reads what it shows."""
    origin, capability = url.split("/#")
    headers = {"X-Simcord-Capability": capability}
    async with session.post(f"{origin}/api/pages", json={}, headers=headers) as response:
        headers["X-Simcord-Context"] = (await response.json())["context"]["id"]

    async def read():
        async with session.get(f"{origin}/api/state", headers=headers) as response:
            return await response.json()

    return read


async def test_bare_command_without_a_token_explains_and_starts_a_dealt_game(home):
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "BROWSER"}
    demo = await asyncio.create_subprocess_exec(
        *(
            sys.executable,
            "-c",
            "import webbrowser; webbrowser.open = print; from bot.cli import main; main()",
        ),
        env=env | {"TMPDIR": str(home), "DISPLAY": ":0"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(HANG_AFTER), aiohttp.ClientSession() as session:
            said = (await demo.stdout.readuntil(b"Ctrl+C to stop.\n")).decode()
            url = re.search(r"http://127\.0\.0\.1:\S+", said)[0]
            shown = await (await open_page(session, url))()
            demo.send_signal(signal.SIGTERM)
            opened, errors = await demo.communicate()
    finally:
        if demo.returncode is None:
            demo.kill()
    assert "Reset Token" in said
    assert "pretend Discord" in str(shown["messages"])
    assert "Your hand" in str(shown["messages"])
    pictures = {asset["filename"] for asset in shown["assets"].values() if asset["available"]}
    assert pictures & {"clubs.png", "diamonds.png", "hearts.png", "spades.png"}
    assert (demo.returncode, opened.decode().strip(), errors) == (0, url, b"")
    assert not list(home.iterdir())


async def test_next_deal_is_in_the_last_message_when_a_deal_ends(club):
    """The demo's page shows the channel's foot."""
    ann = club.member("Ann")
    await club.start([ann], computers=1, level="easy", deals=2)
    while "Next deal" not in buttons(ann.panel):
        await ann.step(club.rng)
    assert "Next deal" in buttons(ann.channel.history(viewer=ann.actor)[-1])
