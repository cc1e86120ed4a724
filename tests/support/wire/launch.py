"""Runs a bot against the loopback Discord: `python -m tests.support.wire.launch [MODULE:FUNCTION [ARG...]]`.

LOOPBACK_DISCORD_URL names the server. With no arguments this is `bot.cli:main run`. Besides the
addresses, three things change: discord.py does not pause 5 s before each further IDENTIFY; the
process's clocks run ahead by whatever `LoopbackDiscord.skip` or `BotProcess.hurry` has skipped; and
the time of day, by which all the bot's timers go, stands still while the server holds it.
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
HELD_VARIABLE, HELD_EVENT = "LOOPBACK_TIME_HELD", "LOOPBACK_HELD"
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


def _follow_the_servers_time(ahead, held):
    """Shift every clock that the bot reads: the loop's, discord.py's, and the one that paces redraws."""
    monotonic, perf_counter, utcnow = time.monotonic, time.perf_counter, discord.utils.utcnow
    held_at, lost = utcnow() if held else None, timedelta()

    def skipped(state, seconds):
        nonlocal ahead
        ahead = max(ahead, seconds)

    def hold(state, held):
        nonlocal held_at, lost
        lost += utcnow() - held_at if held_at else timedelta()
        held_at = utcnow() if held else None

    discord.gateway.time = SimpleNamespace(**vars(time))  # or a skip would look like a missed heartbeat
    time.monotonic = lambda: monotonic() + ahead
    time.perf_counter = lambda: perf_counter() + ahead
    discord.utils.utcnow = lambda: (held_at or utcnow()) - lost + timedelta(seconds=ahead)
    # As a gateway event, a skip keeps its place among the taps before and after it.
    setattr(discord.state.ConnectionState, f"parse_{AHEAD_EVENT.lower()}", skipped)
    setattr(discord.state.ConnectionState, f"parse_{HELD_EVENT.lower()}", hold)
    signal.signal(signal.SIGUSR1, lambda *_: skipped(None, ahead + HURRY_SECONDS))


def main(words):
    try:
        url = loopback_url(os.environ.get(URL_VARIABLE, ""))
    except ValueError as error:
        sys.exit(str(error))
    discord.http.Route.BASE = str(url / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws").with_path("/")
    discord.Asset.BASE = str(url / "cdn")
    discord.Client.before_identify_hook = _identify_at_once
    _follow_the_servers_time(float(os.environ.get(AHEAD_VARIABLE, 0)), bool(os.environ.get(HELD_VARIABLE)))
    entry, *arguments = words or ["bot.cli:main", "run"]
    sys.argv[1:] = arguments
    sys.exit(pkgutil.resolve_name(entry)())


if __name__ == "__main__":
    main(sys.argv[1:])
