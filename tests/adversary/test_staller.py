"""The staller takes all the time that he can in a tournament, during which the disk is full for a while."""

from bot.engine.cards import spell
from tests.support.tournaments import Night


async def test_the_staller_and_a_full_disk_cost_nobody_a_turn(evening, seed):
    """Everybody draws, and throws a card just before their panel's deadline, so the deal never ends."""
    club, rng, bo = evening.club, evening.rng, evening.bo
    pace = "slow" if seed % 3 == 1 else rng.choice(["fast", "normal"])
    players = [bo, *evening.arrive(1)]
    await Night.start(club, players, rounds=1, pace=pace, deals=1)
    table, fails_in, sleeps_in = club.table, rng.randrange(1, 3), rng.randrange(2)
    for turn in range(3 if pace == "slow" else 40):
        if table.state.stage != "playing":
            break
        player = evening.at(table, next(each for each in players if each.id == evening.awaited(table).id))
        if turn == fails_in:
            await evening.fail_writes(player, rng.choice([20, 200, 900]))
        deadline = await evening.deadline_on_panel(table, player)
        if player.id == bo.id and turn // 2 == sleeps_in:
            await evening.wait_until(deadline + 1)
            await evening.misbehave(evening.rename, bo)
            continue
        await evening.wait_until(deadline - 2)
        await player.slash("rummy draw")
        await player.slash("rummy discard", card=spell(table.state.sight(table.state.awaited).view.hand[0]))
        await evening.referee.check()
    assert table.state.ending == (None if pace == "slow" else "time_up")
