"""Which members are stored, and under what names."""

from bot.store import members
from tests.support.messages import text_of
from tests.support.scoring import seed
from tests.support.seeding import GUILD, name, traces


def test_namesakes_are_tagged_by_username_or_else_by_as_much_of_their_id_as_differs(db):
    name(db, {111234: "Kit", 221234: "kit", 335678: "Kit", 4: "Kit", 5: "Ann", 6: "Bo"})
    name(db, {7: "Ann"}, guild=2)
    db.execute("UPDATE members SET username = 'kit_w' WHERE user_id = 4")
    tags = members.tags(db, GUILD, [111234, 335678, 4, 5])
    assert tags == {111234: "…11234", 335678: "…5678", 4: "@kit_w"}


async def rename(club, member, nick):
    club.env.backend.edit_member(club.guild.id, member.id, {"nick": nick})
    await club.env.settle()


async def stored(club):
    return [each for (each,) in await club.query("SELECT name FROM members ORDER BY id")]


async def test_a_new_name_is_taken_up_at_any_command_and_shown_in_the_first_answer(club):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    for command in ("leaderboard", "history"):
        await rename(club, ann, f"Ann of {command}")
        assert f"Ann of {command}" in text_of(await ann.slash(command))
    await rename(club, ann, "Annie")
    await ann.slash("help")
    assert "**Annie**" in text_of(await bo.slash("leaderboard"))


async def test_a_table_that_knows_the_old_name_does_not_put_it_back(club):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new")
    await rename(club, ann, "Annie")
    await ann.slash("help")
    await bo.tap("Join", lobby)
    assert await stored(club) == ["Annie", "Bo"]


async def test_taps_write_nothing_unless_a_name_changed_and_store_no_onlooker_nor_anyone_erased(club):
    ann, bo, cy = club.member("Annabel"), club.member("Bo"), club.member("Cy")
    await seed(club, [ann, bo])
    await bo.slash("help")
    await ann.tap("Erase everything", await ann.tap("Erase my data…", await ann.slash("privacy")))
    await rename(club, ann, "Annabel II")
    statements = []
    await club.database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()
    for member in (ann, bo, cy):
        await member.slash("leaderboard")
    assert statements == []
    assert await stored(club) == ["", "Bo"]
    assert not traces(club.settings.database, ann.id, "Annabel")


async def test_a_lobby_that_is_left_or_lapses_keeps_nobody_who_has_not_played(club):
    ann, bo, cy, di = club.member("Annabel"), club.member("Bo"), club.member("Cy"), club.member("Di")
    await seed(club, [bo, None])
    await di.within(club.guild.create_text_channel("more")).slash("rummy new", computers=1)
    lobby = await ann.slash("rummy new")
    for member in (bo, cy, di):
        await member.tap("Join", lobby)
    for member in (cy, di):
        await member.slash("rummy leave")
    assert await stored(club) == ["Bo", "Di", "Annabel"], "Di sits elsewhere too"
    await club.wait(16 * 60)
    assert await stored(club) == ["Bo"]
    await club.stop()
    assert not traces(club.settings.database, ann.id, "Annabel")
