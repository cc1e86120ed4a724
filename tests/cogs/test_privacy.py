"""/privacy, and what becomes of a server's data when the bot is removed."""

import json

from simcord.backend.serializers import guild_create_payload

from bot.store.preferences import DEFAULTS
from bot.ui import routes
from tests.support.clocks import DAY
from tests.support.club import elsewhere, simulated_bot
from tests.support.member import Member, forged
from tests.support.messages import download, text_of
from tests.support.scoring import first_deal, seed
from tests.support.seeding import traces


async def on_two_servers(club, member):
    zed = await elsewhere(club, "Zed")
    guild = zed.channel.guild
    there = Member(club, guild.add_member(member.actor.user), zed.channel)
    await seed(club, [there, zed], guild=guild, game="gin")
    return there, zed


async def test_it_says_what_is_stored_and_exports_only_the_callers_data(club):
    ann, bo = club.members(2)
    await seed(club, [bo, ann])
    there, zed = await on_two_servers(club, ann)
    await there.slash("rummy new")
    await ann.slash("preferences", sort="rank")
    assert "What is stored" in text_of(await ann.slash("privacy"))
    reply = await ann.tap("Download my data")
    name, data = download(club, reply)
    held = json.loads(data)
    assert (name, reply.ephemeral) == ("my-data.json", True)
    assert (held["user_id"], held["preferences"]["sort"]) == (str(ann.id), "rank")
    assert [
        (
            each["name"],
            [(match["game"], match["place"]) for match in each["matches"]],
            len(each["open_tables"]),
        )
        for each in held["servers"]
    ] == [("Ann", [("rummy", 2)], 0), ("Ann", [("gin", 1)], 1)]
    assert {row["period"] for row in held["servers"][0]["standings"]} == {
        "all time",
        "last 30 days",
        "season 1",
    }
    assert not [each for each in ("Bo", "Zed", bo.id, zed.id) if str(each).encode() in data]


async def test_after_erasure_the_id_and_name_are_nowhere_and_the_others_play_on(club):
    ann, bo, cy = players = [club.member(name) for name in ("Annabel Q", "Bo", "Cy")]
    await seed(club, [ann, bo], [bo, ann])
    await first_deal(club, players, deals=1)
    there, zed = await on_two_servers(club, ann)
    await there.slash("rummy new")
    await ann.slash("preferences", four_colours=True)
    table = await club.start(players)
    record = text_of(await bo.slash("stats")).partition("Won")[2]

    await ann.slash("privacy")
    await ann.tap("Keep my data", await ann.tap("Erase my data…"))
    assert traces(club.settings.database, ann.id, "Annabel") == {"name", "integer", "row id"}
    await ann.slash("privacy")
    assert (
        "erased on every server"
        in (await ann.tap("Erase everything", await ann.tap("Erase my data…"))).content
    )
    assert not traces(club.settings.database, ann.id, "Annabel")
    assert club.bot.services.store.preferences.of(ann.id) == DEFAULTS
    assert "Annabel" not in repr([each.state for each in club.bot.services.registry.tables.values()])
    assert "Former member" in text_of(club.table_message)

    assert text_of(await bo.slash("stats")).partition("Won")[2] == record
    assert "🏆 Former member 70 · Bo 0 · Cy 0" in text_of(await bo.slash("history"))
    await bo.slash("history", match=1)
    assert b"# P1: Former member" in download(club, await bo.tap("Download"))[1]
    assert "of 1" in text_of(await zed.slash("leaderboard"))
    assert table.state.stage == "playing"
    await club.restart()
    await bo.slash("rummy end")
    await cy.tap("Agree")
    assert await club.query("SELECT count(*) FROM matches WHERE ending = 'ended'") == [(1,)]
    assert not traces(club.settings.database, ann.id, "Annabel")


async def test_erasing_writes_nothing_for_someone_with_no_data_and_is_limited_for_anyone_else(club):
    ann, bo, cy = club.members(3)
    await seed(club, [bo, cy])
    written = await club.database.write(lambda db: db.total_changes)
    for _ in range(4):
        assert "erased on every server" in text_of(await forged(club, ann, routes.Erase().id))
    assert await club.database.write(lambda db: db.total_changes) == written
    for answer in ("erased on every server",) * 3 + ("3 times in 60 minutes",):
        await ann.slash("preferences", sort="rank")
        assert answer in text_of(await forged(club, ann, routes.Erase().id))


async def matches(club):
    return (await club.query("SELECT count(*) FROM matches"))[0][0]


async def test_a_servers_data_is_deleted_30_days_after_the_bot_is_removed(club):
    ann, bo = club.member("Annabel"), club.member("Bo")
    await club.start([ann, bo])
    zed = await elsewhere(club, "Zed")
    await seed(club, [zed, None], guild=zed.channel.guild)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(after=30 * DAY - 60)
    assert await matches(club) == 2
    await club.wait(6 * 3600)
    assert await matches(club) == 1
    assert await club.query("SELECT * FROM tables") == []
    assert not traces(club.settings.database, ann.id, "Annabel")


async def test_removal_while_the_bot_was_off_starts_the_30_days_when_it_is_back(club):
    await seed(club, club.members(2))
    await club.stop()
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(40 * DAY)
    await club.env.restart_bot(simulated_bot(club.settings, club.deck))
    assert await matches(club) == 1
    await club.restart(after=30 * DAY)
    assert await matches(club) == 0


async def test_adding_the_bot_again_within_30_days_keeps_everything(club):
    await seed(club, club.members(2))
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(2 * DAY)
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(club.guild.id)))
    await club.env.settle()
    backend.remove_guild(club.guild.id)  # and 30 days are counted afresh
    await club.env.settle()
    await club.restart(after=29 * DAY)
    assert await matches(club) == 1


async def test_an_outage_is_no_removal(club):
    await seed(club, club.members(2))
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(DAY)
    assert club.bot.get_guild(club.guild.id).unavailable
    assert await club.query("SELECT * FROM servers WHERE removed_at") == []


async def test_erasing_in_mid_turn_takes_the_hand_off_the_open_panel(trio):
    ann = trio[0]
    panel = ann.panel
    await ann.tap("Erase everything", await ann.tap("Erase my data…", await ann.slash("privacy")))
    assert text_of(next(each for each in ann.sees() if each.id == panel.id)) == "You have left this table."
