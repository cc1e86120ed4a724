"""The facts behind a hint in any game whose hands are made into sets and runs."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from bot.ai.explainer import CERTAIN, FITS, LIKELY, MELDED, WILD, Explainer, J, Trait
from bot.ai.search.masks import shapes
from bot.ai.search.memory import Memory
from bot.ai.turns import played
from bot.engine.cards import JOKER, Card, Cards
from bot.engine.melds import SHORTEST_SET, extensions, most_wilds, wanted_by, without
from bot.engine.moves import TAKE, LayOff, Meld, Melds, Swap, TableMove, Take, melds_in
from bot.engine.open_table import OpenTable
from bot.engine.plays import meets_duty
from bot.engine.state import Note

NAMED = 3  # the most cards that a reason lists
_SHORT_HAND = 4
_LATELY = 5  # discards of the next seat


class MeldExplainer(Explainer[J]):
    """Melds and loose cards are those that the panel shows."""

    in_reach: Cards = ()
    """The cards of the pile that a later turn could still take."""

    def __init__(self, judge: J) -> None:
        super().__init__(judge)
        self.memory, self.meld_rules = Memory(self.sight), self.sight.variant.meld_rules(self.view.rules)
        self.wanted = {card for meld in self.view.melds for card in wanted_by(meld, self.meld_rules)}

    def pairs(self, card: Card, among: Sequence[Card]) -> list[Cards]:
        """Return the pairs among some cards that make a meld with this one."""
        mates = shapes(self.meld_rules).mates[card] if card != JOKER else []
        return [pair for pair in mates if pair[0] in among and pair[1] in among]

    def partners(self, card: Card, among: Sequence[Card]) -> Cards:
        """Return those of some cards that could share a meld with this one."""
        near = {each for pair in self.pairs(card, range(JOKER)) for each in pair}
        return tuple(each for each in dict.fromkeys(among) if each in near)

    @cached_property
    def live(self) -> Cards:
        return (*(card for card in range(JOKER) if self.memory.unseen[card] > 0), *self.in_reach)

    def needs(self, card: Card, among: Sequence[Card]) -> Cards:
        """Return those of some cards that would meld this one with a loose card."""
        both_ways = (way for pair in self.pairs(card, range(JOKER)) for way in (pair, pair[::-1]))
        return tuple(sorted({a for a, b in both_ways if a in among and b in self.loose}))

    @cached_property
    def fitting(self) -> set[Card]:
        """The cards that fit a meld on the table, at once or after others from the hand."""
        found = set(self.wanted)
        for meld in (each for each in self.view.melds if each.low):
            while held := [card for card in wanted_by(meld, self.meld_rules) if card in self.view.hand]:
                meld = next(extensions(meld, (held[0],), self.meld_rules, 0))[0]
                found.update(wanted_by(meld, self.meld_rules))
        return found

    def may_lay_off(self, seat: int) -> bool:
        game = self.sight.variant
        return isinstance(game, OpenTable) and game.spot(self.view, seat, ()).may_lay_off

    def lays_off(self, card: Card) -> bool:
        """Say whether the player may lay a card off, at once or after others from the hand."""
        return card in self.fitting and self.may_lay_off(self.view.seat or 0)

    # Before the draw

    def _joins(self, card: Card) -> Cards:
        """Return the cards that the panel would meld with a new one, if that costs no other meld."""
        melds = self.melds_of((*self.view.hand, card))
        gained = sum(map(len, melds)) > sum(map(len, self.groups))
        return next((without(meld, (card,)) for meld in melds if gained and card in meld), ())

    def takes_out(self, take: Take) -> bool:
        taken = self.view.pile[-take.count :]
        view = replace(self.view, hand=tuple(sorted(self.view.hand + taken)), phase="play")
        return taken[0] in played(self.sight.variant.go_out(view) or ())

    def why_it_fits(self, card: Card) -> Note | None:
        if card == JOKER:
            return Note("take_joker", {})
        if cards := self._joins(card):
            if any(set(pair) - set(cards) for pair in self.pairs(card, self.view.hand)):
                return Note("take_choice", {"card": card})  # the next hint may choose either meld
            return Note("take_melds", {"card": card, "cards": cards})
        if self.lays_off(card):
            return Note("take_lay_off" if card in self.wanted else "take_chain", {"card": card})
        return None

    def why_take(self, take: Take) -> Note | None:
        top = self.view.pile[-1]
        if self.takes_out(take):
            return Note("take_out", {"card": top})
        if fits := self.why_it_fits(top) or self.why_regroup(top):
            return fits
        pairs = [] if top in self.view.hand else self.pairs(top, (*self.loose, *self.live))
        if cards := tuple(each for each in dict.fromkeys(self.loose) if self._waits(each, pairs)):
            return Note("take_partner", {"card": top, "cards": cards[:NAMED]})
        return self.why_cheaper(top)

    def why_regroup(self, card: Card) -> Note | None:
        """Return the meld that a card completes, where that takes cards from another."""
        pairs = self.pairs(card, self.view.hand)
        return Note("take_regroup", {"card": card, "cards": pairs[0]}) if pairs else None

    def _waits(self, card: Card, pairs: list[Cards]) -> bool:
        return any(card in pair and without(pair, (card,))[0] in self.live for pair in pairs)

    def why_cheaper(self, card: Card) -> Note | None:
        other = max((each for each in self.loose if self.use(each).size > FITS), key=self.value, default=card)
        cheaper = self.value(other) > 2 * self.value(card)
        return Note("take_cheaper", {"card": card}) if cheaper else None

    def why_leave(self, take: Take | None) -> Note | None:
        top = self.view.pile[-1]
        if self.view.phase == "draw" and TAKE not in self.sight.variant.options(self.view):
            return Note("draw_barred", {"card": top})
        if self.why_it_fits(top):
            return None
        if self.pairs(top, self.view.hand):
            return Note("draw_breaks", {"card": top})
        jokers = min(self.view.hand.count(JOKER), most_wilds(self.meld_rules.wild_limit, SHORTEST_SET))
        wild = jokers > 1 or (jokers and self.partners(top, self.view.hand))
        return Note("draw_needs_wild" if wild else "draw", {"card": top})

    # Plays

    def threat(self) -> tuple[int, int] | None:
        """Return the other seat with the fewest cards and their count, if it may soon go out."""
        sizes = self.view.hand_sizes
        count, seat = min((size, seat) for seat, size in enumerate(sizes) if seat != self.view.seat)
        return (seat, count) if count <= _SHORT_HAND else None

    def why_now(self, play: TableMove) -> Note | None:
        """Return the reason for a play that a house rule calls for, or makes possible."""
        game = self.sight.variant
        assert isinstance(game, OpenTable)
        spot = game.own_spot(self.view)
        if spot.at_once and meets_duty(spot, play):
            return Note("at_once", {"card": spot.duty})
        if isinstance(play, Swap):
            return Note("swap", {})
        return Note("first_melds", {}) if spot.minimum else None

    def why_hurry(self, play: TableMove) -> Note | None:
        if not (threat := self.threat()) or not self.is_last_play(play):
            return None
        return Note("unload", {"seat": threat[0], "count": threat[1], "points": self.value(*played((play,)))})

    def why_hold(self, plays: Sequence[TableMove]) -> Note | None:
        if not (natural := [play for play in plays if JOKER not in played((play,))]):
            return Note("hold_wild", {})
        game, rules = self.sight.variant, self.view.rules
        melds = [cards for play in natural if isinstance(play, (Meld, Melds)) for cards in melds_in(play)]
        opened = (card for cards in melds for card in wanted_by(game.lay(cards, rules), self.meld_rules))
        if any(card in self.live for card in opened):
            return Note("hold_lay_offs", {})
        if melds:
            return Note("hold_melds", {})
        lay_offs = [
            play.cards for play in natural if isinstance(play, LayOff) and {*play.cards} <= self.fitting
        ]
        return Note("hold_options", {"cards": lay_offs[0]}) if lay_offs else None

    # Discards

    def use(self, card: Card) -> Trait:
        if card == JOKER:
            return Trait(WILD, "keep_wild")
        if group := self.group_of(card):
            return Trait(MELDED, "keep_meld", {"cards": group})
        if card in self.fitting:
            return Trait(FITS, "keep_lay_off")
        return self.chances(card)

    def chances(self, card: Card) -> Trait:
        """Return the use of a loose card that fits no meld."""
        cards = self.needs(card, self.live) if self.view.hand.count(card) == 1 else ()
        return Trait(-len(cards), "keep_chances", {"cards": cards[:NAMED]}) if cards else Trait()

    def why_spare(self, card: Card) -> Note:
        if self.use(card).size <= FITS:
            return Note("discard_forced", {})
        if self.view.hand.count(card) > 1:
            return Note("discard_twin", {"card": card})
        if self.use(card).size:
            return Note("discard_weakest", {"card": card})
        if cards := self.needs(card, range(JOKER)):
            if any(map(self.meld_rules.is_wild, cards)):  # wild twos are not counted, so may not be gone
                return Note("discard_needs_wild", {"card": card})
            return Note("discard_dead", {"card": card, "cards": cards[:NAMED]})
        return self.why_lone(card)

    def why_lone(self, card: Card) -> Note:
        lone = [self.value(each) for each in self.loose if each != card and not self.use(each).size]
        costliest = lone and max(lone) < self.value(card)
        return Note("discard_costliest" if costliest else "discard_lone", {"card": card})

    def risk(self, card: Card) -> Trait:
        seat, memory = self.next_seat, self.memory
        if card in self.wanted and self.may_lay_off(seat):
            return Trait(CERTAIN, "lay_off")
        if pairs := self.pairs(card, (*memory.held[seat], *self.in_reach)):
            return Trait(CERTAIN, "melds", {"cards": pairs[0]})
        if cards := self.partners(card, [each for each in memory.wanted[seat] if each in memory.held[seat]]):
            return Trait(LIKELY, "took", {"seen": cards[-1]})
        if cards := self.partners(card, self.in_reach):
            return Trait(-1, "pile", {"seen": cards[-1]})
        thrown = [each for each in memory.thrown[seat][-_LATELY:] if each not in self.view.hand]
        if cards := self.partners(card, thrown):
            return Trait(1, "threw", {"seen": cards[-1]})
        return Trait()

    def unseen(self, card: Card) -> int:
        return len(self.pairs(card, [each for each in range(JOKER) if self.memory.unseen[each] > 0]))
