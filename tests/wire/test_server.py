"""The loopback Discord behaves as Discord is documented to, for raw requests and for discord.py."""

import asyncio
import io
import signal

import aiohttp
import discord
import pytest
from discord import app_commands

from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.interactions import NoReply
from tests.support.wire.launch import loopback_url
from tests.support.wire.process import EMPTY_BOT, BotProcess
from tests.support.wire.server import LoopbackDiscord

BUTTON = [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go"}]}]


class Raw:
    """A bot made of bare requests, in one channel with one user."""

    def __init__(self, server, session):
        self.server, self.session = server, session
        self.channel, self.ann = server.world.add_channel(), server.add_user("Ann")

    async def call(self, method, path, body=None):
        """The answer's error code, or else its status; its JSON and headers are left on self."""
        headers = {"Authorization": f"Bot {self.server.token}"}
        async with self.session.request(method, self.server.api + path, json=body, headers=headers) as reply:
            self.headers, self.json = reply.headers, await reply.json(content_type=None)
        return (reply.status >= 400 and self.json["code"]) or reply.status

    def post(self, channel=None, **body):
        return self.call(
            "POST", f"/channels/{(channel or self.channel).id}/messages", body or {"content": "x"}
        )

    def edit(self, message):
        return self.call("PATCH", f"/channels/{message.channel.id}/messages/{message.id}", {"content": "y"})

    def answer(self, interaction, kind, **data):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return self.call("POST", path, {"type": kind, "data": data})

    def webhook(self, method, interaction, tail="", **body):
        return self.call(method, f"/webhooks/1/{interaction.token}{tail}", body)

    async def click(self):
        await self.post(components=BUTTON)
        return self.ann.click(self.channel.messages()[-1], "Go")

    async def connect(self, op, **data):
        socket = await self.session.ws_connect(self.server.gateway.url)
        assert (await socket.receive_json())["op"] == 10
        await socket.send_json({"op": op, "d": {"token": self.server.token, **data}})
        return socket


@pytest.fixture
async def server():
    async with LoopbackDiscord(rate_limits=False) as server:
        yield server


@pytest.fixture
async def raw(server):
    async with aiohttp.ClientSession() as session:
        yield Raw(server, session)


@pytest.fixture
async def client(server, raw, monkeypatch):
    """discord.py in this process, connected, with a command tree."""
    monkeypatch.setattr(discord.http.Route, "BASE", server.api)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", loopback_url(server.url))
    intents = discord.Intents(guilds=True, guild_messages=True)
    async with discord.AutoShardedClient(intents=intents, guild_ready_timeout=0.01) as client:
        client.tree = app_commands.CommandTree(client)
        await client.login(server.token)
        running = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), HANG_AFTER)
        yield client
    await running


async def test_a_bot_process_answers_on_every_shard_through_drops_and_restarts(server, tmp_path):
    server.gateway.shards = 2
    channels, ann = [server.world.add_channel() for _ in range(2)], server.add_user("Ann")
    async with BotProcess(server, tmp_path / "bot.log", entry=EMPTY_BOT) as bot:
        posted = [await ann.slash(channel, "button").result() for channel in channels]
        taps = await asyncio.gather(ann.click(posted[0], "Press"), ann.click(posted[0], "press"))
        assert [(tap.type, tap.message.content) for tap in taps] == [(7, "Pressed")] * 2
        assert (posted[0].content, (await posted[0].next_version()).edits) == ("Ready", 2)

        server.gateway.drop(shard=1)
        served, replayed = (ann.click(message, "Press") for message in posted)
        assert ((await served).delivered, (await replayed).delivered) == (True, False)
        assert (server.gateway.identifies, server.gateway.resumes) == (2, 1)

        first = bot.pid
        await bot.restart()
        assert bot.pid != first and (await ann.click(posted[1], "Press")).latency > 0
        assert await bot.terminate() == -signal.SIGTERM
    assert server.traffic.by_auth["token"] == 7
    assert "Traceback" not in bot.output()


