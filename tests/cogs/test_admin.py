"""/rummy-admin."""

import csv
import io
import random
import zipfile

import pytest

from bot.engine.variants import GAMES
from bot.store import settings
from bot.store.scores import rebuild
from bot.store.scores.history import PastMatch, PastSeat
from bot.store.settings import ServerSettings
from bot.ui import routes
from bot.ui.screens import admin, admin_rules, downloads
from bot.wording import say
from cogs.admin import Admin
from tests.support.club import elsewhere
from tests.support.member import forged
from tests.support.messages import buttons, download, selects, text_of
from tests.support.scoring import seed
from tests.support.screens import ODD_NAMES, assert_fits


@pytest.fixture
async def boss(club):
    member = club.member("Boss", manage_guild=True)
    await club.env.settle()
    return member


async def everything(club):
    return await club.database.read(lambda db: [line for line in db.iterdump() if "uptime" not in line])


def admin_buttons(table_id, match_id):
    return {
        "admin_settings": "",
        "admin_game": ":gin",
        "admin_pace": ":slow",
        "admin_channel": ":5",
        "admin_rules": ":gin",
        "admin_rule": ":gin:knock:0",
        "admin_saved": ":1",
        "admin_unsave": ":1",
        "admin_tables": ":1",
        "admin_end": f":{table_id}",
        "admin_ended": f":{table_id}",
        "admin_voided": f":{match_id}",
        "admin_season": ":1",
        "admin_threads": ":1",
        "admin_no_role": "",
        "admin_no_daily": "",
        "admin_no_champion_role": "",
        "admin_create_role": ":ping_role",
        "admin_selftest": ":1:1",
    }


async def test_a_member_without_manage_server_is_refused_even_if_the_command_is_open_to_all(club):
    ann, mod = club.member("Ann"), club.member("Mod", manage_messages=True, manage_channels=True)
    (match_id,) = await seed(club, [ann, mod])
    await ann.slash("rummy new")
    await mod.slash("help")  # which stores the username that seeding left out
    assert not [name for name in mod.actor.available_commands(club.channel) if "admin" in name]
    command = club.env.backend.find_command("rummy-admin", club.guild.id)
    club.guild.set_command_permissions(int(command["id"]), {club.guild.default_role: True})
    before, needed = (
        await everything(club),
        {"match": match_id, "member": "Ann", "game": "gin", "allow": club.channel},
    )
    for each in Admin.admin.commands:
        options = {option.name: needed[option.name] for option in each.parameters if option.name in needed}
        assert "needs the **Manage Server**" in (await mod.slash(each.qualified_name, **options)).content
    forgeries = admin_buttons(club.table.id, match_id)
    assert set(forgeries) == {tag for tag in routes.BY_TAG if tag.startswith("admin")}
    for name, given in forgeries.items():
        assert "needs the **Manage Server**" in (await forged(club, mod, f"rummy:{name}{given}")).content
    assert await mod.actor.autocomplete(club.channel, "rummy-admin hide", "member", "") == []
    assert await everything(club) == before


async def test_an_admin_of_another_server_can_read_and_change_nothing_here(club):
    ann, bo = club.members(2)
    (match_id,) = await seed(club, [ann, bo])
    await ann.slash("rummy new")
    table_id, zed = club.table.id, await elsewhere(club, "Zed", administrator=True)
    before = await everything(club)
    for button in (
        *(f"{name}:{table_id}" for name in ("admin_end", "admin_ended")),
        *(f"{name}:{match_id}" for name in ("admin_voided", "match", "match_record")),
        f"match_deal:{match_id}:1:1",
    ):
        assert "⚠️" in (await forged(club, zed, f"rummy:{button}")).content
    for button in (f"stats:{ann.id}:rummy", f"history:all:{ann.id}:1"):
        assert "Ann" not in text_of(await forged(club, zed, f"rummy:{button}"))
    assert "⚠️" in (await zed.slash("rummy-admin void", match=match_id)).content
    assert "⚠️" in (await zed.slash("rummy-admin hide", member=str(ann.id))).content
    assert await zed.actor.autocomplete(zed.channel, "rummy-admin hide", "member", "") == []
    assert "No table is open" in (await zed.slash("rummy-admin tables")).content
    assert "nothing to export" in (await zed.slash("rummy-admin export")).content
    assert await everything(club) == before
    await zed.slash("rummy-admin settings", game="gin")
    await zed.tap("Start a new season", await zed.slash("rummy-admin season"))
    assert "Rummy · Rating\n`1` **Ann**" in text_of(await ann.slash("leaderboard"))
    assert "Rummy table" in (await bo.slash("rummy new")).content.replace("Gin Rummy", "")


