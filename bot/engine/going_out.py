"""The search for a turn that empties a hand onto an open table."""

import math
from collections import Counter
from collections.abc import Callable

from bot.engine import swaps
from bot.engine.cards import ACE, JOKER, Card, Cards, pips, rank
from bot.engine.finding import jokers_in, plainest, plays_with, wilds_allowed
from bot.engine.melds import SHORTEST_SET, MeldRules, without
from bot.engine.moves import Discard, LayOff, Meld, Move, TableMove, meld_move
from bot.engine.plays import after_play, allows, meets_duty
from bot.engine.spot import Play, Spot

_GO_OUT_BUDGET = 500  # positions; only a huge hand with jokers comes near, and can still go out by hand


def _joker_shares(ways: dict[Card, list[Play]]) -> dict[Card, float]:
    """Return the least part of a joker that each card needs, when the cards of a play split its jokers."""
    needy = {card for card, plays in ways.items() if all(jokers_in(play.cards) for play in plays)}
    shares = dict.fromkeys(needy, math.inf)
    for play in {play for card in needy for play in ways[card]}:
        helped = [card for card in play.cards if card in needy]
        for card in helped:
            shares[card] = min(shares[card], jokers_in(play.cards) / len(helped))
    return shares


def _low_aces(spot: Spot) -> int:
    return sum(meld.low == ACE and meld.cards[0] < JOKER for meld in spot.melds)


def _core(meld: Cards, meld_rules: MeldRules) -> Cards:
    """Return the most of a meld that the limit on wild cards lets go down. The rest can then be laid off."""
    if wilds_allowed(meld, meld_rules):
        return meld
    if rank(meld[0]) == rank(meld[1]):
        meld = tuple(sorted(meld))
    sizes = range(len(meld) - 1, SHORTEST_SET - 1, -1)
    parts = (meld[at : at + size] for size in sizes for at in range(len(meld) - size + 1))
    return next((part for part in parts if len(part) < 13 and wilds_allowed(part, meld_rules)), ())


def _in_order(spot: Spot, plan: list[Play]) -> list[TableMove] | None:
    """Return a plan's plays as moves in an order that is legal, if one is found."""
    melds = [play for play in plan if isinstance(play, Meld)]
    lay_offs = [play for play in plan if isinstance(play, LayOff)]
    if spot.at_once:
        melds.sort(key=lambda meld: not meets_duty(spot, meld))
    for at, meld in enumerate(melds):
        if (core := _core(meld.cards, spot.meld_rules)) != meld.cards:
            melds[at] = Meld(core)
            rest = tuple((Counter(meld.cards) - Counter(core)).elements())
            lay_offs.append(LayOff(rest, len(spot.melds) + at + 1, meld.ace))
    together = spot.minimum and len(melds) > 1
    moves: list[TableMove] = [meld_move([meld.cards for meld in melds])] if together else [*melds]
    moves += lay_offs
    if spot.duty is None:
        return moves
    orders = [
        moves,
        *([move, *moves[:at], *moves[at + 1 :]] for at, move in enumerate(moves) if move in lay_offs),
    ]
    return next((order for order in orders if allows(spot, *order)), None)


def go_out(spot: Spot, value: Callable[[Card], int] = pips) -> tuple[Move, ...] | None:
    """Return moves that empty the hand this turn, discarding only if need be, and then the cheapest card.

    The spot's wild cards must all be jokers.
    """
    starts: list[tuple[tuple[Move, ...], Spot]] = [((), spot)]
    if spot.plays_won_wild:
        starts += [((swap,), after) for swap, after in swaps.possible(spot).items()]
    elif (swapped := swaps.make_all(spot))[0]:
        starts.append(swapped)
    for made, after in starts:
        if rest := _without_swaps(after, value):
            return (*made, *rest)
    return None


def _without_swaps(spot: Spot, value: Callable[[Card], int]) -> tuple[Move, ...] | None:
    free = spot._replace(may_lay_off=True, meld_rules=spot.meld_rules._replace(wild_limit="any"))
    stuck: list[Card | None] = []
    for card in free.hand:
        if card != JOKER and not any(plays_with(free, card)):
            if stuck:
                return None
            stuck.append(card)
    ways = {card: list(plays_with(free, card)) for card in set(free.hand) - {JOKER}}
    shares = _joker_shares(ways)
    # Aces go first where low ones score less; then the hardest cards, so a hopeless search fails early.
    aces = {card for card in ways if rank(card) == ACE and spot.meld_rules.ends_matter}
    order = sorted(ways, key=lambda card: (card not in aces, -shares.get(card, 0), len(ways[card]), card))
    hand = tuple(sorted(free.hand, key=[*order, JOKER].index))
    failed: set[tuple[Spot, int, bool]] = set()

    def cover(now: Spot, owed: int, laid_off: bool) -> list[Play] | None:
        # `owed` is what new melds must still be worth before the seat may lay off.
        # New melds are left off the table: whatever could extend one could have been melded with it.
        if not now.hand:
            return None if owed and laid_off else []
        if sum(shares.get(card, 0) for card in now.hand) > now.hand.count(JOKER) + 1e-9:
            return None
        if (key := (now, owed, laid_off and owed > 0)) in failed or len(failed) > _GO_OUT_BUDGET:
            return None
        tries = sorted(plays_with(now, now.hand[0]), key=plainest)
        if now.hand[0] in aces:
            tries.sort(key=lambda play: _low_aces(after_play(now, play)[0]))
        for play in tries:
            if isinstance(play, LayOff):
                rest = cover(after_play(now, play)[0], owed, True)
            elif core := _core(play.cards, spot.meld_rules):
                still = max(0, owed - spot.worth(core)) if spot.minimum else 0
                rest = cover(
                    now.after_meld(without(now.hand, play.cards)), still, laid_off or core != play.cards
                )
            else:
                continue
            if rest is not None:
                return [play, *rest]
        failed.add(key)
        return None

    for discard in stuck or [None, *sorted(set(hand), key=lambda card: (value(card), card))]:
        kept = hand if discard is None else without(hand, (discard,))
        if (discard is None and spot.keep) or (spot.duty is not None and spot.duty not in kept):
            continue
        plan = cover(free._replace(hand=kept), spot.minimum or int(not spot.may_lay_off), False)
        if plan is not None and (moves := _in_order(spot, plan)) is not None:
            return (*moves, *(() if discard is None else (Discard(discard),)))
    return None
