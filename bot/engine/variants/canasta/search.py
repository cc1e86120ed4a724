"""Finds the plays worth offering: those of each rank, a first meld, and taking the pile."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from bot.engine.cards import JOKER, Card, Cards, rank
from bot.engine.melds import SHORTEST_SET
from bot.engine.moves import LayOff, Meld, Melds, Move, Take, cards_in, meld_move, melds_in
from bot.engine.refusals import is_legal
from bot.engine.variants.canasta.cards import THREE, is_wild, naturals_by_rank, wilds_of
from bot.engine.variants.canasta.emptying import go_out
from bot.engine.variants.canasta.melding import Pile, Play, Spot, canasta_bonus, put_down, take
from bot.engine.variants.canasta.shares import NOTHING, Share, shares
from bot.engine.variants.canasta.terms import CANASTA_SIZE, LEAST_NATURALS, MOST_WILDS


def _fitting(spot: Spot, cards: Cards) -> Cards:
    """Return as many natural cards of one rank as can go on one meld."""
    return cards[: CANASTA_SIZE - len(spot.tabled().get(rank(cards[0]), ()))] if spot.terms.closed else cards


def plays_by_rank(spot: Spot) -> tuple[list[Play], list[Play]]:
    """Return the legal plays of all of a rank with no wild card, and then the others worth offering."""
    ours, tabled, wilds = spot.ours(), spot.tabled(), wilds_of(spot.hand)
    kinds = {card == JOKER: card for card in wilds}.values()  # a joker and a two
    plain: list[Play] = []
    others: list[Play] = []
    for number, cards in reversed(naturals_by_rank(spot.hand).items()):
        there = len(tabled.get(number, ()))
        cards = _fitting(spot, cards)
        fewer = (len(cards) - 1, len(cards) - 2, 1 if there else SHORTEST_SET)  # a pair may take the pile
        groups = [cards, *(cards[:size] for size in fewer if 0 < size < len(cards))]
        if (lacking := CANASTA_SIZE - there - len(cards)) > 0:
            groups += [(*cards, wild) for wild in kinds]
            groups += [cards + wilds[:lacking]] * (lacking <= min(len(wilds), MOST_WILDS))
        for group in groups:
            play = LayOff(group, ours[number] + 1) if there else Meld(group)
            (plain if group is cards else others).append(play)
    for at in sorted(ours.values(), key=lambda at: -(len(spot.melds[at].cards) % CANASTA_SIZE)):
        others += [LayOff((card,), at + 1) for card in kinds]
        if 1 < (count := CANASTA_SIZE - len(spot.melds[at].cards)) <= len(wilds):
            others.append(LayOff(wilds[:count], at + 1))
    return (
        [play for play in plain if is_legal(put_down, spot, play)],
        [play for play in dict.fromkeys(others) if is_legal(put_down, spot, play)],
    )


def spoiled(spot: Spot, moves: Iterable[Move]) -> int:
    """Count the natural canastas on which these legal moves put a wild card."""
    after = spot
    for move in moves:
        after = put_down(after, move)[0] if isinstance(move, Play) else after
    return sum(
        canasta_bonus(after.melds[at].cards) < canasta_bonus(spot.melds[at].cards) for at in spot.own()
    )


def expected_plays(spot: Spot) -> list[Play]:
    """Return the play that a player would look for under each rank, whether or not it is legal."""
    tabled, wilds = spot.tabled(), wilds_of(spot.hand)
    plays: list[Play] = []
    for number, cards in naturals_by_rank(spot.hand).items():
        if number in tabled or len(cards) >= SHORTEST_SET:
            plays.append(Meld(_fitting(spot, cards)))
        elif len(cards) == LEAST_NATURALS and wilds and number != THREE and not spot.minimum:
            plays.append(Meld((*cards, wilds[-1])))
    roomiest = sorted(spot.ours().values(), key=lambda at: len(wilds_of(spot.melds[at].cards)))
    return plays + [LayOff((card,), at + 1) for at in roomiest[:1] for card in dict.fromkeys(wilds)]


def _richest(spot: Spot, top: Card | None) -> list[list[Cards]]:
    """Return each rank's groups in the move that is worth most, those for the pile's top card first."""
    terms, tabled, wilds = spot.terms, spot.tabled(), wilds_of(spot.hand)
    first = 0 if top is None else rank(top)
    held = dict.fromkeys([first] * bool(first) + [*tabled], ()) | naturals_by_rank(spot.hand)
    held.pop(THREE, None)
    # By wild cards used: the most that the naturals can be worth, and how.
    ways: dict[int, tuple[int, tuple[Share, ...]]] = {0: (0, ())}
    for number, cards in held.items():
        found = shares(terms, tabled.get(number, ()), len(cards), len(wilds), number == first)
        fullest = {} if number == first and found else {0: NOTHING}
        for share in found:
            if share.naturals >= fullest.get(share.wilds, NOTHING).naturals:
                fullest[share.wilds] = share
        before, ways = ways, {}
        for share in fullest.values():
            gain = terms.worth(cards[: share.naturals])
            for wild, (points, chosen) in before.items():
                used = wild + share.wilds
                if used <= len(wilds) and (used not in ways or ways[used][0] < points + gain):
                    ways[used] = (points + gain, (*chosen, share))
    best, left = max(ways, key=lambda wild: ways[wild][0] + terms.worth(wilds[:wild])), iter(wilds)
    return [share.dealt(cards, left) for share, cards in zip(ways[best][1], held.values(), strict=True)]


def richest(spot: Spot, top: Card | None = None) -> tuple[Cards, ...]:
    """Return the groups from the hand that are worth most, the one for the pile's top card first.

    No card is kept back, and a group may be wild cards alone, for a meld that is on the table.
    """
    return tuple(cards for groups in _richest(spot, top) for cards in groups)


def most_points(spot: Spot) -> int:
    """Return the most that the side's melds could be worth with cards from this hand."""
    return spot.points + sum(map(spot.terms.worth, richest(spot)))


