"""`/rummy-admin selftest`: tries what the bot assumes of Discord, and reports what does not hold."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import nullcontext, suppress

from bot.ui.actions.admin_check import for_admins
from bot.ui.actions.selftest_probes import PASSED, ChannelProbe, failure, problem
from bot.ui.context import Context
from bot.ui.delivery.endpoints import upload_of
from bot.ui.delivery.faults import FAILURES
from bot.ui.delivery.reply import DEFER_AFTER, Sent
from bot.ui.screen import Screen
from bot.ui.screens.selftest import Check, Finding, Step, report, report_text, sample, words
from bot.wording import say

TIME_ALLOWED = 55  # seconds, after which the report is given as it stands

log = logging.getLogger(__name__)

_runs: dict[int, "_Run"] = {}  # by the id of the command's interaction


class _Run:
    """One self-test. Its public messages are gone before it asks for a tap, so a restart strands nothing."""

    def __init__(self, ctx: Context) -> None:
        self.id, self._ctx = ctx.interaction.id, ctx
        self.findings: dict[Check, Finding] = {}
        self.busy = asyncio.Lock()  # a tap can arrive before we hear that its button was sent
        self._sent: Sent | None = None
        self._slowest = 0.0
        self._timer = ctx.services.timers.call_later(TIME_ALLOWED, self._expire)

    async def _timed(self, answer: Awaitable[Sent | None]) -> Sent | None:
        began = self._ctx.clock.now()
        sent = await answer
        self._slowest = max(self._slowest, self._ctx.clock.now() - began)
        took = words("selftest.took", milliseconds=round(self._slowest * 1000))
        slow = self._slowest > DEFER_AFTER
        fix = words("selftest.problem.slow.fix")
        self.findings["times"] = Finding("fail", took, fix) if slow else Finding("pass", took)
        return sent

    async def begin(self) -> None:
        ctx = self._ctx
        self._sent = await self._timed(
            ctx.reply.send(sample(ctx.voice, self.id, "selftest.begun"), private=True)
        )
        self.findings["private"] = PASSED if self._sent else problem("unanswered")
        await ChannelProbe(ctx, self.findings).run()
        if self.id not in _runs:
            return
        if self._sent is None:
            await self.finish(ctx)
            return
        asking = sample(ctx.voice, self.id, "selftest.tap_the_card", ready=True)
        try:
            await ctx.services.sender.deliver(
                self._sent.edit, asking, ctx.guild_id, editing=True, has=self._sent.upload
            )
            self.findings["update"] = PASSED
        except FAILURES as error:
            self.findings["update"] = failure(error)
            self._sent = await ctx.reply.send(asking, private=True) or self._sent
        self.findings.setdefault("tap", problem("no_tap"))

    async def card_tapped(self, ctx: Context) -> None:
        """Answer as picking a card is answered: by an edit that keeps the picture."""
        before = upload_of(ctx.interaction.message) or (self._sent and self._sent.upload)
        sent = await self._timed(ctx.reply.edit(sample(ctx.voice, self.id, "selftest.question", asking=True)))
        if sent is None:
            self.findings["tap"] = problem("unanswered")
            await self.finish(self._ctx)
            return
        self.findings["tap"] = PASSED
        if before and sent.upload == before:
            self.findings["kept"] = Finding("note", words("selftest.unconfirmed"))
        elif before:
            self.findings["kept"] = problem("uploaded_again", "note") if sent.upload else problem("lost")

    def answered(self, step: Step) -> None:
        """Take the host's word for what shows, which no answer of Discord's can tell us."""
        findings = self.findings
        if "kept" in findings and step in (Step.NO_PICTURE, Step.NEITHER):
            findings["kept"] = problem("lost")
        elif "kept" in findings and not findings["kept"].fix:
            findings["kept"] = PASSED
        if step in (Step.NO_SUIT, Step.NEITHER) and findings.get("emojis", PASSED) == PASSED:
            findings["emojis"] = problem("unseen_emoji")

    def _expire(self) -> None:
        self._ctx.services.tasks.start(self.finish(self._ctx))

    async def finish(self, ctx: Context) -> None:
        """Give the report in place of the private message or, if Discord will not take it, in the log."""
        if _runs.pop(self.id, None) is None:
            return
        self._timer.cancel()
        channel = ctx.interaction.channel
        place = channel.type.name if channel else ""
        first, *more = report(ctx.voice, self.findings, place)
        shown = [await self._replace(ctx, first) or await ctx.reply.send(first, private=True)]
        shown += [await ctx.reply.send(screen, private=True) for screen in more]
        if not all(shown):
            log.warning(say("selftest.logged", report=report_text(say, self.findings, place)))

    async def _replace(self, ctx: Context, screen: Screen) -> object:
        if ctx is not self._ctx:
            return await ctx.reply.edit(screen)
        with suppress(*FAILURES):
            if self._sent:
                return await ctx.services.sender.deliver(self._sent.edit, screen, ctx.guild_id, editing=True)
        return None


@for_admins
async def start(ctx: Context) -> None:
    _runs[ctx.interaction.id] = run = _Run(ctx)
    async with run.busy:
        await run.begin()


@for_admins
async def tapped(ctx: Context, run_id: int, step: int) -> None:
    run = _runs.get(run_id)
    async with run.busy if run else nullcontext():
        if run is None or run_id not in _runs or step not in list(Step):
            await ctx.private(Screen(ctx.voice("selftest.over")))
        elif step == Step.CARD:
            await run.card_tapped(ctx)
        else:
            run.answered(Step(step))
            await run.finish(ctx)
