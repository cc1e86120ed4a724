"""A round's time limit, which never takes a turn from a player who meets their deadline."""

import re

from msgspec.structs import replace

from tests.support.member import mover
from tests.support.messages import text_of
from tests.support.tournaments import Night


async def table_with(club, seconds, pace):
    """Start a round, as if its limit were this many seconds away."""
    night = await Night.start(club, 2, game="gin", pace=pace, rounds=1, deals=5)
    (table,) = night.tables
    ends_at = table.state.turn_began + seconds
    limited = replace(table.state.tournament, ends_at=ends_at)
    with club.env.time_context():
        await table.change(lambda state: replace(state, tournament=limited))
    for player in night.seated(table):
        await player.slash("rummy hand")
    return night, table


async def play_at_the_last_moment(night, table):
    club, players, turn = night.club, night.seated(table), table.state.clock_epoch
    promised = int(re.search(r"Your turn.*<t:(\d+):R>", mover(table, players).panel.content)[1])
    await club.wait(promised - club.env.now().timestamp() - 3)
    assert (table.state.stage, table.state.clock_epoch) == ("playing", turn)
    while table.state.clock_epoch == turn and table.state.stage == "playing":
        await club.step(table, players)


async def test_a_stalled_match_ends_as_it_stands_by_the_limit_and_every_turn_has_its_time(club):
    night, table = await table_with(club, 700, "normal")
    ends_at = table.state.tournament.ends_at
    shown = f"ends <t:{club.bot.services.clock.on_wall(ends_at)}:R> at the latest"
    assert any(shown in each.content for each in club.public(night.place_of(table)))
    while table.state.stage == "playing":
        await play_at_the_last_moment(night, table)
    assert 0 < night.seconds_until(ends_at) < 180
    assert "The round's time is up" in text_of(club.public(night.place_of(table))[-1])
    assert night.points == {"Ann": 6, "Bo": 6}


async def test_a_slow_round_has_no_limit_even_if_it_was_stored_with_one(club):
    night, table = await table_with(club, 3600, "slow")
    for _ in range(2):
        await club.wait(12 * 3600)
        turn, players = table.state.clock_epoch, night.seated(table)
        assert table.state.stage == "playing"
        await mover(table, players).slash("rummy hand")
        while table.state.clock_epoch == turn:
            await club.step(table, players)
    assert not any("at the latest" in each.content for each in club.public(night.place_of(table)))


async def test_time_lost_to_failed_writes_is_given_back_to_the_round(club):
    night, table = await table_with(club, 700, "normal")
    await club.database._writer.execute("PRAGMA query_only=ON")
    await club.wait(900)
    await club.database._writer.execute("PRAGMA query_only=OFF")
    await club.wait(31)
    assert table.state.stage == "playing" and night.seconds_until(table.state.tournament.ends_at) > 660
    await play_at_the_last_moment(night, table)
    assert table.state.stage == "playing"
