"""The real bot when Discord is slow with pictures and emojis, loses them or rejects them."""

import asyncio

import pytest

from bot.ui.delivery.reply import GIVE_UP_UPLOAD_AFTER
from tests.support.wire.forked import ForkedBot
from tests.support.wire.house import eventually, open_house
from tests.support.wire.interactions import NEW_MESSAGE, SILENT_ACK, THINKING, UPDATE
from tests.support.wire.players import offer, text_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


def cards(panel):
    return [each for each in panel.controls if each["custom_id"].startswith("rummy:pick:")]


async def drawn(game):
    return await (await game.draw()).by(game.mover).result()


async def pick(game, number):
    """Tap a card, which changes nothing in the picture, and return the panel once it has one."""
    mover = game.mover
    panel = game.panel(mover)
    await mover.click(panel, cards(panel)[number]["custom_id"]).result()
    return await game.until(lambda: game.panel(mover).picture and game.panel(mover))


@pytest.mark.parametrize("hidden", [True, False], ids=["file unlisted", "file listed"])
async def test_picking_a_card_keeps_the_picture_without_uploading_it_again(house, hidden, monkeypatch):
    monkeypatch.setattr(house.discord.messages, "hides_embedded", hidden)
    game = await house.game()
    before = await drawn(game)
    assert (await pick(game, 0)).picture == before.picture is not None


async def test_picture_survives_a_tap_on_a_copy_whose_file_was_replaced(house):
    game = await house.game()
    waiter = game.waiter
    copy = game.panel(waiter)
    await waiter.click(await waiter.click(copy, "More").result(), "Back to my hand")
    panel = await waiter.click(copy, "Refresh").result()
    assert panel.picture and panel.filenames == copy.filenames


@pytest.mark.parametrize("outcome", ["reject", "lose"])
async def test_picture_is_uploaded_again_if_discord_will_not_keep_it(house, outcome, monkeypatch):
    game = await house.game()
    await drawn(game)
    await pick(game, 0)
    monkeypatch.setattr(house.discord.messages, "keeps_embedded", outcome)
    for number in range(3):
        await pick(game, number)
    await game.mover.click(game.panel(game.mover), cards(game.panel(game.mover))[3]["custom_id"])
    requests = len(game.calls("callback"))
    tapped = await game.mover.click(game.panel(game.mover), cards(game.panel(game.mover))[4]["custom_id"])
    assert tapped.message.picture and len(game.calls("callback")) == requests + 1  # it has stopped asking
    await house.bot.restart()


async def test_slow_uploads_miss_no_deadline(tmp_path):
    async with open_house(tmp_path, ForkedBot, rate_limits=False) as house:
        await house.bot.start()
        games = moved, looked = await asyncio.gather(house.game(), house.game())
        draw, faults = await moved.draw(), house.discord.faults
        slow = faults.add(when=lambda call: call.files, held=True, times=None)
        first = draw.by(moved.mover), looked.mover.slash(looked.channel, "rummy hand")
        await eventually(lambda: all(each.attempts for each in first))
        house.discord.skip(GIVE_UP_UPLOAD_AFTER)
        assert [(await each).type for each in first] == [SILENT_ACK, THINKING]
        second = await looked.waiter.slash(looked.channel, "rummy hand")
        assert [call.body["type"] for call in second.attempts] == [THINKING]  # no upload was tried first
        house.discord.skip(2)
        slow.release()
        for each in (*first, second):
            panel = await each.result()
            assert panel.ephemeral and panel.picture and offer(panel, "More")
        assert [game.moves for game in games] == [1, 0]

        faults.clear()
        kinds = []
        while NEW_MESSAGE not in kinds and len(kinds) < 8:
            await (asked := looked.mover.slash(looked.channel, "rummy hand")).result()
            kinds.append(asked.type)
        assert kinds[-1] == NEW_MESSAGE
        assert not house.discord.traffic.missed_deadlines and not house.bugs()


async def test_upload_that_arrives_as_it_is_given_up_is_not_sent_twice(house):
    game, faults = await house.game(), house.discord.faults
    upload = faults.add("callback", when=lambda call: game.here(call) and call.files, held=True)
    deferral = faults.add("callback", when=game.here, held=True)
    hand = game.mover.click(game.tables[0], "My hand")
    await eventually(lambda: upload.hits)
    house.discord.skip(GIVE_UP_UPLOAD_AFTER)
    await eventually(lambda: deferral.hits)
    upload.release()
    await hand
    deferral.release()
    await game.until(lambda: len(game.channel.shelves[game.mover.id]) == 1)  # the old panel has gone
    assert [(call.body["type"], call.code) for call in hand.attempts] == [(4, 0), (6, 40060)]
    await game.finish_turn()
    assert not game.calls("followup")
    await house.bot.restart()


@pytest.mark.parametrize("code", [400001, 20009, 40005])
async def test_game_goes_on_without_pictures_when_uploads_are_refused(house, code):
    game = await house.game()
    house.discord.faults.add(when=lambda call: game.here(call) and call.files, code=code, times=None)
    panel = await drawn(game)
    await game.finish_turn()
    table = await game.table_shows_turn()
    assert game.stage == "playing" and all("emoji" in each for each in cards(panel))
    for message in (panel, table):
        assert not message.filenames and message.text != text_of(message)


async def test_server_with_limited_uploads_is_asked_again_only_after_a_while(house):
    game = await house.game(pace="slow")
    game.channel.guild.uploads_limited = True
    await game.finish_turn()
    await game.table_shows_turn()
    assert sum(call.code == 400001 for call in game.calls()) == 1
    privacy = await game.mover.slash(game.channel, "privacy").result()
    assert "would not take the file" in (await offer(privacy, "Download").by(game.mover).result()).text
    game.channel.guild.uploads_limited = False
    house.discord.skip(11 * 60)
    assert (await game.mover.slash(game.channel, "rummy hand").result()).picture


async def test_rejected_emoji_is_all_that_is_dropped_and_its_field_is_logged(house, monkeypatch):
    game = await house.game()
    before = cards(await drawn(game))
    bad = before[0]["emoji"]["id"]
    monkeypatch.setattr(house.discord.messages, "bad_emojis", {bad})
    tapped = await game.mover.slash(game.channel, "rummy hand")
    assert tapped.message.picture
    for was, now in zip(before, cards(tapped.message), strict=True):
        assert now.get("emoji") == (None if was["emoji"]["id"] == bad else was["emoji"])
    assert text_of(tapped.message) and offer(tapped.message, before[0]["label"])
    assert "code 50035, field components.0.components.0.emoji.id" in house.bot.output()


async def test_rejection_that_names_no_field_costs_the_emojis_before_the_picture(house):
    game = await house.game()
    house.discord.faults.add(when=lambda c: game.here(c) and "emoji" in str(c.body), code=50035, times=None)
    tapped = await (await game.draw()).by(game.mover)
    panel = tapped.message
    assert tapped.type == UPDATE and panel.picture and panel.text == text_of(panel)
    assert not any("emoji" in control for control in panel.controls)
