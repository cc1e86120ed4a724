"""Turns a table's transitions into what the store keeps of them."""

from bot.store.games import JournalEntry
from bot.store.scores.results import FinishedMatch, Placing
from bot.tables.state import TableState, Transition


def journal_entry(transition: Transition) -> JournalEntry | None:
    return (
        JournalEntry(transition.steps, transition.events, transition.automatic) if transition.steps else None
    )


def finished_match(table_id: int, guild_id: int, over: TableState, now: float) -> FinishedMatch:
    match = over.need_match()

    def merit(points: int) -> int:
        return over.variant.merit(points, over.rules)

    placings = tuple(
        Placing(
            side=side,
            user_id=person.id if person else None,
            level=over.chairs[seat].level,
            place=over.places[seat],
            won=seat in over.winners,
            points=match.totals[side],
            best_deal=max((result.points[side] for result in match.results), key=merit, default=None),
            left=over.chairs[seat].presence == "left",
        )
        for seat, (person, side) in enumerate(zip(over.people, over.sides, strict=True))
    )
    return FinishedMatch(
        table_id, guild_id, over.game, now, str(over.ending), over.rated, match.results, placings
    )
