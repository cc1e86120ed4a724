"""`rummy-bot run` as a process, against the loopback Discord."""

import asyncio
import signal
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.hosts import need_lasting_disk
from bot.connection import login_pause
from bot.engine.refusals import Refusal
from bot.store.database import APPLICATION_ID
from bot.ui.actions.channel_check import PERMISSIONS
from bot.wording import say
from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.forked import ForkedBot
from tests.support.wire.process import BotProcess
from tests.support.wire.server import LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord(shards=2) as server:
        yield server


@pytest.fixture
def held():
    """A loopback socket of our own, bound and not listening."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


async def refusal(server, folder, **env):
    """Run a bot that must refuse to start, and return its one line."""
    bot = ForkedBot(server, folder / "refused.log", env=env)
    await bot.spawn()
    try:
        assert await bot.wait() == 1
    finally:
        await bot.__aexit__()
    (line,) = bot.output().splitlines()
    assert env.get("DISCORD_TOKEN", server.token) not in line
    return line


async def until(done):
    async with asyncio.timeout(HANG_AFTER):
        while not await done():  # noqa: ASYNC110 (another process cannot set our event)
            await asyncio.sleep(0.05)


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def figures(port):
    families = text_string_to_metric_families((await get(port, "/metrics"))[1])
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def test_bot_stops_cleanly_and_sends_commands_only_when_they_differ(discord, home):
    channel, ann = discord.world.add_channel(), discord.add_user("Ann")
    async with ForkedBot(discord, home / "bot.log", env={"RUMMY_LOG_LEVEL": "debug"}) as bot:
        assert discord.gateway.identifies == 2  # as many shards as Discord advised
        lobby = await ann.slash(channel, "rummy new").result()
        assert "Another copy of the bot" in await refusal(discord, home)
        assert discord.traffic.by_route["me"] == 1
        assert await bot.terminate() == 0
        assert not (home / "rummy.db-wal").exists()

        bot.env["RUMMY_SHARDS"] = 1
        await bot.start()
        assert (discord.gateway.identifies, discord.traffic.by_route["commands.put"]) == (3, 1)
        assert "Computer" in (await ann.click(lobby, "Add computer").result()).data["content"]
        bot.send(signal.SIGINT)
        assert await bot.wait() == 0

        discord.application.commands["rummy"]["options"][0]["description"] = "As an older version had it"
        await bot.start()
        assert discord.traffic.by_route["commands.put"] == 2
        await bot.terminate()

        discord.application.commands["rummy"]["options"][0]["description_localizations"]["de"] = "Veraltet"
        await bot.start()
        assert discord.traffic.by_route["commands.put"] == 3
        discord.gateway._token = "reset in the portal"
        discord.gateway.drop()
        assert await bot.wait() == 1
    log = bot.output()
    assert f"scope=bot+applications.commands&permissions={PERMISSIONS.value}\n" in log
    assert log.splitlines()[-1].startswith("Discord rejected the token")
    assert not [word for word in (discord.token, "Traceback", "Ann") if word in log]


async def test_monitor_tells_tables_replies_and_errors(discord, home, held):
    port = held.getsockname()[1]
    held.close()
    channel, ann = discord.world.add_channel(), discord.add_user("Ann")
    async with ForkedBot(discord, home / "bot.log", env={"RUMMY_MONITOR_PORT": port}):
        await ann.slash(channel, "rummy new")
        assert await get(port, "/health") == (200, "ok\n")
        discord.faults.add("callback", code=10062)
        ann.slash(channel, "help")

        async def counted():
            found = await figures(port)
            return found["rummy_missed_deadlines_total",] == found["rummy_reply_seconds_count",] == 1

        await until(counted)
        found = await figures(port)
    assert (found["rummy_tables", "lobby"], found["rummy_tables", "playing"]) == (1, 0)
    assert found["rummy_discord_errors_total", "token_dead"] == found["rummy_connected",] == 1
    assert found["rummy_reply_seconds_sum",] > 0


async def test_bot_waits_when_the_days_logins_run_low(discord, home, held):
    port = held.getsockname()[1]
    held.close()
    discord.gateway.identifies = 900
    bot = ForkedBot(discord, home / "bot.log", env={"RUMMY_MONITOR_PORT": port})

    async def waiting():
        return "only 100 more logins" in bot.output()

    await bot.spawn()
    try:
        await until(waiting)
        assert (await get(port, "/health"))[0] == 503
        assert await bot.terminate() == 0
    finally:
        await bot.__aexit__()
    assert discord.gateway.identifies == 900


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_day_of_instant_crashes_never_uses_up_the_logins(shards):
    left, renewed_in = 1000, 86_400.0
    assert login_pause(1000, left, renewed_in, shards) == 0
    while (renewed_in := renewed_in - login_pause(1000, left, renewed_in, shards) - 1) > 0:
        left -= shards
    assert left > 0


async def test_rejected_token(discord, home):
    assert "press Reset Token" in await refusal(discord, home, DISCORD_TOKEN="not.the.token")


async def test_bot_waits_for_discord_at_start_and_warns_of_settings_that_break_it(discord, home):
    discord.faults.add("me", status=503)
    discord.faults.add("application", drop="before", times=2)  # aiohttp repeats the first by itself
    discord.application.settings |= {"interactions_endpoint_url": "http://x", "bot_require_code_grant": True}
    # Not forked, because an unclosed session is only reported as an interpreter shuts down.
    async with BotProcess(discord, home / "bot.log") as bot:
        assert await bot.terminate() == 0
    log = bot.output()
    assert log.count("Cannot reach Discord") == 2 and "Unclosed" not in log
    assert "hears no commands; empty it" in log and "turn off Requires OAuth2 Code Grant" in log


async def test_host_that_wipes_its_disk_is_refused_before_anything_is_written(discord, home):
    assert "Heroku wipes its disk" in await refusal(discord, home, DYNO="worker.1")
    assert not discord.traffic.calls and not (home / "rummy.db").exists()


@pytest.mark.parametrize("variable", ["RAILWAY_PROJECT_ID", "FLY_APP_NAME", "RENDER"])
def test_host_with_volumes_must_have_the_database_on_one(variable, monkeypatch):
    need_lasting_disk(Path("/data-of-no-volume/rummy.db"))
    monkeypatch.setenv(variable, "true")
    need_lasting_disk(Path("/dev/folder/rummy.db"))  # a mount point on any machine
    with pytest.raises(Refusal) as refused:
        need_lasting_disk(Path("/data-of-no-volume/rummy.db"))
    assert "add a volume at /data" in say.refusal(refused.value)


async def test_port_in_use_costs_no_login(discord, home, held):
    held.listen()
    assert "already in use" in await refusal(discord, home, RUMMY_MONITOR_PORT=held.getsockname()[1])
    assert not discord.traffic.calls


async def test_newer_database_costs_no_login(discord, home):
    with closing(sqlite3.connect("rummy.db")) as db:
        db.executescript(f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version=999")
    assert "newer version" in await refusal(discord, home)
    assert not discord.traffic.calls
