"""The entrant has players come and go in a tournament at tables of two, to get an easy bye or opponent."""

import random

import pytest

from bot.engine.cards import spell
from bot.engine.typed import card
from bot.tournaments.standings import standings
from tests.support.tournaments import Night

KNOCKS = [card(each) for each in ["5h", "6h", "7h", "9c", "9d", "9s", "Jc", "Qc", "Kc", "2d"]]


@pytest.fixture
def quick_deals(evening, monkeypatch):
    """Deal either seat a hand that can knock at once. The other hand is random, and so is the score."""

    def shuffle(cards):
        random.Random.shuffle(evening.rng, cards)
        if KNOCKS[0] in cards:
            rest, at = [each for each in cards if each not in KNOCKS], evening.rng.choice([0, 10])
            cards[:] = rest[:at] + KNOCKS + rest[at:]

    monkeypatch.setattr(evening.club.deck._rng, "shuffle", shuffle)


async def play_out(evening, night, table):
    """Both pass the first card, and so have moved. Whoever can then knocks."""
    for _ in range(2):
        await night.seated(table)[table.state.awaited].slash("rummy pass")
    while (seat := table.state.awaited) is not None:
        player = night.seated(table)[seat]
        if not table.state.has_drawn:
            await player.slash("rummy draw")
        spare = [each for each in table.state.sight(seat).view.hand if each not in KNOCKS]
        answer = await player.slash(
            "rummy knock" if len(spare) == 1 else "rummy discard", card=spell(spare[0])
        )
        assert table.state.awaited != seat, answer.content
    await evening.referee.check()


async def come_or_go(night):
    """Whoever has left comes back. If nobody has, an opponent of the last leaves, which is the hard case."""
    state = night.state
    if gone := set(range(len(state.entrants))) - set(state.active):
        await night.players[gone.pop()].slash("tournament join")
        return
    last = standings(len(state.entrants), state.rounds)[-1].player
    met = [each for seating in state.seatings() if last in seating.players for each in seating.players]
    await night.players[next(each for each in met if each != last)].slash("tournament leave")


async def test_the_entrant_gets_no_bye_or_rematch_that_is_not_due(evening, seed, quick_deals):
    club, rng, bo = evening.club, evening.rng, evening.bo
    count, rounds, wanders = [(5, 3, 0), (4, 2, 1), (6, 5, 0), (5, 5, 0), (6, 3, 0.5), (5, 4, 0.5)][seed % 6]
    night = await Night.start(club, [bo, *evening.arrive(count - 1)], game="gin", rounds=rounds)
    await evening.referee.check()
    for _ in range(rounds - 1):
        for table in night.tables:
            await play_out(evening, night, table)
        if rng.random() < wanders:
            await evening.misbehave(come_or_go, night)
        await evening.wait_until(night.state.deadline + 1)
    assert len(night.state.rounds) == rounds and night.tables
