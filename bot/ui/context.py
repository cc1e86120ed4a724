"""The context of one command or tap: who made it, where, and how it is answered."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import partial
from typing import Concatenate, ParamSpec

import discord
from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.store.preferences import Preferences
from bot.tables.refusals import TableReason
from bot.tables.registry import Fits, any_table
from bot.tables.table import Table
from bot.tables.tasks import log_bug
from bot.ui import routes
from bot.ui.delivery.display import TableDisplay
from bot.ui.delivery.reply import Reply, Sent
from bot.ui.limits import CHANGES, MENTIONS, POSTS, Limit, LimitReason
from bot.ui.questions import Command, WhichTable
from bot.ui.screen import Screen
from bot.ui.screens import notices
from bot.ui.screens.panel_state import NO_NOTICE, PLAIN, Notice, PanelState
from bot.ui.screens.seats import voice_at
from bot.ui.screens.table import table_screen, thread_screen
from bot.ui.services import services_of
from bot.ui.voices import caller_voice, note_locales, server_voice
from bot.wording import Voice

P = ParamSpec("P")


class Context:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = services = services_of(interaction)
        self.registry, self.store, self.clock = services.registry, services.store, services.clock
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.reply = Reply(interaction, self.services, caller_voice(self.store, interaction), self._release)
        self._display: TableDisplay | None = None
        self._holding = False
        self._chosen: int | None = None  # the table at which the caller has said that a command is meant
        self._spent: dict[tuple[Limit, Hashable], int] = {}

    @property
    def place(self) -> tuple[int, ...]:
        """The channel's id, then its parent's if it is a thread."""
        channel = self.interaction.channel
        return (channel.id, channel.parent_id) if isinstance(channel, discord.Thread) else (self.channel_id,)

    @property
    def preferences(self) -> Preferences:
        return self.store.preferences.of(self.user_id)

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.interaction.user.display_name)

    @property
    def voice(self) -> Voice:
        """For what only the caller sees."""
        return self._at_table(caller_voice(self.store, self.interaction))

    @property
    def public_voice(self) -> Voice:
        return self._at_table(server_voice(self.store, self.guild_id))

    def _at_table(self, voice: Voice) -> Voice:
        return voice_at(voice, self._display.table.state) if self._display else voice

    def at(self, table: Table) -> Table:
        """Make this the table that the interaction is about. Its redraws wait for the answer."""
        self._release()
        self._display, self._holding = self.services.publisher.display(table), True
        self._display.hold()
        return table

    def find_table(self, table_id: int) -> Table:
        """Return one of this server's open tables. A private one exists only for its player."""
        table = self.registry.find(self.guild_id, table_id)
        if not table.state.policy.is_public and table.state.seat_of(self.user_id) is None:
            raise Refusal(TableReason.TABLE_GONE)
        return table

    def table_for(self, table_id: int | None, fits: Fits = any_table) -> Table:
        """Return the table that a button names or, for a command, the caller's own. Of several, it asks."""
        if table_id is None and (table_id := self._chosen) is None:
            tables = self.registry.tables_meant(self.channel_id, self.user_id, fits)
            if not tables:
                raise self.registry.not_seated(self.guild_id, self.user_id)
            return self.one_of(tables)
        return self.at(self.find_table(table_id))

    def one_of(self, tables: list[Table]) -> Table:
        """Return the one of these that a command means. If there are several, the caller is asked first."""
        if self._chosen is not None:
            return self.at(self.find_table(self._chosen))
        if len(tables) > 1:
            raise WhichTable(tables)
        return self.at(tables[0])

    async def carry_out(self, question_id: int, table_id: int) -> None:
        """Run the command that waited to be told its table."""
        self._chosen = table_id
        await self.services.questions.take(self.user_id, question_id)(self)

    def _release(self) -> None:
        if self._display and self._holding:
            self._holding = False
            self._display.release()

    def _as_preferred(self, screen: Screen) -> Screen:
        if screen.file:
            screen = replace(screen, without_file=self.voice("reply.file_refused"))
        if self.preferences.text_mode:
            return screen.as_text()
        if screen.embed and not (screen.content or screen.rows):  # blank to whoever has turned embeds off
            return replace(screen, content=self.voice("reply.no_embeds"))
        return screen

    async def private(self, screen: Screen) -> Sent | None:
        """Answer with a new message that only the caller sees."""
        return await self.reply.send(self._as_preferred(screen), private=True)

    async def show(self, screen: Screen) -> Sent | None:
        """Answer privately: in place if the tap was on a private message, otherwise with a new one."""
        if self.reply.on_private_message:
            return await self.reply.edit(self._as_preferred(screen))
        return await self.private(screen)

    def spend(self, limit: Limit = CHANGES, subject: Hashable = None, times: int = 1) -> None:
        """Count this interaction against a limit, by default the caller's own on this server, or refuse.

        Calling it again counts nothing more, and an action that ends in a refusal gets everything back.
        """
        key = (limit, subject or (self.guild_id, self.user_id))
        if key not in self._spent:
            self.services.limits.spend(*key, times)
            self._spent[key] = times

    def give_back(self) -> None:
        for key, times in self._spent.items():
            self.services.limits.give_back(*key, times)
        self._spent.clear()

    def claim_post(self, mentioning: Iterable[int] = (), times: int = 1) -> None:
        """Refuse unless the bot may now post for the caller. Call it before the change that a post tells of.

        Give `mentioning` if the post would be pointless without its mentions.
        """
        granted, in_thread = self.interaction.permissions, len(self.place) > 1
        may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
        if not (may_send or granted.administrator):
            raise Refusal(LimitReason.MAY_NOT_SEND)
        for user_id in mentioning:
            self.spend(MENTIONS, (self.user_id, user_id))
        self.spend(POSTS, times=times)

    def _may_ping(self, user_id: int) -> bool:
        try:
            self.spend(MENTIONS, (self.user_id, user_id))
        except Refusal:
            return False
        return self.store.preferences.of(user_id).alerts

    async def public(self, screen: Screen) -> Sent | None:
        """Post for the caller, or refuse. It pings nobody whose alerts are off, or who has had their fill."""
        if not self._display:  # a table that is open goes on, even if its channel is no longer allowed
            await self.registry.need_allowed(self.guild_id, self.place)
        self.claim_post()
        pings = tuple(filter(self._may_ping, screen.pings))
        return await self.reply.send(replace(screen, pings=pings), private=False)

    async def update(self, screen: Screen) -> Sent | None:
        """Answer by changing the tapped message, even a public one."""
        return await self.reply.edit(screen)

    async def show_table(self, pings: tuple[int, ...] = ()) -> None:
        """Answer with the table's public message: in place if that was tapped, or else as its first."""
        assert self._display
        table = self._display.table
        in_thread = table.state.thread == "own"
        screen = (
            thread_screen(self.public_voice, table.id, table.state, None)
            if in_thread
            else table_screen(self.public_voice, table.id, table.state, self.clock)
        )
        if self.on_table_message(table):
            await self.update(screen)
            self._display.edited_by_answer()
        elif sent := await self.public(replace(screen, pings=pings)):
            await self._display.posted_by_answer(sent, screen)

    @property
    def panel_state(self) -> PanelState:
        """What the caller has picked on their panel in the position as it now is."""
        assert self._display
        return self._display.panels.state_of(self.user_id)

    def on_table_message(self, table: Table) -> bool:
        return self.interaction.message is not None and self.interaction.message.id == table.posts.message

    async def show_panel(
        self,
        panel: PanelState = PLAIN,
        notice: Notice = NO_NOTICE,
        *,
        cover: Screen | None = None,
        new: bool = False,
    ) -> None:
        """Answer with the caller's panel, or a screen that covers it until the game moves on."""
        assert self._display
        panels, revision = self._display.panels, self._display.table.revision
        panels.set_state(self.user_id, panel)
        locale = self.interaction.locale.value
        plain = panels.render(self.user_id, locale)
        screen = cover or (panels.render(self.user_id, locale, notice) if notice.text else plain)
        sent = await (self.private if new else self.show)(screen)
        panels.opened(self.user_id, sent, plain, revision, panel, self.channel_id, locale)

    async def close(self) -> None:
        self._release()
        await self.reply.close()


