"""One move as a line of text, as records and button ids write it: `layoff 8h 7h on 2`."""

import re

from bot.engine import typed
from bot.engine.cards import Cards, spell, spell_all
from bot.engine.moves import Discard, Draw, Knock, LayOff, Meld, Move, Pass, Take
from bot.engine.refusals import Reason, Refusal

VERBS = ("draw", "take", "pass", "meld", "layoff", "discard", "knock")


def write_move(move: Move) -> str:
    """Return a player's move in words."""
    words = [type(move).__name__.lower()]
    if isinstance(move, Take) and move.count != 1:
        words.append(str(move.count))
    if isinstance(move, (Meld, LayOff)):
        words.append(spell_all(move.cards))
        if isinstance(move, LayOff):
            words.append(f"on {move.meld}")
        if move.ace:
            words.append(move.ace)
    if isinstance(move, (Discard, Knock)) and move.card is not None:
        words.append(spell(move.card))
    if isinstance(move, Knock) and move.melds is not None:
        words += ["melds", " / ".join(map(spell_all, move.melds))]
    return " ".join(words)


def read_cards(text: str) -> Cards:
    """Return any number of cards, each spelled in one word."""
    return tuple(card for word in text.split() for card in typed.cards(word))


def read_move(text: str) -> Move:
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    if verb in ("draw", "pass") and not rest:
        return Draw() if verb == "draw" else Pass()
    if verb == "take" and re.fullmatch(r"\d{0,6}", rest):
        return Take(int(rest or 1))
    if verb == "discard":
        return Discard(typed.card(rest))
    if verb == "knock":
        thrown, arranged, melds = re.sub("(?i)melds", "melds", rest).partition("melds")
        groups = tuple(read_cards(group) for group in melds.split("/") if group.strip())
        return Knock(typed.card(thrown) if thrown.strip() else None, groups if arranged else None)
    rest, ace = typed.split_end(rest)
    if verb == "meld":
        return Meld(read_cards(rest), ace)
    if verb == "layoff" and (found := re.fullmatch(r"(?i)(.*) on (\d{1,6})", rest)):
        return LayOff(read_cards(found[1]), int(found[2]), ace)
    raise Refusal(Reason.UNREADABLE_LINE, text=text)
