"""The bot hands out only a role that it knows to be harmless, though Discord hides some channels from it."""

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.builders import RoleHandle

from tests.support.member import forged
from tests.support.messages import buttons, text_of
from tests.support.tournaments import Night

VIEW = discord.Permissions(view_channel=True).value
BAN = discord.Permissions(ban_members=True).value
PING_ME, CREATE_PING, CREATE_CHAMPION = "Ping me: on/off", "Create a ping role", "Create a champion's role"


@pytest.fixture(autouse=True)
def obfuscation(monkeypatch):
    """Make SimCord send a channel that the bot cannot view as Discord does: no name, no overwrites."""
    in_full = serializers.channel_payload

    def payload(backend, channel):
        sent = in_full(backend, channel)
        if backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id) & VIEW:
            return sent
        denial = {"id": str(channel.guild_id), "type": 0, "allow": "0", "deny": str(VIEW)}
        return sent | {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [denial]}

    monkeypatch.setattr(serializers, "channel_payload", payload)


class Server:
    """A server with an admin, two members and a staff channel, which starts open to everyone."""

    def __init__(self, club):
        self.club, self.backend = club, club.env.backend
        self.admin, (self.ann, self.bo) = club.member("Admin", manage_guild=True), club.members(2)
        self.staff = club.guild.create_text_channel("staff")
        self.roles = self.backend.get_guild(club.guild.id).roles

    async def close_staff_channel(self, *to_all_but):
        overwrites = [Overwrite(self.club.guild.id, 0, 0, VIEW)]
        overwrites += [Overwrite(role.id, 0, VIEW, 0) for role in to_all_but]
        self.backend.edit_channel(self.staff.id, {}, overwrites=overwrites)
        await self.club.env.settle()

    async def set_permissions(self, role, permissions):
        self.backend.edit_role(self.club.guild.id, role.id, {"permissions": permissions})
        await self.club.env.settle()

    async def settings(self, **options):
        return await self.admin.slash("rummy-admin settings", **options)

    async def create(self, label):
        """Tap a button that creates a role, and return the role."""
        await self.admin.tap(label, await self.settings())
        return RoleHandle(self.club.env, self.club.guild, self.roles[max(self.roles)])

    @property
    def bots_role(self):
        return next(role for role in self.roles.values() if role.managed)

    def holders(self, role):
        members = self.backend.get_guild(self.club.guild.id).members
        return [each for each in (self.ann, self.bo) if role.id in members[each.id].role_ids]

    async def ping_me(self, member):
        return text_of(await forged(self.club, member, "rummy:ping_me"))

    async def crown(self, winner, loser):
        night = await Night.start(self.club, [winner, loser], rounds=1)
        await night.concede(night.tables[0], winner)
        return night.text


@pytest.fixture
async def server(club):
    return Server(club)


async def test_a_ping_role_that_cannot_be_checked_is_pinged_and_taken_off_but_given_to_nobody(club, server):
    role, ann, bo = club.guild.create_role("Players", mentionable=True), server.ann, server.bo
    await server.settings(ping_role=role)
    lobby = await ann.slash("rummy new")
    await ann.tap(PING_ME, lobby)
    await server.close_staff_channel(role)
    assert club.bot.get_channel(server.staff.id).name == "___hidden___"
    refused = text_of(await bo.tap(PING_ME, lobby))
    assert server.holders(role) == [ann] and "hidden from me" in refused
    assert f"<@&{role.id}>" in (await ann.tap("Call players", lobby)).content
    assert "hidden from me" in (shown := await server.settings()).content and CREATE_PING in buttons(shown)
    await ann.tap(PING_ME, lobby)
    assert server.holders(role) == []


async def test_a_champions_role_that_cannot_be_checked_is_taken_back_but_given_to_nobody(club, server):
    role = club.guild.create_role("Champion")
    await server.settings(champion_role=role)
    await server.crown(server.ann, server.bo)
    await server.close_staff_channel(role)
    told = await server.crown(server.bo, server.ann)
    assert server.holders(role) == [] and "hidden from me" in told
    assert "hidden from me" in (await server.settings(champion_role=role)).content
    assert server.holders(role) == []
    assert server.holders(await server.create(CREATE_CHAMPION)) == [server.bo]


