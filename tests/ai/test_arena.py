"""`rummy-bot arena`."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from bot.ai import choose
from bot.ai.arena import Entrant, interval, play_decision, play_match, play_matches
from bot.cli.arena import arena
from bot.engine import DEALER, new_match
from bot.engine.variants import VARIANTS
from tools.games import module_for


def run(line):
    return CliRunner().invoke(arena, line.split())


def story(tally):
    """Return all of a result but its timings."""
    return tally.wins, tuple(each.turns for each in tally.thinking)


def test_the_seed_decides_the_results_whatever_the_number_of_workers():
    def stories(seed, workers):
        return [story(each) for each in play_matches("500", ("hard", "easy"), seed, 2, workers)]

    assert stories(7, 1) == stories(7, 2) != stories(8, 1)


def test_each_pair_of_matches_has_the_same_cards_with_the_seats_swapped():
    for pair in (0, 2, 4):
        first, second = (story(play_match("gin", ("normal", "normal"), 3, pair + n)) for n in (0, 1))
        assert sorted(first[0]) == [0, 1]
        assert second == (first[0][::-1], first[1][::-1])


def test_the_json_gives_the_matches_and_the_wins_in_the_order_named():
    result = run("--game 500 --matches 4 --seed 1 --workers 1 --json easy normal")
    figures = json.loads(result.stdout)
    assert figures["matches"] == sum(figures["wins"]) == 4
    assert figures["wins"][0] < figures["wins"][1]


def test_the_table_gives_shares_with_their_intervals():
    result = run("--game gin --matches 2 --workers 1 normal normal")
    assert result.stdout.splitlines()[-1].split()[:6] == ["normal", "1", "50.0%", "9.5%", "to", "90.5%"]


@pytest.mark.parametrize("game", ["oklahoma", "shanghai"])
def test_named_games_are_played_even_one_that_needs_more_than_two_seats(game):
    figures = json.loads(run(f"--game {game} --matches 1 --workers 1 --json easy baseline").stdout)
    assert (figures["matches"], len(figures["wins"]), sum(figures["wins"])) == (1, 2, 1)


def test_intervals_are_wilsons():
    assert interval(240, 400) == pytest.approx((0.5513, 0.6468), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("expert easy", "'expert' is not one of"),
        ("easy", "Missing argument 'B'"),
        ("easy easy easy", "extra argument"),
        ("--game poker easy easy", "'poker' is not one of"),
        ("--matches 0 easy easy", "--matches"),
        ("--seed x easy easy", "--seed"),
        ("--workers 0 easy easy", "--workers"),
        ("--fast easy easy", "--fast"),
    ],
)
def test_a_bad_argument_gets_one_line_that_names_it(line, cause):
    result = run(line)
    assert result.exit_code == 2
    (error,) = result.output.splitlines()
    assert cause in error


def test_each_player_gets_each_seat_and_a_trick_overrules_its_level():
    seats = []

    def note_the_seat(sight):
        seats.append(sight.view.seat)
        return choose("easy", sight, 0)

    for number in range(3):
        seats.clear()
        tally = play_match("rummy", [Entrant("unknown", note_the_seat), "easy", "easy"], 0, number)
        assert (set(seats), sum(tally.wins)) == ({-number % 3}, 1)


@pytest.mark.parametrize("game", VARIANTS)
def test_every_trick_plays_legally(game):
    for number, trick in enumerate(module_for(game).TRICKS.values()):
        rng, match = Random(number), new_match(game, 2)
        match, seated = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0], [trick, Entrant("easy")]
        while match.awaited and match.deal.turns < 10:
            seat = match.awaited[0]
            match = play_decision(match, seated[seat].choose(match.sight(seat), 0), seated, rng.shuffle)[0]
        assert match.results or match.deal.turns == 10
