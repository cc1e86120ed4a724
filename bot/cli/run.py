"""`rummy-bot run`: logging in, staying connected, and saying in a sentence why that failed."""

import asyncio
import logging
from contextlib import AsyncExitStack
from math import ceil

import aiohttp
import click
import discord

from bot.app import RummyBot, create_bot
from bot.cli.monitoring import monitored
from bot.cli.process import run_until_stopped, start_logging
from bot.engine.refusals import Refusal
from bot.settings import Settings, StartupReason
from bot.ui.actions.channel_check import PERMISSIONS
from bot.wording import say

SPARE_LOGINS = 50  # left for the reconnections that Discord itself asks for
_BY_CLOSE_CODE = {
    4004: StartupReason.TOKEN_REJECTED,
    4010: StartupReason.TOO_FEW_SHARDS,
    4011: StartupReason.TOO_FEW_SHARDS,
}

log = logging.getLogger(__name__)


def login_pause(total: int, left: int, renewed_in: float, shards: int) -> float:
    """Return the seconds to wait before connecting, so that no loop of restarts uses up the day's logins.

    Discord resets the token of a bot that does. The first half are free, and the rest are spread over
    what remains of the day. The count is Discord's own, so it holds whatever restarts the bot.
    """
    if 2 * left >= total:
        return 0.0
    return renewed_in / max(1, (left - SPARE_LOGINS) // shards)


async def _back_off(bot: RummyBot) -> None:
    advised, _, logins = await bot.http.get_bot_gateway()
    left, shards = logins["remaining"], bot.settings.shards or advised
    if pause := login_pause(logins["total"], left, logins["reset_after"] / 1000, shards):
        log.warning(say("cli.waiting", left=left, seconds=ceil(pause)))
        await asyncio.sleep(pause)


def _explained(error: BaseException | None) -> Refusal | None:
    """Return the refusal for a failure that is no bug of ours."""
    match error:
        case Refusal():
            return error
        case discord.LoginFailure():
            return Refusal(StartupReason.TOKEN_REJECTED)
        case discord.GatewayNotFound():
            return _explained(error.__cause__)
        case discord.ConnectionClosed(code=code) | discord.HTTPException(status=code):
            return Refusal(_BY_CLOSE_CODE.get(code, StartupReason.DISCORD_FAILING), code=code)
        case aiohttp.ClientSSLError():
            return Refusal(StartupReason.BAD_CERTIFICATE)
        case aiohttp.ClientError() | ConnectionError() | TimeoutError():
            return Refusal(StartupReason.NO_NETWORK)
    return None


async def _serve(settings: Settings, token: str) -> None:
    bot = create_bot(settings)

    @bot.listen()
    async def on_ready() -> None:
        log.info(say("cli.connected", name=bot.user, servers=len(bot.guilds), shards=bot.shard_count))

    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        # What can be wrong on this machine is found before Discord hears from us.
        await bot.open_store()
        if port := settings.monitor_port:
            await stack.enter_async_context(monitored(bot, settings.monitor_host, port))
            log.info(say("cli.monitoring", host=settings.monitor_host, port=port))
        await bot.login(token)
        link = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        click.echo(say("cli.invite", url=link))
        await _back_off(bot)
        await bot.connect()


def run_bot(settings: Settings, token: str) -> None:
    """Run the bot until a signal stops it. Raises a `Refusal` for whatever the host can mend."""
    start_logging(settings.log_level, token)
    try:
        run_until_stopped(_serve(settings, token))
    except Exception as error:
        if refusal := _explained(error):
            raise refusal from None
        log.exception(say("cli.crashed"))
        raise SystemExit(1) from None
    log.info(say("cli.stopped"))