def _choices(spot: Spot, pile: Pile | None) -> list[tuple[Cards, list[Share]]]:
    """Return each rank's cards and what a move could give it, with the rank of the pile's top card first."""
    held, tabled, wilds = naturals_by_rank(spot.hand), spot.tabled(), len(wilds_of(spot.hand))
    held.pop(THREE, None)
    staged = tabled if spot.minimum else {}  # wild cards alone may still join these
    held = dict.fromkeys(staged, ()) | held
    choices = []
    if pile:
        number, least = rank(pile.top), LEAST_NATURALS * bool(pile.frozen or spot.minimum)
        cards = held.pop(number, ())
        found = shares(spot.terms, tabled.get(number, ()), len(cards), wilds, taken=True)
        choices.append((cards, [share for share in found if share.groups[0][0] >= least]))
    for number, cards in held.items():
        found = shares(spot.terms, tabled.get(number, ()), len(cards), wilds)
        usable = [each for each in found if each.groups[0][0] or (number in staged and not each.naturals)]
        choices.append((cards, usable))
    return choices


@lru_cache(maxsize=256)
def _thriftiest(spot: Spot, pile: Pile | None) -> tuple[Cards, ...] | None:
    """Return the legal groups for one move that use the fewest wild cards, and then the fewest cards."""
    terms, wilds, may_end = spot.terms, wilds_of(spot.hand), not spot.laggards
    spare = len(spot.hand) + (pile.gain if pile else 0) - (0 if spot.before_foot else 2)
    owed = spot.minimum - spot.points - (terms.value(pile.top) if pile else 0)
    wild_worth = [terms.worth(wilds[:count]) for count in range(len(wilds) + 1)]
    # By wild cards used, cards used and canastas of each kind: the most that the naturals are worth, and how.
    Chosen = tuple[tuple[Cards, Share], ...]
    ways: dict[tuple[int, int, int, int], tuple[int, Chosen]] = {(0, 0, *spot.canastas): (0, ())}
    best: tuple[tuple[int, int], Chosen] | None = None
    for at, (cards, found) in enumerate(_choices(spot, pile)):
        before, ways = ways, {} if pile and not at else dict(ways)
        for share in found:
            gain = terms.worth(cards[: share.naturals])
            for (wild, size, clean, dirty), (points, chosen) in before.items():
                wild, size = wild + share.wilds, size + share.wilds + share.naturals
                if wild > len(wilds) or (best and (wild, size) >= best[0]):
                    continue
                key = (wild, size, clean + share.clean, dirty + share.dirty)
                enough = points + gain + wild_worth[wild] >= owed
                if enough and (size <= spare or (may_end and not any(terms.needed.less(*key[2:])))):
                    best = (key[:2], (*chosen, (cards, share)))
                elif key not in ways or ways[key][0] < points + gain:
                    ways[key] = (points + gain, (*chosen, (cards, share)))
    if best is None:
        return None
    left = iter(wilds)
    return tuple(group for cards, share in best[1] for group in share.dealt(cards, left))


