"""Judges melds, lay-offs and the taking of the pile."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.cards import Card, Cards, Seat, held_as, rank
from bot.engine.melds import SHORTEST_SET, TableMeld, without
from bot.engine.moves import LayOff, Meld, Melds, Take, cards_in, melds_in
from bot.engine.parts import Canastas
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.state import Side
from bot.engine.variants.canasta.cards import RED_THREES, THREE, is_wild
from bot.engine.variants.canasta.terms import CANASTA_SIZE, LEAST_NATURALS, Terms

NATURAL_CANASTA, MIXED_CANASTA = 500, 300
MOST_BLACK_THREES = 4

Play = Meld | Melds | LayOff


class Pile(NamedTuple):
    """What everyone has seen of the discard pile."""

    top: Card
    size: int
    gain: int  # the cards that would join the hand: those taken, but for the top one and any that is shown
    frozen: bool  # for everyone


class Spot(NamedTuple):
    """A seat's hand and the table's melds, with what its side still needs."""

    seat: Seat
    sides: tuple[Side, ...]
    hand: Cards
    melds: tuple[TableMeld, ...]
    minimum: int  # for the side's first melds; 0 once they are down
    terms: Terms
    unfooted: tuple[Seat, ...] = ()  # those who have yet to pick up their foot

    def own(self) -> list[int]:
        """Return the place in `melds` of each of the side's melds."""
        side = self.sides[self.seat]
        return [at for at, meld in enumerate(self.melds) if self.sides[meld.owner] == side]

    def ours(self) -> dict[int, int]:
        """Return the place in `melds` of each of the side's melds that is not closed, by its rank."""
        return {
            rank(cards[0]): at
            for at in self.own()
            if len(cards := self.melds[at].cards) < CANASTA_SIZE or not self.terms.closed
        }

    def tabled(self) -> dict[int, Cards]:
        """Return the cards of each of the side's melds that is not closed, by its rank."""
        return {number: self.melds[at].cards for number, at in self.ours().items()}

    @property
    def canastas(self) -> tuple[int, int]:
        """How many clean ones the side has, and how many dirty."""
        bonuses = [canasta_bonus(self.melds[at].cards) for at in self.own()]
        return bonuses.count(NATURAL_CANASTA), bonuses.count(MIXED_CANASTA)

    @property
    def lacking(self) -> Canastas:
        return self.terms.needed.less(*self.canastas)

    @property
    def points(self) -> int:
        return sum([self.terms.worth(self.melds[at].cards) for at in self.own()])

    @property
    def bonuses(self) -> int:
        return sum([canasta_bonus(self.melds[at].cards) for at in self.own()])

    @property
    def before_foot(self) -> bool:
        """Whether emptying the hand would bring the foot, and not end the deal."""
        return self.seat in self.unfooted

    @property
    def laggards(self) -> list[Seat]:
        """The side's seats that have yet to pick up their foot."""
        return [seat for seat in self.unfooted if self.sides[seat] == self.sides[self.seat]]


class Placed(NamedTuple):
    """Cards that a move put on one meld."""

    cards: Cards
    rank: int
    number: int  # of the meld, from 1
    new: bool


def canasta_bonus(meld: Cards) -> int:
    if len(meld) < CANASTA_SIZE:
        return 0
    return MIXED_CANASTA if any(map(is_wild, meld)) else NATURAL_CANASTA


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(map(held_as, cards), key=lambda card: (is_wild(card), card)))


def rank_of(cards: Cards) -> int:
    """Return the rank of some cards that are to lie together, or refuse them."""
    if not cards:
        raise IllegalMove(Reason.NO_CARDS)
    ranks = {rank(card) for card in cards if not is_wild(card)}
    if len(ranks) != 1:
        raise IllegalMove(Reason.ONE_RANK if ranks else Reason.NO_NATURAL, cards=cards)
    return ranks.pop()


def check_meld(cards: Cards, terms: Terms) -> None:
    """Refuse cards of one rank that could not lie on the table as a whole meld."""
    wilds = sum(map(is_wild, cards))
    if len(cards) < SHORTEST_SET:
        raise IllegalMove(Reason.TOO_FEW, cards=cards)
    if len(cards) - wilds < LEAST_NATURALS:
        raise IllegalMove(Reason.TWO_NATURALS, cards=cards)
    number = rank(cards[0])
    if number == THREE:
        if red := [card for card in cards if card in RED_THREES]:
            raise IllegalMove(Reason.NEVER_MELDED, card=red[0])
        if not terms.black_threes:
            raise IllegalMove(Reason.NEVER_MELDED, card=cards[0])
        if wilds or len(cards) > MOST_BLACK_THREES:
            raise IllegalMove(Reason.BLACK_THREES)
    if wilds > terms.most_wilds:
        raise IllegalMove(Reason.TOO_MANY_WILDS, rank=number, count=wilds, most=terms.most_wilds)
    if wilds > terms.wild_limit(len(cards) - wilds):
        raise IllegalMove(Reason.FEWER_WILDS, rank=number, count=wilds)
    if terms.closed and len(cards) > CANASTA_SIZE:
        raise IllegalMove(Reason.PAST_SEVEN, rank=number, count=len(cards))


