"""What the self-test tries with the bot's own token, in the channel where it was run."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.engine.refusals import Refusal
from bot.ui.actions.channel_check import check_place
from bot.ui.context import Context
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.endpoints import Body, Delivered
from bot.ui.delivery.fallback import fields_named
from bot.ui.delivery.faults import FAILURES, Fault, fault_of
from bot.ui.screens.selftest import Check, Finding, Grade, Words, sample, words
from bot.wording import Voice

PASSED = Finding("pass")


def problem(name: str, grade: Grade = "fail", detail: Words | None = None) -> Finding:
    """Return a finding that is worded under `selftest.problem.NAME`."""
    key = f"selftest.problem.{name}"
    return Finding(grade, detail or words(f"{key}.detail"), words(f"{key}.fix"))


def _described(*errors: BaseException) -> Words | None:
    """Describe errors by their numbers and fields. Their text could quote a name or an address."""

    def one(voice: Voice, error: BaseException) -> str:
        if not isinstance(error, discord.HTTPException):
            return type(error).__name__
        return " ".join(
            [voice("selftest.error", status=error.status, code=error.code), *fields_named(error)[:1]]
        )

    return (lambda voice: "; ".join(dict.fromkeys(one(voice, each) for each in errors))) if errors else None


def _refused(refusal: Refusal) -> Finding:
    return Finding("fail", fix=lambda voice: voice.refusal(refusal).replace("**", ""))


def failure(error: BaseException) -> Finding:
    fault = fault_of(error)
    name = {Fault.PASSING: "passing", Fault.FORBIDDEN: "forbidden", Fault.LOCKED: "forbidden"}.get(fault)
    return Finding("fail", _described(error), words(f"selftest.problem.{name or 'rejected'}.fix"))


class ChannelProbe:
    """Writes each finding as soon as it is made, so that a slow Discord still leaves a partial report."""

    def __init__(self, ctx: Context, findings: dict[Check, Finding]) -> None:
        self._ctx, self._findings = ctx, findings
        self._channel = Channel(ctx.services, ctx.guild_id, ctx.channel_id)
        self._rejections: list[discord.HTTPException] = []  # which the sender has worked around

    async def run(self) -> None:
        ctx, findings = self._ctx, self._findings
        try:
            check_place(ctx)
            findings["permissions"] = PASSED
        except Refusal as refusal:
            findings["permissions"] = _refused(refusal)
        findings["post"] = problem("unfinished")
        post = partial(self._channel.post_body, ("selftest", ctx.interaction.id))
        try:
            message = await self._deliver(post, "selftest.posted", None)
        except FAILURES as error:
            findings["post"] = failure(error)
            return
        findings["post"] = PASSED
        self._inspect(message)
        await self._try("edit", self._edit(message))
        await self._try("thread", self._thread(message))
        await self._try("tidy", self._tidy(message))

    async def _try(self, check: Check, probe: Awaitable[Finding]) -> None:
        self._findings[check] = problem("unfinished")
        try:
            self._findings[check] = await probe
        except FAILURES as error:
            self._findings[check] = failure(error)

    async def _deliver(
        self, request: Callable[[Body], Awaitable[Delivered]], key: str, before: Delivered | None
    ) -> Delivered:
        async def watched(body: Body) -> Delivered:
            try:
                return await request(body)
            except discord.HTTPException as error:
                self._rejections.append(error)
                raise

        ctx = self._ctx
        screen = sample(ctx.public_voice, ctx.interaction.id, key)
        return await ctx.services.sender.deliver(
            watched, screen, ctx.guild_id, editing=before is not None, has=before.upload if before else None
        )

    def _inspect(self, message: Delivered) -> None:
        why = _described(*self._rejections)
        if not message.fields.get("embeds"):
            self._findings["picture"] = problem("no_embed")
        else:
            self._findings["picture"] = PASSED if message.upload else problem("no_upload", detail=why)
        parts = [part for row in message.fields.get("components", ()) for part in row["components"]]
        if not self._ctx.services.sender.emojis.ids:
            self._findings["emojis"] = problem("no_emojis")
        else:
            has_emoji = any(part.get("emoji") for part in parts)
            self._findings["emojis"] = PASSED if has_emoji else problem("bad_emoji", detail=why)

    async def _edit(self, message: Delivered) -> Finding:
        edited = await self._deliver(partial(self._channel.edit_body, message.id), "selftest.edited", message)
        changed = edited.fields["content"] == self._ctx.public_voice("selftest.edited")
        return PASSED if changed else problem("unchanged")

    async def _thread(self, message: Delivered) -> Finding:
        """Threads are optional, so whatever goes wrong here is only a note."""
        interaction = self._ctx.interaction
        if not isinstance(interaction.channel, discord.TextChannel):
            return Finding("skip", words("selftest.no_thread_here"))
        if not (
            interaction.app_permissions.create_public_threads or interaction.app_permissions.administrator
        ):
            return problem("no_threads", "note")
        place = interaction.channel.get_partial_message(message.id)
        request, voice = self._channel.request, self._ctx.public_voice
        try:
            thread = await request(
                place.create_thread, name=voice("selftest.title"), auto_archive_duration=60
            )
            try:
                await request((await request(thread.send, content=voice("selftest.posted"))).delete)
            finally:
                deleted = await self._remove(thread)
        except FAILURES as error:
            return problem("no_threads", "note", _described(error))
        return PASSED if deleted else Finding("pass", words("selftest.thread_closed"))

    async def _remove(self, thread: discord.Thread) -> bool:
        """Delete the thread, which takes Manage Threads, or else close it. Say whether it was deleted."""
        granted = self._ctx.interaction.app_permissions
        if granted.manage_threads or granted.administrator:
            await self._channel.request(thread.delete)
            return True
        await self._channel.request(thread.edit, archived=True)
        return False

    async def _tidy(self, message: Delivered) -> Finding:
        try:
            with suppress(discord.NotFound):
                await self._channel.request(self._channel.place.get_partial_message(message.id).delete)
        except FAILURES as error:
            return Finding("fail", _described(error), words("selftest.problem.left_behind.fix"))
        return PASSED
