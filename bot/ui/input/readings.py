"""Chooses among the ways to read cards that were typed in another language."""

from collections.abc import Callable, Sequence

from bot.engine.cards import Cards, rank_or_joker
from bot.engine.keyboard import plain
from bot.engine.match import Sight
from bot.engine.moves import Move, TableMove, Take, cards_in
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.ui.input.moves import plays_of
from bot.wording.dialects import dialect

Reader = Callable[[Sight, str], Sequence[Move]]
"""Returns the moves that some English text means."""

_WAYS_NAMED = 6


def _cards(moves: Sequence[Move]) -> Cards:
    cards: Cards = ()
    for move in moves:
        if isinstance(move, TableMove | Take):
            cards += cards_in(move)
        elif (card := getattr(move, "card", None)) is not None:  # it ends the turn with a card
            cards += (card,)
    return cards


def _fits(sight: Sight, moves: Sequence[Move]) -> bool:
    """Say whether a play is legal. A discard always fits: a wrong guess at one could not be undone."""
    try:
        if isinstance(moves[0], TableMove):
            sight.variant.check(sight.view, moves[0])
    except IllegalMove:
        return False
    return True


def _as_typed(refusal: Refusal, typed: str) -> Refusal:
    """Return a refusal that quotes the player's own words, and not the English that they were put into."""
    if refusal.reason is not Reason.UNREADABLE_CARD:
        return refusal
    quoted = plain(refusal.facts["text"])
    piece = next((piece for piece in typed.split() if plain(piece).strip(",;") == quoted.strip(",;")), typed)
    return Refusal(Reason.UNREADABLE_CARD, text=piece.strip())


def the_one_meant(sight: Sight, typed: str, language: str, read: Reader) -> Sequence[Move]:
    """Return the moves of the only reading that the hand allows. If it allows several, ask."""
    found: dict[Cards, Sequence[Move]] = {}
    refusals = []
    for text in dialect(language).readings(typed):
        try:
            moves = read(sight, text)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            cards = _cards(moves)
            found.setdefault(
                tuple(sorted(map(rank_or_joker, cards) if sight.variant.ranks else cards)), moves
            )
    fitting = [moves for moves in found.values() if _fits(sight, moves)]
    unsure = [way for each in refusals if each.reason is Reason.WHICH_CARDS for way in each.facts["ways"]]
    if fitting and isinstance(fitting[0][0], TableMove):  # cards that make no play were not meant
        unsure = [way for way in unsure if plays_of(sight.variant, sight.view, way)]
    ways = list({tuple(sorted(way)): way for way in (*map(_cards, fitting), *unsure)}.values())
    if len(ways) > 1:
        raise Refusal(Reason.WHICH_CARDS, ways=ways[:_WAYS_NAMED])
    if found:
        return (fitting or list(found.values()))[0]
    raise _as_typed(min(refusals, key=lambda each: each.reason is Reason.UNREADABLE_CARD), typed)
