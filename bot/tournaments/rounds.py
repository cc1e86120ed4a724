"""Moving on and ending a tournament, as pure steps from one state to the next."""

from collections.abc import Iterable, Sequence, Set

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.refusals import Refusal
from bot.tables.state import TableState
from bot.tournaments import entries, pairing, schedule
from bot.tournaments.refusals import TournamentReason
from bot.tournaments.standings import champions, standings
from bot.tournaments.state import (
    Cancellation,
    Entrant,
    Finish,
    Forfeit,
    Round,
    Seating,
    TournamentState,
)


def authority(state: TournamentState, user_id: int, is_admin: bool) -> Cancellation:
    """Return in what capacity a member runs a tournament, or refuse.

    With no organiser any player does, unless it is a night, which runs itself.
    """
    stands_in = not (state.organiser or state.night) and state.player_of(user_id) is not None
    if stands_in or state.is_organiser(user_id):
        return "organiser"
    if not is_admin:
        raise Refusal(TournamentReason.ORGANISER_ONLY)
    return "admin"


def may_cancel(
    state: TournamentState, in_play: Iterable[TableState], user_id: int, is_admin: bool, is_owner: bool
) -> Cancellation:
    """As `authority`, but a player who can tell how they are doing cannot deny the others a champion.

    That leaves them the first deal in which to call off a mistake, unless there is only one round.
    """
    capacity, player = authority(state, user_id, is_admin), state.player_of(user_id)
    scored = any(each.finishes for each in state.seatings()) or any(table.deals_done for table in in_play)
    if not (scored or state.in_last_round):
        return capacity
    if player is not None and entries.has_played(state, player):
        raise Refusal(TournamentReason.TOO_LATE_TO_CANCEL)
    if None in state.people and not is_owner:  # that may have been the caller
        raise Refusal(TournamentReason.ERASED_ENTRANT)
    return capacity


def cancel(state: TournamentState, why: Cancellation) -> TournamentState:
    return state if state.is_over else replace(state, stage="cancelled", cancellation=why)


def next_round(state: TournamentState, seed: int) -> TournamentState:
    """Pair a round or, with too few players left, finish.

    The last player left has a bye in every round to come, so a leader cannot win by going home. One who
    has played no match gets none.
    """
    terms, active = state.terms, state.active
    if len(active) < terms.fewest:
        played = {row.player for row in standings(len(state.entrants), state.rounds) if row.has_played}
        byes = [Round((), player) for player in active if player in played] * (
            terms.rounds - len(state.rounds)
        )
        return replace(state, stage="finished", rounds=(*state.rounds, *byes))
    paired = pairing.pair(active, state.rounds, terms.variant, terms.seats, seed, terms.rounds, terms.fewest)
    return replace(state, stage="round", rounds=(*state.rounds, paired))


def _with_seatings(state: TournamentState, seatings: Sequence[Seating]) -> TournamentState:
    return replace(state, rounds=(*state.rounds[:-1], replace(state.rounds[-1], seatings=tuple(seatings))))


def with_table_ids(state: TournamentState, table_ids: Sequence[int]) -> TournamentState:
    """Number the latest round's tables."""
    seatings = zip(state.rounds[-1].seatings, table_ids, strict=True)
    return _with_seatings(state, [replace(seating, table_id=id) for seating, id in seatings])


def finishes_at(over: TableState) -> tuple[Finish, ...]:
    """Return how each seat of a finished table did. Nobody is absent before they have had a turn."""

    def forfeit(seat: Seat) -> Forfeit | None:
        chair = over.chairs[seat]
        if chair.presence == "left":
            return "left"
        return "absent" if seat in over.never_moved and chair.stood_in else None

    merit = over.need_match().merit
    return tuple(
        Finish(
            over.places[seat],
            merit[side],
            forfeit(seat),
            away=over.chairs[seat].presence == "away",
            never_moved=seat in over.never_moved,
        )
        for seat, side in enumerate(over.sides)
    )


def seating_at(over: TableState) -> Seating:
    """Return a finished table as its round will count it, with its seats for players."""
    return Seating(tuple(range(len(over.chairs))), over.sides, finishes=finishes_at(over))


def record(state: TournamentState, table_id: int, finishes: Sequence[Finish], now: float) -> TournamentState:
    """Count a table's result, unless that is done already.

    Whoever forfeited, or was away at the end, is out until they join again.
    """
    seating = next((each for each in state.unfinished if each.table_id == table_id), None)
    if seating is None or state.stage != "round":
        return state
    for player, finish in zip(seating.players, finishes, strict=True):
        entrant, gone = state.entrants[player], finish.forfeit or finish.away
        if gone and entrant.status == "in" and entrant.joined_in < len(state.rounds):
            state = state.with_entrant(player, Entrant("left" if finish.forfeit == "left" else "dropped"))
    done = replace(seating, finishes=tuple(finishes))
    state = _with_seatings(state, [done if each is seating else each for each in state.rounds[-1].seatings])
    if state.unfinished:
        return state
    if state.in_last_round:
        return replace(state, stage="finished")
    return replace(state, stage="break", deadline=now + schedule.BREAKS[state.terms.pace])


def with_voids(state: TournamentState, voided: Set[int]) -> TournamentState:
    """Mark the matches that an admin has struck out."""
    rounds = tuple(
        replace(each, seatings=tuple(replace(at, void=at.table_id in voided) for at in each.seatings))
        for each in state.rounds
    )
    if rounds == state.rounds:
        return state
    before, after = (champions(standings(len(state.entrants), each)) for each in (state.rounds, rounds))
    changed = state.stage == "finished" and before != after
    return replace(state, rounds=rounds, title_changes=state.title_changes + changed)
