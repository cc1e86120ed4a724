import pytest

from tests.support.sim import case, open_club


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
