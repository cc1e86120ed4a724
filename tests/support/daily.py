"""Three members who play the daily deal for some days, through restarts and the start of summer time."""

import asyncio
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.ai import choose
from bot.engine.moves import Deal
from tests.support.messages import buttons, hand_of, text_of

BERLIN = ZoneInfo("Europe/Berlin")
SHORT_DAY = date(2026, 3, 29)  # of 23 hours


def until(club, day, clock="00:00"):
    """Return the seconds from now until a time in Berlin."""
    return datetime.combine(day, time.fromisoformat(clock), BERLIN).timestamp() - club.env.now().timestamp()


async def finish(member, level=None):
    """Play a member's daily deal out: by its buttons or, which is quicker, with a computer's choices."""
    club = member.club
    table = club.bot.services.dailies.in_play(member.channel.guild.id, member.id)
    if level is None:
        await club.play_out([member], table=table)
    while (state := table.state).stage != "over":
        moves = choose(level, state.sight(0), state.chance.for_computer(state.match))
        with club.env.time_context():
            await table.play(member.id, moves, None)
            while work := club.bot.services.tasks._tasks:  # SimCord waits only for what its own events begin
                await asyncio.wait(work)
    return table


async def deals_of(club, table):
    played = await club.bot.services.store.games.played_deals(table.id, 3)
    return [move for deal in played for _, move in deal.steps if isinstance(move, Deal)]


def morning_posts(club):
    return [each for each in club.public() if "is ready" in each.content]


async def play_days(club, game, count, levels=(None, None, None)):
    """Play so many days, with the short one in the middle. Each member has a level for `finish`."""
    players, first = club.members(3), SHORT_DAY - timedelta(count // 2)
    ann, bo, cy = players
    await club.restart(after=until(club, first, "00:01"))
    boss = club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin settings", game=game, time_zone="Berlin", daily_channel=club.channel)
    await club.bot.services.search_pool.close()  # until the restart, `hard` would give way at any other table
    for number in range(1, count + 1):
        day = first + timedelta(number - 1)
        assert len(morning_posts(club)) == number and f"{day.day} {day:%B}" in morning_posts(club)[-1].content
        await ann.tap("Play today's deal", morning_posts(club)[-1])
        await bo.slash("daily")
        await cy.slash("daily")
        assert hand_of(ann.panel) == hand_of(bo.panel) == hand_of(cy.panel)
        tables = [await finish(ann, levels[0])]
        if number % 2:
            await bo.step(club.rng)
            hand = hand_of(bo.panel)
            await club.restart(after=600)
            await bo.slash("daily")
            await cy.slash("daily")
            assert hand_of(bo.panel) == hand
        tables += [await finish(bo, levels[1]), await finish(cy, levels[2])]
        dealt = [await deals_of(club, table) for table in tables]
        assert dealt[0] and dealt[0] == dealt[1] == dealt[2]

        margins = [table.state.daily.result.margin for table in tables]
        for member, level, margin, table in zip(players, levels, margins, tables, strict=True):
            assert level != "hard" or margin == table.state.daily.result.par
            told = f"Your margin: **{margin:+,}**".replace("-", "−")
            assert told in member.panel.content and "Share" in buttons(member.panel)
            board = text_of(await member.slash("daily"))
            place = 1 + sum(other > margin for other in margins)
            assert told in board and f"Place **{place}** of 3 · Streak: {number} day" in board

        await club.wait(until(club, day, "23:59"))
        assert len(morning_posts(club)) == number and "Your margin" in text_of(await ann.slash("daily"))
        await club.wait(120)
        best = players[margins.index(max(margins))].actor.name
        assert f"`1` **{best}**" in morning_posts(club)[-1].content
    assert f"Daily deal: {count} days in a row" in text_of(await cy.slash("stats"))
    assert not any(each.mentions for each in club.public()) and club.public() == morning_posts(club)
    assert await club.query("SELECT * FROM matches") == []