def first_meld(spot: Spot) -> Meld | Melds | None:
    """Return the thriftiest move that reaches the minimum after a draw, if any does."""
    groups = _thriftiest(spot, None) if most_points(spot) >= spot.minimum else None
    return meld_move(groups) if groups else None


def tidy_first_meld(spot: Spot) -> Meld | Melds | None:
    """Return a first meld as people make it: twos before jokers, and whole ranks under a wild card."""
    if (first := first_meld(spot)) is None:
        return None
    groups, held = melds_in(first), naturals_by_rank(spot.hand)
    with_twos = _thriftiest(spot._replace(hand=tuple(card for card in spot.hand if card != JOKER)), None)
    if with_twos and sum(len(wilds_of(each)) for each in with_twos) <= len(wilds_of(cards_in(first))):
        groups = with_twos
    whole = [held[rank(each[0])] + wilds if (wilds := wilds_of(each)) else each for each in groups]
    return next((move for move in map(meld_move, (whole, groups)) if is_legal(put_down, spot, move)), first)


def can_open(spot: Spot) -> bool:
    """Say whether the side's first melds, with any that are staged, can be made enough in this turn."""
    points, left = spot.points, len(spot.hand)
    ranks = [tuple(chain(*groups)) for groups in _richest(spot, None)]
    for cards in sorted(ranks, key=spot.terms.worth, reverse=True):  # which nearly always settles it
        points, left = points + spot.terms.worth(cards), left - len(cards)
        if points >= spot.minimum and (left > 1 or spot.before_foot):
            return True
    return bool((points >= spot.minimum and _thriftiest(spot, None)) or go_out(spot))


def takes(spot: Spot, pile: Pile) -> list[Take]:
    """Return the ways worth offering to take the pile, the thriftiest first: none only if none is legal."""
    if is_wild(pile.top) or rank(pile.top) == THREE:
        return []
    alike, wilds = naturals_by_rank(spot.hand).get(rank(pile.top), ()), wilds_of(spot.hand)
    plain = [Take(), Take(melds=(alike[:2],)), Take(melds=(alike,)), Take(melds=(alike[:1] + wilds[:1],))]
    if found := next((move for move in plain if is_legal(take, spot, pile, move)), None):
        return [found]
    groups = _thriftiest(spot, pile)
    tries = [Take(melds=groups), best_try(spot, pile)] if groups else []
    return [move for move in dict.fromkeys(tries) if is_legal(take, spot, pile, move)]


def best_try(spot: Spot, pile: Pile) -> Take:
    """Return the nearest that the seat can come to taking the pile, whose refusal says why it cannot."""
    if is_wild(pile.top) or rank(pile.top) == THREE:
        return Take()
    alike = naturals_by_rank(spot.hand).get(rank(pile.top), ())
    if spot.minimum and len(alike) >= LEAST_NATURALS:
        return Take(melds=richest(spot, pile.top))
    cards = alike[:2] if len(alike) != 1 else alike + wilds_of(spot.hand)[:1]
    return Take(melds=(cards,) if cards else ())
