"""Discord's requests that carry a message. They go through discord.py's rate limits and retries, as JSON.

Its usual methods would build a view and an embed only to serialise them, and a whole message from each
answer, of which we read only the id and the picture.
"""

import io
import re
import secrets
from typing import Any, NamedTuple

import aiohttp
import discord
import msgspec
from discord.http import Route
from discord.webhook.async_ import async_context

Json = dict[str, Any]

ORIGINAL = "@original"
"""Stands where a message's id would, for an interaction's first response."""

_PRIVATE = {"flags": discord.MessageFlags.ephemeral.flag}
_NEW_MESSAGE, _THINKING, _SILENCE, _EDIT = 4, 5, 6, 7  # the kinds of first response
_WITH_COMPONENTS = {"with_components": "1"}
_BYTES = "application/octet-stream"
_BOUNDARY = secrets.token_hex(16)  # between a form's parts; nobody can guess it, and so put it in one
_FORM_TYPE = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
_FILE_ADDRESS = re.compile(r"attachments/\d+/(\d+)/([^/?]+)")


class File(NamedTuple):
    name: str  # of our own making, so that it needs no escaping
    content: bytes
    description: str | None = None


class Body(NamedTuple):
    """A message as Discord takes it."""

    fields: Json
    files: tuple[File, ...] = ()  # in the order of their ids in `fields`

    def plus(self, fields: Json) -> "Body":
        return Body(self.fields | fields, self.files)


class Upload(NamedTuple):
    """A picture that a message already has."""

    filename: str
    id: int


def upload_at(address: str | None) -> Upload | None:
    found = _FILE_ADDRESS.search(address or "")
    return Upload(found[2], int(found[1])) if found else None


def upload_of(message: discord.Message | None) -> Upload | None:
    """Return the picture of a message that was tapped."""
    if message and message.attachments:
        return Upload(message.attachments[0].filename, message.attachments[0].id)
    return upload_at(message.embeds[0].image.url) if message and message.embeds else None


class Delivered(NamedTuple):
    """A message as Discord's answer describes it."""

    fields: Json

    @property
    def id(self) -> int:
        return int(self.fields["id"])

    @property
    def is_loading(self) -> bool:
        """Whether it is the placeholder of a deferral."""
        return bool(self.fields.get("flags", 0) & discord.MessageFlags.loading.flag)

    @property
    def lacks_picture(self) -> bool:
        """Whether it is known to have none. The answer to a first response may give only the id."""
        return "embeds" in self.fields and not self.upload

    @property
    def upload(self) -> Upload | None:
        """Its picture, which Discord may list nowhere but in the address of the embed's image."""
        for file in self.fields.get("attachments", ()):
            return Upload(file["filename"], int(file["id"]))
        for embed in self.fields.get("embeds", ()):
            return upload_at(embed.get("image", {}).get("url"))
        return None


def _listed(files: tuple[File, ...]) -> list[discord.File]:
    """Name the files to discord.py too. It sends none of these, but a simulator in its place reads them."""
    return [discord.File(io.BytesIO(content), name, description=alt) for name, content, alt in files]


def _form(fields: bytes, files: tuple[File, ...]) -> bytes:
    """Return a request's JSON and its files as one form, which then goes in one write.

    aiohttp's own forms take seven writes, and a fifteenth of all the time that a turn takes.
    """
    begins = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; name="
    parts = [f'{begins}"payload_json"\r\n\r\n'.encode() + fields]
    for at, (name, content, _) in enumerate(files):
        head = f'{begins}"files[{at}]"; filename="{name}"\r\nContent-Type: {_BYTES}\r\n\r\n'
        parts.append(head.encode() + content)
    return b"\r\n".join((*parts, f"--{_BOUNDARY}--\r\n".encode()))


class _WithFiles(NamedTuple):
    """Stands in for the session of a request with an interaction's token, and adds the files to it."""

    session: aiohttp.ClientSession
    files: tuple[File, ...]

    def request(self, method: str, url: str, *, data: str, headers: Json, **options: Any) -> object:
        form = _form(data.encode(), self.files)
        return self.session.request(method, url, data=form, headers=headers | _FORM_TYPE, **options)


async def _as_bot(client: discord.Client, route: Route, body: Body) -> Delivered:
    fields, files = body

    async def add_files(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> Any:
        await request.update_body(_form(msgspec.json.encode(fields), files))
        request.headers.update(_FORM_TYPE)
        return await send(request)

    steps = (add_files,) if files else ()
    return Delivered(await client.http.request(route, json=fields, files=_listed(files), middlewares=steps))


async def post(client: discord.Client, channel_id: int, body: Body, nonce: str) -> Delivered:
    """Post a message with the bot's token. Discord drops a recent repeat of the nonce."""
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
    return await _as_bot(client, route, body.plus({"nonce": nonce, "enforce_nonce": True}))


async def edit(client: discord.Client, channel_id: int, message_id: int, body: Body) -> Delivered:
    path = "/channels/{channel_id}/messages/{message_id}"
    route = Route("PATCH", path, channel_id=channel_id, message_id=message_id)
    return await _as_bot(client, route, body)


class Token(NamedTuple):
    """All that is needed to answer an interaction, and to edit its answers for a quarter of an hour."""

    secret: str
    interaction_id: int
    application_id: int
    session: aiohttp.ClientSession

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        return cls(interaction.token, interaction.id, interaction.application_id, interaction._session)

    async def _request(self, route: Route, body: Body | None = None, query: Json | None = None) -> Any:
        fields, files = body or (None, ())
        session: Any = _WithFiles(self.session, files) if files else self.session
        send = async_context.get().request
        return await send(route, session, payload=fields, files=_listed(files), params=query)

    def _route(self, method: str, rest: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(method, path, webhook_id=self.application_id, webhook_token=self.secret)

    async def _respond(self, response: Json, files: tuple[File, ...] = ()) -> Delivered | None:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=self.interaction_id, webhook_token=self.secret)
        answer = await self._request(route, Body(response, files), {"with_response": "1"})
        if message := (answer.get("resource") or {}).get("message"):
            return Delivered(message)
        message_id = answer["interaction"].get("response_message_id")
        return Delivered({"id": message_id}) if message_id else None

    async def respond(self, body: Body, *, private: bool) -> Delivered | None:
        """Make the first response a new message."""
        fields, files = body.plus(_PRIVATE) if private else body
        return await self._respond({"type": _NEW_MESSAGE, "data": fields}, files)

    async def respond_by_editing(self, body: Body) -> Delivered | None:
        """Make the first response an edit of the message that was tapped."""
        return await self._respond({"type": _EDIT, "data": body.fields}, body.files)

    async def defer(self, *, thinking: bool) -> Delivered | None:
        """Spend the first response on a private placeholder or, after a tap, on nothing that shows."""
        return await self._respond({"type": _THINKING, "data": _PRIVATE} if thinking else {"type": _SILENCE})

    async def follow_up(self, body: Body, *, private: bool) -> Delivered:
        body = body.plus(_PRIVATE) if private else body
        return Delivered(await self._request(self._route("POST"), body, _WITH_COMPONENTS | {"wait": "1"}))

    async def fetch(self, address: int | str) -> Delivered:
        return Delivered(await self._request(self._route("GET", f"/messages/{address}")))

    async def edit(self, address: int | str, body: Body) -> Delivered:
        route = self._route("PATCH", f"/messages/{address}")
        return Delivered(await self._request(route, body, _WITH_COMPONENTS))

    async def delete(self, address: int | str) -> None:
        await self._request(self._route("DELETE", f"/messages/{address}"))
