"""Hints during a deal, and reviews after it."""

from collections.abc import Iterator, Sequence, Set

from msgspec.structs import replace

from bot.ai.games import STRATEGIES
from bot.ai.players import choose
from bot.ai.strategy import Hint, Moment, Moves
from bot.engine.cards import Seat
from bot.engine.house_rules import RuleValues
from bot.engine.match import AnyMatch, Sight, new_match
from bot.engine.moves import Move, Step
from bot.engine.state import DealResult, Note

MOST_MOMENTS = 3


def hint(sight: Sight) -> Hint:
    """Return what the awaited seat could soundly do next, and why."""
    moves = choose("normal", sight, 0)
    return Hint(moves, STRATEGIES[sight.game].explain(sight, moves))


def review(
    game: str,
    rules: RuleValues,
    seats: int,
    steps: Sequence[Step],
    seat: Seat,
    earlier: Sequence[DealResult] = (),
    automatic: Set[int] = frozenset(),
) -> list[Note]:
    """Return up to three moments of one finished deal, in the order they happened, no two of a kind.

    `steps` start with the dealer's `Deal`. Each note's `turn` counts the deal's turns from 1. A decision
    is judged from the seat's sight at the time, never by how it turned out. `automatic` holds the places of
    steps that a stand-in played, which are not judged.
    """
    match = new_match(game, seats, rules)
    totals = tuple(sum(result.points[side] for result in earlier) for side in range(len(match.totals)))
    match = replace(match, results=tuple(earlier), totals=totals)
    weightiest: dict[str, Moment] = {}
    for sight, moves in _decisions(match, steps, seat, automatic):
        moment = max(STRATEGIES[game].judge(sight, moves), key=lambda each: each.weight, default=None)
        if moment is None:
            continue
        code, facts = moment.note
        if code not in weightiest or moment.weight > weightiest[code].weight:
            weightiest[code] = Moment(moment.weight, Note(code, {**facts, "turn": sight.view.turns + 1}))
    chosen = sorted(weightiest.values(), key=lambda each: -each.weight)[:MOST_MOMENTS]
    return sorted((each.note for each in chosen), key=lambda note: note.facts["turn"])


def _decisions(
    match: AnyMatch, steps: Sequence[Step], seat: Seat, automatic: Set[int]
) -> Iterator[tuple[Sight, Moves]]:
    """Yield each of the seat's draws, and each rest of a turn, with what it could see beforehand."""
    sight: Sight | None = None
    moves: list[Move] = []
    for at, (mover, move) in enumerate(steps):
        if mover == seat:
            sight = sight or match.sight(seat)
            moves.append(move)
        match = match.play(mover, move)[0]
        if sight and (sight.view.phase != "play" or seat not in match.awaited):
            if at not in automatic:
                yield sight, tuple(moves)
            sight, moves = None, []
