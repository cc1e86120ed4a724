"""What is kept of abandoned matches."""

from bot.engine.moves import DRAW
from bot.store import games
from bot.store.games import JournalEntry, NewTable, Person
from bot.store.scores import results
from bot.store.upkeep import upkeep
from tests.support.clocks import DAY
from tests.support.seeding import GUILD, finished


async def test_after_30_days_abandoned_practice_goes_and_others_keep_only_what_history_shows(database):
    def play(db):
        for users, deals, at in (([1, None], 0, 0), ([2, None], 1, 0), ([3, None], 0, DAY), ([4, 5], 0, 0)):
            people = [user and Person(user, "Name") for user in users]
            table = NewTable("{}", people, JournalEntry([(0, DRAW)], (), False))
            table_id = games.open_table(db, GUILD, 1, table, at)
            results.record(db, finished(table_id, users, deals=deals, at=at, ending="ended"))
        db.execute("UPDATE tables SET status = 'done'")

    async def kept(column, table):
        rows = await database.read(lambda db: db.execute(f"SELECT {column} FROM {table}").fetchall())
        return sorted(value for (value,) in rows)

    await database.write(play)
    await upkeep(database, {GUILD}, 30.5 * DAY)
    assert await kept("id", "matches") == await kept("id", "tables") == [2, 3, 4]
    assert await kept("table_id", "journal") == [2, 3]
    assert await kept("user_id", "members") == [2, 3, 4, 5]