@pytest.mark.parametrize("url", ["", "http://example.invalid", "http://127.0.0.1.invalid", "ftp://127.0.0.1"])
def test_the_launcher_accepts_only_loopback(url):
    with pytest.raises(ValueError, match="must be a loopback address"):
        loopback_url(url)


async def test_a_wrong_token_is_rejected(server, raw):
    assert (await raw.session.get(server.api + "/users/@me")).status == 401
    assert (await (await raw.connect(2, token="wrong")).receive()).data == 4004


async def test_an_unknown_session_cannot_be_resumed(raw):
    assert (await (await raw.connect(6, session_id="gone", seq=1)).receive_json())["op"] == 9


async def test_options_autocomplete_and_selects_reach_discord_py(server, raw, client):
    group = app_commands.Group(name="game", description="Game")

    @group.command(description="Deal")
    async def deal(interaction, count: app_commands.Range[int, 1, 7], to: discord.Member, card: str = ""):
        menu = discord.ui.Select(custom_id="pick", options=[discord.SelectOption(label=x) for x in "ab"])
        menu.callback = lambda picked: picked.response.edit_message(content=menu.values[0])
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send(f"{count} {to.display_name}", view=discord.ui.View().add_item(menu))
        sent.set()

    @deal.autocomplete("card")
    async def cards(interaction, typed: str):
        return [app_commands.Choice(name=typed + "♠", value=typed + "s")]

    sent = asyncio.Event()
    client.tree.add_command(group)
    await client.tree.sync()
    assert [command.name for command in await client.tree.fetch_commands()] == ["game"]
    bob = server.add_user("Bob")
    panel = await raw.ann.slash(raw.channel, "game deal", count=3, to=bob).result()
    assert (panel.text, panel.ephemeral, panel.loading) == ("3 Bob", True, False)
    await sent.wait()
    assert (await raw.ann.select(panel, "pick", "b")).message.content == "b"
    assert (await raw.ann.autocomplete(raw.channel, "game deal", "card", "9")).choices[0]["value"] == "9s"
    with pytest.raises(ValueError, match="does not accept 8"):
        raw.ann.slash(raw.channel, "game deal", count=8, to=bob)


async def test_attachments_stay_unless_an_edit_lists_others(server, raw, client):
    def picture(name):
        return discord.File(io.BytesIO(name.encode() + b"\r\n--"), name)

    uploaded = {}
    server.traffic.listeners.append(lambda call: uploaded.update(call.files.values()))
    sent = await client.get_channel(raw.channel.id).send(file=picture("a.png"))
    sent = await sent.edit(content="x")
    sent = await sent.edit(attachments=[*sent.attachments, picture("b.png")])
    assert raw.channel.messages()[0].filenames == ["a.png", "b.png"]
    assert uploaded == {"a.png": b"a.png\r\n--", "b.png": b"b.png\r\n--"}
    await sent.edit(attachments=[picture("c.png")])
    assert raw.channel.messages()[0].filenames == ["c.png"]


async def test_only_uploaded_emojis_may_stand_on_buttons(server, raw, client):
    emoji = await client.create_application_emoji(name="spade", image=b"\x89PNG\r\n\x1a\n")
    assert await client.fetch_application_emojis() == [emoji]
    view = discord.ui.View().add_item(discord.ui.Button(emoji=emoji))
    await client.get_channel(raw.channel.id).send(view=view)
    server.application.emojis.clear()
    with pytest.raises(discord.HTTPException, match=r"In components\.0\.components\.0\.emoji\.id"):
        await client.get_channel(raw.channel.id).send(view=view)


