"""Indian Rummy at a table: dropping, declaring, and being out of the pool."""

from bot.engine.cards import spell
from tests.support.messages import alt_of, buttons, text_of
from tests.support.staging import case


async def drop(player, points=20):
    await player.slash("rummy drop")
    await player.tap(f"Drop for {points}", player.panel)


async def test_the_panel_says_what_is_lacking_and_offers_only_a_valid_declaration(club):
    ann, bo, cy, di = players = club.members(4)
    record = case("indian-declare").replace("10h 10h 2h", "10h 2h").partition("A draw")[0]
    table = await club.start(players, record, game="indian")
    assert "Wild: **sevens**. You need a pure sequence. Cost now: **31**." in bo.panel.content
    assert "Wild in your hand: seven of spades" in alt_of(bo.panel)
    await ann.tap("Draw", ann.panel)
    assert not any(label.startswith("Declare") for label in buttons(ann.panel))
    await ann.taps_in_panel("10♣", "Discard 10♣")
    await bo.tap("Drop for 20…", bo.panel)
    assert "costs you **20 points**" in bo.panel.content
    assert table.state.awaited == 1
    await bo.tap("Drop for 20", bo.panel)
    await cy.tap("Draw", cy.panel)
    assert not any(label.startswith("Declare") for label in buttons(cy.panel))
    before = table.state.match
    assert "only one sequence" in (await cy.slash("rummy declare", card="9h")).content
    assert table.state.match == before
    await cy.slash("rummy discard", card="10c")
    await di.taps_in_panel("Draw", "10♥", "Discard 10♥")
    await ann.taps_in_panel("Draw")
    await ann.slash("rummy declare", card="4d")
    assert table.state.match.totals == (0, 20, 78, 26)
    assert "**Bo** dropped" in text_of(club.deal_result)
    assert "A♣" not in text_of(club.deal_result)
    assert "ace of clubs" not in alt_of(club.deal_result)


async def put_the_first_out(club):
    """Of three, Ann goes out on 40 in the first deal, and Bo has 20. Cy starts the second."""
    ann, bo, cy = players = club.members(3)
    table = await club.start(players, case("indian-pool"), game="indian", target=40)
    await ann.taps_in_panel("Draw", "10♣", "Discard 10♣")
    await drop(bo)
    await cy.taps_in_panel("Draw", "10♥", "Discard 10♥")
    await drop(ann, 40)
    return table, players


async def pass_the_turn(table, player):
    await player.slash("rummy draw")
    await player.slash("rummy discard", card=spell(table.state.sight(table.state.awaited).view.hand[0]))


async def test_whoever_is_out_is_free_and_is_placed_by_when_they_went_out(club):
    table, (ann, bo, cy) = await put_the_first_out(club)
    assert "You are out of the pool" in ann.panel.content
    await club.restart()
    table = club.table
    assert "You are out of the pool" in (await ann.tap("My hand", club.table_message)).content
    await ann.slash("rummy new")
    assert club.table.state.seat_of(ann.id) == 0
    for player in (cy, bo, cy):
        await pass_the_turn(table, player)
    await drop(bo, 40)
    assert table.state.match.totals == (40, 60, 0)
    assert await club.placings() == [(3, 0), (2, 0), (1, 1)]
    assert "Your review of deal 2" in (await bo.tap("Review", bo.panel)).content


async def test_a_leaver_is_placed_below_someone_who_is_out_who_cannot_keep_a_match_going(club):
    _, (_, bo, _) = await put_the_first_out(club)
    await bo.tap("Leave the match", await bo.slash("rummy leave"))
    assert await club.placings() == [(2, 0), (3, 0), (1, 1)]


async def test_a_table_with_only_computers_left_ends_at_once(club):
    ann = club.member("Ann")
    table = await club.start([ann], case("indian-pool"), game="indian", computers=2, target=20, rules="cap=1")
    await drop(ann)
    assert (table.state.stage, table.state.deals_done, table.state.places[0]) == ("over", 1, 3)
    assert "Everyone but the computers is out" in text_of(club.standings)
