"""The real bot across dead tokens, old messages and restarts."""

import signal

import pytest

from bot.ui.pictures import emoji_images
from tests.support.wire.forked import ForkedBot
from tests.support.wire.house import eventually, open_house
from tests.support.wire.players import my_turn, offer, refused

pytestmark = pytest.mark.asyncio(loop_scope="module")

MINUTE = 60


async def play_from_old_buttons(game):
    """Play two turns, each begun from a panel that can no longer follow the game."""
    for _ in range(2):
        mover, moves = game.mover, game.moves
        panel = game.panel(mover)
        if not my_turn(panel):
            panel = await mover.click(panel, "Refresh").result()
        assert not refused(await offer(panel, "Draw").by(mover).result())
        await game.finish_turn()
        await game.table_shows_turn()
        assert game.moves == moves + 2


async def test_old_buttons_answer_after_twenty_idle_minutes(house):
    game = await house.game(pace="slow")
    house.discord.skip(20 * MINUTE)
    await play_from_old_buttons(game)
    assert not [call for call in game.calls() if call.code]  # no dead token was tried


async def test_player_whose_token_died_is_called_to_their_turn(house):
    game = await house.game(pace="slow")
    waiter = game.waiter
    house.discord.age(20 * MINUTE)  # and the bot has no way to know
    await game.finish_turn()
    await eventually(lambda: any(call.code == 50027 for call in game.calls()))
    house.discord.skip(25)
    alert = await game.until(lambda: [each for each in game.channel.messages() if waiter.id in each.pinged])
    assert offer(await waiter.click(alert[0], "My hand").result(), "Draw")
    assert sum(call.code == 50027 for call in game.calls("token.edit")) <= len(game.players)


async def test_slow_table_is_not_posted_again_for_its_age(house):
    game = await house.game(pace="slow")
    first = game.tables[0]
    for _ in range(2):
        house.discord.skip(70 * MINUTE)
        await play_from_old_buttons(game)
    assert [table.id for table in game.tables] == [first.id]


async def test_table_is_posted_afresh_when_discord_refuses_an_old_edit(house):
    house.discord.refuse_old_edits = True
    game = await house.game(pace="slow")
    first = game.tables[0]
    house.discord.skip(90 * MINUTE)
    await game.finish_turn()
    assert (await game.table_shows_turn()).id != first.id
    assert sum(call.code == 30046 for call in game.calls()) == 1
    house.discord.refuse_old_edits = False


async def test_long_global_rate_limit_is_waited_out_and_moves_no_table(house):
    game = await house.game(pace="slow")
    first, limit = game.tables[0], {"status": 429, "scope": "global", "retry_after": 70}
    fault = house.discord.faults.add("message.edit", when=game.here, **limit)
    await game.finish_turn()
    await eventually(lambda: fault.hits)
    await game.waiter.slash(game.channel, "help")  # by now the bot has read the refusal
    house.discord.skip(71)
    assert (await game.table_shows_turn()).id == first.id


async def test_sigterm_in_mid_move_closes_cleanly_and_play_carries_on(house):
    game, removed = await house.game(pace="fast"), await house.game()
    draw, mover = await game.draw(), game.mover

    def stop(call):
        if game.here(call):
            house.bot.send(signal.SIGTERM)
        return game.here(call)

    answer = house.discord.faults.add("callback", when=stop, held=True)
    tapped = draw.by(mover)
    await eventually(lambda: not house.discord.gateway.connected)
    answer.release()
    assert await house.bot.wait() == 0
    assert not refused(await tapped.result())
    assert "Unclosed" not in house.bot.output()
    assert not house.database.with_name("rummy.db-wal").exists()

    house.discord.world.delete_guild(removed.channel.guild)
    house.discord.skip(30 * MINUTE)
    await house.bot.start()
    assert (game.moves, game.mover) == (1, mover)
    await game.finish_turn()
    await play_from_old_buttons(game)
    await eventually(lambda: removed.stage == "over")


async def test_redraw_cut_off_by_a_kill_is_made_after_it_and_nothing_is_uploaded_again(house):
    game, traffic = await house.game(), house.discord.traffic
    cut = house.discord.faults.add("message.edit", when=game.here, drop="before", times=None)
    await game.finish_turn()
    await eventually(lambda: cut.hits)
    await house.bot.kill()
    house.discord.faults.clear()
    await house.bot.start()
    await game.table_shows_turn()
    await play_from_old_buttons(game)
    assert "<:" in game.panel(game.mover).text
    assert traffic.by_route["emojis.post"] == len(house.discord.application.emojis)
    assert traffic.by_route["commands.put"] == 1


async def test_suits_are_plain_until_a_failed_upload_is_tried_again_an_hour_later(tmp_path):
    async with open_house(tmp_path, ForkedBot, rate_limits=False) as house:
        failure = house.discord.faults.add("emojis.post", status=400)
        await house.bot.start()
        await eventually(lambda: failure.hits)
        game = await house.game(pace="slow")
        assert "<:" not in game.panel(game.mover).text
        house.discord.skip(61 * MINUTE)
        await eventually(lambda: len(house.discord.application.emojis) == len(emoji_images()))
        await game.finish_turn()
        assert "<:" in (await game.table_shows_turn()).text
