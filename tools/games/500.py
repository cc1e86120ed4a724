"""500 Rum's tricks, and the checks of its own reasons."""

from functools import partial

from bot.ai.arena import Entrant
from bot.ai.games.five_hundred.simple import only_duty
from bot.ai.games.open_table import Position
from bot.ai.judge import Moves
from bot.ai.search.tabling import Laying
from bot.engine import Take
from bot.engine.cards import Card
from bot.engine.match import Sight
from bot.engine.moves import Move
from tools.games import facts, habits
from tools.games.facts import Claim


def hold_back(until: int, sight: Sight) -> Moves | None:
    """Table only what a dig requires, until going out, a hand of `until` cards, or a stock of two."""
    if sight.view.phase != "play":
        return None
    at = Position(sight)
    everything = Laying(at.spot).everything(at.worth)
    now = len(everything.spot.hand) <= 1 or at.shortest <= until or at.view.stock <= 2
    return habits.finish(sight, everything if now else only_duty(at))


def _starts(sight: Sight) -> list[Move]:
    return sight.variant.options(sight.view) if sight.view.phase != "play" else []


def _depth(move: Move) -> int:
    return move.count if isinstance(move, Take) else 0


def always_dig(sight: Sight) -> Moves | None:
    deepest = max(_starts(sight), key=_depth, default=None)
    return (deepest,) if deepest and _depth(deepest) > 1 else None


def never_dig(sight: Sight) -> Moves | None:
    shallow = [(move,) for move in _starts(sight) if _depth(move) <= 1]
    return habits.best_of(sight, shallow) if shallow else None


TRICKS = {
    "always hold back": Entrant("hard", partial(hold_back, 0)),
    "hold back until a hand is short": Entrant("hard", partial(hold_back, 3)),
    "table at once": Entrant("hard", habits.table_at_once),
    "always dig": Entrant("hard", always_dig),
    "never dig": Entrant("hard", never_dig),
}


def _digs_for(claim: Claim, card: Card) -> bool:
    """Say whether the rules allow taking the pile down to a card."""
    return any(_depth(move) and claim.view.pile[-_depth(move)] == card for move in _starts(claim.sight))


def _nothing_playable(claim: Claim) -> bool:
    top = claim.view.pile[-1]
    digs = any(_depth(move) > 1 for move in _starts(claim.sight))
    return not digs and not claim.could_meld(top) and not claim.lays_off(top)


def _is_bait(claim: Claim, card: Card, **_: object) -> bool:
    return any(set(pair) & set(claim.hand) for pair in claim.pairs(card, claim.hand + claim.view.pile))


FACTS = facts.FACTS | {
    "draw_pile": lambda c: c.declines() and _nothing_playable(c),
    "draw_burden": lambda c, card: c.declines() and _digs_for(c, card),
    "draw_later": lambda c, card: c.declines() and _digs_for(c, card),
    "dig": lambda c, card: c.takes(card) and _digs_for(c, card),
    "dig_melds": lambda c, card, cards: (
        c.takes(card) and [cards] == c.pairs(card, c.hand + c.view.pile[-_depth(c.moves[0]) :])
    ),
    "dig_less": lambda c, card: _depth(c.moves[0]) < _depth(c.made[0]) and _digs_for(c, card),
    "duty": lambda c, card: c.view.duty == card and card in facts.tabled_by(c.moves),
    "bait": facts.only_advised(
        lambda c, card, **_: c.pairs(card, c.hand) or (c.fits(card) and c.may_lay_off(c.seat))
    ),
    "bait_pile": facts.only_advised(_is_bait),
    "safer_points": lambda c, card, other, seat: c.value(card) < c.value(other),
    "risk_loose": lambda c: _depth(c.moves[0]) > 1,
}