async def test_new_tables_take_the_default_game_pace_and_house_rules(club, boss):
    await boss.slash("rummy-admin settings", game="gin")
    await boss.choose("Default pace", "Slow: 24 hours a turn")
    await boss.choose("Change house rules", "Gin Rummy")
    await boss.choose("Change house rules", "Going out")
    await boss.choose("Knock limit", "Straight gin: no knocking")
    assert (
        "not a value for **Box bonus**"
        in (await boss.slash("rummy-admin rules", rules="gin=20 box=lots")).content
    )
    await boss.slash("rummy-admin rules", rules="deals=3")
    assert "Gin Rummy: 3 deals · Straight gin: no knocking\n" in text_of(await boss.tap("All settings"))
    await boss.slash("rummy-admin rules", rules="target=150")
    await club.restart()
    await boss.slash("rummy new")
    state = club.table.state
    assert (state.game, state.pace) == ("gin", "slow")
    assert [state.rules[key] for key in ("knock", "target", "deals", "gin")] == [0, 150, 0, 25]


async def test_tables_open_only_in_allowed_channels_until_the_list_is_emptied(club, boss):
    games, gone = (club.guild.create_text_channel(name) for name in ("games", "gone"))
    for channel in (games, games, gone):
        await boss.slash("rummy-admin channels", allow=channel)
    assert f"only in <#{games.id}> or <#{gone.id}>." in (await boss.slash("rummy new")).content
    assert "is open" in (await boss.within(games).slash("rummy new")).content
    club.env.backend.delete_channel(gone.id)
    await club.env.settle()
    await boss.slash("rummy-admin channels", remove=games)
    assert "any channel" in text_of(await boss.choose("Take a channel", f"A deleted channel ({gone.id})"))
    assert "is open" in (await boss.slash("rummy new")).content


async def test_tables_are_listed_and_ended_after_a_question(club, boss):
    table = await club.start(club.members(2))
    for name in ODD_NAMES[:5]:
        await club.member(name, club.guild.create_text_channel("more")).slash("rummy new", computers=5)
    assert_fits(admin.tables_screen(say, club.bot.services.registry.in_guild(club.guild.id), 1))
    listing = await boss.slash("rummy-admin tables")
    assert f"**Table 1** · Rummy · playing · <#{club.channel.id}>\nAnn, Bo" in text_of(listing)
    assert list(buttons(await boss.tap("Next"))) == ["End 6…", "Previous"]
    await boss.tap("Previous")
    await boss.tap("Keep playing", await boss.tap("End 1…"))
    assert table.state.stage == "playing"
    assert "Table 1" not in text_of(await boss.tap("End it", await boss.tap("End 1…")))
    assert "ended early by Boss, a moderator" in club.public()[-1].content


