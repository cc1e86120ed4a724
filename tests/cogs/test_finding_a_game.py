"""Hosts who have looked away, slow and untimed tables, and matches to watch."""

import discord
from msgspec.structs import replace

from bot.ui import routes
from tests.support.clocks import DAY
from tests.support.member import forged, mover
from tests.support.messages import buttons, text_of

HIDDEN = discord.PermissionOverwrite(view_channel=False)


def told(club, member):
    return [each.content for each in club.public() if member.id in [who.id for who in each.mentions]]


async def test_a_host_is_mentioned_only_if_the_lobby_has_stood_and_a_pest_runs_out(club):
    ann, bo, cy = club.members(3)
    lobby = await ann.slash("rummy new")
    await bo.tap("Join", lobby)
    assert not told(club, ann)
    for _ in range(6):
        await club.wait(120)
        await cy.tap("Join", lobby)
        assert club.table.state.seat_of(cy.id) is not None
        await cy.tap("Leave", lobby)
    assert len(told(club, ann)) == 5 and "Cy has joined your lobby" in told(club, ann)[0]


async def test_a_full_slow_lobby_starts_itself_rated_and_short(club):
    ann, bo = club.members(2)
    lobby = await ann.slash("rummy new", game="gin", pace="slow")
    assert "3 deals" in text_of(lobby)
    await ann.slash("rummy pace", pace="normal")
    assert club.table.state.rules.deals == 0
    await ann.slash("rummy pace", pace="slow")
    await club.wait(3600)
    await bo.tap("Join", club.table_message)
    state = club.table.state
    assert (state.stage, state.rated, state.rules.deals) == ("playing", True, 3)
    assert any("the match has begun" in each for each in told(club, ann))
    assert "needs a clock" in (await ann.slash("rummy pace", pace="untimed")).content


async def test_an_untimed_table_has_no_clock_or_rating_and_lapses(club):
    players = club.members(2)
    table = await club.start(players, pace="untimed")
    first = mover(table, players)
    await club.wait(30)
    assert not table.state.rated and len(told(club, first)) == 1
    assert "<t:" not in first.panel.content
    lapses = table.state.deadline
    assert lapses - table.state.turn_began == 14 * DAY
    # Sitting through the bot's upkeep for all those days would be slow.
    with club.env.time_context():
        await table.change(lambda state: replace(state, deadline=lapses - 14 * DAY + 600))
    await club.restart()
    table = club.table
    await club.wait(600)
    assert table.state.ending == "lapsed" and not table.state.winners


async def test_an_untimed_table_can_agree_on_a_clock(club):
    ann, bo = club.members(2)
    table = await club.start([ann, bo], pace="untimed")
    for player in (ann, bo):
        await player.slash("rummy pace", pace="fast")
    assert table.state.deadline - club.env.now().timestamp() == 60
    await ann.slash("rummy pace", pace="untimed")
    assert table.state.deadline - club.env.now().timestamp() == 14 * DAY


async def test_slow_tables_keep_nobody_from_a_live_one_and_have_their_own_limit(club):
    ann, bo, cy = club.members(3)
    slow = await club.start([ann, bo], pace="slow")
    for _ in range(4):
        await ann.slash("rummy new", pace="untimed")
    assert "5 slow or untimed tables" in (await ann.slash("rummy new", pace="slow")).content
    lobby = await ann.slash("rummy new", game="gin")
    live = club.table
    assert "5 slow or untimed" in (await forged(club, ann, routes.SetPace(live.id, "slow").id)).content
    question = await bo.slash("rummy join")
    assert len(buttons(question)) == 5
    await bo.tap(list(buttons(question))[-1], question)
    await ann.tap("Start", lobby)
    assert len(buttons(await bo.slash("rummy draw"))) == 2

    hidden = club.guild.create_text_channel("staff", overwrites={cy.actor: HIDDEN})
    boss = club.member("Boss", hidden)
    await boss.tap("Start", await boss.slash("rummy new", computers=1))
    listed = (await cy.slash("rummy games")).content.partition("Matches to watch")[2]
    assert f"Table {slow.id}" in listed and "Gin Rummy" in listed and "Boss" not in listed
