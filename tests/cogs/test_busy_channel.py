"""Tables amid chat, side by side, in threads, and alerting by direct message."""

import discord

from tests.support.clocks import alerts, play_a_turn
from tests.support.member import mover
from tests.support.messages import alt_of, buttons, text_of
from tests.support.staging import case


async def chat(member, count):
    for number in range(count):
        await member.actor.send(member.channel, f"chatter {number}")


def from_foot(member, message):
    """How many messages lie below one, as this member sees the channel."""
    return sum(each.id > message.id for each in member.sees())


async def test_a_table_moves_to_the_foot_at_the_next_turn_once_eight_messages_bury_it(club, trio):
    ann, bo, cy = trio
    first = club.table_message.id
    await chat(cy, 7)
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    await chat(cy, 1)
    await bo.taps_in_panel("Draw")
    await club.wait(10)
    assert club.table_message.id == first
    await bo.taps_in_panel("Q♣", "Discard Q♣")
    assert club.public()[-1].id == club.table_message.id != first
    assert sum("My hand" in buttons(message) for message in club.public()) == 1


async def methods_that_pass_the_turn(club, ann):
    """Play Ann's turn, and return the method of each request that then shows the next player theirs."""
    await ann.taps_in_panel("Draw", "K♠")
    before = len(club.env.http_requests)
    await ann.tap("Discard K♠")
    return [each.method for each in club.env.http_requests[before:] if "Your turn" in str(each.json)]


async def test_a_buried_panel_is_sent_anew_at_its_turn_and_not_edited_first(club, trio):
    ann, bo, cy = trio
    await chat(cy, 3)
    assert await methods_that_pass_the_turn(club, ann) == ["POST"]
    assert from_foot(bo, bo.panel) == 0 and "Draw" in buttons(bo.panel)
    assert sum("Your hand" in alt_of(each) for each in bo.sees()) == 1


async def test_a_buried_panel_follows_a_table_that_moves_and_is_sent_once(club, trio):
    ann, bo, cy = trio
    await chat(cy, 8)
    assert (await methods_that_pass_the_turn(club, ann)).count("POST") == 1
    assert from_foot(bo, bo.panel) == 0 and from_foot(bo, club.table_message) == 1


async def test_a_buried_panel_that_cannot_be_sent_anew_is_edited_where_it_is(club, trio):
    ann, bo, cy = trio
    await chat(cy, 3)
    club.env.inject_error("POST", "/webhooks/*", status=400, code=40094)
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    assert from_foot(bo, bo.panel) >= 3 and "Draw" in buttons(bo.panel)


async def test_it_moves_three_times_a_minute_at_most(club, trio):
    places = {club.table_message.id}
    for _ in range(6):
        await chat(trio[0], 8)
        await play_a_turn(club, mover(club.table, trio))
        places.add(club.table_message.id)
        await club.wait(9)
    assert len(places) == 1 + 3


async def test_three_play_a_match_amid_steady_chat_with_no_command_and_no_scrolling(club):
    ann, *others = players = club.members(3)
    talker, lobby = club.member("Talker"), await ann.slash("rummy new", deals=1)
    for player in others:
        await player.tap("Join", lobby)
    await ann.tap("Start", lobby)
    table, turns = club.table, 0
    while table.state.stage != "over":
        player, epoch, turns = mover(table, players), table.state.clock_epoch, turns + 1
        foot = player.sees()[-1]
        if "My hand" in buttons(foot):  # the table or an alert, for one whose panel is not open
            await player.tap("My hand", foot)
        assert from_foot(player, player.panel) == 0
        while table.state.clock_epoch == epoch and table.state.stage != "over":
            assert await player.step(club.rng)
            if (
                "Draw" not in buttons(player.panel)
                and table.state.clock_epoch == epoch
                and not from_foot(player, player.panel)
            ):
                await chat(talker, 3)
                await club.wait(7)
        assert sum(each.id > table.posts.message for each in club.public()) <= 12
    assert turns > 6


async def test_two_tables_differ_in_name_mark_and_colour_in_alerts_too(club, trio):
    first, one = club.table, club.table_message
    second = await club.start([club.member("Di"), club.member("Ed")])
    titles = [message.embeds[0].title for message in (one, club.table_message)]
    assert titles[0][0] != titles[1][0]
    assert one.embeds[0].colour != club.table_message.embeds[0].colour
    await club.wait(21)
    for table, title in zip((first, second), titles, strict=True):
        assert title.endswith(f"Table {table.id}")
        assert sum(title in alert.content for alert in alerts(club)) == 1


async def use_threads(club):
    return await club.member("Admin", manage_guild=True).slash("rummy-admin settings", threads=True)


async def test_a_match_gets_its_own_thread_and_the_channel_its_lobby_and_result(club):
    await use_threads(club)
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new", deals=1)
    await bo.tap("Join", lobby)
    assert "thread" in text_of(await ann.tap("Start", lobby))
    await club.restart()
    thread = club.thread()
    assert f"<#{thread.id}>" in lobby.content
    assert {user.id for user in thread.history()[0].mentions} == {ann.id, bo.id}
    players = [ann.within(thread), bo.within(thread)]
    for player in players:
        await player.slash("rummy hand")
    await club.play_out(players)
    stub, result = club.public()
    assert (stub.id, buttons(stub)) == (lobby.id, {})
    assert "Rematch" in buttons(result)
    assert any("End of deal" in text_of(message) for message in club.public(thread))


async def test_without_the_permission_the_match_stays_in_the_channel_and_admins_are_told_why(club):
    club.channel = club.guild.create_text_channel(
        "plain",
        overwrites={club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)},
    )
    assert "Create Public Threads" in text_of(await use_threads(club))
    await club.start(club.members(2))
    assert (
        "Admins: this match has no thread, because I need Create Public Threads" in club.table_message.content
    )


async def test_a_thread_that_discord_refuses_leaves_the_match_in_the_channel(club):
    await use_threads(club)
    club.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006)
    players = club.members(2)
    await club.start(players, deals=1)
    assert "Discord refused one" in club.table_message.content
    await players[0].tap("My hand", club.table_message)
    await club.play_out(players)


async def slow_gin(club):
    ann, bo = players = club.members(2)
    await bo.slash("preferences", direct_messages=True)
    await club.start(players, case("gin-knock"), game="gin", pace="slow")
    await club.wait(3600)
    return ann, bo


async def test_a_slow_games_alert_goes_by_direct_message_with_a_link_to_those_who_ask(club):
    ann, bo = await slow_gin(club)
    assert [user.id for alert in alerts(club) for user in alert.mentions] == [ann.id]
    await ann.slash("rummy pass")
    (direct,) = bo.actor.user.dm_channel.history()
    assert f"/channels/{club.guild.id}/{club.channel.id}" in direct.content
    assert not alerts(club)


async def test_if_the_direct_message_is_refused_the_mention_stands(club):
    ann, bo = await slow_gin(club)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await ann.slash("rummy pass")
    assert [user.id for alert in alerts(club) for user in alert.mentions] == [bo.id]
    assert club.table.state.stage == "playing"
