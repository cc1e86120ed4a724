"""A seat's position in a game whose melds lie on the table, with what those games' judges share."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from bot.ai.judge import Moves
from bot.ai.search.discarding import card_values, carelessly, chances, throwable
from bot.ai.search.masks import PACK, mask_of, suit_points
from bot.ai.search.tabling import Laying, MeldSpots
from bot.engine.cards import Card, Cards, held_as
from bot.engine.free_table import FreeTable
from bot.engine.match import Sight
from bot.engine.moves import TableMove
from bot.engine.open_rules import OpenView
from bot.engine.plays import can_meet_duty


class Position:
    def __init__(self, sight: Sight) -> None:
        game = sight.variant
        assert isinstance(game, FreeTable)
        self.must_play_top = game.must_play_top(sight.view, sight.view.seat or 0)
        self.sight, self.view = sight, sight.view
        self.spot = game.own_spot(self.view)
        self.table = MeldSpots(self.view.melds, self.spot.meld_rules)
        self.shapes = self.table.shapes
        self.hand = mask_of(self.view.hand)
        self.values = card_values(sight.view_as(OpenView).rules)
        self.worth = suit_points(self.values[:13])
        self.fewest = suit_points(self.values[:13], 100)  # the fewest cards left, then the fewest points
        sizes = self.view.hand_sizes
        self.closest = min(  # the opponent with the fewest cards
            (seat for seat in range(len(sizes)) if seat != self.spot.seat), key=sizes.__getitem__
        )
        self.shortest = sizes[self.closest]

    def can_play(self, depth: int) -> bool:
        """Say whether the card this deep in the pile could be played at once."""
        pile = self.view.pile
        return can_meet_duty(self.spot._replace(hand=self.view.hand + pile[-depth:], duty=pile[-depth]))

    @cached_property
    def may_take_top(self) -> bool:
        return self.view.phase == "draw" and (not self.must_play_top or self.can_play(1))

    @property
    def owes_a_play(self) -> bool:
        """Whether more must go down before the discard."""
        return self.spot.duty is not None or self.view.staged > 0

    def total(self, cards: Cards) -> int:
        return sum(self.values[held_as(card)] for card in cards)

    def loose(self, hand: Cards | None = None, table: MeldSpots | None = None) -> Cards:
        return (table or self.table).loose(self.view.hand if hand is None else hand, self.fewest)

    def after(self, plays: Iterable[TableMove]) -> Laying:
        laying = Laying(self.spot)
        for play in plays:
            laying.play(play)
        return laying

    def fits(self, card: Card) -> bool:
        """Say whether one more card would go down, at no cost to the cards that already do."""
        return len(self.loose((*self.view.hand, card))) <= len(self.loose())

    def in_sight(self) -> int:
        """Return the cards that may still turn up, for all that a glance at the table shows."""
        tabled = mask_of(card for meld in self.view.melds for card in meld.cards)
        return PACK & ~self.hand & ~tabled & ~mask_of(self.view.pile)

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
