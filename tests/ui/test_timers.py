import asyncio
import sqlite3
from contextlib import closing

from bot.ui.delivery.reply import DEFER_AFTER
from bot.ui.delivery.timers import Timers
from tests.support.staging import case


async def test_timers_fire_in_order_unless_cancelled():
    now = 0
    timers, fired, done = Timers(lambda: now), [], asyncio.Event()
    timers.call_later(3600, lambda: fired.append("never"))
    for number in range(300):
        timer = timers.call_later(0.05 - number / 10_000, lambda number=number: fired.append(number))
        if number > 3:
            timer.cancel()
    timers.call_later(0.06, done.set)
    now = 1
    await done.wait()
    timers.close()
    assert fired == [3, 2, 1, 0]


async def test_a_slow_machine_changes_no_answer_and_moves_no_clock(club, trio):
    began = club.env.now()
    with closing(sqlite3.connect(club.settings.database, check_same_thread=False)) as rival:
        rival.execute("BEGIN IMMEDIATE")  # the move's commit waits, for longer than an answer may be held
        asyncio.get_running_loop().call_later(DEFER_AFTER + 0.1, rival.rollback)
        await trio[0].taps_in_panel("Take 9♠")
    assert club.env.now() == began


async def test_simulator_does_not_wait_for_a_redraw_that_is_nearly_due(club):
    ann, bo, cy = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.taps_in_panel("Take 9♠", "K♠", "Discard K♠")
    await bo.taps_in_panel("Take K♠", "Q♣", "Discard Q♣")
    await cy.taps_in_panel("Draw", "8♥", "Discard 8♥")
    await ann.taps_in_panel("Take 8♥")
    shown = club.table_message.edited_at, club.env.now()
    await club.env.settle()  # it would wait out any timer of the event loop's
    assert (club.table_message.edited_at, club.env.now()) == shown
    requests = len(club.env.http_requests)
    await club.wait(8)
    assert len(club.env.http_requests) > requests


async def test_simulator_does_not_wait_for_a_turn_clock(club):
    table = await club.start(club.members(2), pace="fast")
    await club.wait(57)
    await club.env.settle()
    assert table.state.match_revision == 1
    await club.wait(4)
    assert table.state.match_revision > 1
