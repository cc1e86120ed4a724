"""The messages of `/rummy-admin selftest`, and its report."""

import platform
from collections.abc import Mapping
from enum import IntEnum
from importlib.metadata import version
from typing import Literal, NamedTuple, get_args

from bot.engine.typed import card
from bot.ui.pictures import ExampleScene
from bot.ui.routes import SelfTestTap
from bot.ui.screen import CONTENT_LIMIT, Button, Embed, Picture, Screen, lines, pages
from bot.wording import Voice, say

Check = Literal[
    "permissions", "post", "picture", "emojis", "edit", "thread",
    "private", "update", "tap", "kept", "times", "tidy",
]  # fmt: skip
Grade = Literal["pass", "note", "fail", "skip"]

_RUN = tuple(map(card, ("7s", "8s", "9s")))


class Finding(NamedTuple):
    grade: Grade
    detail: str = ""
    fix: str = ""


class Step(IntEnum):
    """What a button of the self-test means."""

    CARD = 1
    SEES_BOTH = 2
    NO_PICTURE = 3
    NO_SUIT = 4
    NEITHER = 5


def sample(run_id: int, text: str, *, ready: bool = False, asking: bool = False) -> Screen:
    """Return a message like a hand panel, with a picture that never changes and a card on a button."""
    picture = Picture(ExampleScene(((_RUN, True),)), Voice(spelled=True).cards(_RUN))
    rows: list[tuple[Button, ...]] = [
        (Button(say.card(_RUN[0]), SelfTestTap(run_id, Step.CARD.value), disabled=not ready),)
    ]
    if asking:
        answers = [step for step in Step if step is not Step.CARD]
        rows.append(
            tuple(
                Button(say(f"selftest.answer.{s.name.lower()}"), SelfTestTap(run_id, s.value))
                for s in answers
            )
        )
    return Screen(text, Embed(say("selftest.title"), ""), picture, tuple(rows))


def report_text(findings: Mapping[Check, Finding], place: str) -> str:
    """Return the report as plain text. It names no member, server or channel."""
    told = [
        say(
            "selftest.versions",
            bot=version("rummy-bot"),
            library=version("discord.py"),
            python=platform.python_version(),
            system=platform.system(),
            place=place,
        )
    ]
    explained = set()
    for check in get_args(Check):
        grade, detail, fix = findings.get(check, Finding("skip"))
        line = f"{say(f'selftest.grade.{grade}')} {say(f'selftest.check.{check}')}"
        told.append(f"{line}: {detail}" if detail else line)
        if fix:
            told.append(say("selftest.same_fix") if fix in explained else say("selftest.fix_line", fix=fix))
            explained.add(fix)
    return lines(*told)


def report(findings: Mapping[Check, Finding], place: str) -> list[Screen]:
    """Return the report in plain content, which needs nothing that may have failed."""
    failed = sum(finding.grade == "fail" for finding in findings.values())
    verdict = say("selftest.failed", count=failed) if failed else say("selftest.passed")
    first, *more = (f"```\n{page}\n```" for page in pages(report_text(findings, place), CONTENT_LIMIT - 200))
    return [Screen(lines(verdict, first)), *map(Screen, more)]