async def answer(
    interaction: discord.Interaction,
    action: Callable[Concatenate[Context, P], Awaitable[object]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action. A refusal is explained privately; a bug gets an apology and a log line."""
    ctx, name = Context(interaction), getattr(action, "__name__", "an action")
    # As a background task, so that closing down waits for the answer to a move that it has let through.
    await ctx.services.tasks.start(_answer(ctx, name, lambda each: action(each, *args, **kwargs)))


async def _answer(ctx: Context, name: str, act: Command) -> None:
    try:
        try:
            if not ctx.guild_id:
                raise Refusal(TableReason.SERVERS_ONLY)
            await ctx.services.throttle.admit_tap()
            if ctx.services.tasks.closing:
                raise Refusal(TableReason.CLOSING_DOWN)
            await note_locales(ctx.store, ctx.interaction)
            await act(ctx)
        except WhichTable as doubt:
            ctx.give_back()
            ctx.services.questions.keep(ctx.user_id, ctx.interaction.id, act)
            route = partial(routes.AtTable, ctx.interaction.id)
            await ctx.private(notices.which_table(ctx.voice, doubt.tables, "log.this", route))
        except Refusal as refusal:
            ctx.give_back()
            await ctx.private(Screen(ctx.voice("reply.refused", why=ctx.voice.refusal(refusal))))
    except Exception as error:
        if not ctx.interaction.client.is_closed():  # if it is, the connection was shut under us
            log_bug(name, error)
            await ctx.private(Screen(ctx.voice("reply.bug")))
    finally:
        await ctx.close()
