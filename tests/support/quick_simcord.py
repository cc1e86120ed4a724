"""SimCord, made to copy and to settle faster."""

import copy
import sys
from types import SimpleNamespace

from bot.cli.demo_page import PatientEnv


def _copied(value):
    """Copy JSON several times faster than `deepcopy`, on which SimCord spends a fifth of its time."""
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    if type(value) is list:
        return [_copied(each) for each in value]
    return value if value is None or type(value) in (str, int, bool, float) else copy.deepcopy(value)


for _name, _module in list(sys.modules.items()):
    if _name.startswith("simcord."):
        _module.deepcopy = _copied
        if getattr(_module, "copy", None) is copy:
            _module.copy = SimpleNamespace(copy=copy.copy, deepcopy=_copied)


class QuickEnv(PatientEnv):
    async def _settle_internal(self, *, idle=None, **options):
        """Look more often than SimCord's 50 ms whether the bot is done. Those waits add up to minutes."""
        await super()._settle_internal(idle=0.003, **options)
