"""Opening a table, filling it, and playing again."""

import pytest

from tests.support.messages import buttons, selects, text_of


async def test_the_lobby_names_the_rules_that_differ_the_pace_and_the_length(club):
    lobby = await club.member("Ann").slash("rummy new", target=200, pace="slow", rules="Ace = high")
    assert not lobby.ephemeral
    assert set(buttons(lobby)) == {"Join", "Leave", "Add computer", "Rules", "Start"}
    for words in ("First to 200", "turns in all", "24 hours a turn", "Aces are high"):
        assert words in text_of(lobby)
    assert "Lay off" not in text_of(lobby)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "colour=red"}, "no house rule called"),
        ({"rules": "ace=@everyone"}, "is not a value for **Ace"),
        ({"rules": "x" * 400}, "too long"),
        ({"game": "gin", "computers": 2}, "seats 2 at most"),
    ],
)
async def test_a_bad_option_opens_nothing_and_says_why(club, options, cause):
    reply = await club.member("Ann").slash("rummy new", **options)
    assert reply.ephemeral
    assert cause in reply.content
    assert "@everyone" not in reply.content
    assert not await club.query("SELECT * FROM tables")


async def test_only_the_host_starts_and_not_alone(club):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new")
    assert "at least 2 players" in (await ann.tap("Start", lobby)).content
    await bo.tap("Join", lobby)
    assert "already have a seat" in (await bo.tap("Join", lobby)).content
    for label in ("Start", "Add computer"):
        assert "Only the host, Ann" in (await bo.tap(label, lobby)).content
    assert "Change house rules" not in selects(await bo.tap("Rules", lobby))
    assert "has not started" in (await bo.slash("rummy draw")).content


async def test_computers_are_added_levelled_and_removed(club):
    ann = club.member("Ann")
    lobby = await ann.slash("rummy new")
    for _ in range(2):
        await ann.tap("Add computer", lobby)
    await ann.tap("Rules", lobby)
    await ann.choose("Computers' level", "Computers: hard")
    await ann.tap("Remove a computer", ann.panel)
    assert text_of(lobby).count("Computer (hard)") == 1
    assert "Unrated: a computer" in text_of(lobby)


async def test_hosting_passes_on_and_the_last_one_out_closes_the_lobby(club):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new")
    await bo.tap("Join", lobby)
    await ann.tap("Leave", lobby)
    assert "**Bo** (host)" in text_of(lobby)
    await bo.slash("rummy leave")
    assert "lobby is closed" in lobby.content


async def test_a_channel_holds_five_tables_and_a_member_sits_at_one(club):
    *hosts, late = club.members(6)
    lobbies = [await host.slash("rummy new") for host in hosts]
    assert "already has 5 tables" in (await late.slash("rummy new")).content
    assert "Which table?" in (await late.slash("rummy join")).content
    assert "already sit" in (await hosts[0].tap("Join", lobbies[1])).content
    assert "Join" in buttons(await hosts[0].within(club.guild.create_text_channel("more")).slash("rummy new"))


async def test_a_full_table_takes_nobody_else(club):
    await club.member("Ann").slash("rummy new", computers=7)
    assert "seats 8 at most" in (await club.member("Bo").slash("rummy join")).content


async def test_rematch_opens_the_same_table_and_a_second_tap_joins_it(club):
    ann, bo = players = club.members(2)
    await club.start(players, game="gin", pace="fast", rules="oklahoma=yes")
    await bo.tap("Leave the match", await bo.slash("rummy leave"))
    standings = club.public()[-1]
    lobby = await bo.tap("Rematch", standings)
    await ann.tap("Rematch", standings)
    for words in ("Gin Rummy · 2 of 2", "Oklahoma", "Fast", "**Bo** (host)"):
        assert words in text_of(lobby)


@pytest.mark.parametrize(
    "typed", ["jokers=yes target=1,000", "Jokers, target 1000", "target: 1000; jokers yes"]
)
async def test_house_rules_are_read_as_people_type_them_and_a_target_overrides_default_deals(club, typed):
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("rummy-admin rules", game="500", rules="deals=3")
    lobby = text_of(await ann.slash("rummy new", game="500", rules=typed))
    assert "First to 1,000" in lobby
    assert "Two jokers in each pack" in lobby
