"""Leaderboards, checked against plain sums of the results."""

import re
from functools import partial
from itertools import product

import pytest

from bot.store import members, settings
from bot.store.scores import ledgers, standings
from bot.store.scores.counting import ALL_TIME, RECENT
from bot.store.scores.standings import ORDERS, PAGE, Board
from tests.support.clocks import DAY
from tests.support.seeding import GUILD, record, record_many

USERS = list(range(1, 26))
NOW = 50 * DAY


def two_seasons(db):
    record_many(db, 120, USERS)
    record_many(db, 20, USERS, guild=2)
    record_many(db, 20, USERS, game="gin")
    settings.end_season(db, GUILD, 1)
    record_many(db, 80, USERS[5:], seed=1, start=30 * DAY)


def whole_board(db, board):
    pages = range(1, standings.page(db, board, 0).pages + 1)
    return [row for number in pages for row in standings.page(db, board, 0, number).rows]


def sums(db, period, computers):
    within = {ALL_TIME: "1", RECENT: f"ended_at > {NOW - 30 * DAY}"}.get(period, f"season = {period}")
    rows = db.execute(
        "SELECT user_id, count(*), sum(won), sum(points),"
        " sum((SELECT count(*) FROM results AS r WHERE r.match_id = m.id AND r.side = p.side AND rummy))"
        " FROM finishes AS p JOIN matches AS m ON m.id = match_id JOIN members ON members.id = member_id"
        " WHERE m.guild_id = ? AND game = 'rummy' AND (deals OR ending != 'ended')"
        f" AND user_id AND with_computers = ? AND {within} GROUP BY user_id",
        (GUILD, computers),
    )
    return {user: tuple(totals) for user, *totals in rows}


async def test_every_board_is_the_sum_of_its_results_in_order(database):
    await database.write(two_seasons)
    await ledgers.expire(database, GUILD, "rummy", NOW)
    for order, period, computers in product(ORDERS, (ALL_TIME, RECENT, 1, 2), (False, True)):
        rows = await database.read(
            partial(whole_board, board=Board(GUILD, "rummy", order, period, computers))
        )
        found = {
            row.user_id: (row.line.matches, row.line.wins, row.line.points, row.line.rummies) for row in rows
        }
        assert found == await database.read(partial(sums, period=period, computers=computers))
        keys = [tuple(getattr(row.line, column) for column in ORDERS[order]) for row in rows]
        assert len(keys) == len(found) > PAGE
        assert keys == sorted(keys, reverse=True)
        assert [row.place for row in rows] == [1 + keys.index(key) for key in keys]


async def test_the_last_30_days_drop_whoever_has_not_played_and_show_the_all_time_rating(database):
    await database.write(lambda db: [record(db, [1, 2], at=0), record(db, [1, 3], at=2 * DAY)])
    for now, listed in ((30 * DAY - 1, [1, 3, 2]), (30 * DAY, [1, 3]), (32 * DAY, [])):
        await ledgers.expire(database, GUILD, "rummy", now)
        recent, always = [
            await database.read(partial(whole_board, board=Board(GUILD, "rummy", "rating", period)))
            for period in (RECENT, ALL_TIME)
        ]
        assert [row.user_id for row in recent] == listed
        assert [row.line.rating for row in recent] == [row.line.rating for row in always[: len(listed)]]


def test_everyone_gets_their_own_place_on_any_page_and_can_go_to_theirs(db):
    for user in USERS:  # many are level
        record(db, [user, 100 + user % 2], rated=False)
    board = Board(GUILD, "rummy", "wins", ALL_TIME)
    for row in whole_board(db, board):
        assert standings.page(db, board, row.user_id, 2).own == row
        assert row in standings.page(db, board, row.user_id, None).rows
    assert standings.page(db, board, 999, None).own is None
    assert standings.page(db, board, 1, 99).number == 3


def test_a_hidden_member_takes_no_place(db):
    record(db, [1, 2, 3])
    record(db, [2, 3])
    board = Board(GUILD, "rummy", "points", 1)
    before = whole_board(db, board)
    members.hide(db, GUILD, 2, True)
    members.hide(db, 2, 1, True)
    assert [(row.place, row.user_id) for row in whole_board(db, board)] == [(1, 1), (2, 3)]
    assert standings.page(db, board, 2).own_hidden
    members.hide(db, GUILD, 2, False)
    assert whole_board(db, board) == before


@pytest.mark.parametrize("period", [ALL_TIME, RECENT, 1])
def test_provisional_members_come_after_established_ones_and_the_unrated_last(db, period):
    for seats in (*[[1, 2]] * 5, [3, 4]):
        record(db, seats)
    record(db, [5, 4], rated=False)
    board = Board(GUILD, "rummy", "rating", period)
    rows = whole_board(db, board)
    assert [(row.place, row.user_id) for row in rows] == [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5)]
    assert rows[1].line.rating < rows[3].line.rating
    assert [standings.page(db, board, row.user_id).own for row in rows] == rows


@pytest.mark.parametrize("order", ORDERS)
def test_each_leaderboard_query_uses_an_index_sorts_nothing_and_reads_no_result(db, order):
    record_many(db, 30, USERS)
    run = []
    db.set_trace_callback(run.append)
    for period, number in product((ALL_TIME, RECENT, 1), (2, None)):
        standings.page(db, Board(GUILD, "rummy", order, period), 3, number)
    db.set_trace_callback(None)
    plans = {
        step.replace(" TABLE", "") for sql in run for *_, step in db.execute(f"EXPLAIN QUERY PLAN {sql}")
    }
    assert any(f"COVERING INDEX standings_by_{order}" in step for step in plans)
    allowed = r"SEARCH (standings|members|ledgers) USING (?!AUTOMATIC).*|\w+ SUBQUERY \d+|CREATE BLOOM FILTER"
    assert any("members_by_name (guild_id=? AND name=?)" in step for step in plans)
    assert any("PRIMARY KEY (ledger_id=? AND member_id=? AND period=?" in step for step in plans)
    assert [step for step in plans if not re.fullmatch(allowed, step)] == []


def test_recording_and_expiring_a_match_walk_no_table(db):
    record_many(db, 10, USERS)
    run = []
    db.set_trace_callback(run.append)
    record(db, [1, 2, 3])
    assert ledgers.is_behind(db, ledgers.live(db, GUILD, "rummy"), NOW)
    db.set_trace_callback(None)
    plans = [step for sql in run for *_, step in db.execute(f"EXPLAIN QUERY PLAN {sql}")]
    assert any("standings USING PRIMARY KEY (ledger_id=? AND member_id=?)" in step for step in plans)
    assert [step for step in plans if re.match(r"SCAN [a-z]|.*AUTOMATIC", step)] == []
