"""Caches of what is shown at particular tables. They are all emptied every few minutes, and at an erasure."""

import ctypes
import platform
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def table_cache(size: int) -> Callable[[F], F]:
    """Use this in place of `lru_cache` for anything that holds a member's name, or serves one table."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def clear_table_caches() -> None:
    for clear in _clearers:
        clear()
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # or it would keep the freed pages, which come to about 10 MB
