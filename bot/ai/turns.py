"""Takes the rest of a turn apart."""

from bot.ai.judge import Moves
from bot.engine.cards import Card, Cards, held_as
from bot.engine.match import Sight
from bot.engine.moves import Discard, Swap, TableMove, cards_in

Plays = tuple[TableMove, ...]


def split_turn(moves: Moves) -> tuple[Plays, Card | None]:
    """Return the plays to the table, and the card discarded after them, if any."""
    plays = tuple([move for move in moves if isinstance(move, TableMove)])
    return plays, moves[-1].card if isinstance(moves[-1], Discard) else None


def played(moves: Moves) -> Cards:
    """Return the cards that go from the hand to the table."""
    return tuple(held_as(card) for move in moves if isinstance(move, TableMove) for card in cards_in(move))


def goes_out(sight: Sight, moves: Moves) -> bool:
    """Say whether the moves empty the hand. A swap takes a card back for the one that it plays."""
    gone = len(played(moves)) + sum(isinstance(move, Discard) - isinstance(move, Swap) for move in moves)
    return gone == len(sight.view.hand)
