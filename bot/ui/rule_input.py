"""Reads house rules as people type them."""

import re

from bot.engine.house_rules import Value
from bot.engine.refusals import Reason, Refusal
from bot.engine.variants import VARIANTS

_MAX_TEXT = 300


def read_rules(text: str) -> dict[str, Value]:
    """Read settings as people type them, `ace high, target: 50, jokers`. The game then checks them."""
    if len(text) > _MAX_TEXT:
        raise Refusal(Reason.TEXT_TOO_LONG, limit=_MAX_TEXT)
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()).replace("-", "_")
    words = re.findall(r"[^\s,;=:]+", plain)
    keys = {rule.key for game in VARIANTS.values() for rule in game.house_rules}
    found: dict[str, Value] = {}
    while words:
        key = words.pop(0)
        found[key] = words.pop(0) if words and words[0] not in keys else "yes"
    return found
