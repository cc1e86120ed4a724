"""Who is crowned at a season's end, and that they keep the title."""

import pytest

from bot.store import Store
from tests.support.seeding import GUILD, record


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path / "rummy.db")
    yield opened
    await opened.close()


async def play(store, *matches, **how):
    return await store._database.write(lambda db: [record(db, seats, **how) for seats in matches])


async def crowned(store):
    champions = await store.scores.end_season(GUILD, 1, ["rummy"])
    return champions["rummy"].user_id if champions else None


async def holder(store):
    champion = await store.scores.champion(GUILD, "rummy", 1)
    return champion and (champion.user_id or "erased")


async def void(store, match_id):
    await store.scores.void(GUILD, match_id)
    await store.scores.rebuild(GUILD, "rummy")


@pytest.mark.parametrize(
    ("matches", "champion"),
    [
        pytest.param([[2, 1]] * 3 + [[3, 1]] * 2, 2, id="not the only established member, who never won"),
        pytest.param([[1, 4]] + [[2, 1]] * 4, 2, id="nor one who mostly lost"),
        pytest.param([[10 + n, 1, 2, 3, 4, 5] for n in range(5)], 10, id="nor one who was always second"),
        pytest.param(
            [[1, 2], [2, 1], [1, 2], [1, 2], [1, 2], [3, 4, 5, 6, 7, 8]], 1, id="nor one lucky match"
        ),
        pytest.param([[1, None]], None, id="nor a win over a computer"),
    ],
)
async def test_the_champion_is_the_best_who_won(store, matches, champion):
    await play(store, *matches)
    assert await crowned(store) == await holder(store) == champion


async def test_a_season_in_which_nobody_won_has_no_champion(store):
    await play(store, *[[1, 2]] * 5, ending="ended")
    assert await crowned(store) is None


async def test_a_title_outlives_hiding_erasure_and_the_void_of_another_match(store):
    *_, other = await play(store, [1, 2], [1, 3], [2, 3], [3, 4])
    assert await crowned(store) == 1
    await store.members.hide(GUILD, 1, True)
    assert await holder(store) == 1
    await store.privacy.erase(1)
    assert await holder(store) == "erased"
    await void(store, other)
    assert await holder(store) == "erased"


async def test_whoever_was_hidden_or_erased_at_the_end_never_takes_the_title(store):
    await play(store, [1, 3], [1, 3], [2, 3], [2, 3], [3, 4])
    await store.members.hide(GUILD, 1, True)
    await store.privacy.erase(2)
    assert await crowned(store) == 3
    await store.members.hide(GUILD, 1, False)
    await store.scores.rebuild(GUILD, "rummy")
    assert await holder(store) == 3


async def test_a_void_takes_the_title_that_it_was_won_by(store):
    stolen, fair = await play(store, [1, 2, 3], [2, 3])
    assert await crowned(store) == 1
    await void(store, stolen)
    assert await holder(store) == 2
    await void(store, fair)
    assert await holder(store) is None
