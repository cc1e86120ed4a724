"""Carrying on after the bot has been off."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.club import simulated_bot
from tests.support.messages import buttons, text_of
from tests.support.staging import case


async def test_a_lobby_carries_on(club):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new", rules="ace=high")
    await club.restart(after=1800)
    await bo.tap("Join", lobby)
    await ann.tap("Start", lobby)
    assert club.table.state.match.rules["ace"] == "high"
    assert "to play" in club.table_message.content


@pytest.mark.parametrize(
    ("game", "seats", "record"),
    [("rummy", 3, "going-rummy"), ("gin", 2, "gin-knock"), ("500", 3, "500-credit")],
)
async def test_a_game_carries_on_in_mid_turn_from_the_old_buttons(club, game, seats, record):
    players = club.members(seats)
    await club.start(players, case(record), game=game)
    ann = players[0]
    await ann.slash("rummy take")
    before = club.table.state
    await club.restart()
    assert club.table.state == before
    while club.table.state.awaited == 0:
        await ann.step(club.rng)
    assert "**Bo** to play" in club.table_message.content


async def test_downtime_costs_nobody_a_turn(club, trio):
    await club.wait(60)
    await club.restart(after=3 * 24 * 3600)
    await club.wait(100)
    assert (club.table.state.awaited, club.table.state.match_revision) == (0, 1)
    await club.wait(181)
    assert club.table.state.awaited == 1, "the clock runs again"


async def test_after_20_idle_minutes_old_buttons_answer_and_the_table_updates(club):
    ann, _, _ = players = club.members(3)
    await club.start(players, case("going-rummy"), pace="slow")
    await club.wait(20 * 60)
    await ann.taps_in_panel("Draw", "K♠", "Discard K♠")
    assert "Ann drew and discarded K♠" in text_of(club.table_message)


async def test_one_unreadable_game_is_set_aside_and_the_others_go_on(club, trio, caplog):
    broken = await club.start([club.member("Di"), club.member("Ed")])
    await club.stop()
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.execute("UPDATE tables SET snapshot = substr(snapshot, 1, 500) WHERE id = ?", (broken.id,))
    await club.env.restart_bot(simulated_bot(club.settings, club.deck))
    assert f"Table {broken.id} cannot be read" in caplog.text
    assert await club.query("SELECT status FROM tables ORDER BY id") == [("live",), ("unreadable",)]
    assert "Discard K♠" in buttons(await trio[0].taps_in_panel("Draw", "K♠"))


async def test_snapshots_and_journals_hold_no_id_or_name(club, trio):
    await trio[0].tap("Draw", trio[0].panel)
    stored = str(await club.query("SELECT snapshot, steps, events FROM tables JOIN journal ON id = table_id"))
    assert "stock" in stored
    assert not any(str(player.id) in stored or f'"{player.actor.name}"' in stored for player in trio)


async def test_a_stored_table_survives_a_house_rule_that_is_newer_than_it(club):
    ann = club.member("Ann")
    lobby = await ann.slash("rummy new", computers=1)
    sql = "UPDATE tables SET snapshot = json_remove(snapshot, '$.table.rules.throw_back')"
    await club.database.write(lambda db: db.execute(sql).rowcount)
    await club.restart()
    assert "Standard rules" in text_of(await ann.tap("Rules", lobby))
    assert club.table.state.rules["throw_back"] == "no"