async def test_changes_to_the_world_reach_discord_py(server, raw, client):
    world, guild = server.world, raw.channel.guild

    def heard(event):
        return client.wait_for(event, timeout=HANG_AFTER)

    voice = world.add_channel(guild, kind="voice")
    assert isinstance(await heard("guild_channel_create"), discord.VoiceChannel)
    world.set_permissions(voice, send_messages=False)
    _, cached = await heard("guild_channel_update")
    assert not cached.permissions_for(cached.guild.me).send_messages
    thread = world.add_thread(world.add_channel(guild, kind="forum"))
    world.set_thread(thread, locked=True)
    assert (await heard("thread_update"))[1].locked
    await raw.post()
    world.delete_message(raw.channel.messages()[0])
    assert (await heard("raw_message_delete")).channel_id == raw.channel.id
    world.delete_channel(thread)
    assert (await heard("raw_thread_delete")).thread_id == thread.id
    world.set_outage(guild)
    assert (await heard("guild_unavailable")).id == guild.id
    assert await raw.post() == 503
    world.set_outage(guild, down=False)
    assert (await heard("guild_available")).get_channel(voice.id)
    world.delete_guild(guild)
    assert (await heard("guild_remove")).id == guild.id
    assert await raw.post() == 10003


async def test_an_ephemeral_message_is_for_one_user_and_one_live_token(server, raw):
    click = await raw.click()
    await raw.answer(click, 4, content="hand", flags=64)
    assert raw.ann.sees(raw.channel)[-1] is click.message
    assert click.message not in server.add_user("Bob").sees(raw.channel)
    assert await raw.edit(click.message) == 10008
    assert await raw.webhook("PATCH", click, "/messages/@original", content="new") == 200
    assert click.message.latest().ephemeral
    server.age(901)
    assert await raw.webhook("DELETE", click, "/messages/@original") == 50027


async def test_after_a_silent_ack_the_original_is_the_clicked_message(raw):
    click = await raw.click()
    assert await raw.webhook("POST", click, content="early") == 10015
    assert [await raw.answer(click, 6), await raw.answer(click, 6)] == [204, 40060]
    await raw.webhook("PATCH", click, "/messages/@original", content="public", flags=64)
    assert [await click.result()] == raw.channel.messages()
    await raw.webhook("POST", click, content="more")
    assert await raw.webhook("DELETE", click, f"/messages/{raw.json['id']}") == 204


async def test_a_late_answer_is_refused_and_counted(server, raw, client):
    server.clock.real, server.interactions.deadline = True, 0.01
    click = await raw.click()
    with pytest.raises(NoReply):
        await click
    assert await raw.answer(click, 7, content="late") == 10062
    assert server.traffic.missed_deadlines == 1


async def test_a_body_over_a_limit_is_refused_and_recorded(server, raw):
    assert await raw.post(content="x" * 2001) == 50035
    assert list(server.traffic.violations) == ["message.post: content: 2001 characters, over 2000"]
    assert await raw.post(content="") == 50006
    assert raw.channel.messages() == []


async def test_only_allowed_mentions_notify(raw):
    await raw.post(content="<@5> <@6>", allowed_mentions={"parse": [], "users": [6]})
    assert raw.channel.messages()[0].pinged == {6}


async def test_permissions_and_thread_states_bind_the_bot(server, raw):
    world, thread = server.world, server.world.add_thread(raw.channel)
    world.set_permissions(raw.channel, send_messages=False)
    assert [await raw.post(), await raw.post(thread)] == [50013, 200]
    (message,) = thread.messages()
    world.set_thread(thread, archived=True)
    assert [await raw.edit(message), await raw.post(thread), await raw.edit(message)] == [50083, 200, 200]
    world.set_thread(thread, locked=True)
    assert await raw.post(thread) == 160005
    world.set_permissions(raw.channel, view_channel=False)
    assert await raw.edit(message) == 50001


async def test_old_edits_are_refused_on_demand(server, raw):
    await raw.post()
    (message,) = raw.channel.messages()
    server.refuse_old_edits = True
    assert await raw.edit(message) == 200
    server.age(3601)
    assert await raw.edit(message) == 30046


