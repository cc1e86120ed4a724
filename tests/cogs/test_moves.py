"""Moves by tap and by command, and what is said when one will not do."""

import pytest

from tests.support.messages import alt_of, buttons, selects, text_of
from tests.support.staging import case


async def test_a_plain_turn_is_three_taps(club, trio):
    ann = trio[0]
    ann.taps = 0
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    assert (ann.taps, club.table.state.awaited) == (3, 1)


async def test_drawing_and_going_rummy_is_two_taps(club, trio):
    ann, bo, cy = trio
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Take K♠", "Q♣", "Discard Q♣")
    await cy.taps_in_panel("Draw", "8♥", "Discard 8♥")
    assert "Your turn" in ann.panel.content, "the panel has followed the game by itself"
    ann.taps = 0
    await ann.taps_in_panel("Draw", "Go out")
    assert ann.taps == 2
    assert "**Ann** went rummy" in club.deal_result.content


async def test_one_stray_tap_never_ends_a_turn(club, trio):
    ann = trio[0]
    panel = await ann.taps_in_panel("Take 9♠")
    assert not [label for label in buttons(panel) if label.startswith("Discard")]


async def test_melds_and_lay_offs_come_ready_made_and_cards_can_be_picked_one_by_one(club, trio):
    ann, bo, cy = trio
    panel = await ann.taps_in_panel("Take 9♠")
    assert {"Meld 4♥ 5♥ 6♥", "Meld 9♣ 9♦ 9♠"} <= set(buttons(panel))
    await ann.taps_in_panel("4♥", "5♥", "6♥", "Meld 4♥ 5♥ 6♥", "K♠", "Discard K♠")
    await bo.taps_in_panel("Draw", "Q♣", "Discard Q♣")
    panel = await cy.taps_in_panel("Draw", "Lay off 7♥ on #1")
    assert "Lay off 8♥ on #1" in buttons(panel)


async def test_opening_a_panel_removes_the_one_before(club, trio):
    await trio[0].tap("My hand", club.table_message)
    assert sum("Your hand" in alt_of(message) for message in trio[0].sees()) == 1


async def test_a_take_in_mid_turn_reaches_the_table_within_seconds(club, trio):
    await trio[0].taps_in_panel("Take 9♠", "Meld 4♥ 5♥ 6♥")
    await club.wait(9)
    assert "Ann took 9♠." in text_of(club.table_message)
    assert all("Ann took 9♠." in text_of(waiting.panel) for waiting in trio[1:])


async def test_a_prompt_turn_redraws_a_waiting_panel_only_at_its_end(club, trio):
    ann, _, cy = trio
    before = text_of(cy.panel)
    await ann.taps_in_panel("Take 9♠", "K♠")
    assert text_of(cy.panel) == before
    await ann.tap("Discard K♠")
    assert "Ann took 9♠ and discarded K♠." in text_of(cy.panel)


@pytest.mark.parametrize(
    "typed",
    ["4h 5h 6h", "4H,5H,6H", "h4 h5 h6", "4-6h", "♥ 4 5 6", "♥️4 ♥️5 ♥️6", "4:hearts: 5:hearts: 6:hearts:"],
)
async def test_typed_cards_are_read_as_people_type_them(club, trio, typed):
    await trio[0].slash("rummy draw")
    await trio[0].slash("rummy meld", cards=typed)
    assert len(club.table.state.sight(0).view.melds) == 1


REFUSED = [
    ("meld", {"cards": "4h 5h 9c"}, "4♥ 5♥ 9♣ is not a meld"),
    ("meld", {"cards": "4h 5h"}, "three cards or more"),
    ("meld", {"cards": "Ah 2h 3h"}, "You do not hold"),
    ("meld", {"cards": "**@everyone**"}, "I cannot read"),
    ("meld", {"cards": "4h " * 1000}, "too long"),
    ("layoff", {"cards": "2c"}, "nothing on the table"),
    ("discard", {"card": "9s"}, "You just took 9♠"),
    ("discard", {"card": "9"}, "Which do you mean: 9♣, 9♦ or 9♠?"),
    ("discard", {"card": "Ks 2c"}, "exactly one card"),
    ("draw", {}, "had your card"),
    ("knock", {"card": "Ks"}, "no such move"),
    ("hint", {}, "Hints are off"),
]


async def test_a_refusal_is_private_says_why_and_changes_nothing(club, trio):
    ann, bo, _ = trio
    assert "starts with a card" in (await ann.slash("rummy discard", card="Ks")).content
    await ann.slash("rummy take")
    tries = [(ann, *each) for each in REFUSED]
    tries += [(bo, "draw", {}, "It is Ann's turn"), (club.member("Onlooker"), "draw", {}, "no seat")]
    before = await club.query("SELECT revision, snapshot FROM tables")
    for player, command, options, why in tries:
        reply = await player.slash(f"rummy {command}", **options)
        assert reply.ephemeral
        assert why in text_of(reply)
        assert "@everyone" not in reply.content
    assert await club.query("SELECT revision, snapshot FROM tables") == before


