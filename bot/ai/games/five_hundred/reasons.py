"""What 500 Rum adds to the shared reasons: digging, bait, and melds that score."""

from bot.ai.explainer import FITS, Reasons, Scale, Trait
from bot.ai.games.five_hundred.judge import FiveHundredJudge
from bot.ai.games.meld_reasons import MeldExplainer
from bot.ai.judge import Moves
from bot.ai.turns import played
from bot.engine.cards import JOKER, Card
from bot.engine.moves import TableMove, Take
from bot.engine.state import Note


class FiveHundredExplainer(MeldExplainer[FiveHundredJudge]):
    def __init__(self, judge: FiveHundredJudge) -> None:
        super().__init__(judge)
        self.in_reach = self.view.pile

    def _gains(self, take: Take) -> tuple[int, int]:
        """Return the points that a take adds to the cards that can go down, and to those that cannot."""
        at, taken = self.judge.at, self.view.pile[-take.count :]
        loose = at.total(at.loose(self.view.hand + taken)) - at.total(at.loose())
        return at.total(taken) - loose, loose

    def likeliest_take(self) -> Take | None:
        takes = [move for move, *_ in self.judge.candidates() if isinstance(move, Take)]
        useful = [take for take in takes if take.count > 1 or self.why_it_fits(self.view.pile[-1])]
        return max(useful, key=lambda take: self.judge.points((take,)), default=None)

    def why_take(self, take: Take) -> Note | None:
        if take.count == 1:
            return super().why_take(take)
        card = self.view.pile[-take.count]
        if self.takes_out(take):
            return Note("take_out", {"card": card})
        hand = self.view.hand + self.view.pile[-take.count :]
        # A meld is named only if the next hint has no other way to play the card.
        if len(pairs := self.pairs(card, hand)) == 1 and JOKER not in hand and card not in self.fitting:
            return Note("dig_melds", {"card": card, "cards": pairs[0]})
        return Note("dig", {"card": card})

    def why_this_take(self, take: Take, other: Take) -> Note | None:
        (down, loose), (other_down, other_loose) = self._gains(take), self._gains(other)
        if down > other_down and take.count > other.count:
            return self.why_take(take)
        return Note("dig_less", {"card": self.view.pile[-other.count]}) if loose < other_loose else None

    def why_leave(self, take: Take | None) -> Note | None:
        if take is None:
            top = super().why_leave(None)
            return top if top and top.code != "draw" else Note("draw_pile", {})
        if take.count == 1 and (useless := super().why_leave(take)):
            return useless
        card, (down, loose) = self.view.pile[-take.count], self._gains(take)
        if loose > down:
            return Note("draw_burden", {"card": card})
        return Note("draw_later", {"card": card}) if self.judge.may_wait(card) else None

    def why_stay_in(self) -> Note:
        return Note("stay_in", {}) if self.judge.loses_by_going_out else super().why_stay_in()

    def why_play(self, play: TableMove) -> Note:
        duty, facts = self.judge.at.spot.duty, {"points": self.value(*played((play,)))}
        if called_for := self.why_now(play):
            return called_for
        if duty in played((play,)):
            return Note("duty", {"card": duty})
        if self.view.stock < len(self.view.hand_sizes) and self.is_last_play(play):
            return Note("unload_end", facts)
        return self.why_hurry(play) or Note("score", facts)

    def warnings(self, step: Moves) -> Reasons:
        if step and isinstance(take := step[0], Take):
            down, loose = self._gains(take)
            return (Note("risk_loose", {}),) if take.count > 1 and loose > down else ()
        return super().warnings(step)

    def _could_go_down(self, card: Card) -> bool:
        return self.lays_off(card) or bool(self.pairs(card, self.view.hand))

    def _bait(self, card: Card) -> Trait:
        """Return whether the hand keeps a way to dig for a card again, alone or with a card of the pile."""
        hand = self.view.hand
        if self._could_go_down(card):
            return Trait(2, "bait")
        pairs = [pair for pair in self.pairs(card, hand + self.in_reach) if set(pair) & set(hand)]
        return Trait(1, "bait_pile", {"cards": pairs[0]}) if pairs else Trait()

    def compare_discards(self, card: Card, other: Card) -> Note | None:
        """A card that could go down is always explained as bait, since only that makes the throw sound."""
        held = [self._could_go_down(each) for each in (card, other)]
        if held == [True, False] and self.use(other).size > FITS:
            return Note("bait", {"card": card, "other": other})
        return super().compare_discards(card, other)

    def hand_scales(self, card: Card, other: Card) -> list[Scale]:
        use, *rest = super().hand_scales(card, other)
        return [use, self._bait, *rest]

    def safety_scales(self, card: Card, other: Card) -> list[Scale]:
        scales = super().safety_scales(card, other)
        if self.value(other) >= 2 * self.value(card) and self.risk(card).size >= self.risk(other).size:
            scales.insert(1, lambda each: Trait(-self.value(each), "safer_points"))
        return scales

    def why_spare(self, card: Card) -> Note:
        size, code, facts = self._bait(card)
        return Note(code, {**facts, "card": card}) if size else super().why_spare(card)
