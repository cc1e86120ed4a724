"""Runs a bot against the loopback Discord: `python -m tests.support.wire.launch [MODULE:FUNCTION [ARG...]]`.

LOOPBACK_DISCORD_URL names the server. With no arguments this is `bot.cli:main run`. Besides the
addresses, two things change: discord.py does not pause 5 s before each further IDENTIFY, and the
process's clocks run ahead by whatever `LoopbackDiscord.skip` or `BotProcess.hurry` has skipped.
"""

import ipaddress
import os
import pkgutil
import signal
import sys
import time
from datetime import timedelta
from types import SimpleNamespace

import discord
import yarl

URL_VARIABLE = "LOOPBACK_DISCORD_URL"
AHEAD_VARIABLE, AHEAD_EVENT = "LOOPBACK_SECONDS_AHEAD", "LOOPBACK_AHEAD"
HURRY_SECONDS = 60


def loopback_url(text):
    """The origin of an http URL whose host is a loopback address, in digits; otherwise ValueError."""
    try:
        url = yarl.URL(text)
        if url.scheme == "http" and ipaddress.ip_address(url.host or "").is_loopback:
            return url.origin()
    except ValueError:
        pass
    raise ValueError(f"{URL_VARIABLE} must be a loopback address such as http://127.0.0.1:8000, not {text!r}")


async def _identify_at_once(self, shard_id, *, initial=False):
    """The loopback gateway takes any number of identifies together."""


def _follow_skips(ahead):
    """Shift every clock that the bot reads: the loop's, discord.py's, and the one that paces redraws."""
    monotonic, perf_counter, utcnow = time.monotonic, time.perf_counter, discord.utils.utcnow

    def skipped(state, seconds):
        nonlocal ahead
        ahead = max(ahead, seconds)

    discord.gateway.time = SimpleNamespace(**vars(time))  # or a skip would look like a missed heartbeat
    time.monotonic = lambda: monotonic() + ahead
    time.perf_counter = lambda: perf_counter() + ahead
    discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=ahead)
    # As a gateway event, a skip keeps its place among the taps before and after it.
    setattr(discord.state.ConnectionState, f"parse_{AHEAD_EVENT.lower()}", skipped)
    signal.signal(signal.SIGUSR1, lambda *_: skipped(None, ahead + HURRY_SECONDS))


def main():
    try:
        url = loopback_url(os.environ.get(URL_VARIABLE, ""))
    except ValueError as error:
        sys.exit(str(error))
    discord.http.Route.BASE = str(url / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws").with_path("/")
    discord.Asset.BASE = str(url / "cdn")
    discord.Client.before_identify_hook = _identify_at_once
    _follow_skips(float(os.environ.get(AHEAD_VARIABLE, 0)))
    entry, *arguments = sys.argv[1:] or ["bot.cli:main", "run"]
    sys.argv[1:] = arguments
    sys.exit(pkgutil.resolve_name(entry)())


if __name__ == "__main__":
    main()
