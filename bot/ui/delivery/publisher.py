"""Listens to the tables, and keeps a `TableDisplay` for each that is open."""

from bot.caches import clear_table_caches
from bot.tables.table import Table
from bot.ui.delivery.display import TableDisplay
from bot.ui.delivery.services import DeliveryServices

_SWEEP_EVERY = 3 * 60


class Publisher:
    def __init__(self, services: DeliveryServices) -> None:
        self._services, self._registry = services, services.registry
        self._displays: dict[int, TableDisplay] = {}
        self._swept = services.clock.now()
        services.changed.listen(self._changed)
        services.finished.listen(lambda table: self.display(table).finished())
        services.closed.listen(lambda table: self._displays.pop(table.id).close())

    def display(self, table: Table) -> TableDisplay:
        if (display := self._displays.get(table.id)) is None:
            display = TableDisplay(self._services, table)
            if table.id in self._registry.tables:
                self._displays[table.id] = display
            else:
                display.close()
        return display

    def _changed(self, table: Table) -> None:
        self.display(table).changed()
        if self._services.clock.now() > self._swept + _SWEEP_EVERY:
            self.sweep()

    def sweep(self) -> None:
        """Forget the panels whose tokens have died, and what is kept ready drawn, as most of it is idle."""
        clear_table_caches()
        self._swept = self._services.clock.now()
        for display in self._displays.values():
            display.sweep()

    def wake(self) -> None:
        for table in self._registry.tables.values():
            self.display(table).wake(table.id in self._registry.recently_changed)
        self._registry.recently_changed.clear()

    def close(self) -> None:
        for display in self._displays.values():
            display.close()
