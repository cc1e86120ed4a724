import asyncio
import time

from bot.ui.delivery.timers import Timers
from tests.support.sim import case


async def test_timers_fire_in_order_unless_cancelled():
    timers, fired, done = Timers(time.monotonic), [], asyncio.Event()
    timers.call_later(3600, lambda: fired.append("never"))
    for number in range(300):
        timer = timers.call_later(0.05 - number % 2, lambda number=number: fired.append(number))
        if number > 3:
            timer.cancel()
    timers.call_later(0.06, done.set)
    await done.wait()
    timers.close()
    assert fired == [1, 3, 0, 2]


async def test_simulator_does_not_wait_for_a_redraw_that_is_nearly_due(club):
    ann, _, _ = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.taps_in_panel("Take 9♠")
    shown = club.table_message.edited_at, club.env.now()
    await club.env.settle(timeout=30)  # it would wait out any timer of the event loop's within that
    assert (club.table_message.edited_at, club.env.now()) == shown
    requests = len(club.env.http_requests)
    await club.wait(8)
    assert len(club.env.http_requests) > requests


async def test_simulator_does_not_wait_for_a_turn_clock(club):
    table = await club.start(club.members(2), pace="fast")
    await club.wait(57)
    await club.env.settle(timeout=90)
    assert table.state.match_revision == 1
    await club.wait(4)
    assert table.state.match_revision > 1
