"""Escapes people's text, so that it cannot format, ping or link."""

import re
import string
import unicodedata

from bot.caches import table_cache

NAME_LENGTH = 32
_JOINER = "\u200d"  # holds emoji sequences together
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


@table_cache(4096)
def tidy(text: str, limit: int = NAME_LENGTH) -> str:
    """Return one short line with no control characters, for places where markdown is not read."""
    kept = "".join(
        char
        for char in " ".join(text[: limit * 8].split())
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return kept if len(kept) <= limit else kept[: limit - 1] + "…"


@table_cache(8192)
def escaped(text: str, limit: int = NAME_LENGTH) -> str:
    """Return text that cannot format, ping, link, or turn the line around it right to left."""
    line = _PUNCTUATION.sub(r"\\\g<0>", tidy(text, limit).strip() or "?").replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in line):
        return f"\u2068{line}\u2069"
    return line
