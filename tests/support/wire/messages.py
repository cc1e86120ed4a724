"""The bot's messages: posting, editing and deleting them as Discord does."""

import mimetypes
import re
from dataclasses import dataclass, field

from tests.support.wire import limits
from tests.support.wire.clock import HANG_AFTER, timestamp
from tests.support.wire.errors import ApiError, reject
from tests.support.wire.gateway import GUILD_MESSAGES
from tests.support.wire.places import BOT_ID, BOT_USER, Channel

EPHEMERAL, LOADING = 1 << 6, 1 << 7
PUBLIC_KEPT, EPHEMERAL_KEPT, NONCES_KEPT = 200, 25, 10_000


@dataclass(frozen=True, slots=True, eq=False)
class Message:
    """A message as it stood at one moment. An edit makes a new one, so an old one is a stale copy."""

    id: int
    channel: Channel = field(repr=False)
    owner_id: int | None  # The one user who sees it, if it is ephemeral.
    data: dict  # Discord's JSON for it, whose `attachments` may leave out the files that embeds use.
    posted_at: float = field(repr=False)
    edits: int = 0
    pinged: frozenset = frozenset()  # The ids of the users that posting it notified.
    attachments: tuple = field(default=(), repr=False)  # The JSON of every file that it has.

    @property
    def content(self):
        return self.data["content"]

    @property
    def ephemeral(self):
        return self.owner_id is not None

    @property
    def loading(self):
        """Whether it is still a "thinking" placeholder."""
        return bool(self.data["flags"] & LOADING)

    @property
    def filenames(self):
        return [attachment["filename"] for attachment in self.attachments]

    @property
    def picture(self):
        """The address of the embed's image, if that file exists."""
        urls = {embed.get("image", {}).get("url") for embed in self.data["embeds"]}
        return next((each["url"] for each in self.attachments if each["url"] in urls), None)

    @property
    def controls(self):
        """The JSON of each button and select that reaches the bot, disabled ones included."""
        return [part for part in limits.walk(self.data["components"]) if "custom_id" in part]

    @property
    def text(self):
        """All the words of its content and embeds, one piece a line."""
        pieces = [self.content]
        for embed in self.data["embeds"]:
            pieces += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            pieces += [each[key] for each in embed.get("fields", ()) for key in ("name", "value")]
            pieces.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, pieces))

    def control(self, name):
        """The first control with this custom id, label or placeholder; LookupError if there is none."""
        controls = self.controls
        for key in ("custom_id", "label", "placeholder"):
            for control in controls:
                if control.get(key) == name:
                    return control
        offered = [control.get("label") or control["custom_id"] for control in controls]
        raise LookupError(f"no control {name!r} among {offered}")

    def latest(self):
        """This message as it stands now, or None if it is gone."""
        return self.channel.shelves.get(self.owner_id, {}).get(self.id)

    async def next_version(self, within=HANG_AFTER):
        """Return `latest()` as soon as it differs from this copy, which may be at once."""
        await self.channel.until(lambda: self.latest() is not self, within)
        return self.latest()


