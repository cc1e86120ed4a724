"""The daily deal, as its players, an absentee, a sore loser and an admin meet it."""

from datetime import date

from bot.store.daily_deals import TABLES_KEPT
from bot.ui import routes
from tests.support.clocks import DAY
from tests.support.club import deny
from tests.support.daily import morning_posts, play_days
from tests.support.member import forged
from tests.support.messages import buttons, hand_of, text_of

NO_SCORE = "You have had your try"


async def test_three_members_play_across_a_restart_and_the_start_of_summer_time(club):
    """`tools.daily_week` plays all seven days, by buttons."""
    await play_days(club, "gin", 2, ("hard", "normal", "normal"))


async def test_giving_up_from_the_panel_leaves_a_way_to_the_board(club):
    ann = club.member("Ann")
    await ann.slash("daily")
    await ann.taps_in_panel("More", "Leave…", "Give it up")
    await club.wait(1)
    assert "You gave up this daily deal" in ann.find("Day's board").content


async def test_nothing_gives_a_second_try_or_changes_the_days_cards(club):
    ann, bo, cy = club.members(3)
    boss = club.member("Boss", manage_guild=True)
    await ann.slash("daily")
    hand, table = hand_of(ann.panel), club.table
    assert "Hint" not in buttons(ann.panel) and "daily deal has no hints" in text_of(
        await ann.slash("rummy hint")
    )
    assert "fingerprint" not in text_of(await forged(club, ann, routes.More(table.id).id))
    for command in ("rummy end", "rummy pause"):
        assert "has no clock" in text_of(await ann.slash(command))
    given_up = await ann.tap("Give it up", await ann.slash("rummy leave"))
    assert "You gave up this daily deal" in given_up.content
    assert NO_SCORE in text_of(await ann.tap("Day's board", given_up))
    await forged(club, ann, routes.Rematch(table.id).id)
    await boss.slash("rummy-admin settings", game="gin", time_zone="Los Angeles")
    assert NO_SCORE in text_of(await ann.slash("daily"))

    await bo.slash("daily")
    assert hand_of(bo.panel) == hand and club.table.state.game == "rummy"
    assert "Deal 1 of 3" in bo.panel.content
    await forged(club, bo, routes.Erase().id)
    assert NO_SCORE in text_of(await bo.slash("daily"))
    assert await club.query("SELECT name FROM members WHERE user_id") == [("Ann",)]
    assert not club.bot.services.registry.tables

    elsewhere = club.env.create_guild().create_text_channel("cards")
    await (stranger := club.member("Di", elsewhere)).slash("daily")
    assert hand_of(stranger.panel) != hand
    await cy.slash("daily")
    assert hand_of(cy.panel) == hand and not club.public()


async def test_a_deal_closes_at_the_end_of_the_next_day_even_if_the_bot_was_off(club):
    ann, bo = club.members(2)
    await ann.slash("daily")
    await bo.slash("daily")
    await forged(club, bo, routes.Erase().id)
    panel = ann.panel
    await club.restart(after=2 * DAY - 60)
    assert await club.query("SELECT * FROM daily_plays WHERE mark IS NOT NULL") == []
    assert "You have yet to finish this one" in text_of(await ann.slash("daily"))
    assert hand_of(ann.panel) == hand_of(panel)
    await club.wait(120)
    assert "closed before you finished" in ann.panel.content
    assert "3 January" in text_of(await ann.slash("daily"))
    with club.env.time_context():
        await club.bot.services.store.upkeep({club.guild.id}, club.env.now().timestamp() + TABLES_KEPT)
    assert await club.query("SELECT id FROM tables") == [(club.table.id,)]
    assert await club.query("SELECT day FROM daily_deals WHERE seed IS NULL") == [
        (date(2026, 1, 1).toordinal(),)
    ]


async def test_the_daily_channel_goes_quiet_after_a_week_with_no_players(club):
    boss = club.member("Boss", manage_guild=True)
    await deny(club, send_messages=False)
    assert "Send Messages" in text_of(await boss.slash("rummy-admin settings", daily_channel=club.channel))
    await deny(club)
    await boss.slash("rummy-admin settings", daily_channel=club.channel)
    await club.restart(after=7 * DAY + 60)
    assert len(morning_posts(club)) == 2
    await club.restart(after=DAY)
    assert len(morning_posts(club)) == 2
    await boss.slash("daily")
    await club.wait(DAY)
    assert len(morning_posts(club)) == 3
    await boss.tap("Stop daily posts", await boss.slash("rummy-admin settings"))
    await club.wait(DAY)
    assert len(morning_posts(club)) == 3


async def test_a_player_gets_one_message_however_busy_the_channel_as_discord_limits_follow_ups(club):
    ann, bo = club.members(2)
    answer = await ann.slash("daily")
    assert [each.id for each in ann.sees()] == [answer.id]
    assert "You have one try" in ann.panel.content and "Draw" in buttons(ann.panel)
    for _ in range(4):
        await bo.actor.send(club.channel, "Good luck")
    await club.play_until([ann], lambda state: state.match.deal.turns >= 4)
    assert ann.panel.id == answer.id and "You have one try" not in ann.panel.content
