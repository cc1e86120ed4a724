"""The rules, with no clock, chance, I/O or Discord in them.

The names in `__all__` are kept working from release to release; the rest is internal.
"""

from bot.engine.match import Match, new_match
from bot.engine.moves import DEALER, Deal, Discard, Draw, Knock, LayOff, Meld, Pass, Shuffle, Take
from bot.engine.record import RecordError, read_record, write_record
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.typed import card, cards

__all__ = [
    "DEALER",
    "Deal",
    "Discard",
    "Draw",
    "IllegalMove",
    "Knock",
    "LayOff",
    "Match",
    "Meld",
    "Pass",
    "Reason",
    "RecordError",
    "Refusal",
    "Shuffle",
    "Take",
    "card",
    "cards",
    "new_match",
    "read_record",
    "write_record",
]
