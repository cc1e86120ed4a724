"""Going down, swapping and scoring at Contract Rummy, through the real bot."""

import pytest

from tests.support.messages import alt_of, buttons, text_of
from tests.support.positions import position
from tests.support.staging import case, stage


@pytest.fixture
async def drawn(club):
    """Ann has drawn, and holds a set and a run: 5♣ 5♦ 5♦ 5♥ 5♠ 4♠ 5♠ Joker 7♠ 9♠ 9♦."""
    players = club.members(3)
    await club.start(players, case("contract-swap"), game="contract", pace="slow", rules="first=2 deals=1")
    await players[0].tap("Draw")
    return players


def tabled(club):
    return [len(meld.cards) for meld in club.table.state.match.deal.melds]


async def test_the_panel_names_the_contract_and_how_near_the_hand_is(club, drawn):
    assert "Contract 2:** a set and a run. You are 3 cards short" in drawn[1].panel.content
    assert "Go down" in buttons(drawn[0].panel)


async def test_another_arrangement_is_built_in_the_draft_and_judged_whole(club, drawn):
    ann, bo, _ = drawn
    await ann.slash("rummy meld", cards="4s 5s joker 7s")
    assert "Still to add: a set." in ann.panel.content
    assert "not finished" in text_of(await ann.slash("rummy discard", card="9d"))
    assert "0 melds" in alt_of(await bo.slash("rummy hand"))
    await club.restart()
    await ann.slash("rummy hand")
    await ann.taps_in_panel("5♣", "5♥", "5♠", "Go down", "9♦", "Discard 9♦")
    assert "put down 4♠ 5♠ Joker(6♠) 7♠, put down 5♣ 5♥ 5♠" in text_of(club.table_message)


async def test_a_stand_in_drops_an_unfinished_contract_and_plays_on(club, drawn):
    await drawn[0].slash("rummy meld", cards="5c 5d 5h")
    await club.wait(24 * 3600 + 1)
    assert (club.table.state.awaited, sorted(tabled(club))) == (1, [3, 4])


@pytest.mark.parametrize("typed", ["5c 5d 5h / 4s 5s joker=6s 7s", "5♣ 5♦ 5♥/4 5 7 of spades and a joker"])
async def test_a_contract_is_typed_with_a_slash(club, drawn, typed):
    await drawn[0].slash("rummy meld", cards=typed)
    await drawn[0].slash("rummy discard", card="9d")
    assert tabled(club) == [3, 4]


async def test_a_swap_by_command_and_going_out_by_button(club, drawn):
    ann, bo, cy = drawn
    await ann.slash("rummy meld", cards="5c 5d 5h / 4s 5s joker 7s")
    assert "from your next one" in text_of(await ann.slash("rummy layoff", cards="5s"))
    await ann.slash("rummy discard", card="9d")
    for player, card in ((bo, "2h"), (cy, "2s"), (ann, None)):
        await player.slash("rummy draw")
        if card:
            await player.slash("rummy discard", card=card)
    assert "No wild card on the table stands for 9♠" in text_of(await ann.slash("rummy swap", card="9s"))
    await ann.slash("rummy swap", card="six of spades for the joker in #2")
    await ann.tap("Go out")
    assert "**Ann** wins" in text_of(club.standings)
    assert await club.query("SELECT place, points, board_points FROM finishes ORDER BY seat") == [
        (1, 0, 78),
        (2, 77, 1),
        (3, 78, 0),
    ]


async def test_a_contract_with_many_jokers_still_fits_its_button(club):
    ann, *_ = players = club.members(8)
    await club.start(players, game="contract")
    hand = "10c 10d Kh Kh Ks 4h 5d" + " joker" * 6
    others = [f"{rank}s" for rank in range(2, 9)]
    stage(club, position(hand, *others, game="contract", drawn=True, state={"contract": 6}))
    await ann.tap("Go down", await ann.slash("rummy hand"))
    assert "3 melds" in alt_of(ann.panel)


async def test_the_match_has_no_target_to_set(club):
    assert "no house rule called “target”" in text_of(
        await club.member("Ann").slash("rummy new", game="contract", target=100)
    )
