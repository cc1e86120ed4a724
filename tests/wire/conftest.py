import pytest_asyncio

from bot.ui.pictures import emoji_images
from tests.support.wire.forked import ForkedBot
from tests.support.wire.house import eventually, open_house


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared_house(tmp_path_factory):
    options = {"shards": 2, "rate_limits": False, "log_size": 20_000}
    async with open_house(tmp_path_factory.mktemp("wire"), ForkedBot, **options) as opened:
        await opened.bot.start()
        emojis = len(emoji_images())
        await eventually(lambda: len(opened.discord.application.emojis) == emojis)
        yield opened


@pytest_asyncio.fixture(loop_scope="module")
async def house(_shared_house):
    """One real bot for a module's tests. A test fails if the bot logs a bug or breaks a limit."""
    discord, known = _shared_house.discord, len(_shared_house.bugs())
    if not _shared_house.bot.running:
        await _shared_house.bot.start()
    discord.traffic.violations.clear()
    yield _shared_house
    discord.faults.clear()
    assert not _shared_house.bugs()[known:], _shared_house.bot.output()
    assert not discord.traffic.violations
