"""`rummy-bot run`: logging in, and saying in a sentence why that failed."""

import gc
import logging
import sys
from contextlib import AsyncExitStack

import aiohttp
import click
import discord

from bot.app import create_bot
from bot.cli import application
from bot.cli.browser import open_page
from bot.cli.hosts import need_lasting_disk
from bot.cli.process import run_until_stopped, start_logging
from bot.engine.refusals import Refusal
from bot.settings import Settings, StartupReason
from bot.ui.actions.channel_check import invite_link
from bot.wording import say

_BY_CODE = {
    401: StartupReason.TOKEN_REJECTED,
    4004: StartupReason.TOKEN_REJECTED,
    4010: StartupReason.TOO_FEW_SHARDS,
    4011: StartupReason.TOO_FEW_SHARDS,
}

_GARBAGE_BATCH = 3000  # objects; the default of 700 takes longer in all, and more make a pause that taps feel
_SWITCH_EVERY = 0.0005  # seconds; a commit needs the interpreter often, and by default waits 5 ms each time

log = logging.getLogger(__name__)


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
            return Refusal(_BY_CODE.get(code, StartupReason.DISCORD_FAILING), code=code)
        case aiohttp.ClientSSLError():
            return Refusal(StartupReason.BAD_CERTIFICATE)
    return None


async def _serve(settings: Settings, token: str, invite: bool) -> None:
    bot = create_bot(settings)

    @bot.listen()
    async def on_ready() -> None:
        nonlocal invite
        gc.collect()
        gc.freeze()  # what is loaded by now is large and mostly stays, and a full collection would stall taps
        gc.set_threshold(_GARBAGE_BATCH)
        log.info(say("cli.connected", name=bot.user, servers=len(bot.guilds)))
        if invite:  # only now, so that the bot sees itself join and can say how to begin
            invite = False
            open_page(invite_link(bot))

    @bot.listen()
    async def on_guild_join(guild: discord.Guild) -> None:
        log.info(say("cli.joined"))

    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        # What can be wrong on this machine is found before Discord hears from us.
        await bot.open_store()
        if port := settings.monitor_port:
            from bot.cli.monitoring import monitored  # its web server takes megabytes, and few hosts want it

            await stack.enter_async_context(monitored(bot, settings.monitor_host, port))
            log.info(say("cli.monitoring", host=settings.monitor_host, port=port))
        await bot.login(token)
        assert bot.application
        for warning in application.warnings(bot.application):
            log.warning(warning)
        click.echo(say("cli.invite", url=invite_link(bot)))
        await bot.connect()


def run_bot(settings: Settings, token: str, *, invite: bool = False) -> None:
    """Run the bot until a signal stops it. Raises a `Refusal` for whatever the host can mend."""
    need_lasting_disk(settings.database)
    start_logging(settings.log_level, token)
    sys.setswitchinterval(_SWITCH_EVERY)
    try:
        run_until_stopped(_serve(settings, token, invite))
    except Exception as error:
        if refusal := _explained(error):
            raise refusal from None
        log.exception(say("cli.crashed"))
        raise SystemExit(1) from None
    log.info(say("cli.stopped"))
