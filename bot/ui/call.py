"""One command or tap: who made it, where, and how it is answered. Every one gets an answer."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Concatenate, ParamSpec, cast

import discord

from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.tables.chores import log_bug
from bot.tables.refusals import Why
from bot.tables.table import Table
from bot.ui.desk import Desk, DeskBot
from bot.ui.reply import Reply, Sent
from bot.ui.screen import PREFIX, Screen, button_id
from bot.ui.screens.seats import voice_at
from bot.ui.wording import Voice, say

P = ParamSpec("P")

_MENU = button_id("menu", "")


class Call:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.desk: Desk = cast(DeskBot, interaction.client).desk
        self.lounge = self.desk.lounge
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.preferences = self.desk.preferences.of(self.user_id)
        self.reply = Reply(interaction, self.desk.courier, self._release)
        self.table: Table | None = None
        self._held: Table | None = None
        self._working = True
        self.desk.gate.answering += 1

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.interaction.user.display_name)

    @property
    def voice(self) -> Voice:
        spelled = self.preferences.text_mode
        return voice_at(self.table.sitting, spelled) if self.table else Voice(spelled=spelled)

    def at(self, table: Table) -> Table:
        """Make this the table that the call is about. Its redraws wait for the answer."""
        self._release()
        self.table = self._held = table
        self.desk.publisher.hold(table)
        return table

    def table_for(self, table_id: int | None) -> Table:
        """Return the table that a button names or, for a command, the caller's own."""
        if table_id is None:
            return self.at(self.lounge.own_table(self.channel_id, self.user_id))
        return self.at(self.lounge.find(self.guild_id, table_id))

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            self.desk.publisher.release(held)

    def _ready(self) -> None:
        self.desk.gate.answering -= self._working
        self._working = False

    def _as_preferred(self, screen: Screen) -> Screen:
        self._ready()
        return screen.as_text() if self.preferences.text_mode else screen

    async def private(self, screen: Screen) -> Sent | None:
        """Answer with a new message that only the caller sees."""
        return await self.reply.send(self._as_preferred(screen), private=True)

    async def show(self, screen: Screen) -> Sent | None:
        """Answer privately: in place if the tap was on a private message, otherwise with a new one."""
        if self.reply.on_private_message:
            return await self.reply.edit(self._as_preferred(screen))
        return await self.private(screen)

    async def public(self, screen: Screen) -> Sent | None:
        self._ready()
        return await self.reply.send(screen, private=False)

    async def update(self, screen: Screen) -> Sent | None:
        """Answer by changing the tapped message, even a public one."""
        self._ready()
        return await self.reply.edit(screen)

    async def close(self) -> None:
        self._ready()
        self._release()
        await self.reply.close()


async def answer(
    interaction: discord.Interaction,
    action: Callable[Concatenate[Call, P], Awaitable[object]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action. A refusal is explained privately; a bug gets an apology and a log line."""
    call, name = Call(interaction), getattr(action, "__name__", "an action")
    # As a chore, so that closing down waits for the answer to a move that it has let through.
    await call.desk.chores.start(_answer(call, name, lambda: action(call, *args, **kwargs)))


async def _answer(call: Call, name: str, act: Callable[[], Awaitable[object]]) -> None:
    try:
        try:
            if not call.guild_id:
                raise Refusal(Why.SERVERS_ONLY)
            await call.desk.gate.admit()
            if call.desk.chores.closing:
                raise Refusal(Why.CLOSING_DOWN)
            await act()
        except Refusal as refusal:
            await call.private(Screen(call.voice("reply.refused", why=call.voice.refusal(refusal))))
    except Exception as error:
        if not call.interaction.client.is_closed():  # if it is, the connection was shut under us
            log_bug(name, error)
            await call.private(Screen(say("reply.bug")))
    finally:
        await call.close()


async def tapped(call: Call) -> None:
    """Run the action that a button or select names, with the id's arguments read by its annotations."""
    data = cast(dict[str, list[str]], call.interaction.data)
    name, values = str(data["custom_id"]), data.get("values", [])
    if name.startswith(_MENU) and values:
        name, values = values[0], []
    prefix, _, rest = name.partition(":")
    key, *given = rest.split(":")
    action = call.desk.buttons.get(key) if prefix == PREFIX else None
    try:
        if action is None:
            raise ValueError(key)
        arguments = _typed(action, [*given, *values])
    except (ValueError, TypeError):
        raise Refusal(Why.UNKNOWN_BUTTON) from None
    await action(call, *arguments)


_signature = cache(inspect.signature)


def _typed(action: Callable[..., object], given: list[str]) -> list[object]:
    signature = _signature(action)
    found: list[object] = []
    for name, value in list(signature.bind(None, *given).arguments.items())[1:]:
        whole = signature.parameters[name].annotation in (int, int | None)
        found += [int(each) if whole else each for each in (value if isinstance(value, tuple) else (value,))]
    return found
