"""Hints and reviews, as a player gets them."""

import re

import pytest

from bot.ai import Moment, hint
from bot.engine import Draw, new_match
from bot.engine.variants import VARIANTS
from bot.store.preferences import Preferences
from bot.ui.screen import CONTENT_LIMIT, length
from bot.ui.screens.review import review_screen
from bot.wording import say
from tests.support.computers import crowded
from tests.support.member import leave
from tests.support.messages import CARD, buttons, hand_of, text_of


@pytest.mark.parametrize("game", VARIANTS)
async def test_a_hint_gives_a_move_and_its_reason_at_a_practice_table(club, game):
    ann = club.member("Ann")
    await club.start([ann], game=game, computers=1, level="easy")
    while "Hint" not in buttons(ann.panel):  # there may be a chance to buy first
        await ann.tap("No thanks", ann.panel)
    for answer in (await ann.tap("Hint", ann.panel), await ann.slash("rummy hint")):
        assert answer.ephemeral
        move, why = answer.content.partition("💡 **")[2].splitlines()[0].split("** ")
        assert move.startswith(("Draw", "Take", "Pass"))
        assert why.endswith(".")


async def test_hints_that_the_host_allows_make_a_match_unrated(club):
    ann, bo = players = club.members(2)
    lobby = await ann.slash("rummy new")
    await bo.tap("Join", lobby)
    assert "\nRated" in text_of(lobby)
    await ann.tap("Allow hints", await ann.tap("Rules", lobby))
    assert "Unrated: hints" in text_of(lobby)
    await ann.tap("Start", lobby)
    assert not club.table.state.rated
    assert "💡" in (await players[club.table.state.awaited].slash("rummy hint")).content


async def test_a_review_privately_shows_the_turn_on_which_one_could_have_gone_out(club, trio):
    ann, bo, cy = trio
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Take K♠", "Q♣", "Discard Q♣")
    await cy.taps_in_panel("Draw", "8♥", "Discard 8♥")
    await ann.taps_in_panel("Draw", "4♥", "Discard 4♥")
    log = text_of(await club.member("Reader").tap("Log", club.table_message))
    while not club.table.state.deals_done:
        await trio[club.table.state.awaited].step(club.rng)
    result = club.deal_result
    review = await ann.tap("Review", result)
    assert review.ephemeral
    assert "On turn 4 you chose: Discard 4♥." in text_of(review)
    assert "going rummy" in review.content
    assert re.search(r"`4` \W*Ann\W* drew and discarded 4♥", log)
    assert "four of hearts" in hand_of(review).lower()
    assert "Only those who played" in (await club.member("Onlooker").tap("Review", result)).content


async def test_a_review_blames_nobody_for_a_stand_ins_moves(club, trio):
    ann, _, cy = trio
    await leave(cy)
    while not club.table.state.deals_done:
        await trio[club.table.state.awaited].step(club.rng)
    result = club.deal_result
    assert "Only those who played" in (await cy.tap("Review", result)).content
    assert "Your review" in (await ann.tap("Review", result)).content


async def test_a_review_turns_from_moment_to_moment_in_one_message(club, trio):
    ann, bo, cy = trio
    await ann.taps_in_panel("Draw", "5♥", "Discard 5♥")
    await bo.taps_in_panel("Draw", "Q♣", "Discard Q♣")
    await cy.taps_in_panel("Draw", "8♥", "Discard 8♥")
    await ann.taps_in_panel("Draw", "9♣", "Discard 9♣")
    await club.play_until(trio, lambda state: state.deals_done)
    page, seen = await ann.tap("Review", club.deal_result), []
    first, sent = page.id, len(ann.sees())
    assert "Previous" not in buttons(page)
    while True:
        seen.append((int(re.search(r"about (\d+) point", page.content)[1]), hand_of(page)))
        assert f"· {len(seen)} of" in page.content
        assert page.message.attachments
        if "Next" not in buttons(page):
            break
        page = await ann.tap("Next", page)
    assert (page.id, len(ann.sees())) == (first, sent)
    assert len(set(seen)) > 1
    assert [cost for cost, _ in seen] == sorted((cost for cost, _ in seen), reverse=True)
    page = await ann.tap("Previous", page)
    assert hand_of(page) == seen[-2][1]

    await ann.slash("preferences", text_mode=True)
    page = await ann.tap("Next", page)
    assert not page.message.attachments
    assert CARD.findall(hand_of(page)) == CARD.findall(seen[-1][1])


@pytest.mark.parametrize("text_mode", [False, True])
async def test_a_review_of_the_biggest_position_fits_one_message(club, text_mode):
    table = await club.start(
        [club.member("W" * 32)], game="500", rules="jokers=yes", computers=7, level="easy"
    )
    match = crowded(new_match("500", 8, {"jokers": "yes"}), club.rng, hand=30, pile=60)
    sight = match.play(0, Draw())[0].sight(0)
    moment = Moment(sight, hint(sight).moves, hint(sight), 50)
    screen = review_screen(
        say.spelling(text_mode), table.id, table.state, 1, [moment] * 3, 99, Preferences(text_mode=text_mode)
    )
    assert "3 of 3" in screen.content
    assert "Your hand" in screen.as_text().content
    assert length(screen.as_text().content) <= CONTENT_LIMIT
