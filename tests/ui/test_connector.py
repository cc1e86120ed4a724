"""An upload leaves in one piece, and arrives as it would have."""

import io

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.ui.delivery.connector import Connector

PICTURE = bytes(range(256)) * 40


async def test_a_message_with_a_picture_is_written_at_once_and_arrives_whole():
    chunks, arrived = [], {}

    async def receive(request):
        form = await request.post()
        with form["files[0]"].file as file:
            arrived.update(text=form["payload_json"], picture=file.read())
        return web.Response()

    async def sent(session, context, details):
        chunks.append(details.chunk)

    app, trace, form = web.Application(), aiohttp.TraceConfig(), aiohttp.FormData(quote_fields=False)
    app.router.add_post("/", receive)
    trace.on_request_chunk_sent.append(sent)
    form.add_field("payload_json", '{"content": "7♥"}')
    form.add_field("files[0]", io.BytesIO(PICTURE), filename="table.png")
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(connector=Connector(), trace_configs=[trace]) as session,
        session.post(server.make_url("/"), data=form),
    ):
        assert arrived == {"text": '{"content": "7♥"}', "picture": PICTURE}
    assert len(chunks) == 1
