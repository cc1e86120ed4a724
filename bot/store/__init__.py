"""SQLite: games in progress, results, and each server's and member's settings.

Other layers use `Store`. Functions that take a connection are this package's own, and each method of a
store runs them in whole transactions.
"""

from bot.store.store import Store

__all__ = ["Store"]
