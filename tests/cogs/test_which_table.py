"""Which table a command means, when its member sits at several."""

from tests.support.clocks import play_a_turn
from tests.support.member import forged, leave
from tests.support.messages import buttons, text_of
from tests.support.tournaments import Night


async def test_a_command_means_the_table_where_it_is_typed(club):
    ann, bo = players = club.members(2)
    here = await club.start([ann], computers=1, level="easy")
    night = await Night.start(club, players, game="rummy", seats=2)
    (in_thread,) = night.tables
    if in_thread.state.people[in_thread.state.awaited].id == bo.id:
        await play_a_turn(club, bo)
    await ann.slash("rummy draw")
    assert (here.state.has_drawn, in_thread.state.has_drawn) == (True, False)
    await ann.within(club.thread()).slash("rummy draw")
    assert in_thread.state.has_drawn


async def test_a_command_that_could_mean_two_tables_asks_and_is_then_carried_out_once(club):
    ann = club.member("Ann")
    first, second = [await club.start([ann], computers=1, level="easy") for _ in range(2)]
    earlier, question = await ann.slash("rummy take"), await ann.slash("rummy draw")
    assert list(buttons(question)) == [f"Table {first.id}", f"Table {second.id}"]
    assert await ann.suggestions("rummy discard", "card") == []
    assert "Type the command again" in text_of(await ann.tap(f"Table {first.id}", earlier))
    assert (first.state.has_drawn, second.state.has_drawn) == (False, False)
    answer = buttons(question)[f"Table {first.id}"]
    await ann.tap(f"Table {first.id}", question)
    assert (first.state.has_drawn, second.state.has_drawn) == (True, False)
    assert "Type the command again" in text_of(await forged(club, ann, answer))


async def test_a_table_that_was_put_aside_gives_way_to_the_one_in_play(club):
    ann, bo = players = club.members(2)
    await club.start([ann], computers=1, level="easy")
    await club.wait(901)
    await club.start(players, deals=1)
    await ann.slash("rummy pause")
    live = await club.start(players, deals=1)
    await leave(ann)
    assert live.state.stage == "over"
    assert "Paused" in text_of(await bo.slash("rummy hand"))