class Messages:
    """Every message write. `listeners` are called with ("post" | "edit" | "delete", Message) after each.

    A channel keeps its `PUBLIC_KEPT` most recently changed public messages, and `EPHEMERAL_KEPT` for
    each user; the rest are forgotten without an event.

    Files follow users' reports, unless these are changed:
    hides_embedded: a file that an embed uses is left out of the message's `attachments`.
    keeps_embedded: what naming such a file in an edit does: "keep" it, "reject" the edit, or "lose" it.
    A first response that edits a message deletes every file that it does not list.
    `bad_emojis` holds the ids, as strings, of uploaded emojis that are rejected all the same.
    """

    def __init__(self, clock, gateway, emojis):
        self.listeners = []
        self.cdn = ""
        self.hides_embedded, self.keeps_embedded, self.bad_emojis = True, "keep", set()
        self._clock, self._gateway, self._emojis = clock, gateway, emojis
        self._nonces = {}

    def find(self, channel, message_id, viewer_id=None):
        """A public message, or that viewer's ephemeral one; otherwise 10008."""
        for audience in (viewer_id, None):
            if message := channel.shelves.get(audience, {}).get(message_id):
                return message
        raise ApiError(10008)

    def post(self, channel, body, files, owner_id=None, *, loading=False, answering=False):
        """Post a message. A first response (`answering`) needs no permission to embed or attach."""
        nonce = (channel.id, body.get("nonce")) if body.get("enforce_nonce") and "nonce" in body else None
        if nonce in self._nonces:
            return self.find(channel, self._nonces[nonce])
        message_id = self._clock.snowflake()
        blank = _blank(message_id, channel, BOT_USER)
        if owner_id is None:
            channel.require_open(editing=False)
        if loading:
            data, attachments = blank | {"flags": LOADING}, ()
        else:
            data, attachments = self._merge(
                channel, blank, None, body, files, free=answering or bool(owner_id), answering=answering
            )
        if owner_id:
            data["flags"] |= EPHEMERAL
        elif channel.archived:
            channel.archived = False
            self._gateway.dispatch(channel.guild.id, "THREAD_UPDATE", channel.payload())
        if nonce:
            self._nonces[nonce] = message_id
            if len(self._nonces) > NONCES_KEPT:
                del self._nonces[next(iter(self._nonces))]
        message = Message(
            message_id, channel, owner_id, data, self._clock.now(), 0, _pinged(body), attachments
        )
        return self._shelve("post", "MESSAGE_CREATE", message)

    def chat(self, channel, member):
        """Announce a member's message. With no privileged intent, the bot is not told what it says."""
        message_id = self._clock.snowflake()
        channel.chat.append(message_id)
        data = _blank(message_id, channel, member.pop("user")) | {"member": member}
        if channel.reachable:
            self._gateway.dispatch(channel.guild.id, "MESSAGE_CREATE", data, GUILD_MESSAGES)
        return message_id

    def edit(self, old, body, files, *, answering=False):
        """Change the fields that the body names, and keep the rest."""
        if not old.ephemeral:
            old.channel.require_open(editing=True)
        free = answering or old.ephemeral
        if answering and body.get("attachments") is None:
            body = body | {"attachments": [{"id": key} for key in files]}
        data, attachments = self._merge(
            old.channel, old.data, old, body, files, free=free, answering=answering
        )
        data["edited_timestamp"] = timestamp()
        new = Message(
            old.id, old.channel, old.owner_id, data, old.posted_at, old.edits + 1, old.pinged, attachments
        )
        return self._shelve("edit", "MESSAGE_UPDATE", new)

    def delete(self, message):
        channel = message.channel
        gone = self.find(channel, message.id, message.owner_id)
        del channel.shelves[gone.owner_id][gone.id]
        ids = {key: gone.data[key] for key in ("id", "channel_id", "guild_id") if key in gone.data}
        self._announce("delete", "MESSAGE_DELETE", gone, ids)

    def _shelve(self, change, event, message):
        shelf = message.channel.shelves.setdefault(message.owner_id, {})
        shelf.pop(message.id, None)
        shelf[message.id] = message
        if len(shelf) > (EPHEMERAL_KEPT if message.ephemeral else PUBLIC_KEPT):
            del shelf[next(iter(shelf))]
        self._announce(change, event, message, message.data)
        return message

    def _announce(self, change, event, message, data):
        channel = message.channel
        if not message.ephemeral and channel.reachable:
            self._gateway.dispatch(channel.guild.id, event, data, GUILD_MESSAGES)
        for listener in self.listeners:
            listener(change, message)
        channel.wake()

    def _merge(self, channel, old, before, body, files, *, free, answering):
        """The message's new JSON, and that of all its files, checked as a whole."""
        data = dict(old)
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                data[key] = body[key] or empty
        asked = (body.get("flags") or 0) & ~(EPHEMERAL | LOADING)
        data["flags"] = asked | old["flags"] & EPHEMERAL
        if files and channel.guild.uploads_limited:
            raise ApiError(400001)
        data["attachments"] = self._attach(old, before, body.get("attachments"), files)
        reject(limits.violations(body | data))
        self._check_emojis(data["components"], "data." * answering)
        if not free:
            if files:
                channel.require("attach_files")
            if not channel.permissions.embed_links:
                data["embeds"] = []
        if not (data["content"].strip() or data["embeds"] or data["components"] or data["attachments"]):
            # Losing its embeds to a missing permission is no fault of the body's.
            raise ApiError(50006, problems=() if body.get("embeds") else ["message: empty"])
        attachments = tuple(data["attachments"])
        self._embed_files(data)
        return data, attachments

    def _embed_files(self, data):
        """Turn each attachment:// address into its file's. One that names no file loses its image."""
        urls = {f"attachment://{each['filename']}": each["url"] for each in data["attachments"]}
        embeds, used = [], set()
        for embed in data["embeds"]:
            url = embed.get("image", {}).get("url", "")
            if url.startswith("attachment://"):
                embed = {key: value for key, value in embed.items() if key != "image"}
                if url := urls.get(url):
                    embed["image"] = {"url": url}
            embeds.append(embed)
            used.add(url)
        data["embeds"] = embeds
        if self.hides_embedded:
            data["attachments"] = [each for each in data["attachments"] if each["url"] not in used]

    def _attach(self, old, before, wanted, files):
        """With no list, old attachments stay and uploads join them; a list names all that are kept."""
        existing = {attachment["id"]: attachment for attachment in (before.attachments if before else ())}
        hidden = existing.keys() - {attachment["id"] for attachment in old["attachments"]}
        if wanted is None:
            hidden = ()
            wanted = [{"id": key} for key in (*existing, *files)]
        attachments = []
        for entry in wanted:
            key = str(entry.get("id"))
            if key in files:
                name, content = entry.get("filename") or files[key][0], files[key][1]
                attachment_id = str(self._clock.snowflake())
                url = f"{self.cdn}/attachments/{old['channel_id']}/{attachment_id}/{name}?ex=1&hm=2"
                attachment = {
                    "id": attachment_id,
                    "filename": name,
                    "description": entry.get("description"),
                    "content_type": mimetypes.guess_type(name)[0],
                    "size": len(content),
                    "url": url,
                    "proxy_url": url,
                }
            elif key in hidden and self.keeps_embedded == "lose":
                continue
            elif key in existing and (key not in hidden or self.keeps_embedded == "keep"):
                attachment = existing[key]
            else:
                # Not a violation: keeping a file that a crossing edit has just replaced ends here too.
                raise ApiError(50035)
            attachments.append(attachment)
        return attachments

    def _check_emojis(self, rows, prefix):
        used = {}
        for number, row in enumerate(rows):
            for at, part in enumerate(row.get("components", ())):
                path = f"{prefix}components.{number}.components.{at}"
                options = {f"{path}.options.{n}": each for n, each in enumerate(part.get("options", ()))}
                for where, holder in ({path: part} | options).items():
                    if emoji_id := (holder.get("emoji") or {}).get("id"):
                        used[f"{where}.emoji.id"] = str(emoji_id)
        unknown = [path for path, each in used.items() if each not in self._emojis]
        if fields := unknown + [path for path, each in used.items() if each in self.bad_emojis]:
            raise ApiError(50035, problems=[f"{path}: invalid emoji" for path in unknown], fields=fields)


def _blank(message_id, channel, author):
    return {
        "id": str(message_id),
        "channel_id": str(channel.id),
        **({} if channel.recipient else {"guild_id": str(channel.guild.id)}),
        "author": author,
        "type": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "flags": 0,
        "timestamp": timestamp(),
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
    }


def _pinged(body):
    named = {int(each) for each in re.findall(r"<@!?(\d+)>", body.get("content") or "")} - {BOT_ID}
    allowed = body.get("allowed_mentions")
    if allowed is not None and "users" not in (allowed.get("parse") or ()):
        named &= {int(each) for each in allowed.get("users") or ()}
    return frozenset(named)
