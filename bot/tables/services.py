"""What every table shares, and the events that tables tell their listeners of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from bot.ai import SearchPool
from bot.store import Store
from bot.tables.chance import ChanceSource
from bot.tables.clock import Clock
from bot.tables.tasks import BackgroundTasks, log_bug

if TYPE_CHECKING:
    from bot.tables.table import Table

T = TypeVar("T")


class Timer(Protocol):
    def cancel(self) -> None: ...


class Timers(Protocol):
    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer: ...


class Event(Generic[T]):
    """Calls each listener with a subject. A listener must return at once, and its bugs stop no other."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[T], None]] = []

    def listen(self, listener: Callable[[T], None]) -> None:
        self._listeners.append(listener)

    def emit(self, subject: T) -> None:
        for listener in self._listeners:
            try:
                listener(subject)
            except Exception as error:
                log_bug("a listener", error)


@dataclass(eq=False)
class TableServices:
    """What tables need of the bot's one set of services, which `bot.app` builds. Higher layers extend it."""

    store: Store
    clock: Clock
    tasks: BackgroundTasks
    timers: Timers
    search_pool: SearchPool
    chances: ChanceSource
    changed: Event["Table"] = field(default_factory=Event, init=False)
    """A change was committed, or the computers have finished their turns."""
    finished: Event["Table"] = field(default_factory=Event, init=False)
    """The table is over. Until it has closed, a restart tells of this again; see `Table.retain`."""
    closed: Event["Table"] = field(default_factory=Event, init=False)
    """The table is over, and no listener has anything left to do for it."""
