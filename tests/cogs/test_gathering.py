"""Getting people to a table, and keeping tables from blocking one another."""

import discord
import pytest

from bot.ui import routes
from tests.support.clocks import DAY, alerts
from tests.support.member import forged
from tests.support.messages import buttons, text_of


async def test_an_opponent_is_mentioned_and_their_seat_is_held(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new", game="gin", opponent=bo.actor)
    assert [user.id for user in lobby.message.mentions] == [bo.id]
    assert "held for someone invited" in text_of(await cy.tap("Join", lobby))
    assert "Bo has not joined yet" in text_of(await ann.tap("Start", lobby))
    await club.restart()
    await bo.slash("rummy join")
    await ann.tap("Start", lobby)
    assert club.table.state.staying == [0, 1]


async def test_a_held_seat_blocks_its_member_from_nothing_and_can_be_freed(club):
    ann, bo, cy = club.members(3)
    assert "another person" in text_of(await ann.slash("rummy new", opponent=ann.actor))
    lobby = await ann.slash("rummy new", game="gin", opponent=bo.actor)
    assert "Join" in buttons(await bo.slash("rummy new"))
    await ann.tap("Free held seats", await ann.tap("Rules", lobby))
    await cy.tap("Join", lobby)
    assert "with Ann and Cy" in lobby.content


async def test_a_slow_lobby_stays_open_for_three_days_and_promises_no_minutes(club):
    lobby = await club.member("Ann").slash("rummy new", pace="slow")
    assert "minutes" not in text_of(lobby)
    await club.wait(3 * DAY - 60)
    assert "Join" in buttons(lobby)
    await club.wait(120)
    assert not buttons(lobby)


async def test_the_others_can_start_a_lobby_whose_host_has_gone(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new")
    for player in (bo, cy):
        await player.tap("Join", lobby)
    assert "in 3 minutes, any player can" in text_of(await bo.tap("Start", lobby))
    await club.wait(181)
    await bo.tap("Start", lobby)
    assert (club.table.state.stage, club.table.state.rated) == ("playing", False)


async def test_paused_tables_fill_neither_a_channel_nor_a_members_seat(club):
    for number in range(5):
        players = [club.member(f"{name}{number}") for name in "AB"]
        await club.start(players, deals=1)
        await players[0].slash("rummy pause")
    assert "Join" in buttons(await players[0].slash("rummy new"))


async def test_the_target_fits_the_seats_unless_someone_chose_a_length(club):
    ann = club.member("Ann", manage_guild=True)
    lobby = await ann.slash("rummy new", computers=1)
    assert "First to 100" in text_of(lobby)
    for _ in range(4):
        await ann.tap("Add computer", lobby)
    target = club.table.state.rules.target
    assert target > 100
    assert f"First to {target}" in text_of(lobby)
    await ann.slash("rummy leave")
    assert "First to 100" in text_of(await ann.slash("rummy new", computers=5, target=100))
    await ann.slash("rummy leave")
    await ann.slash("rummy-admin rules", rules="target=100")
    assert "First to 100" in text_of(await ann.slash("rummy new", computers=5))


async def test_alone_against_computers_there_is_no_clock_or_mention_until_14_idle_days(club):
    ann = club.member("Ann")
    table = await club.start([ann], computers=1, level="easy", pace="fast")
    revision = table.state.match_revision
    assert "Time is up" not in ann.panel.content + club.table_message.content
    await club.wait(14 * DAY - 600)
    assert (table.state.match_revision, alerts(club)) == (revision, [])
    await club.wait(1200)
    assert "lapsed" in club.public()[-1].content


async def test_solo_tables_keep_nobody_from_opening_one(club):
    ann, *others = club.members(6)
    await club.start([ann], computers=1, level="easy")
    for other in others:
        assert "Join" in buttons(await other.slash("rummy new"))
    await ann.tap("Play a practice game", await ann.slash("help"))
    assert club.table.state.staying == [0] and club.table.state.started


async def test_hints_can_be_turned_off_against_computers(club):
    ann = club.member("Ann")
    lobby = await ann.slash("rummy new", computers=1)
    await ann.tap("Turn hints off", await ann.tap("Rules", lobby))
    assert "Hint" not in buttons(await ann.tap("Start", lobby))
    assert "Hints are off" in text_of(await ann.slash("rummy hint"))


async def test_advice_in_mid_match_names_only_what_works(club, trio):
    assert "/rummy new" not in text_of(await trio[0].slash("rummy start"))
    await club.start([club.member("Di"), club.member("Ed")])
    assert "only 2 matches" in text_of(await club.member("Flo").slash("rummy join"))


async def test_games_lists_my_tables_and_the_lobbies_that_i_can_see(club, trio):
    ann = trio[0]
    table, other = club.table, club.guild.create_text_channel("other")
    hidden = club.guild.create_text_channel(
        "staff", overwrites={ann.actor: discord.PermissionOverwrite(view_channel=False)}
    )
    await club.member("Di", other).slash("rummy new", game="gin")
    await club.env.settle()
    await club.member("Boss", hidden).slash("rummy new")
    assert len(club.bot.services.registry.tables) == 3
    listed = text_of(await ann.within(other).slash("rummy games"))
    assert f"/{club.guild.id}/{club.channel.id}/{table.posts.message}\n**Your turn.**" in listed
    assert "Di's lobby" in listed
    assert "Boss" not in listed
    assert f"Your game is in <#{club.channel.id}>" in text_of(await ann.within(other).slash("rummy draw"))


async def test_two_members_of_one_name_are_told_apart_at_a_table(club):
    await club.start([club.member("Kit"), club.member("kit")])
    assert "Kit (1)" in text_of(club.table_message)
    assert "kit (2)" in text_of(club.table_message)


async def test_only_help_and_a_page_that_would_be_blank_point_to_text_mode(club, trio):
    commands = ("help", "rules", "rummy log", "leaderboard", "rummy hand")
    pointing = [each for each in commands if "text mode" in (await trio[1].slash(each)).content.lower()]
    assert pointing == ["help", "rummy log"]


@pytest.fixture
async def role(club):
    """A ping role that the bot may give and mention."""
    made = club.guild.create_role("Card players", permissions=discord.Permissions.none(), mentionable=True)
    await club.member("Admin", manage_guild=True).slash("rummy-admin settings", ping_role=made)
    return made


async def test_a_lobby_pings_the_role_with_a_cool_down(club, role):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new", pace="slow")
    assert "no seat" in text_of(await bo.tap("Call players", lobby))
    call = await ann.tap("Call players", lobby)
    assert f"<@&{role.id}>" in call.content
    assert club.env.http_requests[-1].json["data"]["allowed_mentions"]["roles"] == [role.id]
    assert f"<t:{round(club.env.now().timestamp()) + 900}:R>" in text_of(await ann.tap("Call players", lobby))
    await club.wait(15 * 60)
    assert not (await ann.tap("Call players", lobby)).ephemeral


async def test_members_give_themselves_the_role_and_take_it_off(club, role):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new")
    assert "You now have" in text_of(await bo.tap("Ping me: on/off", lobby))
    assert "You no longer have" in text_of(await bo.tap("Ping me: on/off", lobby))


async def test_giving_and_taking_the_role_count_against_the_bots_rate_limit(club, role):
    ann = club.member("Ann")
    lobby = await ann.slash("rummy new")
    let_through = club.bot.services.throttle._calls
    before = len(let_through)
    await ann.tap("Ping me: on/off", lobby)
    await ann.tap("Ping me: on/off", lobby)
    assert len(let_through) == before + 2


async def test_a_role_with_powers_cannot_be_the_ping_role(club):
    admin = club.member("Admin", manage_guild=True)
    strong = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    await club.env.settle()
    assert "ordinary role" in text_of(await admin.slash("rummy-admin settings", ping_role=strong))
    assert "Call players" not in buttons(await admin.slash("rummy new"))


async def test_leave_turns_down_an_invitation(club):
    ann, bo = club.members(2)
    await ann.slash("rummy new", opponent=bo.actor)
    await bo.slash("rummy leave")
    assert len(club.table.state.chairs) == 1


async def test_resume_means_ones_paused_table_even_with_another_in_play(club):
    ann, bo, cy = club.members(3)
    paused = await club.start([ann, bo], deals=2)
    await ann.slash("rummy pause")
    await club.start([ann, cy], deals=2)
    await ann.slash("rummy resume")
    assert paused.state.stage == "playing"


async def test_the_limit_on_solo_matches_holds_when_computers_are_added_in_the_lobby(club):
    ann = club.member("Ann")
    for _ in range(6):
        lobby = await ann.slash("rummy new")
        await ann.tap("Add computer", lobby)
        reply = await ann.tap("Start", lobby)
    assert "already have 5 matches" in reply.content


async def test_rules_and_settings_say_that_the_target_follows_the_seats_until_one_is_chosen(club):
    boss = club.member("Boss", manage_guild=True)
    for command in ("rules", "rummy-admin settings"):
        assert "First to 100, or up to 500 with more players" in text_of(await boss.slash(command))
    await boss.slash("rummy-admin rules", rules="target=100")
    for command in ("rules", "rummy-admin settings"):
        assert "more players" not in text_of(await boss.slash(command))


async def test_no_crash_can_come_between_a_slow_lobbys_last_join_and_its_start(club):
    ann, bo, cy, di = club.members(4)
    lobby, stored = await ann.slash("rummy new", game="canasta", pace="slow"), []
    club.bot.services.changed.listen(
        lambda table: stored.append((table.state.stage, len(table.state.chairs)))
    )
    for player in (bo, cy):
        await player.tap("Join", lobby)
    await forged(club, di, routes.ChooseSide(club.table.id, 0).id)
    assert ("playing", 4) in stored and ("lobby", 4) not in stored
    assert club.table.state.sides[club.table.state.seat_of(di.id)] == 0
