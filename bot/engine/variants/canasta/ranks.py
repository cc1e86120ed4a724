"""Sets a Canasta hand and table out by rank, as the panels show them."""

from bot.engine.cards import JOKER, Cards, rank
from bot.engine.parts import Canastas, Ranks, RankView, SideMelds, Stack
from bot.engine.variants.canasta.cards import RANKS, RED_THREES, THREE, naturals_by_rank, wilds_of
from bot.engine.variants.canasta.state import CanastaView, spot_of
from bot.engine.variants.canasta.terms import CANASTA_SIZE


class CanastaRanks(Ranks[CanastaView]):
    def arrange(self, view: CanastaView) -> RankView:
        spot, wilds, held = spot_of(view), wilds_of(view.hand), naturals_by_rank(view.hand)
        jokers = wilds.count(JOKER)
        # A red three leads its rank, since it is always the better one to throw.
        threes = (*(card for card in view.hand if card in RED_THREES), *held.pop(THREE, ()))
        hand = tuple(filter(None, (threes, *held.values(), wilds[jokers:], wilds[:jokers])))
        spreads = []
        for side, minimum in enumerate(view.minimums):
            own = spot._replace(seat=spot.sides.index(side))
            places = sorted(own.own(), key=lambda at: RANKS.index(rank(view.melds[at].cards[0])))
            numbers, towards = tuple(at + 1 for at in places), own.points if minimum else 0
            lacking = own.lacking if spot.terms.needed.clean or spot.terms.needed.dirty else Canastas()
            spreads.append(SideMelds(numbers, view.red_threes[side], minimum, towards, lacking))
        frozen = view.frozen or (view.seat is not None and bool(spot.minimum))
        in_foot = tuple(seat not in view.unfooted for seat in range(len(spot.sides))) * spot.terms.foot
        return RankView(hand, tuple(spreads), frozen, in_foot)

    def stack(self, meld: Cards) -> Stack:
        return Stack(rank(meld[0]), len(meld), len(wilds_of(meld)), len(meld) >= CANASTA_SIZE)
