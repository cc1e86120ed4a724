"""The self-test passes where all is well, and reports each fault that is put in its way."""

import asyncio
import re

import pytest

from tests.support.wire.forked import ForkedBot
from tests.support.wire.house import eventually, open_house
from tests.support.wire.players import offer

pytestmark = pytest.mark.asyncio(loop_scope="module")


class SelfTest:
    def __init__(self, house, channel=None):
        world = house.discord.world
        self.house, self.channel = house, channel or world.add_channel(world.add_guild("Sly Foxes"), "den")
        self.host = house.discord.add_user("Annabel", manage_guild=True)

    def fault(self, route, when=lambda call: True, **fields):
        guild = self.channel.guild
        return self.house.discord.faults.add(
            route, when=lambda call: call.channel_id in guild.channels and when(call), **fields
        )

    def sees(self, text):
        return self.host.wait_for(self.channel, lambda message: text in message.content)

    async def begin(self):
        await self.host.slash(self.channel, "rummy-admin selftest")
        return await self.sees("Tap the card")

    async def run(self, answer="I see both"):
        await offer(await self.begin(), "7").by(self.host)
        await offer(await self.sees("Do you still see"), answer).by(self.host)
        return await self.report()

    async def report(self):
        self.text = (await self.sees("This report")).content
        return troubles(self.text)


def troubles(text):
    """Each line that failed or has a note, with its fix, by grade and check."""
    return {
        found[1]: found[0]
        for found in re.finditer(r"^((?:FAIL|NOTE) [^:\n]+).*\n  Fix: .+", text, re.MULTILINE)
    }


async def test_all_is_well_and_nothing_is_left_or_named(house):
    test = SelfTest(house)
    house.discord.world.set_permissions(test.channel, manage_threads=True)
    assert await test.run() == {}
    assert test.text.count("\nPASS ") == 12 and "Nothing failed" in test.text
    assert list(test.channel.guild.channels.values()) == [test.channel]
    (left,) = test.host.sees(test.channel)
    assert left.ephemeral and not left.controls and not left.filenames
    assert not re.search(r"Annabel|Foxes|\bden\b|token|\d{10}", test.text)


async def test_thread_that_cannot_be_deleted_is_emptied_and_closed(house):
    test = SelfTest(house)
    assert await test.run() == {}
    _, thread = test.channel.guild.channels.values()
    assert thread.archived and not thread.messages() and "would need Manage Threads" in test.text


@pytest.mark.parametrize(
    ("denied", "expected"),
    [
        ("send_messages", {"FAIL Permissions": "Send Messages", "FAIL Posting": "code 50013"}),
        ("view_channel", {"FAIL Permissions": "View Channel", "FAIL Posting": "code 50001"}),
        ("attach_files", {"FAIL Permissions": "Attach Files", "FAIL Posting": "code 50013"}),
        ("embed_links", {"FAIL Permissions": "Embed Links", "FAIL Pictures": "Embed Links"}),
        ("create_public_threads", {"NOTE Opening a thread": "Create Public Threads"}),
    ],
)
async def test_missing_permission_is_reported(house, denied, expected):
    test = SelfTest(house)
    house.discord.world.set_permissions(test.channel, **{denied: False})
    found = await test.run()
    assert found.keys() == expected.keys()
    assert all(expected[check] in found[check] for check in found)
    assert not test.channel.messages()


@pytest.mark.parametrize(
    ("route", "fault", "check", "said"),
    [
        ("message.post", {"status": 503}, "FAIL Posting", "status 503"),
        ("message.post", {"code": 200000, "times": None}, "FAIL Posting", "AutoMod"),
        ("message.post", {"code": 20009}, "FAIL Pictures", "code 20009"),
        ("message.post", {"code": 400001}, "FAIL Pictures", "code 400001"),
        ("message.edit", {"code": 50013}, "FAIL Editing", "code 50013"),
        ("message.delete", {"code": 50013, "times": None}, "FAIL Clearing up", "by hand"),
        ("thread.create", {"code": 160006}, "NOTE Opening a thread", "code 160006"),
        ("token.edit", {"code": 10015}, "FAIL Updating it later", "code 10015"),
    ],
)
async def test_failed_request_is_reported(house, route, fault, check, said):
    test = SelfTest(house)
    test.fault(route, **fault)
    found = await test.run()
    assert said in found.pop(check)
    assert not [each for each in found if each.startswith("FAIL")]


