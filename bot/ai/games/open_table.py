"""A seat's position in a game whose melds lie on the table, and the coaching those games share."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Any, cast

from bot.ai.search.discarding import carelessly, chances, tabled, throwable
from bot.ai.search.masks import PACK, mask_of, suit_points
from bot.ai.search.memory import Memory
from bot.ai.search.tabling import Laying, MeldSpots
from bot.ai.strategy import Moment, Moves
from bot.engine.cards import JOKER, Card, Cards, cards_of, held_as
from bot.engine.house_rules import HouseRules
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Discard, LayOff, Meld
from bot.engine.open_table import OpenTable
from bot.engine.state import Note
from bot.engine.variants import variant


@lru_cache(maxsize=256)
def _values(game: str, rules: HouseRules) -> tuple[int, ...]:
    return tuple(variant(game).value(card, rules) for card in range(JOKER + 1))


class Position:
    def __init__(self, sight: Sight) -> None:
        game = cast(OpenTable[Any, Any, Any], sight.variant)
        self.sight, self.view = sight, sight.view
        self.spot = game.own_spot(self.view)
        self.table = MeldSpots(self.view.melds, self.spot.meld_rules)
        self.shapes = self.table.shapes
        self.hand = mask_of(self.view.hand)
        self.values = _values(sight.game, self.view.rules)
        self.worth = suit_points(self.values[:13])
        self.fewest = suit_points(self.values[:13], 100)  # the fewest cards left, then the fewest points
        sizes = self.view.hand_sizes
        self.closest = min(  # the opponent with the fewest cards
            (seat for seat in range(len(sizes)) if seat != self.spot.seat), key=sizes.__getitem__
        )
        self.shortest = sizes[self.closest]

    def total(self, cards: Cards) -> int:
        return sum(self.values[held_as(card)] for card in cards)

    def loose(self, hand: Cards | None = None, table: MeldSpots | None = None) -> Cards:
        return (table or self.table).loose(self.view.hand if hand is None else hand, self.fewest)

    def fits(self, card: Card) -> bool:
        """Say whether one more card would go down, at no cost to the cards that already do."""
        return len(self.loose((*self.view.hand, card))) <= len(self.loose())

    def in_sight(self) -> int:
        """Return the cards that may still turn up, for all that a glance at the table shows."""
        return PACK & ~self.hand & ~tabled(self.view.melds) & ~mask_of(self.view.pile)

    def throwable(self, laying: Laying) -> Cards:
        hand = laying.spot.hand
        return throwable(hand, self.view.barred, self.loose(hand))

    def least_connected(self, cards: Iterable[Card], loose: Cards, live: int) -> Card:
        """Return the card in the fewest possible melds with one loose card, the highest of those."""
        mask = mask_of(loose)
        return min(cards, key=lambda card: (chances(card, mask, live, self.shapes), -self.values[card]))

    def baseline_turn(self, laying: Laying, live: int) -> Moves:
        """Finish a turn as the arena's yardstick does."""
        return laying.then_discard(
            lambda: self.least_connected(self.throwable(laying), self.loose(laying.spot.hand), live)
        )

    def beginners_turn(self, rng: Random) -> Moves:
        """Play all that can go down, and discard carelessly."""
        laying = Laying(self.spot).everything(self.worth)
        hand = mask_of(laying.spot.hand)
        return laying.then_discard(
            lambda: carelessly(self.throwable(laying), hand, self.values, self.shapes, rng)
        )


def played(moves: Moves) -> Cards:
    return tuple(card for move in moves if isinstance(move, (Meld, LayOff)) for card in move.cards)


def goes_out(sight: Sight, moves: Moves) -> bool:
    return len(played(moves)) + isinstance(moves[-1], Discard) == len(sight.view.hand)


def why_discard(at: Position, card: Card) -> Note:
    """Return the reason for throwing a card."""
    loose = at.loose()
    if card not in loose or card == JOKER:
        return Note("discard_forced", {"card": card})
    linked = chances(card, mask_of(loose), at.in_sight(), at.shapes)
    return Note("discard_weakest" if linked else "discard_unconnected", {"card": card})


def judge_discard(at: Position, moves: Moves) -> Iterator[Moment]:
    """Yield what was wrong with the discard that ended a turn, if the seat had a harmless one."""
    last, laying = moves[-1], Laying(at.spot)
    if not isinstance(last, Discard) or goes_out(at.sight, moves) or last.card == JOKER:
        return
    for move in moves:
        if isinstance(move, (Meld, LayOff)):
            laying.play(move)
    card, hand, memory = last.card, laying.spot.hand, Memory(at.sight)
    table, seat = MeldSpots(laying.spot.melds, at.spot.meld_rules), memory.others[0]
    known = mask_of(memory.held[seat])
    feeds = table.shapes.outs(known)
    loose = at.loose(hand, table)
    spare = [each for each in loose if each not in (card, at.view.barred, JOKER) and not feeds >> each & 1]
    if not spare:
        return
    better = at.least_connected(spare, loose, at.in_sight())
    if table.wanted >> card & 1 and laying.spot.may_lay_off:
        yield Moment(10 + at.values[card], Note("threw_lay_off", {"card": card, "better": better}))
    elif len(at.loose(without(hand, (card,)), table)) > len(loose):
        yield Moment(15 + at.values[card], Note("broke_meld", {"card": card, "better": better}))
    elif feeds >> card & 1:
        pair = next(pair for pair in at.shapes.mates[card] if mask_of(pair) & ~known == 0)
        facts = {"card": card, "seat": seat, "cards": cards_of(mask_of(pair)), "better": better}
        yield Moment(8 + at.values[card], Note("fed", facts))
