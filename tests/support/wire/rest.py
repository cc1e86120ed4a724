"""The REST routes, and the way of a request through faults and rate limits."""

import re
import time

import msgspec
from aiohttp import web

from tests.support.wire.errors import ApiError, reject
from tests.support.wire.places import BOT_USER
from tests.support.wire.traffic import Call

API = "/api/v10"
OLD_EDIT_RETRY_AFTER = 60.0  # seconds
_MESSAGES = r"/channels/(?P<channel>\d+)/messages"
_WEBHOOK = r"/webhooks/\d+/(?P<token>[^/]+)"
_WEBHOOK_MESSAGE = _WEBHOOK + r"/messages/(?P<message>\d+|@original)"

# The names that faults and counters use, each with its method, path and kind of authority.
ROUTES = {
    "callback": ("POST", r"/interactions/(?P<interaction>\d+)/(?P<token>[^/]+)/callback", "token"),
    "followup": ("POST", _WEBHOOK, "token"),
    "token.get": ("GET", _WEBHOOK_MESSAGE, "token"),
    "token.edit": ("PATCH", _WEBHOOK_MESSAGE, "token"),
    "token.delete": ("DELETE", _WEBHOOK_MESSAGE, "token"),
    "message.post": ("POST", _MESSAGES, "bot"),
    "message.get": ("GET", _MESSAGES + r"/(?P<message>\d+)", "bot"),
    "message.edit": ("PATCH", _MESSAGES + r"/(?P<message>\d+)", "bot"),
    "message.delete": ("DELETE", _MESSAGES + r"/(?P<message>\d+)", "bot"),
    "channel.get": ("GET", r"/channels/(?P<channel>\d+)", "bot"),
    "channel.edit": ("PATCH", r"/channels/(?P<channel>\d+)", "bot"),
    "channel.delete": ("DELETE", r"/channels/(?P<channel>\d+)", "bot"),
    "thread.create": ("POST", _MESSAGES + r"/(?P<message>\d+)/threads", "bot"),
    "direct.open": ("POST", "/users/@me/channels", "bot"),
    "me": ("GET", "/users/@me", "bot"),
    "application": ("GET", "(?:/oauth2)?/applications/@me", "bot"),
    "application.edit": ("PATCH", "/applications/@me", "bot"),
    "gateway": ("GET", "/gateway/bot", "bot"),
    "commands.get": ("GET", r"/applications/\d+/commands", "bot"),
    "commands.put": ("PUT", r"/applications/\d+/commands", "bot"),
    "emojis.get": ("GET", r"/applications/\d+/emojis", "bot"),
    "emojis.post": ("POST", r"/applications/\d+/emojis", "bot"),
}
_PATTERNS = [(name, method, re.compile(API + path), auth) for name, (method, path, auth) in ROUTES.items()]