async def test_the_champions_role_is_checked_after_the_last_wait_before_it_is_given(club, server):
    role, get_member = club.guild.create_role("Champion"), server.backend.get_member
    await server.crown(server.ann, server.bo)

    def strengthening(guild_id, user_id):
        if user_id == server.ann.id and not server.roles[role.id].permissions:
            server.backend.edit_role(guild_id, role.id, {"permissions": BAN})
        return get_member(guild_id, user_id)

    server.backend.get_member = strengthening
    await server.settings(champion_role=role)
    assert server.roles[role.id].permissions == BAN and server.holders(role) == []


async def test_created_roles_are_given_beside_a_hidden_channel_even_after_a_restart(club, server):
    await server.close_staff_channel()
    ping, champion = await server.create(CREATE_PING), await server.create(CREATE_CHAMPION)
    made = server.roles[ping.id], server.roles[champion.id]
    assert [(role.name, role.permissions, role.mentionable) for role in made] == [
        ("Rummy players", 0, True),
        ("Rummy champion", 0, False),
    ]
    await club.restart()
    shown = await server.settings(champion_role=champion)
    assert "⚠️" not in text_of(shown) and "out of private channels" in text_of(shown)
    assert not {CREATE_PING, CREATE_CHAMPION} & set(buttons(shown))
    await server.ping_me(server.bo)
    await server.crown(server.ann, server.bo)
    assert (server.holders(ping), server.holders(champion)) == ([server.bo], [server.ann])


async def test_a_created_role_is_not_given_while_it_has_powers_but_can_be_taken_off(server):
    role = await server.create(CREATE_PING)
    await server.ping_me(server.ann)
    await server.set_permissions(role, BAN)
    assert "ordinary role" in await server.ping_me(server.bo)
    assert "ordinary role" in (await server.settings()).content
    await server.ping_me(server.ann)
    assert server.holders(role) == []
    await server.set_permissions(role, 0)
    await server.ping_me(server.bo)
    assert server.holders(role) == [server.bo]


async def test_a_created_role_that_opens_a_channel_is_still_not_given_once_that_is_hidden(server):
    role = await server.create(CREATE_PING)
    await server.close_staff_channel(role, server.bots_role)
    assert "ordinary role" in await server.ping_me(server.ann)
    await server.close_staff_channel(role)
    assert "hidden from me" in await server.ping_me(server.ann)
    assert server.holders(role) == []


async def test_a_created_role_that_was_given_up_is_like_any_other(server):
    role = await server.create(CREATE_PING)
    await server.admin.tap("Stop pinging the role", await server.settings())
    await server.close_staff_channel(role)
    await server.settings(ping_role=role)
    assert "hidden from me" in await server.ping_me(server.ann)


async def test_repeated_taps_leave_one_role_even_if_the_gateway_tells_of_it_late(club, server):
    await server.crown(server.ann, server.bo)
    shown, before, emit, late = await server.settings(), set(server.roles), server.backend.emit, []
    server.backend.emit = lambda *event: late.append(event) if "ROLE" in event[0] else emit(*event)
    for _ in range(2):
        await server.admin.actor.click(shown, custom_id=buttons(shown)[CREATE_CHAMPION])
    server.backend.emit = emit
    for event in late:
        emit(*event)
    await club.env.settle()
    (new,) = set(server.roles) - before
    assert server.holders(server.roles[new]) == [server.ann]
    await forged(club, server.admin, "rummy:admin_create_role:champion_role")
    assert set(server.roles) - before == {new}


@pytest.mark.parametrize(
    ("status", "code", "told"),
    [(403, 50013, "Manage Roles"), (400, 30005, "as many roles"), (503, 0, "Try again")],
)
async def test_a_role_that_discord_does_not_create_changes_nothing(club, server, status, code, told):
    await server.settings(ping_role=(old := club.guild.create_role("Players")))
    await server.close_staff_channel()
    club.env.inject_error("POST", "*/roles", status=status, code=code)
    assert told in text_of(await server.admin.tap(CREATE_PING, await server.settings()))
    assert f"<@&{old.id}>" in text_of(await server.settings())


async def test_settings_with_two_unchecked_roles_still_offers_all_that_only_a_button_can_do(club):
    server = Server(club)
    ping, champion = (club.guild.create_role(name, permissions=discord.Permissions.none()) for name in "AB")
    await server.close_staff_channel()
    shown = await server.settings(ping_role=ping, champion_role=champion, daily_channel=club.channel)
    assert {CREATE_PING, CREATE_CHAMPION, "Stop pinging the role", "Stop daily posts"} <= set(buttons(shown))