def _check_out(spot: Spot) -> None:
    """Refuse unless the seat's side may go out."""
    lacking, needed = spot.lacking, spot.terms.needed
    if lacking.clean:
        raise IllegalMove(Reason.KEEP_FOR_CLEAN, needed=needed.clean)
    if lacking.dirty:
        raise IllegalMove(Reason.KEEP_FOR_DIRTY, needed=needed.dirty)
    if lacking.either:
        raise IllegalMove(Reason.KEEP_TWO, needed=sum(needed))
    if spot.laggards:
        raise IllegalMove(Reason.KEEP_FOR_PARTNER, seat=spot.laggards[0])


def _place(spot: Spot, groups: Sequence[tuple[int, Cards]], left: int) -> tuple[Spot, list[Placed]]:
    """Put each group on the side's meld of its rank, in a move after which `left` cards are held."""
    melds, ours, placed = list(spot.melds), spot.ours(), []
    for number, cards in groups:
        at = ours.setdefault(number, len(melds))
        placed.append(Placed(cards, number, at + 1, new=at == len(melds)))
        if at == len(melds):
            melds.append(TableMeld((), 0, spot.seat, ()))
        meld = melds[at]
        check_meld(meld.cards + cards, spot.terms)
        melds[at] = TableMeld(meld.cards + cards, 0, meld.owner, meld.played_by + (spot.seat,) * len(cards))
        if number == THREE and (left > 1 or spot.before_foot):
            raise IllegalMove(Reason.BLACK_THREES)
        if spot.terms.closed and len(melds[at].cards) == CANASTA_SIZE:
            del ours[number]
    after = spot._replace(melds=tuple(melds))
    if left <= 1 and not spot.before_foot:
        _check_out(after)
    return after, placed


def put_down(spot: Spot, play: Play) -> tuple[Spot, list[Placed]]:
    """Return the spot after a play from the hand, or refuse it. The minimum is left to `is_short`."""
    hand = without(spot.hand, cards_in(play))
    if isinstance(play, LayOff):
        groups = [(_rank_laid_on(spot, play), in_order(play.cards))]
    else:
        groups = [(rank_of(cards), in_order(cards)) for cards in melds_in(play) or ((),)]
    return _place(spot._replace(hand=hand), groups, len(hand))


def is_short(after: Spot) -> bool:
    """Say whether the melds laid after a draw miss the minimum, which only going out waives."""
    return after.points < after.minimum and (len(after.hand) > 1 or after.before_foot)


def _rank_laid_on(spot: Spot, play: LayOff) -> int:
    own = spot.own()
    if not own:
        raise IllegalMove(Reason.NO_MELDS)
    if not 1 <= play.meld <= len(spot.melds):
        raise IllegalMove(Reason.NO_SUCH_MELD, meld=play.meld, count=len(spot.melds))
    if not play.cards:
        raise IllegalMove(Reason.NO_CARDS)
    if play.meld - 1 not in own:
        raise IllegalMove(Reason.NOT_YOUR_MELD, meld=play.meld)
    number = rank(spot.melds[play.meld - 1].cards[0])
    if any(not is_wild(card) and rank(card) != number for card in play.cards):
        raise IllegalMove(Reason.NOT_THAT_RANK, cards=play.cards, rank=number)
    if spot.ours().get(number) != play.meld - 1:
        raise IllegalMove(Reason.MELD_CLOSED, rank=number)
    return number


def take(spot: Spot, pile: Pile, move: Take) -> tuple[Spot, list[Placed]]:
    """Return the spot once the pile's top card is melded, without the rest of the pile, or refuse."""
    if move.count != 1:
        raise IllegalMove(Reason.WHOLE_PILE)
    top, number = pile.top, 0 if is_wild(pile.top) else rank(pile.top)
    if number in (0, THREE):
        raise IllegalMove(Reason.PILE_BLOCKED, card=top)
    if len(spot.hand) == pile.size == 1:
        raise IllegalMove(Reason.PILE_OF_ONE)
    hand = without(spot.hand, cards_in(move))
    first, *others = move.melds or ((),)
    naturals = [card for card in first if not is_wild(card)]
    if any(rank(card) != number for card in naturals):
        raise IllegalMove(Reason.NOT_THAT_RANK, cards=first, rank=number)
    if len(naturals) < LEAST_NATURALS and (pile.frozen or spot.minimum):
        raise IllegalMove(Reason.PILE_FROZEN if pile.frozen else Reason.PILE_BEFORE_MELDING, rank=number)
    if number not in spot.ours() and (len(first) < 2 or not naturals):
        raise IllegalMove(Reason.PILE_NEEDS_MELD, rank=number)
    groups = [(number, in_order((top, *first))), *((rank_of(cards), in_order(cards)) for cards in others)]
    after, placed = _place(spot._replace(hand=hand), groups, len(hand) + pile.gain)
    if after.points < spot.minimum:
        raise IllegalMove(Reason.BELOW_MINIMUM, count=after.points, least=spot.minimum)
    return after, placed
