"""A bot as a separate process, pointed at the loopback Discord."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.launch import AHEAD_VARIABLE, HELD_VARIABLE, HURRY_SECONDS, URL_VARIABLE

ROOT = Path(__file__).parents[3]
EMPTY_BOT = ("tests.support.wire.empty_bot:main",)


class BotExited(Exception):
    """The process ended before it had connected. The message ends with its log."""


class BotProcess:
    """One bot, started by `async with` and killed on leaving it.

    `entry` is "module:function" and its arguments. `env` is added to this process's environment, less
    its RUMMY_ settings; DISCORD_TOKEN is the server's unless given, and None unsets. Every run's output is
    appended to the file `log`, and the bot runs in that file's folder, away from the checkout's .env and
    database.
    """

    def __init__(self, server, log, *, env=None, entry=("bot.cli:main", "run")):
        self.log, self.env, self.entry = Path(log).absolute(), dict(env or {}), entry
        self._server, self._process = server, None

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    def output(self):
        return self.log.read_text(errors="replace")

    async def spawn(self, keyboard=asyncio.subprocess.DEVNULL):
        """Start it without waiting, as for a bot that is expected to refuse to run."""
        if self.running:
            raise RuntimeError(f"already running as {self.pid}")
        env = {key: value for key, value in os.environ.items() if not key.startswith("RUMMY_")}
        env |= {"DISCORD_TOKEN": self._server.token, "PYTHONUNBUFFERED": "1"}
        env = {key: str(value) for key, value in (env | self.env).items() if value is not None}
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [env.get("PYTHONPATH"), str(ROOT)]))
        env |= {URL_VARIABLE: self._server.url, AHEAD_VARIABLE: str(self._server.bot_ahead)}
        env[HELD_VARIABLE] = "yes" if self._server.bot_held else ""
        self._process = await self._launch(env, keyboard)

    async def _launch(self, env, keyboard):
        with self.log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.support.wire.launch", *self.entry),
                env=env,
                cwd=self.log.parent,
                stdin=keyboard,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def start(self, within=HANG_AFTER):
        """Start it and wait until every shard has read its guilds; raises BotExited or TimeoutError.

        It then answers interactions, though discord.py fires `on_ready` only 2 s later. The wait cannot
        tell two bots apart: start a second one on the same server with `spawn`.
        """
        if self._process and not self.running:
            # The server may not have read the end of the last run's sockets yet.
            self._server.gateway.drop(resumable=False)
        await self.spawn()
        connected = asyncio.create_task(self._server.gateway.wait_connected(None))
        exited = asyncio.create_task(self._process.wait())
        try:
            done, _ = await asyncio.wait([connected, exited], timeout=within, return_when="FIRST_COMPLETED")
        finally:
            connected.cancel()
            exited.cancel()
        if exited in done:
            raise BotExited(f"exit status {await self.kill()}:\n{self.output()[-4000:]}")
        if not done:
            await self.kill()
            raise TimeoutError(f"not connected after {within} s:\n{self.output()[-4000:]}")

    def send(self, number):
        """Signal it by its pid, at once: usable from a traffic listener or a fault's `when`."""
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def hurry(self):
        """Let a minute pass, as `LoopbackDiscord.skip` would, for a bot that the gateway cannot reach."""
        self._server.age(HURRY_SECONDS)
        self._server.bot_ahead += HURRY_SECONDS
        self.send(signal.SIGUSR1)

    async def wait(self, within=HANG_AFTER):
        """Its exit status, once it has ended; minus the signal's number if one killed it."""
        async with asyncio.timeout(within):
            return await self._process.wait()

    async def terminate(self, within=HANG_AFTER):
        """SIGTERM, then `wait`."""
        self.send(signal.SIGTERM)
        return await self.wait(within)

    async def kill(self):
        """SIGKILL it, and the workers it started, which would otherwise be orphaned; then `wait`."""
        # It leads its own process group, so the group's id is its pid.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        return await self.wait()

    async def restart(self):
        """Kill it, and start it again."""
        await self.kill()
        await self.start()

    async def __aenter__(self):
        try:
            await self.start()
        except asyncio.CancelledError:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception):
        if self.running:
            await self.kill()
