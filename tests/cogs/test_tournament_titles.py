"""A tournament's title and role, and what voiding, erasure, exports and a server's removal do to them."""

import csv
import io
import json

import discord
import pytest

from tests.support.clocks import DAY
from tests.support.messages import download, text_of
from tests.support.seeding import traces
from tests.support.tournaments import Night


@pytest.fixture
async def admin(club):
    return club.member("Admin", manage_guild=True)


@pytest.fixture
async def role(club, admin):
    made = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    assert "⚠️" not in text_of(await admin.slash("rummy-admin settings", champion_role=made))
    return made


async def holders(club, role, members):
    guild = club.bot.get_guild(club.guild.id)
    return [each for each in members if (await guild.fetch_member(each.id)).get_role(role.id)]


async def won_by(club, *players):
    night = await Night.start(club, players, rounds=1, name="Cup")
    await night.concede(night.tables[0], players[0])
    return night


async def test_the_role_passes_to_each_champion_and_goes_when_the_setting_does(club, admin, role):
    ann, bo = players = club.members(2)
    await won_by(club, ann, bo)
    assert await holders(club, role, players) == [ann]
    await won_by(club, bo, ann)
    assert await holders(club, role, players) == [bo]
    await admin.tap("Stop giving the champion's role", await admin.slash("rummy-admin settings"))
    assert await holders(club, role, players) == []


async def test_a_role_that_cannot_be_given_is_told_to_admins_and_stops_nothing(club, admin, role):
    ann, bo = club.members(2)
    club.env.inject_error("PUT", "*/roles/*", status=403, code=50013)
    night = await won_by(club, ann, bo)
    assert f"<@{ann.id}> is the champion" in night.text
    assert "Admins: I cannot give the champion's role" in night.text
    await admin.slash("rummy-admin settings", champion_role=role)
    assert await holders(club, role, [ann, bo]) == [ann]
    await club.bot.get_guild(club.guild.id).get_role(role.id).delete()
    assert "role has been deleted" in text_of(await admin.slash("rummy-admin settings"))


async def test_a_role_with_powers_or_one_that_anyone_can_take_is_refused(club, admin, role):
    strong = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    assert "ordinary role" in text_of(await admin.slash("rummy-admin settings", champion_role=strong))
    assert "a different one" in text_of(await admin.slash("rummy-admin settings", ping_role=role))
    settings = await club.bot.services.store.settings.of(club.guild.id)
    assert (settings.champion_role, settings.ping_role) == (role.id, None)


async def test_voiding_a_match_decides_the_title_again_but_not_at_a_players_word(club, admin, role):
    ann, bo, cy, di = players = [club.member("Ann", manage_guild=True), *club.members(4)[1:]]
    night = await Night.start(club, players, game="gin", rounds=1)
    tables = sorted(night.tables, key=lambda each: each.state.seat_of(ann.id) is not None)
    other = night.seated(tables[0])[0]
    await night.concede(tables[0], other)
    await night.concede(tables[1], ann)
    assert "share the title" in night.text and len(await holders(club, role, players)) == 2
    assert "an admin who is not" in text_of(await ann.slash("rummy-admin void", match=tables[0].id))

    before = night.message.id
    await admin.tap("Void the match", await admin.slash("rummy-admin void", match=tables[1].id))
    assert before != night.message.id == club.public()[-1].id and "A match was voided" in night.text
    assert [each.id for each in night.message.mentions] == [other.id]
    assert f"<@{other.id}> is the champion" in night.text and night.points["Ann"] == 6
    assert [each.id for each in await holders(club, role, (ann, bo, cy, di))] == [other.id]
    assert await club.query("SELECT sum(champion) FROM entrants") == [(1,)]
    assert await club.query("SELECT status FROM tournaments") == [("done",)]


async def test_both_exports_tell_of_tournaments(club, admin):
    ann, bo = club.members(2)
    await won_by(club, ann, bo)
    await ann.slash("privacy")
    (server,) = json.loads(download(club, await ann.tap("Download my data"))[1])["servers"]
    (entry,) = server["tournaments"]
    assert entry.pop("last_seen_utc") is None
    assert entry.pop("ended_utc") and entry == {
        **{"number": 1, "name": "Cup", "game": "rummy", "organised": 1, "entered": 1},
        **{"place": 1, "points": 12, "champion": 1},
    }
    data = download(club, await admin.slash("rummy-admin export"))[1].decode("utf-8-sig")
    assert [(row["tournament"], row["round"]) for row in csv.DictReader(io.StringIO(data))] == [
        ("1", "1")
    ] * 2


async def test_erasing_a_champion_who_organises_the_next_leaves_no_trace_and_it_plays_on(club, role):
    ann, bo, cy = club.member("Annabel Q"), club.member("Bo"), club.member("Cy")
    await won_by(club, ann, bo)
    night = await Night.start(club, [ann, bo, cy])
    await ann.tap("Erase everything", await ann.tap("Erase my data…", await ann.slash("privacy")))
    assert await holders(club, role, [ann, bo]) == []
    await night.concede(night.tables[0], bo)
    await club.restart()
    await club.wait(60)
    assert len(night.tables[0].state.chairs) == 2 and "Annabel" not in repr(night.state)
    assert "Former member (left)" in text_of(await bo.slash("tournament standings"))
    assert not traces(club.settings.database, ann.id, "Annabel")
    assert "under way" in text_of(await cy.slash("tournament cancel")), "he runs it now, but he has played"


async def test_a_removed_servers_tournaments_end_and_are_deleted_with_the_rest(club, role):
    ann, bo = club.member("Annabel"), club.member("Bo")
    await won_by(club, ann, bo)
    await Night.start(club, [ann, bo])
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    assert not club.bot.services.tournaments.tournaments
    await club.restart(after=30 * DAY + 60)
    for table in ("tournaments", "entrants", "tournament_tables", "role_holders"):
        assert await club.query(f"SELECT * FROM {table}") == []
    assert not traces(club.settings.database, ann.id, "Annabel")
