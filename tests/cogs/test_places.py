"""Threads, forums, voice chat, permissions and deletions."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.actions.channel_check import PERMISSIONS
from tests.support.club import thread_in
from tests.support.messages import buttons, text_of
from tests.support.staging import case


def allow(club, channel, **permissions):
    """Override the bot's permissions in a channel."""
    allowed, denied = discord.PermissionOverwrite(**permissions).pair()
    club.env.backend.set_overwrite(channel.id, Overwrite(club.bot.user.id, 1, allowed.value, denied.value))


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice chat"])
async def test_a_table_works_in(club, kind):
    if kind == "voice chat":
        place = club.guild.create_voice_channel("registry")
    else:
        place = thread_in(
            club, club.channel if kind == "thread" else club.guild.create_forum_channel("games")
        )
    await club.env.settle()
    ann, _, _ = players = [member.within(place) for member in club.members(3)]
    await club.start(players, case("going-rummy"))
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    assert "**Bo** to play" in club.public(place)[0].content


async def test_the_invite_links_permissions_are_enough(club):
    allow(club, club.channel, **dict(PERMISSIONS))
    ann = club.member("Ann")
    await club.start([ann], computers=1, level="easy", deals=1)
    await club.play_out([ann])
    assert "Rematch" in buttons(club.public()[-1])


async def test_missing_permissions_are_named_before_a_table_opens(club):
    allow(club, club.channel, embed_links=False, attach_files=False)
    reply = await club.member("Ann").slash("rummy new")
    assert reply.ephemeral
    assert "Embed Links and Attach Files" in reply.content
    assert not club.bot.services.registry.tables


async def test_permissions_lost_in_a_game_pause_it_until_they_are_back(club, trio):
    ann, bo, _ = trio
    allow(club, club.channel, send_messages=False)
    assert "Send Messages" in (await ann.tap("Draw", ann.panel)).content
    assert (club.table.state.stage, club.table.state.match_revision) == ("paused", 1)
    assert "Send Messages" in (await bo.slash("rummy resume")).content
    allow(club, club.channel)
    await bo.slash("rummy resume")
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    assert "**Bo** to play" in club.table_message.content


async def test_a_deleted_table_is_posted_again(club, trio):
    old = club.table_message
    await club.member("Mod", manage_messages=True).actor.delete(old)
    assert club.table_message.id != old.id
    assert text_of(club.table_message) == text_of(old)


async def test_rummy_table_brings_the_table_below_the_chat(club, trio):
    await trio[1].actor.send(club.channel, "nice hand")
    await trio[1].slash("rummy table")
    assert [message.content[:9] for message in club.public()] == ["nice hand", "**Ann** t"]


@pytest.mark.parametrize("what", ["channel", "thread", "thread's channel", "server"])
async def test_the_table_closes_with_its(club, what):
    """A rated match would leave a deleted thread, so the one there has a computer."""
    place = thread_in(club, club.channel) if "thread" in what else club.channel
    await club.env.settle()
    await club.start([member.within(place) for member in club.members(2)], computers=int(what == "thread"))
    if what == "server":
        club.env.backend.remove_guild(club.guild.id)
    else:
        club.env.backend.delete_channel(place.id if what == "thread" else club.channel.id)
    await club.env.settle()
    assert await club.query("SELECT ending FROM matches") == [("closed",)]
    assert not club.bot.services.registry.tables
