"""The 500 Rum players that go by rules of thumb."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.ai.games.open_table import Position
from bot.ai.judge import Moves
from bot.ai.search.discarding import chances
from bot.ai.search.masks import PACK, mask_of
from bot.ai.search.memory import Memory
from bot.ai.search.tabling import Laying
from bot.engine.cards import JOKER, Card
from bot.engine.match import Sight
from bot.engine.moves import DRAW, PASS, Take
from bot.engine.plays import meets_duty

_BASELINE_DEPTH = 5
_MOST_DIGS = 8  # that `normal` weighs


class Dig(NamedTuple):
    """What taking some of the pile would bring, leaving jokers' help aside."""

    depth: int
    gain: int  # more points on the table
    burden: int  # more points left in hand


def depths(at: Position) -> Iterator[int]:
    """Yield the depths in the pile, from the top, whose card seems playable. `can_play` has the last word."""
    hand, wild = at.hand, JOKER in at.view.hand
    for depth, card in enumerate(reversed(at.view.pile), 1):
        wild = wild or card == JOKER
        bit = mask_of((card,))
        if (
            card == JOKER
            or bit & (at.shapes.outs(hand & ~bit) | at.table.lay_offs(hand | bit))
            or (wild and chances(card, hand, PACK, at.shapes))
        ):
            yield depth
        hand |= bit


def digs(at: Position, most: int) -> Iterator[Dig]:
    """Yield the shallowest and the deepest ways to take a playable card."""
    found = list(depths(at))
    before = at.total(tuple(card for card in at.loose() if card != JOKER))
    for depth in found if len(found) <= most else found[: most // 2] + found[-most // 2 :]:
        taken = at.view.pile[-depth:]
        loose = tuple(card for card in at.loose(at.view.hand + taken) if card != JOKER)
        burden = at.total(loose) - before
        yield Dig(depth, at.total(taken) - burden, burden)


def decline(at: Position) -> Moves:
    return (DRAW,) if at.view.stock else (PASS,)


def only_duty(at: Position) -> Laying:
    """Return the fewest of the hand's best plays that put down the card dug for, if there is one."""
    laying = Laying(at.spot)
    if at.spot.minimum and at.owes_a_play:
        laying.open()
    if laying.spot.duty is None:
        return laying
    plays = Laying(at.spot).everything(at.worth).plays
    if any(laying.play(play) for play in plays if meets_duty(at.spot, play)):
        return laying
    for play in plays:
        if laying.spot.duty is not None:
            laying.play(play)
    return laying


def profit(at: Position, dig: Dig) -> float:
    """Return what a dig is worth beyond a draw. Extra cards are a risk only near the end of the deal."""
    risk = 1.0 if at.shortest <= 2 or at.view.stock <= 2 else 0.6 if at.shortest <= 4 else 0.1
    return dig.gain - risk * dig.burden


def best_dig(at: Position) -> Dig | None:
    worthwhile = [dig for dig in digs(at, _MOST_DIGS) if dig.gain > 0 and profit(at, dig) > 0]
    ranked = sorted(worthwhile, key=lambda dig: -profit(at, dig))
    return next(
        (dig for dig in ranked if (dig.depth == 1 and at.may_take_top) or at.can_play(dig.depth)), None
    )


def easy(sight: Sight, rng: Random) -> Moves:
    """Looks only at the top few cards of the pile, plays all it can, and throws high cards."""
    at = Position(sight)
    if at.view.phase != "play":
        reach = rng.choice((1, 2, 3, 4))
        depth = next((depth for depth in depths(at) if depth <= reach and at.can_play(depth)), 0)
        return (Take(depth),) if depth else decline(at)
    return at.beginners_turn(rng)


def normal(sight: Sight, rng: Random) -> Moves:
    """Digs as deep as pays, plays all it can, and keeps what may meld until the deal nears its end."""
    at = Position(sight)
    if at.view.phase != "play":
        dig = best_dig(at)
        return (Take(dig.depth),) if dig else decline(at)
    laying = Laying(at.spot).everything(at.worth)
    loose, live = mask_of(laying.spot.hand), at.in_sight() | mask_of(at.view.pile)
    caution = 0.5 if at.shortest <= 2 or at.view.stock <= 2 else 0.02

    def use(card: Card) -> float:
        return chances(card, loose, live, at.shapes) - caution * at.values[card]

    return laying.then_discard(lambda: min(at.throwable(laying), key=use))


def baseline(sight: Sight, rng: Random) -> Moves:
    """The arena's yardstick, as docs/computers.md describes it. Changing it voids every figure there."""
    at = Position(sight)
    if at.view.phase != "play":
        for depth in range(min(_BASELINE_DEPTH, len(at.view.pile)), 0, -1):
            if at.can_play(depth):
                return (Take(depth),)
        return decline(at)
    laying = Laying(at.spot).everything(at.worth)
    # A meld is still possible while its card is unseen, or lies where the next dig can reach it.
    memory = Memory(sight)
    hidden = [card for card in range(JOKER) if memory.unseen[card]]
    taken = [card for seat in memory.others for card in memory.held[seat]]
    live = mask_of((*hidden, *taken, *at.view.pile[2 - _BASELINE_DEPTH :]))
    return at.baseline_turn(laying, live)
