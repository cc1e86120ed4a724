"""Rules that a table could not play are refused when they are asked for, and never only at the start."""

from tests.support.messages import text_of

TOO_FEW = "These rules need 61 cards for 4 players"


async def test_the_join_or_the_change_that_breaks_the_rules_is_refused(club):
    ann, bo = club.members(2)
    assert TOO_FEW in (await ann.slash("rummy new", rules="cards=13", computers=3)).content
    lobby = await ann.slash("rummy new", rules="cards=13", computers=2)
    assert TOO_FEW in (await bo.tap("Join", lobby)).content
    assert TOO_FEW in (await ann.tap("Add computer", lobby)).content
    await ann.tap("Rules", lobby)
    await ann.choose("Change house rules", "The deal")
    page = await ann.choose("Cards dealt", "10 cards each")
    await bo.tap("Join", lobby)
    assert TOO_FEW in (await ann.choose("Cards dealt", "13 cards each", message=page)).content
    assert (len(club.table.state.chairs), club.table.state.rules.cards) == (4, 10)


async def test_a_lobby_that_a_leaver_breaks_says_so(club):
    ann = club.member("Ann")
    lobby = await ann.slash("rummy new", rules="cards=11", computers=6)  # seven players get a second pack
    await ann.tap("Rules", lobby)
    await ann.tap("Remove a computer")
    assert "cards for 6 players" in text_of(lobby)


async def test_a_tournament_has_tables_that_its_rules_allow(club):
    ann = club.member("Ann")
    assert TOO_FEW in (await ann.slash("tournament new", rules="cards=13", seats=4)).content
    await ann.slash("tournament new", rules="cards=13")
    (tournament,) = club.bot.services.tournaments.running()
    assert tournament.state.terms.seats == 3


async def test_a_default_that_no_table_could_play_is_refused(club):
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin rules", rules="minimum=40")
    assert "Drop one of the two rules" in (await boss.slash("rummy-admin rules", rules="melds=one")).content
    assert "Drop one of the two rules" in (await boss.slash("rummy new", rules="melds=one")).content
    assert "First melds must be worth 40" in text_of(await boss.slash("rummy new"))


async def test_a_game_for_three_says_so_and_its_practice_has_two_computers(club):
    ann, bo = club.members(2)
    assert "at least **3** players" in text_of(
        await ann.slash("rummy new", game="contract", rules="contracts=ten")
    )
    await ann.slash("tournament new", game="shanghai")
    await bo.slash("tournament join")
    assert "3" in (await ann.slash("tournament start")).content
    assert club.bot.services.tournaments.running()[0].state.stage == "sign_up"
    await bo.tap("Play a practice game", await bo.slash("rules", game="shanghai"))
    assert (club.table.state.game, len(club.table.state.chairs)) == ("shanghai", 3)
