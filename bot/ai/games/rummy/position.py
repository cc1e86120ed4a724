"""A Rummy seat's position, with what the house rules make of it."""

from collections import Counter

from bot.ai.games.open_table import Position
from bot.ai.search.masks import mask_of
from bot.ai.search.tabling import MeldSpots
from bot.engine.cards import JOKER, Cards, cards_of
from bot.engine.match import Sight
from bot.engine.variants.rummy import TURN_LIMIT, RummyView


class RummyPosition(Position):
    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        view = sight.view_as(RummyView)
        self.rules, self._opened = view.rules, view.opened
        self.packs = sight.variant.pack(len(view.hand_sizes), view.rules).count(0)

    def loose(self, hand: Cards | None = None, table: MeldSpots | None = None) -> Cards:
        """Return the cards that cannot go down even with the jokers' help. No joker is among them."""
        hand, table = self.view.hand if hand is None else hand, table or self.table
        filled = tuple(card for card in hand if card != JOKER)
        loose = table.loose(filled, self.fewest)
        for _ in range(hand.count(JOKER)):
            useful = self.shapes.outs(mask_of(filled)) | self.shapes.outs(mask_of(loose)) | table.wanted
            ways = [(loose, filled)]
            for card in cards_of(useful):
                if card not in (left := table.loose((*filled, card), self.fewest)):
                    ways.append((left, (*filled, card)))
            loose, filled = min(ways, key=lambda way: (len(way[0]), self.total(way[0])))
        return loose

    def in_sight(self) -> int:
        if self.packs == 1:
            return super().in_sight()
        seen = Counter(
            (*self.view.hand, *self.view.pile, *(c for meld in self.view.melds for c in meld.cards))
        )
        return mask_of(card for card in range(JOKER) if seen[card] < self.packs)

    @property
    def may_go_rummy(self) -> bool:
        """Whether the seat has put nothing down, and that can still earn it a bonus."""
        seat = self.spot.seat
        untouched = seat not in self._opened and all(seat not in meld.played_by for meld in self.view.melds)
        return untouched and self.rules.rummy_bonus != "none"

    @property
    def sheds_first(self) -> bool:
        """Whether a cheap hand matters more than a quick one: most of several players get a penalty."""
        return self.rules.lowest_wins and len(self.view.hand_sizes) > 2

    @property
    def rummy_pays(self) -> bool:
        """Whether going rummy is worth holding melds back for. With one meld a turn it is out of reach."""
        return self.may_go_rummy and self.rules.melds == "any" and not self.sheds_first

    @property
    def nearly_blocked(self) -> bool:
        """Whether this may be the seat's last turn before the deal is blocked."""
        view, seats = self.view, len(self.view.hand_sizes)
        return view.turns + seats >= TURN_LIMIT or (self.rules.stock == "block" and view.stock < seats)

    @property
    def jokers_keep(self) -> bool:
        """Whether a spare joker is worth more in hand, for going out, than it may cost."""
        return self.shortest > 2 and not self.nearly_blocked