async def test_a_void_asks_first_and_rebuilds_ratings(club, boss):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    honest = text_of(await ann.slash("leaderboard"))
    (match_id,) = await seed(club, [bo, ann])
    first, second, third = [await boss.slash("rummy-admin void", match=match_id) for _ in range(3)]
    assert "🏆 Bo 10 · Ann 0" in first.content
    await boss.tap("Keep it", first)
    assert text_of(await ann.slash("leaderboard")) != honest
    assert "have been counted again" in (await boss.tap("Void the match", second)).content
    assert text_of(await ann.slash("leaderboard")) == honest
    assert "void already" in (await boss.tap("Void the match", third)).content
    assert "voided\nBo 10 · Ann 0" in text_of(await ann.slash("history"))
    assert "Winning streak: 1" in text_of(await ann.slash("stats"))


async def test_a_rebuild_that_a_crash_left_owing_is_made_at_the_next_start(club, boss):
    ann, bo = club.members(2)
    _, match_id = await seed(club, [ann, bo], [bo, ann])
    await club.database.write(lambda db: rebuild.void(db, club.guild.id, match_id))
    assert "being counted again" in text_of(await ann.slash("leaderboard"))
    assert "⚠️" in (await boss.tap("Start a new season", await boss.slash("rummy-admin season"))).content
    await club.restart()
    assert "Rating\n`1` **Ann** · 1053 (provisional) ◂\n\u2003\u20021 match" in text_of(
        await ann.slash("leaderboard")
    )


async def test_a_departed_member_is_found_by_name_hidden_and_brought_back(club, boss):
    ann, bo = club.members(2)
    await seed(club, [ann, bo, (7, "Twin"), (8, "twin")])
    club.guild.remove_member(ann.actor)
    (choice,) = await boss.actor.autocomplete(club.channel, "rummy-admin hide", "member", "an")
    assert "**Ann** is hidden" in (await boss.slash("rummy-admin hide", member=choice["value"])).content
    board = text_of(await bo.slash("leaderboard"))
    assert "Ann" not in board
    assert "`1` **Bo**" in board
    assert "hidden" in (await forged(club, bo, f"rummy:stats:{ann.id}:rummy")).content
    assert "Several members" in (await boss.slash("rummy-admin hide", member="Twin")).content
    assert "Nobody on the leaderboards" in (await boss.slash("rummy-admin hide", member="9" * 19)).content
    await boss.slash("rummy-admin unhide", member="ANN")
    assert "`1` **Ann**" in text_of(await bo.slash("leaderboard"))


async def test_a_new_season_archives_the_last_and_announces_its_champions(club, boss):
    ann, bo = club.members(2)
    await seed(club, [ann, bo])
    await seed(club, [bo, ann], game="gin", rated=False)
    question, stale = [await boss.slash("rummy-admin season") for _ in range(2)]
    assert not club.public()
    await boss.tap("Start a new season", question)
    (announcement,) = club.public()
    assert "**Ann** is the Rummy champion, with 1 win and a rating of 1053" in announcement.content
    assert "**Bo** is the Gin Rummy champion, with 1 win." in announcement.content
    assert "ended already" in (await boss.tap("Start a new season", stale)).content
    assert "Choose **All time**" in text_of(await ann.slash("leaderboard"))
    await seed(club, [bo, ann])
    assert "`1` **Bo**" in text_of(await ann.slash("leaderboard"))
    archive = text_of(await ann.choose("Period", "Season 1"))
    assert "Champion: **Ann**\n\n`1` **Ann** · 1053" in archive
    assert (
        text_of(await ann.tap("Season 1 standings"))
        == text_of(await ann.slash("leaderboard", season=1))
        == archive
    )
    assert "2 matches" in text_of(await ann.slash("leaderboard", period="all"))
    await boss.slash("rummy-admin hide", member="Ann")
    assert "Champion: **A hidden member**" in text_of(await bo.slash("leaderboard", season=1))
    await ann.tap("Erase everything", await ann.tap("Erase my data…", await ann.slash("privacy")))
    assert "Champion: **Former member**" in text_of(await bo.slash("leaderboard", season=1))


