"""The day's board, from the store alone."""

from bot.store.daily_deals import DailyCards, Day
from bot.store.games import NewTable, Person, TableChange
from tests.support.registry import open_registry

MARGINS = (5, 90, 70, 70, 99, 60, 50, 40, 30, 20, 10, -8, None)  # by user id; the last has not finished
HIDDEN = 4


async def test_the_board_has_ten_lines_and_the_readers_own_with_shared_places_and_nobody_hidden(tmp_path):
    async with open_registry(tmp_path) as registry:
        store = registry.services.store
        await store.dailies.store_cards(1, Day(7, 1, 2), DailyCards("gin", {}, b"seed"))
        for user_id, margin in enumerate(MARGINS):
            table = NewTable("{}", [Person(user_id, f"Member {user_id}")], None)
            table_id = await store.dailies.begin(1, 1, 7, user_id, table, 0)
            await store.games.commit(TableChange(table_id, 1, 0, "{}", 0, daily_margin=margin))
        await store.members.hide(1, HIDDEN, True)
        last, hidden, playing = [await store.dailies.board(1, 7, reader) for reader in (11, HIDDEN, 12)]
    assert [line.user_id for line in last.best] == [1, 2, 3, 5, 6, 7, 8, 9, 10, 0]
    assert [line.place for line in last.best] == [1, 2, 2, 4, 5, 6, 7, 8, 9, 10]
    assert (last.players, last.own.place, last.own.margin) == (11, 11, -8)
    assert (hidden.own.place, hidden.own.margin, playing.own) == (None, 99, None)