async def test_slow_answer_is_reported(house):
    test = SelfTest(house)
    slow, found = test.fault("callback", held=True), asyncio.create_task(test.run())
    await eventually(lambda: slow.hits)
    house.discord.skip(1.6)
    await house.skip_once_read(0, test.channel)
    slow.release()
    ((check, said),) = (await found).items()
    assert check == "FAIL Reply times" and "uploads are faster" in said


async def test_rejected_emoji_is_reported_with_its_field(house, monkeypatch):
    monkeypatch.setattr(house.discord.messages, "bad_emojis", set(house.discord.application.emojis))
    found = await SelfTest(house).run("No spade")
    assert list(found) == ["FAIL Emojis on buttons"]
    assert "code 50035 components.0.components.0.emoji.id" in found["FAIL Emojis on buttons"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("No picture", ["FAIL A picture kept across an edit"]),
        ("No spade", ["FAIL Emojis on buttons"]),
        ("Neither", ["FAIL Emojis on buttons", "FAIL A picture kept across an edit"]),
    ],
)
async def test_what_the_host_cannot_see_is_reported(house, answer, expected):
    assert list(await SelfTest(house).run(answer)) == expected


@pytest.mark.parametrize("where", ["private thread", "server"])
async def test_place_that_the_bot_is_not_in_is_reported(house, where):
    world = house.discord.world
    channel = world.add_channel(world.add_guild(has_bot=where != "server"))
    found = await SelfTest(
        house, channel if where == "server" else world.add_thread(channel, private=True)
    ).run()
    assert list(found) == ["FAIL Permissions", "FAIL Posting"] and where in found["FAIL Permissions"]


async def test_report_comes_within_a_minute_without_a_tap(house):
    test = SelfTest(house)
    asked = await test.begin()
    await test.host.slash(test.channel, "help")  # by now the bot has heard that its edit was made
    house.discord.skip(56)
    assert list(await test.report()) == ["FAIL Answering a tap"]
    with house.discord.interactions.crossing():
        late = offer(asked, "7").by(test.host)
    assert "is over" in (await late.result()).content


async def test_tap_whose_answer_is_refused_is_reported(house):
    test = SelfTest(house)
    asked = await test.begin()
    test.fault("callback", code=10062)
    offer(asked, "7").by(test.host)
    assert "other copy of the bot" in (await test.report())["FAIL Answering a tap"]


async def test_report_that_discord_will_not_take_is_logged(house):
    test = SelfTest(house)
    test.fault("callback", code=10062)
    test.host.slash(test.channel, "rummy-admin selftest")
    await eventually(lambda: "FAIL A private answer" in troubles(house.bot.output()))
    assert not test.channel.messages()


async def test_only_admins_may_run_it(house):
    channel = house.discord.world.add_channel()
    reply = await house.discord.add_user("Bo").slash(channel, "rummy-admin selftest").result()
    assert "Manage Server" in reply.content and not channel.messages()


async def test_emojis_that_are_missing_and_a_picture_that_is_not_kept_are_reported(tmp_path):
    async with open_house(tmp_path, ForkedBot) as house:
        house.discord.faults.add("emojis.*", status=400, times=None)
        house.discord.messages.keeps_embedded = "lose"
        await house.bot.start()
        assert list(await SelfTest(house).run()) == [
            "FAIL Emojis on buttons",
            "NOTE A picture kept across an edit",
        ]
