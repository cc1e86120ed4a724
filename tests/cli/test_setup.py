"""Setting the bot up at a keyboard, against the loopback Discord."""

import os
import pty
import stat
from contextlib import asynccontextmanager

import pytest

from bot.settings import load_settings, save_token
from bot.store import Store
from bot.ui.actions.channel_check import PERMISSIONS
from tests.support.wire.house import eventually
from tests.support.wire.process import BotProcess
from tests.support.wire.server import LoopbackDiscord

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.not-real.a-token-of-the-loopback-server-only"


@pytest.fixture
async def discord():
    async with LoopbackDiscord(token=TOKEN, rate_limits=False) as server:
        yield server


@asynccontextmanager
async def at_a_keyboard(discord, home):
    """Start the bare command. Yields the bot, and a function that waits for a prompt and answers it."""
    (browser := home / "browser").write_text('#!/bin/sh\necho "$1" >> opened\n')
    browser.chmod(0o700)
    (keyboard, terminal), read = pty.openpty(), 0
    env = {"DISCORD_TOKEN": None, "BROWSER": browser}
    bot = BotProcess(discord, home / "bot.log", env=env, entry=("bot.cli:main",))

    async def answer(prompt, typed):
        nonlocal read
        await eventually(lambda: prompt in bot.output()[read:])
        read = len(bot.output())
        os.write(keyboard, f"{typed}\n".encode())

    await bot.spawn(terminal)
    try:
        yield bot, answer
        os.write(terminal, b"the end")
        assert TOKEN not in bot.output() + os.read(keyboard, 10_000).decode()
    finally:
        await bot.__aexit__()
        os.close(keyboard)
        os.close(terminal)


async def test_a_newcomer_is_led_from_no_token_to_a_game(discord, home):
    settings = discord.application.settings
    settings |= {"interactions_endpoint_url": "http://x", "tags": ["mine"], "bot_public": False}
    async with at_a_keyboard(discord, home) as (bot, answer):
        await answer("type 2 and press Enter", "2")
        await answer("when you have done that", "")
        for pasted in ("x" * 32, "900000000000000001", "two words", "an.old.token", TOKEN * 2):
            await answer("Paste the token", pasted)
        await answer("Stop that?", "")
        await eventually(lambda: (home / "opened").exists() and "authorize" in (home / "opened").read_text())
        lobby = await discord.add_user("Ann").slash(discord.world.add_channel(), "rummy new").result()
        assert lobby.control("Join")
    said = bot.output()
    order = ["client secret", "application's ID", "not a token", "does not accept", "It is saved", "Step 3"]
    assert sorted(order, key=said.index) == order
    assert "did not take" not in said and "hears no commands" not in said
    assert load_settings().token == TOKEN and stat.S_IMODE((home / ".env").stat().st_mode) == 0o600
    assert settings["icon"] and "/help" in settings["description"] and settings["tags"] == ["mine"]
    assert list(settings["integration_types_config"]) == ["0"]
    assert f"permissions={PERMISSIONS.value}" in (home / "opened").read_text()


async def test_a_token_that_was_reset_is_asked_for_again(discord, home):
    (home / ".env").write_text("DISCORD_TOKEN=an.old.token")
    async with at_a_keyboard(discord, home) as (bot, answer):
        await answer("Paste the token", TOKEN)
        await discord.gateway.wait_connected()
    assert "no longer accepts" in bot.output() and load_settings().token == TOKEN


async def test_a_damaged_database_is_restored_with_no_terminal(discord, home, cli):
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    database = load_settings().database
    await (await Store.open(database)).close()
    (home / "daily-backups").mkdir()
    assert cli("backup", home / "daily-backups" / f"2026-03-14-{database.name}").exit_code == 0
    database.write_bytes(b"garbled" * 1000)
    async with at_a_keyboard(discord, home) as (bot, answer):
        await answer("Restore that backup now?", "y")
        await discord.gateway.wait_connected()
    assert [each.read_bytes() for each in home.glob("*replaced*")] == [b"garbled" * 1000]
    assert "Restored" in bot.output()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_a_token_replaces_the_old_one_and_keeps_the_other_settings(home, encoding):
    (home / ".env").write_text("# mine\nexport discord_token = old\nRUMMY_SHARDS=2", encoding=encoding)
    save_token("new")
    assert (load_settings().token, load_settings().shards) == ("new", 2)
    assert "old" not in (text := (home / ".env").read_text()) and "# mine" in text
    assert [each.name for each in home.iterdir()] == [".env"]
