"""The house rules that families play, through the real bot."""

import re

from tests.support.messages import buttons, text_of
from tests.support.staging import as_if_moved, case


async def test_a_penalty_match_says_so_and_the_lowest_total_wins(club):
    ann, _, _ = players = club.members(3)
    await club.start(players, case("house-penalty"), target=80, rules="lowest score wins")
    as_if_moved(club.table, *players)
    assert "Ends at 80, lowest wins" in text_of(club.table_message)
    assert "Once someone has 80, the **lowest** total wins" in text_of(await ann.slash("rules"))
    await ann.slash("rummy take")
    await ann.tap("Go out")
    assert "45 × 2 = 90" in text_of(next(each for each in club.public() if "penalties" in each.content))
    assert await club.placings() == [(1, 1), (3, 0), (2, 0)]
    assert await club.query("SELECT points FROM finishes ORDER BY seat") == [(0,), (90,), (70,)]
    board = text_of(await ann.slash("leaderboard", by="points"))
    assert re.findall(r"(\d+) points", board) == ["90", "20", "0"]
    assert "Best deal" not in text_of(await ann.slash("stats"))


async def test_rules_that_name_a_game_open_it_and_are_suggested_as_they_are_typed(club):
    ann = club.member("Ann")
    found = await ann.actor.autocomplete(ann.channel, "rummy new", "rules", "ace")
    assert "ace=high" in [each["value"] for each in found]
    await ann.slash("rummy new", rules="Oklahoma gin")
    state = club.table.state
    assert (state.game, state.variant.departures(state.rules)) == ("gin", {"oklahoma": "yes"})


async def test_a_second_meld_is_neither_offered_nor_accepted(club):
    ann, _, _ = players = club.members(3)
    await club.start(players, case("house-penalty"), rules="One meld a turn.")
    await ann.slash("rummy take")
    panel = await ann.slash("rummy meld", cards="4-6h")
    assert not [label for label in buttons(panel) if label.startswith(("Meld", "Go out"))]
    assert "only one new meld a turn" in (await ann.slash("rummy meld", cards="9 9 9")).content


async def test_eight_seats_play_rummy_to_the_end_under_every_new_rule(club):
    ann = club.member("Ann")
    rules = "penalty scoring, one meld per turn, jokers, two decks"
    table = await club.start([ann], computers=7, level="normal", deals=1, rules=rules)
    await club.play_out([ann])
    match = table.state.match
    assert match.seats == 8
    assert {match.totals[seat] for seat in table.state.winners} == {min(match.totals)}
