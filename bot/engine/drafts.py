"""Turns the plays that a player has made so far this turn into moves for the judge.

Most plays are moves as they stand. But a contract or a first meld is one move, which a player builds piece
by piece: its pieces are staged, and become that move as soon as they are enough.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.events import TookFoot
from bot.engine.match import AnyMatch
from bot.engine.moves import Move, TableMove, meld_move
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.turn import set_aside


class Draft(NamedTuple):
    moves: tuple[Move, ...]  # legal, in order
    match: AnyMatch  # as its player sees it, with any staged pieces on the table
    final: bool  # it ends the deal or shows its player new cards, so it cannot be taken back


def drafted(match: AnyMatch, seat: Seat, plays: Sequence[TableMove]) -> Draft:
    """Return the draft that these plays make, or raise the refusal of the first that is wrong."""
    game, shown, known, moves = match.variant, match, len(match.log), []
    for play in plays:
        assert shown.deal
        game.check_turn(type(play), seat, shown.deal)
        staged = game.stage(shown.deal, seat, play)
        move = play if staged is None else meld_move([meld.cards for meld in set_aside(staged)])
        try:
            match = shown = match.play(seat, move)[0]
        except IllegalMove:
            if staged is None:
                raise
            shown = replace(match, deal=staged)
        else:
            moves.append(move)
    footed = any(isinstance(event, TookFoot) for event in match.log[known:])
    return Draft(tuple(moves), shown, footed or not shown.awaited)


def whole_moves(match: AnyMatch, seat: Seat, moves: Sequence[Move]) -> list[Move]:
    """Return a turn's moves as the judge takes them. Nothing may follow an opening that is unfinished."""
    plays: list[TableMove] = []
    for move in moves:
        if not isinstance(move, TableMove):
            break
        plays.append(move)
    draft, rest = drafted(match, seat, plays), moves[len(plays) :]
    if rest and draft.match.deal and draft.match.deal.staged:
        raise IllegalMove(Reason.OPENING_UNFINISHED)
    return [*draft.moves, *rest]