async def test_the_export_opens_cleanly_with_no_name_read_as_a_formula(club, boss):
    names = [
        '=HYPERLINK("x")',
        "+1",
        "-2+3",
        "@SUM(A1)",
        "\u200b\t=1",
        "＝1",
        "007",
        "a;=1+1",
        'Zoë, "Z"\r\n=2',
    ]
    await seed(club, [(10**18 + number, name) for number, name in enumerate(names)])
    await seed(club, *[[boss, None]] * 110, points=[5, -15])
    name, data = download(club, await boss.slash("rummy-admin export"))
    assert (name, data[:3]) == ("results.csv", b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert len(rows) == 220 + len(names)
    assert [row["player"] for row in rows[220:]] == [
        *('\'=HYPERLINK("x")', "'+1", "'-2+3", "'@SUM(A1)", "' =1", "'＝1", "'007", "a;'=1+1", 'Zoë, "Z" =2')
    ]
    assert (rows[220]["user"], rows[220]["rating_before"]) == ("id:1000000000000000000", "1000")
    assert [rows[1][key] for key in ("player", "user", "computer", "points")] == [
        "Computer",
        "",
        "easy",
        "-15",
    ]


def test_an_export_over_the_limit_is_zipped_then_cut_and_says_so():
    rng = random.Random(0)
    seats = [(PastSeat(rng.getrandbits(60), "Ann", None, 1, True, 9, 0, None, None),) for _ in range(300)]
    matches = [
        downloads.csv_rows(
            PastMatch(300 - at, 1, "rummy", 1, 0, "played", 1, False, False, False, False, each)
        )
        for at, each in enumerate(seats)
    ]
    whole = downloads.results_screen(say, matches, True)
    assert whole.content == "300 matches, one row for each player."
    assert "left out" in downloads.results_screen(say, matches, False).content
    for limit, cut in ((10_000, False), (2000, True)):
        screen = downloads.results_screen(say, matches, True, limit)
        assert (screen.file[0], "zipped" in screen.content, "left out" in screen.content) == (
            "results.zip",
            True,
            cut,
        )
        assert len(screen.file[1]) <= limit
        inside = zipfile.ZipFile(io.BytesIO(screen.file[1])).read("results.csv")
        assert whole.file[1].startswith(inside)
        assert screen.content.startswith(f"{len(inside.splitlines()) - 1} matches")


async def test_the_fullest_settings_fit_and_the_channel_list_has_an_end(club, boss):
    rules = {
        game: {
            rule.key: next(c for c in reversed(rule.choices) if c != rule.default)
            for rule in each.house_rules
        }
        for game, each in GAMES.items()
    }
    full = ServerSettings("gin", "slow", rules, tuple(range(10**18, 10**18 + 25)))
    full = full.with_role("ping_role", 10**18, created=True).with_role("champion_role", 10**18 + 1)
    names = dict.fromkeys(full.channels[1:], "x" * 100)
    assert_fits(admin.settings_screen(say, full, 99, names, roles_lacking=settings.ROLE_USES))
    for game in rules:
        assert_fits(admin_rules.defaults_screen(say, full, game, None))
    await club.database.write(lambda db: settings.change(db, club.guild.id, lambda _: full))
    assert "25 channels at most" in (await boss.slash("rummy-admin channels", allow=club.channel)).content
    assert len(selects(await boss.slash("rummy-admin settings"))["Take a channel off the list"][1]) == 25


async def test_the_time_zone_is_found_by_its_city_and_never_guessed(club, boss):
    offered = await boss.suggestions("rummy-admin settings", "time_zone", "new y")
    assert "America/New_York" in str(offered)
    assert "**America/Sao Paulo**" in text_of(await boss.slash("rummy-admin settings", time_zone="são paulo"))
    for unclear in ("United States", "UTC+1", "EST", "?"):
        assert "does not name one time zone" in text_of(
            await boss.slash("rummy-admin settings", time_zone=unclear)
        )
    assert (await club.bot.services.store.settings.of(club.guild.id)).time_zone == "America/Sao_Paulo"
