"""A bot process that starts in a fraction of the time, as a fork of one that has loaded the code."""

import asyncio
import multiprocessing
import os
from multiprocessing import forkserver
from unittest.mock import patch

from tests.support.wire import launch
from tests.support.wire.process import ROOT, BotProcess

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.wire.preloaded"])


def fork_server():
    """Return a `multiprocessing` context whose processes begin with the bot's code loaded."""
    # The server does not get our `sys.path`, and would pass over a module that it cannot find.
    with patch.dict(os.environ, PYTHONPATH=str(ROOT)):
        forkserver.ensure_running()
    return _FORKS


def _run(entry, env, log, has_group):
    os.setsid()
    has_group.close()
    os.chdir(log.parent)
    os.environ.clear()
    os.environ.update(env)
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    launch.main(entry)


class _Fork:
    """What `BotProcess` uses of an asyncio process, for one that `multiprocessing` has started."""

    def __init__(self, process):
        self.pid, self.returncode = process.pid, None
        self._process, self._ended = process, asyncio.Event()
        asyncio.get_running_loop().add_reader(process.sentinel, self._end)

    def _end(self):
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self.returncode = self._process.exitcode
        self._ended.set()

    async def wait(self):
        await self._ended.wait()
        return self.returncode


class ForkedBot(BotProcess):
    """It has no keyboard. It skips the imports of a real start, and Python's clearing up at exit."""

    async def _launch(self, env, keyboard):
        self.log.touch()
        ours, theirs = multiprocessing.Pipe(duplex=False)
        process = fork_server().Process(target=_run, args=(self.entry, env, self.log, theirs))
        with ours:
            with theirs:
                process.start()
            ours.poll(None)  # `kill` needs the process to lead its group
        return _Fork(process)
