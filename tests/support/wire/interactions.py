"""Interactions: their dispatch, their deadlines, and what their tokens may do."""

import asyncio
import time
import weakref
from collections import OrderedDict
from contextlib import contextmanager
from dataclasses import dataclass

from tests.support.wire import limits
from tests.support.wire.clock import HANG_AFTER
from tests.support.wire.errors import ApiError, reject
from tests.support.wire.messages import EPHEMERAL
from tests.support.wire.places import BOT_ID, Channel

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
NEW_MESSAGE, THINKING, SILENT_ACK, UPDATE, CHOICES = 4, 5, 6, 7, 8
_ANSWERS = {COMMAND: (4, 5), COMPONENT: (4, 5, 6, 7), AUTOCOMPLETE: (8,)}
TOKENS_KEPT = 200_000
TOKEN_LIFE = 900  # seconds


class NoReply(Exception):
    """No callback took effect in time: the user sees "This interaction failed"."""

    def __init__(self, interaction):
        super().__init__(f"no reply; attempts: {[(each.status, each.code) for each in interaction.attempts]}")
        self.interaction = interaction


class Interaction:
    """Something a user did, already on its way. Awaiting it gives itself once answered, or raises NoReply.

    type: the callback's type, 4 to 8; None until one takes effect.
    latency: seconds from dispatch to that callback's arrival.
    message: the message as the callback left it, or None for types 6 and 8; see `result`.
    choices: an autocomplete's answer, as dicts of name and value.
    attempts: the `Call` of every callback tried, in order, with its `body`, failed and late ones included.
    writes: the `Message` left by each later follow-up or edit through the token.
    delivered: whether its shard was connected when it was made.
    dropped: whether Discord turned it down, as its id had left the message.
    """

    def __init__(self, interaction_id, token, channel):
        self.id, self.token, self.channel = interaction_id, token, channel
        self.type = self.latency = self.message = self.choices = None
        self.attempts, self.writes = [], []
        self.delivered = self.dropped = False
        self.sent_at = 0.0
        self.over = asyncio.Event()

    def __await__(self):
        yield from self.over.wait().__await__()
        if self.type is None:
            raise NoReply(self)
        return self

    async def result(self, within=HANG_AFTER):
        """The message that answers it: the callback's or, after a deferral, the first one written."""
        await self
        if self.type in (THINKING, SILENT_ACK):
            return (await self.channel.until(lambda: self.writes, within))[0]
        return self.message


@dataclass(slots=True)
class _Token:
    """The little that outlives an `Interaction` which the harness has let go of."""

    id: int
    kind: int
    channel: Channel
    user_id: int
    made_at: float
    interaction: weakref.ref
    original_id: int | None
    timer: asyncio.TimerHandle | None = None
    answered: bool = False
    followup_ids: tuple = ()


