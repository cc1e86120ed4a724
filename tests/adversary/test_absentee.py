"""The absentee takes a seat, and plays little or not at all."""

from tests.support.scoring import leave
from tests.support.tournaments import Night


async def test_the_absentee_wins_nothing_by_a_stand_in_and_costs_nobody_a_turn(evening, seed):
    club, rng, bo = evening.club, evening.rng, evening.bo
    players = [bo, *evening.arrive(rng.randint(1, 3))]
    rng.shuffle(players)
    pace = rng.choice(["fast", "normal", "slow"])
    if seed % 2:
        await Night.start(club, players, rounds=1, pace=pace, deals=rng.choice([1, 3]))
    else:
        await club.start(players, pace=pace)
    table, turns = club.table, (seed + 1) // 2 % 3
    for _ in range(0 if seed % 5 == 4 else rng.choice([6, 12])):
        there = evening.at(table, bo)
        if table.state.stage != "playing":
            break
        if turns and table.state.awaited == table.state.seat_of(bo.id):
            await evening.take_turn(table, there)
            turns -= 1
        elif rng.random() < 0.2:
            await evening.misbehave(there.slash, f"rummy {rng.choice(['resume', 'hand', 'pause', 'end'])}")
        else:
            await evening.play_on()
    for member in evening.punctual:
        if table.state.stage == "playing" and seed % 3 < 2:
            await leave(evening.at(table, member))
    evening.punctual.clear()  # the rest walk away
    for _ in range(12):  # each misses two turns, and a table that then pauses lapses
        if table.state.stage != "over":
            await evening.wait_until(table.state.deadline + 1)
    await evening.referee.check()
    assert table.id in evening.referee.results.judged
