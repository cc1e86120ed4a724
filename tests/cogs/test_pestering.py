"""Nobody can use the bot to pester or block."""

import discord
import pytest

from bot.ui import routes
from tests.support.clocks import play_a_turn
from tests.support.member import forged, leave
from tests.support.messages import buttons, pinged_by, text_of
from tests.support.scoring import seed


def pings(club, member):
    return sum(member.id in pinged_by(request) for request in club.env.http_requests)


async def invite_and_leave(host, guest):
    answer = text_of(await host.slash("rummy new", opponent=guest.actor))
    await host.slash("rummy leave")
    return answer


async def test_invitations_that_are_ignored_stop_at_five_an_hour_and_the_refusal_says_until_when(club):
    ann, bo, cy = club.members(3)
    began = club.env.now().timestamp()
    answers = [await invite_and_leave(ann, bo) for _ in range(16)]
    assert pings(club, bo) == len(club.public()) == 5
    assert f"Try again <t:{round(began) + 3600}:R>" in answers[-1]
    assert "a seat is held" in await invite_and_leave(ann, cy), "a refusal uses up nothing"
    await club.wait(3601)
    assert "a seat is held" in await invite_and_leave(ann, bo)


async def test_invitations_that_are_accepted_are_not_pestering(club):
    ann, bo = club.members(2)
    for _ in range(7):
        await bo.tap("Join", await ann.slash("rummy new", opponent=bo.actor))
        await ann.tap("End it", await ann.slash("rummy end"))
    assert pings(club, bo) == 7


async def test_an_old_rematch_button_pings_five_times_an_hour_and_nobody_whose_alerts_are_off(club, trio):
    ann, bo, cy = trio
    await cy.slash("preferences", alerts=False)
    await (boss := club.member("Boss", manage_messages=True)).tap("End it", await boss.slash("rummy end"))
    before = pings(club, bo)
    await invite_and_leave(ann, cy)
    for _ in range(7):
        await ann.tap("Rematch")
        await ann.slash("rummy leave")
    assert (pings(club, bo) - before, pings(club, cy)) == (5, 0)


async def test_an_invitation_stores_no_name_until_it_is_accepted(club):
    ann, bo = club.members(2)
    await forged(club, bo, routes.Erase().id)
    lobby = await ann.slash("rummy new", opponent=bo.actor)
    await ann.tap("Add computer", lobby)
    assert await club.query("SELECT name FROM members WHERE user_id = ?", bo.id) == [("",)]
    await club.restart()
    await ann.tap("Add computer", lobby)
    assert f"`2` <@{bo.id}> (invited)" in text_of(club.table_message)
    await bo.tap("Join", lobby)
    await club.restart()
    assert club.table.state.people[1].name == "Bo"


async def test_seat_requests_ping_a_host_five_times_an_hour_for_each_who_asks(club):
    ann, bo, cy, di = club.members(4)
    await club.start([ann, bo], computers=1, deals=3)
    before = pings(club, ann)
    for _ in range(7):
        answers = [text_of(await each.tap("Take a seat", club.table_message)) for each in (cy, di)]
    assert pings(club, ann) - before == 10
    assert all("Try again <t:" in each for each in answers)


async def test_a_vote_pings_five_times_an_hour_and_still_opens_after_that(club, trio):
    ann, bo, _ = trio
    before = pings(club, ann)
    for _ in range(6):
        await ann.tap("No", await bo.slash("rummy end"))
        await play_a_turn(club, trio[club.table.state.awaited])
    assert pings(club, ann) - before == 5


@pytest.mark.parametrize("how", ["lobby", "sign-up", "board", "table"])
async def test_one_member_makes_the_bot_post_fifteen_times_in_ten_minutes(club, how):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    await bo.slash("rummy new")

    async def post():
        if how == "board":
            return await ann.tap("Post here", await ann.slash("leaderboard"))
        answer = await ann.slash({"lobby": "rummy new", "sign-up": "tournament new"}.get(how, "rummy table"))
        if how == "lobby":
            await ann.slash("rummy leave")
        elif how == "sign-up" and not answer.ephemeral:
            await forged(club, ann, routes.CancelTournament(*club.bot.services.tournaments.tournaments).id)
        return answer

    assert ["Try again <t:" in text_of(await post()) for _ in range(16)] == [False] * 15 + [True]
    await club.wait(601)
    assert "Try again" not in text_of(await post())


async def test_an_onlookers_reposts_count_one_for_each_table(club):
    *hosts, onlooker = club.members(6)
    for host in hosts:
        await host.slash("rummy new")
    before = len(club.env.http_requests)
    for _ in range(20):
        await onlooker.slash("rummy table")
    assert sum("/channels/" in each.path for each in club.env.http_requests[before:]) == 30


@pytest.mark.parametrize("kind", ["rummy", "tournament"])
async def test_joining_and_leaving_is_limited_but_leaving_is_never_refused(club, kind):
    ann, bo = club.members(2)
    await ann.slash(f"{kind} new")
    for _ in range(40):
        assert "Try again" not in text_of(await bo.slash(f"{kind} join")) + text_of(
            await bo.slash(f"{kind} leave")
        )
    assert "Try again <t:" in text_of(await bo.slash(f"{kind} join"))


