"""Listens to the tournaments, and keeps each one's public message up to date."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.engine.refusals import Refusal
from bot.store import Store
from bot.store.refusals import StoreRefusal
from bot.tables.table import Table
from bot.tournaments import rounds
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.state import TournamentState
from bot.tournaments.tournament import Tournament
from bot.ui.delivery import nights, refuge, threads
from bot.ui.delivery.champion_role import ChampionRoles
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.faults import FAILURES, LONGEST_BACK_OFF, Fault, back_off
from bot.ui.delivery.redrawing import Display
from bot.ui.delivery.reply import Sent
from bot.ui.delivery.services import DeliveryServices
from bot.ui.screen import Screen
from bot.ui.screens.tournament import Names, public_screen

log = logging.getLogger(__name__)


async def names_of(store: Store, tournament: Tournament) -> Names:
    state = tournament.state
    return Names(
        state, await store.members.tags(tournament.guild_id, [who.id for who in state.people if who])
    )


def _announcement(state: TournamentState) -> int:
    """Count the ends of rounds, the tournament's end and each new champion. Each is posted anew.

    So is a night's sign-up, which may be a week old, when its check-in opens and when that closes.
    """
    if state.night and state.check_in and not state.is_over:
        return -1
    ends = len(state.rounds) - bool(state.unfinished) + state.is_over
    return len(state.rounds) and ends + state.title_changes


class TournamentDisplay(Display):
    """A tournament's public message. The tournament goes on even if it cannot be shown."""

    def __init__(self, publisher: "TournamentPublisher", tournament: Tournament) -> None:
        super().__init__(publisher.services, tournament)
        self._publisher, self._tournament = publisher, tournament
        self._message.maybe_sent = True  # before a restart, unless an answer posts the first message
        self._role_trouble: Refusal | None = None

    async def answer_with(self, send: Callable[[Screen], Awaitable[Sent | None]], *, first: bool) -> None:
        """Let an interaction post the first message, or redraw the one that was tapped."""
        self._holds += 1
        try:
            sent = await send(screen := await self._screen())
            self._message.forget()  # two answers can cross
            if first:
                await self.posted_by_answer(sent, screen)
        finally:
            self._holds -= 1
            self.publish()

    async def leave(self, place: int) -> bool:
        """Move a started tournament out of a place that it cannot use, and say whether it is out."""
        tournament, state = self._tournament, self._tournament.state
        if tournament.channel_id == place and state.rounds:
            way_out = tournament.posts.parent
            if not way_out or refuge.is_gone(self._services, tournament.guild_id, way_out):
                players = [state.people[player] for player in state.active]
                way_out = await refuge.another_channel(self._services, tournament.guild_id, place, players)
            if way_out and tournament.channel_id == place:  # it may have moved meanwhile
                await tournament.move_to_channel(way_out)
                self.repost()
        return tournament.channel_id != place

    def _may_post(self) -> bool:
        return not self._services.tasks.closing

    async def _redraw(self) -> bool:
        self._publish_in(None)
        state, revision = self._tournament.state, self._tournament.revision
        place = self._tournament.channel_id
        try:
            await self._post(state)
            await nights.remove_calls(self._services, self._tournament)
            self._failures = 0
        except (*FAILURES, StoreRefusal) as error:
            if wait := await self._recover(error, place):
                self._publish_in(wait)
                return False
        return not (state.is_over and await self._publisher.close(self._tournament, revision))

    async def _post(self, state: TournamentState) -> None:
        if state.stage != "finished":
            try:
                await nights.stop_if_not_allowed(self._services, self._tournament)
                await self._show()
                await nights.call_to_check_in(self._services, self._tournament)
            finally:  # an event must go even if its channel has gone
                await nights.update_event(self._services, self._tournament)
            return
        try:
            await self._show()
        finally:  # the role passes even if the end cannot be announced
            reason = await self._publisher.champion_roles.pass_on(self._tournament.guild_id)
        self._role_trouble = Refusal(reason) if reason else None
        await self._show()

    async def _recover(self, error: Exception, place: int) -> float:
        """Return the seconds until another try, or 0 if only a change is worth one."""
        self._failures += 1
        if isinstance(error, StoreRefusal):
            return LONGEST_BACK_OFF
        fault = refuge.once_known(self._services, self._services.sender.metrics.failed(error))
        if fault is Fault.PASSING:
            return back_off(self._failures, error)
        if fault in (Fault.PLACE_GONE, Fault.LOCKED) and await self.leave(place):
            return back_off(self._failures, error)
        log.warning("Tournament %d cannot be shown (%s).", self._tournament.id, fault.name)
        if fault is Fault.PLACE_GONE and not self._tournament.state.is_over:
            with suppress(Refusal):
                await self._tournament.change(lambda state: rounds.cancel(state, "closed"))
        return 0

    async def _screen(self) -> Screen:
        names = await names_of(self._services.store, self._tournament)
        settings = await self._services.store.settings.of(self._tournament.guild_id)
        return public_screen(
            self._services.public_voice(self._tournament.guild_id),
            self._tournament,
            names,
            self._role_trouble,
            may_call=bool(settings.ping_role),
        )

    async def _draw(self) -> Screen:
        screen, announces = await self._screen(), _announcement(self._tournament.state)
        if announces != self._tournament.posts.announces:
            await self._tournament.remember(announces=announces, posted_at=0.0)
        return screen

    async def _show(self) -> None:
        services, tournament = self._services, self._tournament
        place = tournament.guild_id, tournament.channel_id
        if not tournament.posts.parent and (parent := await threads.parent_of(services, *place)):
            await tournament.remember(parent=parent)
        await self._message.update(Channel(services, *place), self._draw)


class TournamentPublisher:
    def __init__(self, services: DeliveryServices, registry: TournamentRegistry) -> None:
        self.services, self._registry = services, registry
        self.champion_roles = ChampionRoles(services)
        self._displays: dict[Tournament, TournamentDisplay] = {}
        registry.changed.listen(self._changed)
        services.table_posted.listen(self._table_posted)

    def display(self, tournament: Tournament) -> TournamentDisplay:
        if tournament not in self._displays:
            self._displays[tournament] = TournamentDisplay(self, tournament)
        return self._displays[tournament]

    def _changed(self, tournament: Tournament) -> None:
        if self._registry.tournaments.get(tournament.id) is tournament:
            self.display(tournament).publish()

    def _table_posted(self, table: Table) -> None:
        """A table's link has changed."""
        if tournament := self._registry.of_table(table):
            self._changed(tournament)

    async def close(self, tournament: Tournament, announced: int) -> bool:
        if closed := await self._registry.close(tournament, announced):
            self._displays.pop(tournament, None)
        return closed
