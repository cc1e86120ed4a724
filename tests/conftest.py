import gc
import os

import pytest

from tests.support.club import open_club
from tests.support.staging import case


def pytest_xdist_auto_num_workers():
    """One more than the cores, because many tests wait for a bot in another process."""
    return min(8, (os.cpu_count() or 1) + 1)


def pytest_collection_finish():
    """Spare the collector from walking every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
async def club(tmp_path, caplog):
    """The real bot in a simulated server. A test fails if the bot logs a bug that it does not clear."""
    async with open_club(tmp_path) as opened:
        yield opened
    assert not [
        record.message for record in caplog.get_records("call") if record.message.startswith("Bug in")
    ]


@pytest.fixture
async def trio(club):
    """Ann, Bo and Cy at the start of the going-rummy deal, with Ann to play and every panel open."""
    players = club.members(3)
    await club.start(players, case("going-rummy"))
    return players


@pytest.fixture
async def unrated_trio(club):
    """The same three, in a match that is too short to be rated."""
    players = club.members(3)
    await club.start(players, case("going-rummy"), deals=2)
    return players