async def test_a_stale_button_plays_nothing_and_redraws_its_panel(club, trio):
    ann = trio[0]
    await club.restart()  # which forgets the panel, so it stays behind
    old = ann.panel
    await ann.slash("rummy take")
    reply = await ann.tap("Draw", old)
    assert "earlier moment" in reply.content
    assert "Meld 9♣ 9♦ 9♠" in buttons(reply)
    assert club.table.state.match_revision == 2


async def test_a_bug_gets_a_private_apology_and_a_log_line_with_no_cards(club, trio, caplog):
    await club.database.write(
        lambda db: db.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'holding 4h 5h 6h'); END"
        )
    )
    reply = await trio[0].slash("rummy draw")
    assert reply.ephemeral
    assert "Sorry" in reply.content
    assert "Bug in" in caplog.text
    assert "4h" not in caplog.text
    assert club.table.state.match_revision == 1
    caplog.clear()


async def offers(player, command, option, typed=""):
    return [each["value"] for each in await player.actor.autocomplete(player.channel, command, option, typed)]


async def test_autocomplete_offers_only_the_callers_cards_at_any_time(club, trio):
    ann, bo, _ = trio
    assert set(await offers(bo, "rummy discard", "card")) == {"Kh", "Kd", "Qc", "3d", "8d", "Ac", "5s"}
    assert set(await offers(bo, "rummy discard", "card", "king")) == {"Kh", "Kd"}
    assert await offers(club.member("Onlooker"), "rummy discard", "card") == []
    await ann.slash("rummy take")
    assert set(await offers(ann, "rummy meld", "cards")) == {"4h 5h 6h", "9c 9d 9s"}
    await ann.slash("rummy meld", cards="9 9 9")
    assert await offers(ann, "rummy layoff", "meld") == [1]


async def test_gin_shows_deadwood_and_knocks_on_the_second_tap(club):
    ann, bo = players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin")
    await ann.taps_in_panel("Pass")
    assert "Deadwood: **" in text_of(bo.panel)
    assert "Knock…" not in buttons(await bo.taps_in_panel("Pass"))
    await ann.taps_in_panel("Draw", "Knock…")
    assert not club.table.state.deals_done
    await ann.taps_in_panel("Knock, discarding K♦: deadwood 2")
    assert "31 − 2 = 29" in text_of(club.deal_result)


TWO_WAYS = """game gin
seats A B
deal B
hand A 5h 6h 7h 5c 5d Jc Qc Kc 10c 9c
hand B 8h 9h 2s 3s 4s Ad 4c 6d 10d Qs
upcard Ks
stock 8c
"""


async def test_the_knocker_may_choose_among_arrangements(club):
    ann, bo = players = club.members(2)
    await club.start(players, TWO_WAYS, game="gin")
    await ann.taps_in_panel("Pass")
    await bo.taps_in_panel("Pass")
    panel = await ann.taps_in_panel("Draw", "Knock…")
    ways = selects(panel)["Other ways to knock…"][1]
    await ann.choose("Other ways", "Knock, discarding 7♥: deadwood 6")
    assert len(ways) > 2
    assert "**Ann** had deadwood 6♥" in text_of(club.deal_result)


async def test_picking_the_card_just_taken_says_why_it_has_no_discard_button(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.taps_in_panel("Take 9♠", "4♥", "Discard 4♥")
    panel = await bo.taps_in_panel("Take 4♥", "4♥")
    assert "You just took 4♥" in text_of(panel)
    assert not [label for label in buttons(panel) if label.startswith("Discard")]
    assert "Discard Q♣" in buttons(await bo.taps_in_panel("Q♣"))


async def test_a_dig_in_500_rum_carries_its_duty(club):
    ann, bo, _ = players = club.members(3)
    await club.start(players, case("500-credit"), game="500")
    await ann.taps_in_panel("Draw", "Meld 5♥ 6♥ 7♥", "Q♦", "Discard Q♦")
    await bo.choose("Dig deeper", "Take 2 cards, down to 9♠")
    panel = await bo.taps_in_panel("J♠")
    assert "You dug down to 9♠" in text_of(panel)
    assert "Discard J♠" not in buttons(panel)
    await bo.taps_in_panel("J♠", "Meld 9♣ 9♦ 9♠", "J♠", "Discard J♠")
    assert "27 on the table" in text_of(club.table_message)


async def test_a_lay_off_may_name_its_meld_as_the_button_does(club, trio):
    ann, bo, cy = trio
    await ann.taps_in_panel("Take 9♠", "Meld 9♣ 9♦ 9♠", "Meld 4♥ 5♥ 6♥", "K♠", "Discard K♠")
    await bo.taps_in_panel("Draw", "Q♣", "Discard Q♣")
    await cy.slash("rummy draw")
    assert "does not fit set #1" in (await cy.slash("rummy layoff", cards="7h on 1")).content
    assert "Lay off 8♥ on #2" in buttons(await cy.slash("rummy layoff", cards="7♥ on #2"))
