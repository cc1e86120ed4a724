"""`create_bot`, as someone else's SimCord test would use it."""

from contextlib import asynccontextmanager

from bot.app import create_bot
from bot.cli.demo_page import PatientEnv
from bot.store.database import Database
from bot.ui.delivery.sync import FIRST_RETRY
from tests.support.messages import buttons
from tests.support.wire.clock import HANG_AFTER


@asynccontextmanager
async def running(bot):
    """As `simcord.run`, which never closes the bot, but with time for a slow machine to start it."""
    env = PatientEnv(bot, settle_timeout=HANG_AFTER)
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
    env.raise_errors()


async def test_bot_without_settings_plays_and_lets_go_even_if_never_closed(home):
    async with running(bot := create_bot()) as env:
        guild = env.create_guild()
        channel, ann = guild.create_text_channel("cards"), guild.add_member(env.create_user("Ann"))
        await ann.slash(channel, "rummy new")
        await env.restart_bot(bot := create_bot())
        assert len(bot.services.registry.tables) == 1
    await (await Database.open(home / "rummy.db")).close()
    await bot.close()
    await bot.close()
    assert bot.is_closed()


async def test_bot_that_never_started_closes_and_leaves_nothing(home):
    bot = create_bot()
    await bot.close()
    await bot.close()
    assert bot.is_closed()
    assert not list(home.iterdir())


async def test_commands_that_could_not_be_sent_are_sent_later():
    env = PatientEnv(create_bot(), settle_timeout=HANG_AFTER)
    env.inject_error("PUT", "/applications/*/commands", status=503, times=2)
    await env.start()
    try:
        await env.advance_time(FIRST_RETRY + 1)
        assert not env.backend.commands.get(None)
        await env.advance_time(2 * FIRST_RETRY)
        assert ("rummy", 1) in env.backend.commands[None]
    finally:
        await env.shutdown()
    env.raise_errors()


async def test_eleven_absent_players_have_their_tournament_played_as_the_clock_is_moved(home):
    async with running(create_bot()) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("cards")
        first, *others = (guild.add_member(env.create_user(f"Player {number}")) for number in range(11))
        await first.slash(channel, "tournament new", deals=1, pace="fast")
        for member in others:
            await member.slash(channel, "tournament join")
        await first.slash(channel, "tournament start")
        assert len(channel.threads) == 3
        await env.advance_time(6 * 3600)
        assert all("Standings" in buttons(thread.history()[-1]) for thread in channel.threads)
        assert not env.bot.services.tournaments.running()
