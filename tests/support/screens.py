"""Holding a screen to Discord's limits, with the names that are hardest to show."""

from bot.ui.delivery.payload import body_of
from bot.ui.screen import CONTENT_LIMIT, length
from tests.support.wire.limits import violations

ODD_NAMES = [
    "@" * 32,
    "*" * 32,
    "@everyone <@&123> <#4> ||x||",
    "[click](https://example.com) `x`",
    "\u202eשלום" + "@" * 27,
    "🃏" * 32,
    "_" * 32,
    "x\ndeal P1 # \u2028seats",
]


def assert_fits(screen):
    """Check a screen against Discord's limits, and that text mode would cut nothing off."""
    assert length(screen.as_text().content) <= CONTENT_LIMIT
    payload = body_of(screen, None, editing=True).fields
    assert violations(payload) == []
