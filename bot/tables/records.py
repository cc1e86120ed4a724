"""Turns a table's transitions into what the store keeps of them."""

from bot.engine.cards import Seat
from bot.engine.match import AnyMatch
from bot.engine.state import DealResult
from bot.store.games import JournalEntry, NewTable
from bot.store.scores.results import FinishedMatch, Placing
from bot.tables import endings, snapshot
from bot.tables.state import TableState, Transition


def journal_entry(transition: Transition) -> JournalEntry | None:
    return (
        JournalEntry(transition.steps, transition.events, transition.automatic) if transition.steps else None
    )


def new_table(opening: Transition) -> NewTable:
    return NewTable(snapshot.dump(opening.state), opening.state.everyone, journal_entry(opening))


def deal_results(before: TableState, after: TableState) -> dict[int, DealResult]:
    """Return the results of the deals that a change has ended, counted from 1."""
    ended = after.match.results[before.deals_done :] if after.match else ()
    return dict(enumerate(ended, before.deals_done + 1))


def margin(match: AnyMatch, seat: Seat) -> int:
    """Return how far a seat is ahead of the best other side, by the deals' scores alone."""
    merits = [
        match.house_rules.merit(sum(result.points[side] for result in match.results))
        for side in range(len(match.totals))
    ]
    return merits.pop(match.sides[seat]) - max(merits)


def daily_margin(over: TableState) -> int | None:
    """Return the player's margin, if this is a daily deal that was played to its end."""
    return margin(over.need_match(), over.humans[0]) if over.daily and over.ending == "played" else None


def finished_match(table_id: int, guild_id: int, over: TableState, now: float) -> FinishedMatch:
    """Where the lowest total wins, boards count the margin over the worst one, and no deal is a best deal."""
    match, penalties = over.need_match(), over.rules.lowest_wins
    placings = tuple(
        Placing(
            side=side,
            user_id=person.id if person else None,
            level=over.chairs[seat].level,
            place=over.places[seat],
            won=seat in over.winners,
            points=match.totals[side],
            best_deal=max((result.points[side] for result in match.results if not penalties), default=None),
            left=over.chairs[seat].presence == "left",
            never_moved=seat in over.never_moved,
            board_points=max(match.totals) - match.totals[side] if penalties else None,
        )
        for seat, (person, side) in enumerate(zip(over.people, over.sides, strict=True))
    )
    ending, abandoned = str(over.ending), endings.is_abandoned(over)
    base = over.variant.base
    named = None if over.game == base else over.game
    return FinishedMatch(
        table_id, guild_id, base, now, ending, over.rated, abandoned, match.results, placings, named
    )
