"""A member who changes their name while they play."""

from tests.support.messages import text_of
from tests.support.tournaments import Night


async def test_a_new_name_shows_on_the_table_its_result_and_the_next_rounds_table(club):
    night = await Night.start(club, 2, rounds=2)
    (table,), ann = night.tables, night.players[0]
    place = night.place_of(table)
    club.env.backend.get_member(club.guild.id, ann.id).nick = "Zoe"
    await ann.within(place).slash("rummy hand")
    await club.wait(10)
    assert any("Zoe" in text_of(each) for each in club.public(place) if each.id == table.posts.message)
    await night.concede(table, ann)
    assert "**Zoe** wins" in text_of(club.public(place)[-1])
    await club.wait(60)
    assert {person.name for person in night.tables[0].state.people} == {"Zoe", "Bo"}
