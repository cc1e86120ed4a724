"""Guilds and channels, and their payloads."""

import asyncio
from dataclasses import dataclass, field

from discord import Permissions

from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.errors import ApiError

LONG_AGO = "2020-01-01T00:00:00+00:00"
BOT_ID = 900_000_000_000_000_001
BOT_USER = {"id": str(BOT_ID), "username": "Rummy", "discriminator": "0", "avatar": None, "bot": True}
KINDS = {"text": 0, "direct": 1, "voice": 2, "thread": 11, "private thread": 12, "forum": 15}
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_external_emojis=True,
    use_application_commands=True,
    connect=True,
    create_public_threads=True,
)


def member_payload(user):
    return {"user": user, "roles": [], "joined_at": LONG_AGO, "deaf": False, "mute": False, "flags": 0}


@dataclass(eq=False)
class Guild:
    """A server. Change it through the `World`."""

    id: int
    name: str
    available: bool = True
    has_bot: bool = True  # Otherwise it has only the commands.
    locale: str = "en-US"
    system_channel_id: int | None = None
    uploads_limited: bool = False  # Every upload gets 400001.
    channels: dict = field(default_factory=dict, repr=False)

    def payload(self):
        if not self.available:
            return {"id": str(self.id), "unavailable": True}
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYDAY.value)}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "preferred_locale": self.locale,
            "system_channel_id": self.system_channel_id and str(self.system_channel_id),
            "member_count": 2,
            "roles": [everyone],
            "members": [member_payload(BOT_USER)],
            "channels": [each.payload() for each in self.channels.values() if not each.parent],
            "threads": [
                each.payload()
                for each in self.channels.values()
                if each.parent and each.reachable and not each.archived
            ],
        }


@dataclass(eq=False)
class Channel:
    """A channel, a thread, or a user's direct messages. Change it through the `World`."""

    id: int
    guild: Guild
    name: str
    kind: str
    parent: "Channel | None" = None
    archived: bool = False
    locked: bool = False
    last_message_id: int | None = None  # From before the bot came.
    joined: bool = False  # Whether the bot is a member of this private thread.
    recipient: dict | None = field(default=None, repr=False)  # The user's JSON, for direct messages.
    chat: list = field(default_factory=list, repr=False)  # The ids of the messages that members sent.
    granted: Permissions = field(default_factory=lambda: Permissions(EVERYDAY.value), repr=False)
    # A user's id, or None for everyone, to that audience's messages by id, least recently changed first.
    shelves: dict = field(default_factory=dict, repr=False)
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def permissions(self):
        """The bot's permissions here; a thread has its parent's."""
        return (self.parent or self).granted

    @property
    def reachable(self):
        """Whether the bot's token works here, and the gateway tells of it."""
        shut_out = self.kind == "private thread" and not (self.joined or self.permissions.manage_threads)
        return self.guild.has_bot and self.permissions.view_channel and not shut_out

    def messages(self, viewer_id=None):
        """The public messages, and the ephemeral ones of that user, oldest first."""
        shelves = (self.shelves.get(audience, {}) for audience in {None, viewer_id})
        return sorted((each for shelf in shelves for each in shelf.values()), key=lambda each: each.id)

    async def until(self, test, within=HANG_AFTER):
        """Return `test()` once it is truthy, trying now and after each change to a message here.

        Raises TimeoutError after `within` seconds.
        """
        async with asyncio.timeout(within):
            while not (result := test()):
                await self.changed.wait()
        return result

    def wake(self):
        self.changed.set()
        self.changed.clear()

    def require(self, *permissions):
        if not all(getattr(self.permissions, name) for name in permissions):
            raise ApiError(50013)

    def require_open(self, *, editing):
        if self.locked and not self.permissions.manage_threads:
            raise ApiError(160005)
        if self.archived and editing:
            raise ApiError(50083)

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": KINDS[self.kind], "recipients": [self.recipient]}
        data = {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "name": self.name,
            "type": KINDS[self.kind],
        }
        if self.parent:
            return data | {
                "parent_id": str(self.parent.id),
                "owner_id": "1",
                "message_count": 0,
                "member_count": 1,
                "thread_metadata": {
                    "archived": self.archived,
                    "locked": self.locked,
                    "auto_archive_duration": 1440,
                    "archive_timestamp": LONG_AGO,
                },
            }
        allow = self.granted.value
        overwrite = {"id": str(BOT_ID), "type": 1, "allow": str(allow), "deny": str(EVERYDAY.value & ~allow)}
        data |= {"position": 0, "last_message_id": self.last_message_id, "permission_overwrites": [overwrite]}
        return data | {"bitrate": 64000, "user_limit": 0} if self.kind == "voice" else data
