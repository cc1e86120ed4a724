"""Reasons for Gin Rummy hints, and the moments that a review picks out."""

from collections.abc import Iterator

from bot.ai.games.gin.simple import PIPS, SHAPES, after_taking, improves, loose, view_of
from bot.ai.search.discarding import chances
from bot.ai.search.masks import PACK, mask_of
from bot.ai.search.memory import Memory
from bot.ai.strategy import Moment, Moves
from bot.engine.cards import cards_of
from bot.engine.match import Sight
from bot.engine.moves import Discard, Knock, Take
from bot.engine.state import Note
from bot.engine.variants.gin.deadwood import best_discard, least
from bot.engine.variants.gin.rules import LAST_CARDS


def explain(sight: Sight, moves: Moves) -> Note:
    view, move = view_of(sight), moves[0]
    hand = mask_of(view.hand)
    if isinstance(move, Take):
        return Note(
            "take_deadwood", {"card": view.pile[-1], "before": least(hand), "count": after_taking(view)}
        )
    if isinstance(move, Knock):
        count = 0 if move.card is None else least(hand ^ 1 << move.card)
        return Note("knock", {"count": count}) if count else Note("gin", {})
    if isinstance(move, Discard):
        count = least(hand ^ 1 << move.card)
        if count == best_discard(view.hand, view.barred)[0]:
            return Note("discard_deadwood", {"card": move.card, "count": count})
        linked = chances(move.card, loose(hand), PACK & ~hand, SHAPES)
        return Note("discard_weakest" if linked else "discard_unconnected", {"card": move.card})
    if view.phase == "stock":
        return Note("only_draw", {})
    return Note("pass_upcard" if view.phase == "offer" else "draw", {"card": view.pile[-1]})


def judge(sight: Sight, moves: Moves) -> Iterator[Moment]:
    view, move = view_of(sight), moves[0]
    hand = mask_of(view.hand)
    if view.phase != "play":
        top, after = view.pile[-1], after_taking(view)
        if isinstance(move, Take):
            if after > least(hand) and not chances(top, hand, PACK & ~hand, SHAPES):
                yield Moment(6 + after - least(hand), Note("idle_take", {"card": top}))
        elif view.phase != "stock" and improves(view):
            if not after:
                yield Moment(60, Note("missed_take_gin", {"card": top}))
            elif least(hand) - after >= 8:
                facts = {"card": top, "before": least(hand), "count": after}
                yield Moment(least(hand) - after, Note("missed_upcard", facts))
        return
    best, better = best_discard(view.hand, view.barred)
    if not isinstance(move, (Discard, Knock)):
        return
    count = 0 if move.card is None else least(hand ^ 1 << move.card)
    if isinstance(move, Knock) and not count:
        yield Moment(30, Note("went_gin", {}))
    elif not best:
        yield Moment(100, Note("missed_gin", {"card": better}))
    elif isinstance(move, Knock):
        if count > best:
            yield Moment(
                5 + count - best, Note("loose_knock", {"better": better, "count": best, "kept": count})
            )
    elif best <= view.limit and (view.turns < 8 or view.stock <= LAST_CARDS):
        # Later on, waiting for gin or an undercut is often right.
        yield Moment(20, Note("missed_knock", {"count": best}))
    elif count > least(hand):
        yield Moment(10 + count - best, Note("broke_meld", {"card": move.card, "better": better}))
    elif count - best >= 6 and view.turns >= 10:
        yield Moment(
            count - best, Note("kept_deadwood", {"card": move.card, "better": better, "points": count - best})
        )
    if isinstance(move, Discard):
        memory = Memory(sight)
        seat = memory.others[0]
        known = mask_of(memory.held[seat])
        feeds = SHAPES.outs(known)
        spare = [card for card in cards_of(loose(hand) & ~feeds) if card != view.barred]
        if feeds >> move.card & 1 and spare:
            pair = next(pair for pair in SHAPES.mates[move.card] if not mask_of(pair) & ~known)
            safe = max(spare, key=PIPS.__getitem__)
            yield Moment(12, Note("fed", {"card": move.card, "seat": seat, "cards": pair, "better": safe}))