async def test_rate_limits_are_announced_and_spare_callbacks(server, raw):
    click = await raw.click()
    server.rate_limits.enabled = True
    server.rate_limits.sizes |= {"global": (7, 3600.0), "channel": (5, 3600.0), "token": (5, 3600.0)}
    assert [await raw.post() for _ in range(6)] == [200] * 5 + [429]
    assert raw.headers["X-RateLimit-Remaining"] == "0" and "Via" in raw.headers
    assert 0 < raw.json["retry_after"] <= 3601 and not raw.json["global"]
    assert [await raw.call("GET", "/users/@me") for _ in range(2)] == [200, 429]
    assert raw.json["global"]
    assert await raw.answer(click, 6) == 204
    assert [await raw.webhook("POST", click, content="x") for _ in range(6)] == [200] * 5 + [429]


@pytest.mark.parametrize(("drop", "posted"), [("before", 0), ("after", 1)])
async def test_a_dropped_post_can_be_repeated_under_its_nonce(server, raw, drop, posted):
    server.faults.add("message.*", drop=drop)
    with pytest.raises(aiohttp.ClientError):
        await raw.post(content="x", nonce="1", enforce_nonce=True)
    assert len(raw.channel.messages()) == posted
    assert await raw.post(content="x", nonce="1", enforce_nonce=True) == 200
    assert len(raw.channel.messages()) == 1


async def test_a_failed_callback_shows_what_it_tried_to_say(server, raw):
    click = await raw.click()
    server.faults.add("callback", status=502)
    assert [await raw.answer(click, 7, content=text) for text in "ab"] == [502, 204]
    tried = [(call.body["data"]["content"], call.applied) for call in (await click).attempts]
    assert tried == [("a", False), ("b", True)]


async def test_a_storm_repeats_from_its_seed():
    async def statuses(seed):
        async with (
            LoopbackDiscord(seed=seed, rate_limits=False) as server,
            aiohttp.ClientSession() as session,
        ):
            raw = Raw(server, session)
            server.faults.storm(0.5)
            for _ in range(50):
                await asyncio.gather(raw.post(), return_exceptions=True)
            return [call.status for call in server.traffic.calls]

    first = await statuses(1)
    assert first == await statuses(1) != await statuses(2)
    assert set(first) == {200, 429, 500, 503, None}


async def test_an_embedded_file_is_unlisted_and_a_first_response_deletes_what_it_does_not_list(raw, client):
    embed = discord.Embed().set_image(url="attachment://a.png")
    view = discord.ui.View().add_item(discord.ui.Button(label="Go"))
    channel = client.get_channel(raw.channel.id)
    sent = await channel.send(embed=embed, file=discord.File(io.BytesIO(b"a"), "a.png"), view=view)
    await sent.edit(content="x")
    (message,) = raw.channel.messages()
    assert not sent.attachments and message.picture == sent.embeds[0].image.url
    await raw.answer(raw.ann.click(message, "Go"), 7, content="y")
    assert not message.latest().picture


async def test_threads_direct_messages_and_chat_reach_discord_py(server, raw, client):
    starter = await client.get_channel(raw.channel.id).send("x")
    thread = await starter.create_thread(name="table")
    await thread.send("y")
    assert [each.content for each in server.world.channels[starter.id].messages()] == ["y"]
    assert await raw.post(server.world.add_thread(raw.channel, private=True)) == 50001

    direct = await client.create_dm(discord.Object(raw.ann.id))
    await direct.send("z", view=discord.ui.View().add_item(discord.ui.Button(label="Go")))
    raw.ann.click(*server.world.direct_channel(raw.ann).messages(), "Go")
    assert (await client.wait_for("interaction", timeout=HANG_AFTER)).guild_id is None
    raw.ann.takes_direct = False
    with pytest.raises(discord.Forbidden, match="50007"):
        await direct.send("z")

    said = raw.ann.say(raw.channel)
    heard = await client.wait_for("message", check=lambda message: message.id == said, timeout=HANG_AFTER)
    assert (heard.author.id, heard.author.bot) == (raw.ann.id, False)
