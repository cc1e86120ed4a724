"""A match plays on in the channel when its thread is locked or deleted."""

import pytest

from tests.support.club import thread_in
from tests.support.member import mover
from tests.support.tournaments import Night


async def lose(club, thread, how):
    if how == "deleted":
        club.env.backend.delete_channel(thread.id)
    else:
        club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await club.env.settle()


async def plays_on_in_the_channel(club, table, players):
    (told,) = (each for each in club.public() if "goes on here" in each.content)
    assert {each.id for each in told.mentions} == {each.id for each in players}
    await club.restart()
    table = club.table
    assert f"/{club.channel.id}/{club.table_message.id})" in told.content
    await mover(table, players).tap("My hand", told)
    moves = table.state.match_revision
    await club.step(table, players)
    assert table.state.match_revision > moves


@pytest.mark.parametrize("how", ["locked", "deleted"])
@pytest.mark.parametrize("whose", ["its own", "a member's"])
async def test_a_rated_match_plays_on(club, whose, how):
    players = club.members(2)
    if whose == "its own":
        await club.member("Admin", manage_guild=True).slash("rummy-admin settings", threads=True)
        table = await club.start(players)
    else:
        thread = thread_in(club, club.channel)
        await club.env.settle()
        table = await club.start([each.within(thread) for each in players])
    await club.wait(170)
    await lose(club, club.thread(), how)
    await club.wait(170)
    assert table.state.rated and not any(chair.missed for chair in table.state.chairs)
    await plays_on_in_the_channel(club, table, players)


async def test_a_tournaments_table_plays_on(club):
    night = await Night.start(club, 2)
    await lose(club, club.thread(), "locked")
    assert f"/{club.channel.id}/{club.table_message.id})" in night.text
    assert not any("play in <#" in each.content for each in club.public())
    await plays_on_in_the_channel(club, night.tables[0], night.players)


async def test_a_thread_that_went_while_the_bot_was_off_is_left_at_the_next_post(club):
    night = await Night.start(club, 2)
    await club.stop()
    await lose(club, club.thread(), "deleted")
    await club.restart()
    await club.wait(120)
    await plays_on_in_the_channel(club, night.tables[0], night.players)


async def test_a_tournament_that_is_held_in_a_thread_moves_out_with_its_tables(club):
    thread, players = thread_in(club, club.channel), club.members(2)
    await club.env.settle()
    ann, bo = (each.within(thread) for each in players)
    await bo.tap("Join", await ann.slash("tournament new", rounds=1))
    await ann.slash("tournament start")
    await lose(club, thread, "deleted")
    await plays_on_in_the_channel(club, club.table, players)
    night = Night(club, players)
    await night.concede(club.table, bo)
    assert f"<@{bo.id}> is the champion" in night.text
