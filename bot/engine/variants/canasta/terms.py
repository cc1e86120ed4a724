"""Canasta's house rules, and the terms that they come to at a table of a given size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from bot.engine.cards import ACE, JOKER, Card, Cards, held_as, rank
from bot.engine.house_rules import TARGETS, HouseRules, Numbers, RuleValues, YesNo
from bot.engine.melds import SHORTEST_SET
from bot.engine.pack_rules import ACE_POINTS, CARDS_DEALT, JOKERS, Usual, number_or
from bot.engine.parts import Canastas
from bot.engine.refusals import Reason, Refusal
from bot.engine.state import Side
from bot.engine.variants.canasta.cards import RED_THREES, TWO, is_wild

CANASTA_SIZE = 7
LEAST_NATURALS, MOST_WILDS = 2, 3
RED_THREE = 100
LATER_MINIMUMS = (90, 120, 150)
"""What first melds must be worth from the second deal on, where that goes by the deal."""

_TARGET, _DEALS = 5000, 1 + len(LATER_MINIMUMS)
_Kind = Annotated[Usual | int, Numbers((0, 1, 2, 3), (0, 5))]


class CanastaRules(HouseRules, frozen=True, kw_only=True):
    target: Annotated[int, Numbers((1500, 3000, 5000, 7500, 10_000), TARGETS)] = _TARGET
    cards: Annotated[Usual | int, CARDS_DEALT] = "usual"
    packs: Annotated[Literal["extra"] | int, Numbers((2, 3, 4, 5, 6), (2, 8))] = 2
    jokers: Annotated[YesNo | int, JOKERS] = "yes"
    # A joker is never worth less than a two, so the searches can always spend jokers first.
    joker_points: Annotated[int, Numbers((20, 25, 30, 50), (20, 100))] = 50
    ace_points: Annotated[int, ACE_POINTS] = 20
    foot: Annotated[int, Numbers((0, 11, 13, 15))] = 0
    draw: Annotated[Usual | int, Numbers((1, 2, 3))] = "usual"
    pile: Annotated[Literal["all"] | int, Numbers((3, 5, 7))] = "all"
    frozen: YesNo = "no"
    minimums: Annotated[Literal["score"] | int, Numbers((50, 60))] = "score"
    wild_limit: Annotated[Literal["fewer"] | int, Numbers((1, 2, 3))] = 3
    closed: YesNo = "no"
    canastas: Annotated[Usual | int, Numbers((1, 2, 3, 4, 5))] = "usual"
    clean: _Kind = 0
    dirty: _Kind = 0
    red_threes: Annotated[Literal["bonus", "flat"] | int, Numbers((100, 300, 500))] = "bonus"
    black_threes: Literal["last", "never"] = "last"

    def with_values(self, given: RuleValues) -> Self:
        """Minimums by the deal make the match four deals long, unless its deals or a target were chosen."""
        rules = super().with_values(given)
        aimed = "target" in given and rules.target != _TARGET
        return rules if rules.minimums == "score" or rules.deals or aimed else replace(rules, deals=_DEALS)

    def check_together(self) -> None:
        if self.minimums != "score" and not 0 < self.deals <= _DEALS:
            raise Refusal(Reason.MINIMUMS_BY_DEAL, most=_DEALS)


@dataclass(frozen=True, eq=False, slots=True)
class Terms:
    """The house rules as plain numbers and flags, for one number of seats. Get them from `terms_at`."""

    packs: int
    values: tuple[int, ...]  # by card
    draw: int
    take: int  # the most cards that leave the pile at once; 0 for all
    frozen: bool  # whether the pile always is
    most_wilds: int
    fewer_wilds: bool  # whether a meld must have fewer wild cards than natural ones
    closed: bool  # a canasta takes no eighth card, and its rank may start again
    needed: Canastas  # to go out
    bonus_cards: Cards  # the red threes, unless they stay in the hand as a penalty
    flat_threes: bool  # each of those scores the same, whatever else the side has
    black_threes: bool  # may be melded in going out
    foot: bool

    def value(self, card: Card) -> int:
        return self.values[held_as(card)]

    def worth(self, cards: Cards) -> int:
        return sum([self.values[card] for card in cards])

    def freezes(self, card: Card) -> bool:
        return is_wild(card) or card in self.bonus_cards

    def wild_limit(self, naturals: int) -> int:
        """Return the most wild cards in a meld with this many natural ones."""
        return min(self.most_wilds, naturals - 1) if self.fewer_wilds else self.most_wilds

    def room(self, naturals: int, wilds: int) -> int:
        """Return how many more wild cards such a meld takes. It is negative if the meld is overfull."""
        room = self.wild_limit(naturals) - wilds
        return min(room, CANASTA_SIZE - naturals - wilds) if self.closed else room

    def is_meld(self, naturals: int, wilds: int) -> bool:
        enough = naturals >= LEAST_NATURALS and naturals + wilds >= SHORTEST_SET
        return enough and self.room(naturals, wilds) >= 0


def sides_at(seats: int) -> tuple[Side, ...]:
    """Four or six form two sides, and any other number play alone."""
    return tuple(seat % 2 if seats in (4, 6) else seat for seat in range(seats))


def _value(card: Card, rules: CanastaRules) -> int:
    if card == JOKER:
        return rules.joker_points
    if card in RED_THREES:  # in a hand, or in a foot that was never picked up
        return number_or(rules.red_threes, RED_THREE)
    number = rank(card)
    return rules.ace_points if number == ACE else 20 if number == TWO else 10 if number >= 8 else 5


@lru_cache(maxsize=256)
def terms_at(rules: CanastaRules, seats: int) -> Terms:
    at_two = 2 if seats == 2 else 1
    of_a_kind = 2 if len(set(sides_at(seats))) < seats else 1
    clean, dirty = number_or(rules.clean, of_a_kind), number_or(rules.dirty, of_a_kind)
    return Terms(
        packs=number_or(rules.packs, seats + 1),
        values=tuple(_value(card, rules) for card in range(JOKER + 1)),
        draw=number_or(rules.draw, at_two),
        take=number_or(rules.pile, 0),
        frozen=rules.frozen == "yes",
        most_wilds=number_or(rules.wild_limit, MOST_WILDS),
        fewer_wilds=rules.wild_limit == "fewer",
        closed=rules.closed == "yes",
        needed=Canastas(
            clean, dirty, max(0, number_or(rules.canastas, 0 if clean or dirty else at_two) - clean - dirty)
        ),
        bonus_cards=() if isinstance(rules.red_threes, int) else RED_THREES,
        flat_threes=rules.red_threes == "flat",
        black_threes=rules.black_threes == "last",
        foot=bool(rules.foot),
    )
