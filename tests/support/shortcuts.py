"""Spares SimCord, discord.py and SQLite work that no test in SimCord can see.

None of our own code is replaced. A bot that runs against the loopback server takes none of these shortcuts.
"""

import copy
import marshal
import multiprocessing
import sqlite3
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import patch

import simcord.env
from discord import app_commands
from discord.ext import commands

from bot.cli.demo_page import PatientEnv
from bot.ui.pictures import emoji_images
from tests.support.wire.forked import fork_server


def _copied(value):
    """Copy JSON many times faster than `deepcopy`, on which SimCord spends a fifth of its time."""
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:  # there is something in it that is not JSON, such as an enum
        if type(value) is dict:
            return {key: _copied(each) for key, each in value.items()}
        return [_copied(each) for each in value] if type(value) is list else copy.deepcopy(value)


@contextmanager
def _quick_copies():
    """Put `_copied` in place of `deepcopy` in each of SimCord's modules, however it imported that."""
    quick = SimpleNamespace(copy=copy.copy, deepcopy=_copied)
    with ExitStack() as patches:
        for module in [each for name, each in sys.modules.items() if name.startswith("simcord.")]:
            if getattr(module, "deepcopy", None) is copy.deepcopy:
                patches.enter_context(patch.object(module, "deepcopy", _copied))
            if getattr(module, "copy", None) is copy:
                patches.enter_context(patch.object(module, "copy", quick))
        yield


class QuickEnv(PatientEnv):
    async def start(self):
        """Have our emojis already, as Discord does at every start but the first."""
        for name in emoji_images():
            self.backend.create_application_emoji(name)
        await super().start()

    async def _settle_internal(self, *, idle=None, **options):
        """Look more often than SimCord's 50 ms whether the bot is done. Those waits add up to minutes."""
        await super()._settle_internal(idle=0.003, **options)


class _Sleepers:
    """Remembers which tasks are asleep, which SimCord works out anew for each task at every look.

    The answer holds until the task wakes or time moves.
    """

    def __init__(self):
        self._is_parked, self._virtualize = simcord.env._is_parked, simcord.env._virtualize_recognized_waits
        self._asleep = {}

    @staticmethod
    def _wait_of(task, state):
        return task._fut_waiter, state.virtual_time, state.advancing

    def _sleeps_on(self, task, state):
        return self._asleep.get(task) == self._wait_of(task, state) and not task._fut_waiter.done()

    def is_parked(self, state, task, deadline):
        if self._sleeps_on(task, state):
            return True
        if (parked := self._is_parked(state, task, deadline)) and not task.done():
            self._asleep[task] = self._wait_of(task, state)
        return parked

    def virtualize(self, state, tasks):
        self._virtualize(state, [task for task in tasks if not self._sleeps_on(task, state)])


async def _load_once(bot, name):
    """discord.py runs a cog's module again for each bot, and searches every module to unload it."""
    await import_module(name).setup(bot)


async def _untranslated(command, tree, translator):
    """SimCord never shows a command's translations, which take 11,700 calls to gather."""
    return command.to_dict(tree)


class _NeverFlushed(sqlite3.Connection):
    """Does not wait for the disk at a commit, which matters only if the machine loses power."""

    def execute(self, sql, values=()):
        return super().execute("PRAGMA synchronous=OFF" if sql == "PRAGMA synchronous=FULL" else sql, values)


@contextmanager
def shortcuts():
    sleepers = _Sleepers()
    with (
        _quick_copies(),
        patch.object(simcord.env, "_is_parked", sleepers.is_parked),
        patch.object(simcord.env, "_virtualize_recognized_waits", sleepers.virtualize),
        patch.object(commands.AutoShardedBot, "load_extension", _load_once),
        patch.object(app_commands.Command, "get_translated_payload", _untranslated),
        patch.object(app_commands.Group, "get_translated_payload", _untranslated),
        patch.object(sqlite3, "connect", partial(sqlite3.connect, factory=_NeverFlushed)),
        # A spawned search process takes longer over its imports than over a test's searches.
        patch.object(multiprocessing, "get_context", lambda method: fork_server()),
    ):
        yield
