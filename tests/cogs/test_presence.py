"""Leaving, pausing, ending and lapsing."""

from tests.support.clocks import DAY
from tests.support.member import leave
from tests.support.messages import buttons, text_of
from tests.support.staging import as_if_moved, case


async def test_leaving_asks_first(club, trio):
    await trio[1].tap("Stay", await trio[1].slash("rummy leave"))
    assert club.table.state.present == [0, 1, 2]


async def test_a_stand_in_takes_a_left_seat_and_hosting_passes_on(club, unrated_trio):
    ann, bo, _ = unrated_trio
    await leave(ann)
    assert "Ann (left)" in text_of(club.table_message)
    assert "**Bo** to play" in club.table_message.content
    assert "no seat" in (await ann.tap("My hand", club.table_message)).content
    assert "Paused" in (await bo.slash("rummy pause")).content


async def test_leaving_is_last_place_and_the_last_one_left_wins(club, trio):
    ann, bo, cy = trio
    as_if_moved(club.table, cy)
    await leave(ann)
    await leave(bo)
    assert "**Cy** wins, as the last one" in club.public()[-1].content
    assert await club.placings() == [(2, 0), (2, 0), (1, 1)]


async def test_a_leader_who_leaves_still_comes_last(club):
    ann, bo, cy = players = club.members(3)
    await club.start(players, case("going-rummy"), deals=2)
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Draw", "Q♣", "Discard Q♣")
    await cy.taps_in_panel("Take Q♣", "8♥", "Discard 8♥")
    await ann.taps_in_panel("Draw", "Go out")
    await leave(ann)
    await club.play_out([bo, cy])
    assert (await club.placings())[0] == (3, 0)


async def test_when_the_only_person_leaves_the_computers_stop(club):
    ann = club.member("Ann")
    await club.start([ann], computers=2)
    await leave(ann)
    assert not club.bot.services.registry.tables
    assert [won for _, won in await club.placings()] == [0, 0, 0]


async def test_a_paused_table_takes_no_move_until_a_player_resumes(club, unrated_trio):
    ann, bo, _ = unrated_trio
    await ann.slash("rummy pause")
    await club.wait(13 * DAY)
    assert "paused" in (await ann.slash("rummy draw")).content
    assert "no seat" in (await club.member("Onlooker").tap("Resume")).content
    await bo.tap("Resume", club.table_message)
    await club.wait(170)
    assert (club.table.state.awaited, club.table.state.match_revision) == (0, 1)


async def test_ending_early_takes_every_other_player_and_has_no_winner(club, trio):
    ann, bo, cy = trio
    vote = await bo.slash("rummy end")
    assert {user.id for user in vote.message.mentions} == {ann.id, cy.id}
    await ann.tap("Agree", vote)
    await ann.tap("Agree", vote)
    assert not await club.placings()
    await cy.tap("Agree", vote)
    assert [won for _, won in await club.placings()] == [0, 0, 0]
    assert "ended early" in text_of(ann.find("Rematch"))


async def test_a_vote_goes_on_without_one_who_leaves_unless_it_was_theirs(club):
    ann, bo, cy, di = players = club.members(4)
    await club.start(players)
    withdrawn = await di.slash("rummy end")
    await leave(di)
    assert "settled" in (await ann.tap("Agree", withdrawn)).content
    await bo.tap("Agree", await ann.slash("rummy pace", pace="fast"))
    await leave(cy)
    assert (club.table.state.pace, club.table.state.vote) == ("fast", None)


async def test_a_member_with_manage_messages_ends_a_table_alone_after_a_question(club, trio):
    assert "no seat" in (await club.member("Onlooker").slash("rummy end")).content
    moderator = club.member("Mod", manage_messages=True)
    first, second = await moderator.slash("rummy end"), await moderator.slash("rummy end")
    assert not await club.placings()
    await moderator.tap("End it", first)
    assert "closed" in (await moderator.tap("End it", second)).content
    assert await club.query("SELECT ending FROM matches") == [("ended",)]


async def test_a_moderator_is_asked_which_of_several_tables(club, trio):
    first = club.table
    await club.member("Di").slash("rummy new")
    moderator = club.member("Mod", manage_messages=True)
    which = await moderator.slash("rummy end")
    await moderator.tap("End it", await moderator.tap(f"End table {first.id}…", which))
    assert [table.state.stage for table in club.bot.services.registry.tables.values()] == ["lobby"]


async def test_a_lobby_lapses_after_15_minutes(club):
    lobby = await club.member("Ann").slash("rummy new")
    await club.wait(14 * 60)
    assert "Join" in buttons(lobby)
    await club.wait(61)
    assert "closed before anyone started" in lobby.content
    assert not buttons(lobby)
    assert not await club.query("SELECT * FROM tables")


async def test_a_paused_table_lapses_after_14_days_with_no_winner(club, unrated_trio):
    await unrated_trio[0].slash("rummy pause")
    await club.wait(14 * DAY - 60)
    assert not await club.placings()
    await club.wait(120)
    assert "lapsed" in club.public()[-1].content
    await club.restart(after=DAY)
    assert await club.query("SELECT ending FROM matches") == [("lapsed",)]
    assert [won for _, won in await club.placings()] == [0, 0, 0]


async def test_the_more_button_reaches_the_same_things_as_the_commands(club, unrated_trio):
    ann = unrated_trio[0]
    assert "Paused" in (await ann.taps_in_panel("More", "Pause")).content
    assert "Your turn" in (await ann.taps_in_panel("Resume", "More", "Leave…", "Stay")).content
    await ann.taps_in_panel("More", "End the match…")
    assert "Waiting for Bo and Cy" in text_of(club.table_message)


async def test_the_last_agreement_to_end_is_asked_twice_if_it_comes_from_the_panel(club):
    ann, bo = players = club.members(2)
    await club.start(players)
    await ann.slash("rummy end")
    await bo.taps_in_panel("More", "End the match…")
    assert not await club.placings()
    await bo.taps_in_panel("End it")
    assert await club.placings()


async def test_a_request_to_end_lapses_with_the_deal(club):
    ann, bo = players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin")
    vote = await ann.slash("rummy end")
    for player, command in ((ann, "pass"), (bo, "pass"), (ann, "draw")):
        await player.slash(f"rummy {command}")
    await ann.slash("rummy knock", card="Kd")
    assert "settled" in (await bo.tap("Agree", vote)).content
