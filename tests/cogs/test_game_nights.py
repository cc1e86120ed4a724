"""Tournaments that start by themselves, checking in, and the league."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.ui import routes
from tests.support.club import thread_in
from tests.support.member import forged
from tests.support.messages import buttons, text_of
from tests.support.tournaments import Night

BERLIN = ZoneInfo("Europe/Berlin")
TINY = {"game": "gin", "rounds": 1, "deals": 1}


def running(club):
    return club.bot.services.tournaments.running()


def calls(club):
    return [each for each in club.public() if "Your tournament starts" in each.content]


def events(club):
    return list(club.env.backend.get_guild(club.guild.id).scheduled_events.values())


def until(club, moment):
    return moment - club.env.now().timestamp()


async def jump_to(club, moment):
    """Pass days with the bot off, which is quicker than running its upkeep through them."""
    await club.restart(after=until(club, moment))


async def finish(club, night, winner):
    """End the one table at once. The next sign-up follows."""
    (table,) = night.tables
    await night.concede(table, winner, not_back=night.players)
    await club.wait(10)


async def admin_in_berlin(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin settings", time_zone="Berlin")
    return boss


@pytest.mark.parametrize("comers", [1, 2])
async def test_the_call_to_check_in_goes_once_check_in_is_over(club, comers):
    night = Night(club, club.members(2))
    await night.players[0].slash("tournament new", at="in 30 minutes", **TINY)
    await night.players[1].tap("Join", night.message)
    await club.wait(25 * 60)
    (call,) = calls(club)
    for player in night.players[:comers]:
        await player.tap("Check in", call)
    await club.restart()
    await club.wait(6 * 60)
    assert (calls(club), len(night.tables) if running(club) else 0) == ([], comers - 1)


async def test_standings_show_the_last_night_played_and_not_the_next_ones_sign_up(club):
    boss, (ann, bo) = await admin_in_berlin(club), club.members(2)
    night = Night(club, [ann, bo])
    await boss.slash("tournament new", at="in 10 minutes", repeat="weekly", **TINY)
    assert "Starts" in (await ann.slash("tournament standings")).content
    await boss.slash("tournament leave")
    for player in night.players:
        await player.tap("Check in", night.message)
    await club.wait(601)
    await finish(club, night, ann)
    assert "Nobody has joined yet" in night.text
    assert "is the champion" in (await bo.slash("tournament standings")).content


async def test_a_month_of_weekly_nights_needs_no_organiser_after_the_first_command(club):
    year = club.env.now().year + 1
    change = next(
        day for n in range(25, 32) if (day := datetime(year, 3, n, 20, tzinfo=BERLIN)).weekday() == 6
    )
    fridays = [(change + timedelta(days)).timestamp() for days in (-16, -9, -2, 5, 12, 19)]
    assert fridays[3] - fridays[2] == 7 * 24 * 3600 - 3600
    await jump_to(club, fridays[0] - 3600)
    boss, (ann, bo, cy) = await admin_in_berlin(club), club.members(3)
    night = Night(club, [ann, bo, cy])
    await boss.slash("tournament new", at="friday 8pm", repeat="weekly", **TINY)

    for week, at in enumerate(fridays[:5]):
        assert [each.state.night.at for each in running(club)] == [at]
        assert f"<t:{at:.0f}:F>" in night.text and "Start" not in buttons(night.message)
        assert datetime.fromisoformat(events(club)[-1].scheduled_start_time).timestamp() == at
        for player in night.players:
            await player.tap("Join", night.message)
        if week == 2:
            await jump_to(club, at + 3 * 3600)
            await club.wait(10)
            assert "was skipped" in text_of(club.public()[-2]) and not night.tables
            continue
        await jump_to(club, at - 16 * 60)
        before = len(calls(club))
        await club.wait(60)
        assert {ann.id, bo.id, cy.id} <= {each.id for each in calls(club)[-1].mentions}
        assert "You have checked in" in (await ann.tap("Check in", calls(club)[-1])).content
        if week == 1:
            await club.restart(after=60)
        await bo.tap("Check in", calls(club)[-1])
        await club.wait(until(club, at - 5))
        assert len(calls(club)) == before + 1 and not night.tables
        await club.wait(5)
        assert {who.id for who in night.tables[0].state.people} == {ann.id, bo.id}
        await finish(club, night, ann if week else bo)

    assert [each.state.night.at for each in running(club)] == [fridays[5]]
    assert len(events(club)) == 5, "one for each night but the one that was skipped"
    league = text_of(await cy.slash("tournament league"))
    assert "`1` Ann · **9** · 3 played · 🏆 3" in league and "Cy" not in league
    await boss.tap("Start a new season", await boss.slash("rummy-admin season"))
    assert "**Ann** wins the tournament league, with 9 points" in club.public()[-1].content
    assert "No tournament" in text_of(await cy.slash("tournament league"))


async def test_a_series_stops_after_three_empty_nights_or_when_it_is_cancelled(club):
    boss = await admin_in_berlin(club)
    await boss.slash("tournament new", at="tomorrow 20:00", repeat="daily")
    for _ in range(3):
        (tournament,) = running(club)
        await jump_to(club, tournament.state.night.at - 600)
        await club.wait(600)
    assert not running(club) and not events(club)
    assert "Too few players came" in club.public()[-1].content
    assert "3 empty nights in a row" in club.public()[-1].content

    await boss.slash("tournament new", at="tomorrow 20:00", repeat="daily")
    await boss.tap("Cancel it for good", await boss.slash("tournament cancel"))
    assert not running(club) and not events(club)


async def test_a_series_stops_where_tables_may_no_longer_open(club):
    boss, forum = await admin_in_berlin(club), club.guild.create_forum_channel("games")
    post = thread_in(club, forum)
    await club.env.settle()
    for place in (club.channel, post):
        await boss.within(place).slash("tournament new", at="in 10 minutes", repeat="daily")
    await boss.slash("rummy-admin channels", allow=forum)
    await club.wait(620)
    assert [each.channel_id for each in running(club)] == [post.id] and len(events(club)) == 1
    assert "may no longer open here" in club.public()[-1].content


@pytest.mark.parametrize(("off_for", "listed"), [(60, 1), (3 * 3600, 0)])
async def test_an_event_that_was_made_just_before_a_crash_is_neither_repeated_nor_left(club, off_for, listed):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("tournament new", at="in 2 hours")
    assert len(events(club)) == 1
    await running(club)[0].remember(event=None)  # as if Discord's answer had never come
    await club.restart(after=off_for)
    await club.wait(10)
    assert [each.posts.event for each in running(club)] == [each.id for each in events(club)]
    assert len(events(club)) == listed


async def test_a_night_is_refused_with_its_reason_and_needs_no_event(club):
    ann = club.member("Ann")
    assert "no time zone" in (await ann.slash("tournament new", at="friday 20:00")).content
    boss = await admin_in_berlin(club)
    assert "Manage Server" in (await ann.slash("tournament new", at="friday 8pm", repeat="weekly")).content
    assert "needs a time" in (await boss.slash("tournament new", repeat="weekly")).content
    assert "is past" in (await ann.slash("tournament new", at="<t:1000000000>")).content
    assert "60 days ahead" in (await ann.slash("tournament new", at="<t:99999999999>")).content
    assert not running(club)

    for hour in (18, 19, 20):
        await ann.slash("tournament new", at=f"tomorrow {hour}:00")
    assert (
        "starts by itself"
        in (await ann.tap("1. Rummy tournament", await ann.slash("tournament start"))).content
    )
    assert not events(club), "she could not have made one herself"
    club.env.inject_error("POST", "/guilds/*/scheduled-events", status=403, code=50013)
    await boss.slash("tournament new", at="tomorrow 21:00")
    await ann.slash("tournament new", pace="slow")
    await ann.slash("tournament new")
    assert len(running(club)) == 6 and not events(club)
    assert len(buttons(await club.member("Bo").slash("tournament join"))) == 6
    (held,) = await club.bot.services.store.privacy.held_on(ann.id)
    assert all(each["last_seen_utc"] for each in held["tournaments"])


async def test_a_start_by_hand_seats_only_those_who_are_there(club):
    night = await Night.sign_up(club, 3, game="gin", deals=1)
    ann, bo, cy = night.players
    await club.wait(3600)
    call = await ann.tap("Start", night.message)
    assert {each.id for each in call.message.mentions} == {bo.id, cy.id}
    await club.wait(180)
    assert "Too few players checked in" in night.text and not night.tables

    await bo.tap("Check in", await ann.tap("Start", night.message))
    await club.wait(180)
    assert {who.id for who in night.tables[0].state.people} == {ann.id, bo.id}
    assert "You play in round 2" in (await cy.tap("Check in", call)).content


async def test_a_sign_up_can_call_players_and_starts_as_soon_as_all_have_checked_in(club):
    boss = club.member("Boss", manage_guild=True)
    role = club.guild.create_role("Cards", permissions=discord.Permissions.none(), mentionable=True)
    await boss.slash("rummy-admin settings", ping_role=role)
    night = await Night.sign_up(club, 2, **TINY)
    ann, bo = night.players
    assert "not in this tournament" in (await boss.tap("Call players")).content
    assert f"<@&{role.id}> Bo is looking for players" in (await bo.tap("Call players")).content
    assert "a short while ago" in (await ann.tap("Call players")).content
    await club.wait(3600)
    await bo.tap("Check in", await ann.tap("Start", night.message))
    assert night.tables


async def test_an_admin_who_erases_their_data_still_cannot_cancel_what_they_are_losing(club):
    boss = club.member("Boss", manage_guild=True)
    night = await Night.start(club, [*club.members(3), boss], **TINY)
    other = next(each for each in night.tables if each.state.seat_of(boss.id) is None)
    await club.bot.services.tournaments.forget(boss.id)
    assert "erased their data" in (await boss.slash("tournament cancel")).content
    assert "erased their data" in (await forged(club, boss, routes.AdminEnd(other.id).id)).content


async def test_only_the_best_result_of_a_day_counts_in_the_league(club):
    ann, bo = club.members(2)
    for _ in range(2):
        await finish(club, await Night.start(club, [ann, bo], **TINY), ann)
    assert "`1` Ann · **3** · 1 played" in text_of(await bo.slash("tournament league"))
    await club.bot.services.store.privacy.erase(ann.id)
    assert "No tournament" in text_of(await bo.slash("tournament league"))
