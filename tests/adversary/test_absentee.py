"""The absentee takes a seat, and plays little or not at all."""

import pytest

from tests.support.member import leave
from tests.support.tournaments import Night

# What a scenario does not say is left to chance.
SCENARIOS = {
    "he never moves at an ordinary table": {"tournament": False, "his_turns": 0, "others_leave": True},
    "the others leave a tournament's table": {"tournament": True, "others_leave": True},
    "nobody leaves": {"others_leave": False},
    "nobody plays at all": {"steps": 0},
}


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_the_absentee_wins_nothing_by_a_stand_in_and_costs_nobody_a_turn(evening, scenario):
    club, rng, bo = evening.club, evening.rng, evening.bo
    plan = {
        "tournament": rng.choice([False, True]),
        "his_turns": rng.randint(0, 2),
        "steps": rng.choice([6, 12]),
        "others_leave": rng.choice([False, True]),
    } | SCENARIOS[scenario]
    players = [bo, *evening.arrive(rng.randint(1, 3))]
    rng.shuffle(players)
    pace = rng.choice(["fast", "normal", "slow"])
    if plan["tournament"]:
        await Night.start(club, players, rounds=1, pace=pace, deals=rng.choice([1, 3]))
    else:
        await club.start(players, pace=pace)
    table, turns = club.table, plan["his_turns"]
    for _ in range(plan["steps"]):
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
        if table.state.stage == "playing" and plan["others_leave"]:
            await leave(evening.at(table, member))
    evening.punctual.clear()  # the rest walk away
    for _ in range(12):  # each misses two turns, and a table that then pauses lapses
        if table.state.stage != "over":
            await evening.wait_until(table.state.deadline + 1)
    await evening.referee.check()
    assert table.id in evening.referee.results.judged