class Rest:
    """Answers HTTP requests for a `LoopbackDiscord`. Any other route is "unknown" and gets 404."""

    def __init__(self, server):
        self._server = server
        application, interactions = server.application, server.interactions
        self._handlers = {
            "callback": interactions.callback,
            "followup": interactions.followup,
            "token.get": interactions.get,
            "token.edit": interactions.edit,
            "token.delete": interactions.delete,
            "message.post": self._post,
            "message.get": self._get,
            "message.edit": self._edit,
            "message.delete": lambda call: server.messages.delete(self._message(call)),
            "channel.get": lambda call: self._channel(call).payload(),
            "channel.edit": self._archive,
            "channel.delete": self._delete_thread,
            "thread.create": self._create_thread,
            "direct.open": self._open_direct,
            "me": lambda call: BOT_USER,
            "application": application.info,
            "application.edit": application.edit,
            "gateway": self._gateway,
            "commands.get": application.list_commands,
            "commands.put": application.put_commands,
            "emojis.get": application.list_emojis,
            "emojis.post": application.add_emoji,
        }

    async def serve(self, request):
        try:
            raw = await request.content.read()
        except ConnectionError:
            return web.Response(status=400)  # The bot died in mid-request.
        call, traffic = self._route(request), self._server.traffic
        headers = {"Via": "1.1 google"}
        try:
            call.parse(request.headers.get("Content-Type", ""), raw)
            result = await self._apply(call, request.headers.get("Authorization"), headers)
            if call.route == "callback" and request.query.get("with_response") not in ("1", "true", "True"):
                result = None
            call.status = 204 if result is None else 200
        except ApiError as error:
            call.status, call.code, result = error.status, error.code, error.body
            headers |= error.headers
            traffic.violations.extend(f"{call.route}: {problem}" for problem in error.problems)
        if call.fault and call.fault.drop:
            call.status = None
            if request.transport:
                request.transport.abort()
        traffic.record(call)
        if result is None:
            return web.Response(status=204, headers=headers)
        # discord.py reads JSON only under this exact type, with no charset.
        headers["Content-Type"] = "application/json"
        return web.Response(status=call.status or 500, body=msgspec.json.encode(result), headers=headers)

    def _route(self, request):
        path, now = request.path, time.perf_counter()
        for name, method, pattern, auth in _PATTERNS:
            if method == request.method and (match := pattern.fullmatch(path)):
                call = Call(name, auth, path, match.groupdict(), now, query=dict(request.query))
                if auth == "token":
                    self._server.interactions.notice(call)
                elif "channel" in call.params:
                    call.channel_id = int(call.params["channel"])
                return call
        return Call("unknown", "bot" if "Authorization" in request.headers else "none", path, {}, now)

    async def _apply(self, call, authorization, headers):
        server = self._server
        if call.route == "unknown":
            raise ApiError(status=404)
        if call.auth == "bot" and authorization != f"Bot {server.token}":
            raise ApiError(status=401)
        if fault := server.faults.strike(call):
            call.fault = fault
            if fault.held:
                await fault.released.wait()
            if fault.drop == "before":
                return None
            if error := fault.error():
                raise error
        server.rate_limits.admit(call, headers, self._long_bucket(call))
        if call.channel_id is not None:
            channel = server.world.channels.get(call.channel_id)
            if channel is None:
                raise ApiError(10003)
            if not channel.guild.available:
                raise ApiError(status=503)
        result = self._handlers[call.route](call)
        call.applied = True
        return result

    def _long_bucket(self, call):
        """Name the long bucket of a request whose route otherwise has a short one."""
        channel = self._server.world.channels.get(call.channel_id)
        if channel and call.route == "message.post" and channel.recipient:
            return "direct.post"
        if channel and call.route == "message.edit":
            message = channel.shelves.get(None, {}).get(int(call.params["message"]))
            return "old.edit" if message and self._is_old(message) else None
        return None

    def _is_old(self, message):
        return self._server.clock.now() - message.posted_at > 3600

    def _channel(self, call):
        channel = self._server.world.channels[call.channel_id]
        if not channel.reachable or (channel.kind == "voice" and not channel.permissions.connect):
            raise ApiError(50001)
        return channel

    def _message(self, call):
        return self._server.messages.find(self._channel(call), int(call.params["message"]))

    def _post(self, call):
        channel = self._channel(call)
        if channel.kind == "forum":
            raise ApiError(50008)
        if channel.recipient and not self._server.users[int(channel.recipient["id"])].takes_direct:
            raise ApiError(50007)
        channel.require("send_messages_in_threads" if channel.parent else "send_messages")
        if call.body.get("message_reference"):
            channel.require("read_message_history")
        return self._server.messages.post(channel, call.body, call.files).data

    def _get(self, call):
        self._channel(call).require("read_message_history")
        return self._message(call).data

    def _edit(self, call):
        server, message = self._server, self._message(call)
        if server.refuse_old_edits and self._is_old(message):
            raise ApiError(30046, retry_after=OLD_EDIT_RETRY_AFTER)
        return server.messages.edit(message, call.body, call.files).data

    def _create_thread(self, call):
        world, starter, name = self._server.world, self._message(call), call.body.get("name") or ""
        if starter.channel.kind != "text":
            raise ApiError(50024)
        starter.channel.require("create_public_threads")
        if starter.id in world.channels:
            raise ApiError(160004)
        if not 1 <= len(name) <= 100:
            reject([f"name: {len(name)} characters, outside 1 to 100"])
        return world.add_thread(starter.channel, name, starter=starter).payload()

    def _archive(self, call):
        thread = self._channel(call)
        self._server.world.set_thread(thread, archived=call.body.get("archived"))
        return thread.payload()

    def _delete_thread(self, call):
        thread = self._channel(call)
        thread.require("manage_threads")  # even for one of the bot's own
        self._server.world.delete_channel(thread)
        return thread.payload()

    def _open_direct(self, call):
        if (user := self._server.users.get(int(call.body["recipient_id"]))) is None:
            raise ApiError(10013, status=404)
        return self._server.world.direct_channel(user).payload()

    def _gateway(self, call):
        gateway = self._server.gateway
        starts = {
            "total": 1000,
            "remaining": 1000 - gateway.identifies,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": starts}
