"""Failures on demand, or at a seeded rate."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from tests.support.wire.errors import ApiError


@dataclass(eq=False, kw_only=True)
class Fault:
    """What goes wrong, and for which requests."""

    route: str = "*"  # A name from `rest.ROUTES`, or a pattern such as "message.*".
    when: Callable | None = None  # A further test of the `Call`; its body is already parsed.
    times: int | None = 1  # How often it strikes; None for ever.
    rate: float = 1.0  # The chance that it strikes a matching request.

    status: int | None = None  # Answer with this status, or
    code: int = 0  # with this error code and its usual status; the request has no effect.
    retry_after: float = 0.05  # For a 429,
    scope: str = "user"  # whose scope is "user", "shared" or "global".
    drop: str | None = None  # Cut the connection "before" or "after" the request takes effect.
    held: bool = False  # Wait until `release` before anything else.

    hits: int = 0  # How often it has struck.
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def __post_init__(self):
        if self.drop not in (None, "before", "after"):
            raise ValueError(f'drop is "before" or "after", not {self.drop!r}')

    def release(self):
        self.released.set()

    def error(self):
        if self.status or self.code:
            return ApiError(self.code, status=self.status, retry_after=self.retry_after, scope=self.scope)
        return None


class Faults:
    """The faults in force. The first that strikes a request is the only one that does.

    aiohttp's client repeats a GET, PUT or DELETE once by itself when a reused connection drops.
    """

    def __init__(self, seed, routes):
        self._random = random.Random(seed)
        self._routes = routes
        self._active = []

    def add(self, route="*", **fields):
        """Add and return a `Fault`, as in `add("callback", drop="after")` or `add(code=50013, times=3)`."""
        if not any(fnmatchcase(name, route) for name in self._routes):
            raise ValueError(f"{route!r} matches none of {', '.join(self._routes)}")
        self._active.append(fault := Fault(route=route, **fields))
        return fault

    def storm(self, rate, *, when=None):
        """Fail this share of the requests made in a channel, until `clear`; logging in is spared.

        The failures are an even mix of 429, 500, 503, a drop before and a drop after.
        """
        kinds = [{"status": 429}, {"status": 500}, {"status": 503}, {"drop": "before"}, {"drop": "after"}]

        def in_play(call):
            return call.channel_id is not None and (when is None or when(call))

        share = rate / len(kinds)
        # Each kind only meets the requests that those before it let by.
        return [
            self.add(when=in_play, times=None, rate=share / (1 - share * index), **kind)
            for index, kind in enumerate(kinds)
        ]

    def clear(self, *faults):
        """Lift these faults, or all of them."""
        self._active = [fault for fault in self._active if faults and fault not in faults]

    def strike(self, call):
        for fault in self._active:
            matches = fnmatchcase(call.route, fault.route) and (fault.when is None or fault.when(call))
            if matches and self._random.random() < fault.rate:
                fault.hits += 1
                if fault.hits == fault.times:
                    self.clear(fault)
                return fault
        return None
