"""A match plays on elsewhere when its thread is locked or deleted, or its channel is deleted."""

import discord
import pytest

from tests.support.club import thread_in
from tests.support.member import mover
from tests.support.messages import text_of
from tests.support.scoring import first_deal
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


@pytest.mark.parametrize("lost", ["channel", "locked forum post"])
async def test_a_rated_match_moves_to_the_first_channel_that_all_its_players_may_use(club, lost):
    ann, bo = players = club.members(2)
    muted = {bo.actor: discord.PermissionOverwrite(send_messages=False)}
    barred, news = club.channel, club.guild.create_text_channel("news", overwrites=muted)
    club.channel = club.guild.create_text_channel("general")
    above = (club.guild.create_text_channel if lost == "channel" else club.guild.create_forum_channel)(
        "games"
    )
    place = above if lost == "channel" else thread_in(club, above)
    await club.env.settle()
    boss = club.member("Boss", manage_guild=True)
    for channel in (news, club.channel, above):
        await boss.slash("rummy-admin channels", allow=channel)
    table = await club.start([each.within(place) for each in players])
    await lose(club, place, "locked" if "locked" in lost else "deleted")
    assert club.public(barred) == club.public(news) == []
    await plays_on_in_the_channel(club, table, [each.within(club.channel) for each in (ann, bo)])


async def test_a_tournament_outlives_its_channel_but_its_series_does_not(club):
    doomed, players = club.guild.create_text_channel("doomed"), club.members(2)
    boss = club.member("Boss", doomed, manage_guild=True)
    await boss.slash("rummy-admin settings", time_zone="Berlin")
    await boss.slash("tournament new", at="in 10 minutes", repeat="daily", rounds=1)
    await boss.slash("tournament leave")
    for player in players:
        await player.within(doomed).slash("tournament join")
    await club.wait(600)
    await club.stop()
    for place in (*doomed.threads, doomed):
        await lose(club, place, "deleted")
    await club.restart()
    await club.wait(120)
    await plays_on_in_the_channel(club, club.table, players)
    night = Night(club, players)
    await night.concede(club.table, players[1])
    assert f"<@{players[1].id}> is the champion" in night.text
    assert not club.bot.services.tournaments.running()


async def test_a_rated_match_with_nowhere_to_go_is_placed_by_its_finished_deals(club):
    table = await first_deal(club, players := club.members(3))
    await lose(club, club.channel, "deleted")
    assert await club.query("SELECT ending, moves_ratings FROM matches") == [("closed", 1)]
    assert (await club.placings())[0] == (1, 1)
    later = club.guild.create_text_channel("later")
    assert "**Ann** wins" in text_of(await players[0].within(later).slash("history", match=table.id))