async def test_the_bot_posts_only_where_the_member_may_and_the_server_allows(club):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    muted = discord.PermissionOverwrite(send_messages=False)
    news, other = (
        club.guild.create_text_channel("news", overwrites={ann.actor: muted}),
        club.guild.create_text_channel("other"),
    )
    await club.env.settle()
    reader = ann.within(news)
    for answer in (
        await reader.tap("Post here", await reader.slash("leaderboard")),
        await reader.slash("rummy new"),
        await reader.slash("tournament new"),
    ):
        assert "You may not send messages here" in text_of(answer)
    await club.member("Boss", manage_guild=True).slash("rummy-admin channels", allow=club.channel)
    await ann.within(other).slash("leaderboard")
    assert f"only in <#{club.channel.id}>" in text_of(await ann.within(other).tap("Post here"))
    assert club.public(news) == club.public(other) == []
    assert not club.bot.services.registry.tables and not club.bot.services.tournaments.tournaments


async def test_a_paused_table_resumes_only_when_its_channel_has_room(club):
    players = club.members(2)
    paused = await club.start(players, deals=1)
    await players[0].slash("rummy pause")
    hosts = [club.member(f"Host {number}") for number in range(5)]
    for host in hosts:
        await host.slash("rummy new")
    assert "already has 5 tables in play" in text_of(await players[0].slash("rummy resume"))
    await hosts[0].slash("rummy leave")
    await players[0].slash("rummy resume")
    assert paused.state.stage == "playing"


async def test_two_members_cannot_fill_a_channel_by_pausing_and_resuming(club):
    ann, _ = players = club.members(2)
    tables = []
    for _ in range(3):
        tables.append(await club.start(players, deals=1))
        await ann.slash("rummy pause")
    answers = [text_of(await forged(club, ann, routes.Resume(table.id).id)) for table in tables]
    assert [table.state.stage for table in tables] == ["playing", "playing", "paused"]
    assert "You already sit at a table" in answers[-1]


async def test_a_match_against_computers_gains_a_second_person_only_when_its_channel_has_room(club):
    ann, bo, *hosts = club.members(7)
    await club.start([ann], computers=1, deals=3)
    request = await bo.tap("Take a seat", club.table_message)
    for host in hosts:
        await host.slash("rummy new")
    assert "already has 5 tables in play" in text_of(await ann.tap("Agree", request))


async def test_a_vote_for_another_pace_holds_its_place_however_it_is_carried(club):
    ann, bo, cy, *hosts = club.members(8)
    table = await club.start([ann, bo, cy], pace="slow", deals=1)
    await bo.tap("Agree", await ann.slash("rummy pace", pace="fast"))
    answers = [await host.slash("rummy new") for host in hosts]
    await leave(cy)
    assert table.state.pace == "fast"
    assert ["Join" in buttons(each) for each in answers] == [True] * 4 + [False]


async def test_a_change_of_pace_needs_room_for_every_player(club):
    ann, bo = players = club.members(2)
    table = await club.start(players, deals=1)
    for _ in range(5):
        await bo.slash("rummy new", pace="slow")
    assert "too many tables" in text_of(await ann.slash("rummy pace", pace="slow"))
    assert table.state.pace == "normal"


async def test_a_seat_is_taken_over_only_by_someone_who_is_still_free(club):
    ann, bo, cy = club.members(3)
    table = await club.start([ann, bo], computers=1, deals=3)
    await club.play_until([ann, bo], lambda state: state.clock_epoch > 3)
    request = await cy.tap("Take a seat", club.table_message)
    await cy.slash("rummy new")
    assert "too many tables" in text_of(await ann.tap("Agree", request))
    await cy.slash("rummy leave")
    await ann.tap("Agree", request)
    assert table.state.seat_request.granted
    assert "You already sit" in text_of(await cy.slash("rummy new"))


async def test_changing_a_lobbys_terms_tells_those_who_had_joined(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new", pace="slow", opponent=cy.actor)
    await ann.tap("Allow hints", await ann.tap("Rules", lobby))
    assert len(club.public()) == 1, "nobody had joined"
    await bo.tap("Join", lobby)
    await ann.slash("rummy pace", pace="slow")
    assert len(club.public()) == 1, "nothing changed"
    await forged(club, ann, routes.SetRule(club.table.id, "deals", "2").id)
    await forged(club, ann, routes.SetRule(club.table.id, "deals", "3").id)
    assert pings(club, bo) == 1, "changes made together are told once"
    await forged(club, ann, routes.SetPace(club.table.id, "fast").id)
    told = club.public()[-1]
    assert [each.id for each in told.mentions] == [bo.id]
    assert "Ann has changed the terms" in told.content and "1 minute" in told.content


async def test_a_host_can_neither_pester_with_new_terms_nor_change_them_untold(club):
    ann, bo = club.members(2)
    await bo.tap("Join", await ann.slash("rummy new", pace="slow"))
    for _ in range(4):
        for pace in ("fast", "normal", "slow") * 2:
            await ann.slash("rummy pace", pace=pace)
        await club.wait(301)
    assert pings(club, bo) == 5
    for _ in range(15):
        await ann.slash("rummy table")
    assert "Try again <t:" in text_of(await ann.slash("rummy pace", pace="fast"))
    assert club.table.state.pace == "slow"
