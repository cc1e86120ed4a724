"""A table that cannot be read is set aside, and tried again at each start."""


async def test_a_table_that_loads_again_is_live(club):
    table = await club.start(club.members(2))
    ((snapshot,),) = await club.query("SELECT snapshot FROM tables")
    for stored, status in (("{}", "unreadable"), ("{}", "unreadable"), (snapshot, "live")):
        await club.database.write(
            lambda db, text=stored: db.execute("UPDATE tables SET snapshot = ?", (text,))
        )
        await club.restart()
        assert await club.query("SELECT status FROM tables") == [(status,)]
    assert club.table.state.match == table.state.match