class Interactions:
    """`deadline` is in seconds and may be changed. Modals are not supported.

    The latest `TOKENS_KEPT` tokens are remembered; an older one gets 10015.
    """

    def __init__(self, clock, gateway, messages, traffic, deadline):
        self.deadline = deadline
        self._clock, self._gateway, self._messages, self._traffic = clock, gateway, messages, traffic
        self._tokens = OrderedDict()
        self._crossing = False

    @contextmanager
    def crossing(self):
        """Let stale taps through, as if each had reached Discord just before the edit that removed its id.

        A tap on a message that is gone always gets through, as one that crossed its deletion.
        """
        self._crossing = True
        try:
            yield
        finally:
            self._crossing = False

    def dispatch(self, kind, user, channel, data, message=None):
        number, guild_id = self._clock.snowflake(), str(channel.guild.id)
        interaction = Interaction(number, f"token-{number}", channel)
        now = message and not self._crossing and message.latest()
        if now and all(each["custom_id"] != data["custom_id"] for each in now.controls):
            interaction.dropped = True
            interaction.over.set()
            return interaction
        clicked = message.id if message else None
        token = _Token(number, kind, channel, user.id, self._clock.now(), weakref.ref(interaction), clicked)
        patience = self.deadline if self._clock.real else HANG_AFTER
        token.timer = asyncio.get_running_loop().call_later(patience, self._miss, token, interaction)
        self._tokens[interaction.token] = token
        if len(self._tokens) > TOKENS_KEPT:
            self._tokens.popitem(last=False)
        payload = {
            "id": str(number),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": channel.guild.locale, "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": user.member(),
            "app_permissions": str(channel.permissions.value),
            "locale": user.locale,
            "guild_locale": channel.guild.locale,
            "context": 0,
            "authorizing_integration_owners": {"0": guild_id},
            "attachment_size_limit": limits.MAX_FILE_BYTES,
            "entitlements": [],
        }
        if channel.recipient:
            del payload["guild_id"], payload["guild"], payload["guild_locale"]
            payload |= {"user": payload.pop("member")["user"], "context": 1}
        if message:
            payload["message"] = message.data
        interaction.sent_at = time.perf_counter()
        interaction.delivered = self._gateway.dispatch(channel.guild.id, "INTERACTION_CREATE", payload)
        return interaction

    def notice(self, call):
        """Tie a token call to its channel and interaction, before any fault can strike it."""
        if token := self._tokens.get(call.params["token"]):
            call.channel_id = token.channel.id
            if call.route == "callback" and (interaction := token.interaction()):
                interaction.attempts.append(call)

    def callback(self, call):
        token = self._tokens.get(call.params["token"])
        if token is None or str(token.id) != call.params["interaction"]:
            raise ApiError(10062)
        if token.answered:
            raise ApiError(40060)
        if token.timer is None or self._clock.now() - token.made_at > self.deadline:
            raise ApiError(10062)
        kind, body = call.body.get("type"), call.body.get("data") or {}
        if kind not in _ANSWERS[token.kind]:
            reject([f"type: {kind} does not answer an interaction of type {token.kind}"])
        message = self._answer(token, kind, body, call.files)
        interaction = token.interaction()
        token.timer.cancel()
        token.timer, token.answered = None, True
        interaction.type, interaction.message, interaction.choices = kind, message, body.get("choices")
        interaction.latency = call.at - interaction.sent_at
        interaction.over.set()
        summary, resource = {"id": str(token.id), "type": token.kind}, {"type": kind}
        if message:
            token.original_id, resource["message"] = message.id, message.data
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = message.loading
            summary["response_message_ephemeral"] = message.ephemeral
        return {"interaction": summary, "resource": resource}

    def followup(self, call):
        token = self._live(call)
        try:
            original = self._messages.find(token.channel, token.original_id, token.user_id)
        except ApiError:
            original = None
        if original and original.loading:
            return self._wrote(token, self._messages.edit(original, call.body, call.files))
        message = self._messages.post(token.channel, call.body, call.files, _owner(token, call.body))
        token.followup_ids += (message.id,)
        return self._wrote(token, message)

    def get(self, call):
        return self._target(self._live(call), call).data

    def edit(self, call):
        token = self._live(call)
        return self._wrote(token, self._messages.edit(self._target(token, call), call.body, call.files))

    def delete(self, call):
        self._messages.delete(self._target(self._live(call), call))

    def close(self):
        for token in self._tokens.values():
            if token.timer:
                token.timer.cancel()

    def _answer(self, token, kind, body, files):
        if kind in (NEW_MESSAGE, THINKING):
            owner_id, loading = _owner(token, body), kind == THINKING
            return self._messages.post(token.channel, body, files, owner_id, loading=loading, answering=True)
        if kind == UPDATE:
            clicked = self._messages.find(token.channel, token.original_id, token.user_id)
            return self._messages.edit(clicked, body, files, answering=True)
        if kind == CHOICES:
            reject(limits.choice_violations(body.get("choices") or []))
        return None

    def _miss(self, token, interaction):
        token.timer = None
        if interaction.delivered:
            self._traffic.missed_deadlines += 1
        interaction.over.set()

    def _live(self, call):
        token = self._tokens.get(call.params["token"])
        if token is None or not token.answered or token.kind == AUTOCOMPLETE:
            raise ApiError(10015)
        if self._clock.now() - token.made_at > TOKEN_LIFE:
            raise ApiError(50027)
        return token

    def _target(self, token, call):
        named = call.params["message"]
        message_id = token.original_id if named == "@original" else int(named)
        if message_id != token.original_id and message_id not in token.followup_ids:
            raise ApiError(10008)
        return self._messages.find(token.channel, message_id, token.user_id)

    def _wrote(self, token, message):
        if interaction := token.interaction():
            interaction.writes.append(message)
        return message.data


def _owner(token, body):
    return token.user_id if (body.get("flags") or 0) & EPHEMERAL else None
