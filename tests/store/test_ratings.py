"""Which matches move ratings, and by how much."""

import random
import sqlite3

import pytest

from bot.store import settings
from bot.store.scores import results, standings
from bot.store.scores.counting import ALL_TIME
from bot.store.scores.ratings import Skill, rate
from bot.store.scores.standings import Board
from tests.support.seeding import GUILD, finished, record


def gains(db, users, **how):
    changes = results.rating_changes(db, record(db, users, **how))
    return [after - before for before, after in changes.values()]


def line(db, user, period=ALL_TIME, computers=False):
    own = standings.page(db, Board(GUILD, "rummy", "wins", period, computers), user).own
    return own and own.line


def test_beating_five_counts_for_more_than_beating_one(db):
    one, two, five = (gains(db, list(range(10 * n, 11 * n)))[0] for n in (2, 3, 6))
    assert 0 < one < two < five


def test_ratings_follow_the_finishing_order_and_not_the_seats_or_the_points(db):
    third, first, second = gains(db, [1, 2, 3], places=[3, 1, 2], points=[90, 5, 0])
    assert first > second > third


def test_players_who_tie_move_alike(db):
    first, second, last = gains(db, [1, 2, 3], places=[1, 1, 3])
    assert first == second > 0 > last


def test_partners_move_together():
    after = rate([Skill()] * 4, [(1, 0), (3, 1), (1, 0), (3, 1)])
    assert after[0] == after[2] > after[1] == after[3]


def test_a_win_never_lowers_a_rating_and_a_loss_between_two_never_raises_one():
    rng = random.Random(0)
    for _ in range(300):
        before = [Skill(rng.uniform(5, 45), rng.uniform(0.5, 25 / 3)) for _ in range(2)]
        winner, loser = rate(before, [(1, 0), (2, 1)])
        assert winner.shown >= before[0].shown
        assert loser.shown <= before[1].shown


@pytest.mark.parametrize(
    "how",
    [{"rated": False}, {"deals": 0, "ending": "last_one_left"}, {"void": True}, {"ending": "ended"}],
    ids=str,
)
def test_a_match_that_is_unrated_has_no_finished_deal_or_has_no_winner_counts_but_moves_no_rating(db, how):
    assert gains(db, [1, 2], **how) == []
    counted = line(db, 1)
    assert (counted.matches, counted.rated) == (1, 0)
    assert counted.wins == (how.get("ending") != "ended")
    assert counted.points == 10 * how.get("deals", 1)


def test_matches_against_computers_are_tallied_apart(db):
    assert gains(db, [1, 2, None], rummy=True) == []
    assert line(db, 1) is None
    practice = line(db, 1, computers=True)
    assert (practice.matches, practice.wins, practice.points, practice.rummies) == (1, 1, 20, 1)


def test_each_server_and_game_has_its_own_ratings(db):
    first = results.rating_changes(db, record(db, [1, 2]))
    assert first[0][0] == 1000
    assert results.rating_changes(db, record(db, [1, 2], guild=2)) == first
    assert results.rating_changes(db, record(db, [1, 2], game="gin")) == first
    assert results.rating_changes(db, record(db, [1, 2]))[0][0] == first[0][1]


def test_a_rating_is_provisional_until_the_fifth_rated_match(db):
    marks = []
    for _ in range(5):
        record(db, [1, 2])
        record(db, [1, 2], rated=False)
        marks.append(line(db, 1).provisional)
    assert marks == [True, True, True, True, False]


def test_a_new_season_starts_ratings_afresh_while_the_all_time_one_carries_on(db):
    first = results.rating_changes(db, record(db, [1, 2]))
    assert settings.end_season(db, GUILD, 1)
    assert results.rating_changes(db, record(db, [1, 2])) == first
    assert line(db, 1, period=1).rating == line(db, 1, period=2).rating < line(db, 1).rating


def test_a_match_cannot_be_recorded_twice(db):
    results.record(db, finished(7, [1, 2]))
    with pytest.raises(sqlite3.IntegrityError):
        results.record(db, finished(7, [1, 2]))
    assert line(db, 1).matches == 1
