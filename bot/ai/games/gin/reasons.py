"""What Gin Rummy adds to the shared reasons: deadwood, and the choice between knocking and waiting."""

from bot.ai.explainer import Reasons
from bot.ai.games.gin.judge import GinJudge
from bot.ai.games.gin.simple import after_taking, view_of
from bot.ai.games.meld_reasons import NAMED, MeldExplainer
from bot.ai.judge import Moves
from bot.engine.cards import Card, Cards
from bot.engine.melds import without
from bot.engine.moves import Discard, Knock, Take
from bot.engine.state import Note
from bot.engine.variants.gin.deadwood import best_discard, least, mask_of
from bot.engine.variants.gin.rules import LAST_CARDS

_RISKY = 0.25  # a chance of being undercut that is the reason for waiting


class GinExplainer(MeldExplainer[GinJudge]):
    def why_take(self, take: Take) -> Note | None:
        top, before, after = self.view.pile[-1], self.value(*self.loose), after_taking(view_of(self.sight))
        if not after:
            return Note("take_gin", {"card": top})
        cuts = Note("take_deadwood", {"card": top}) if after < before else None
        return self.why_it_fits(top) or self.why_regroup(top) or cuts or super().why_take(take)

    def _deadwood_without(self, cards: Cards) -> int:
        return least(mask_of(without(self.view.hand, cards)))

    def warnings(self, step: Moves) -> Reasons:
        """With nothing else to warn of, own up to a turn that ends with more deadwood than it began with."""
        if (found := super().warnings(step)) or not isinstance(move := step[0], Discard):
            return found
        count = self._deadwood_without((move.card,))
        rises = count > self._deadwood_without(self.view.drawn)
        return (Note("deadwood_rises", {"count": count}),) if rises else ()

    def advise(self, step: Moves) -> Reasons:
        if isinstance(move := step[0], Knock):
            return (self._why_knock(move),)
        if isinstance(move, Discard) and self.judge.knock:
            return (self._why_wait(move.card), *self.warnings(step))
        return super().advise(step)

    def compare(self, step: Moves, other: Moves) -> Note | None:
        match step[0], other[0]:
            case Knock() as knock, Knock() as rival:
                count, more = self.judge.deadwood(knock), self.judge.deadwood(rival)
                if count < more:
                    return Note("knock_lower", {"count": count, "more": more})
                return self._why_knock(knock) if knock.card is None else None
            case Knock() as knock, _:
                return self._why_knock(knock)
            case Discard(card), Knock():
                return self._why_wait(card)
        return super().compare(step, other)

    def _why_knock(self, move: Knock) -> Note:
        if not (count := self.judge.deadwood(move)):
            return Note("gin" if move.card is not None else "big_gin", {})
        return Note("knock_last" if self.view.stock <= LAST_CARDS else "knock", {"count": count})

    def _why_wait(self, card: Card) -> Note:
        if self.judge.showdown.undercut >= _RISKY or self.view.stock <= LAST_CARDS:
            return Note("wait_undercut", {"seat": self.next_seat})
        hand = without(self.view.hand, (card,))
        gins = tuple(each for each in self.live if not best_discard((*hand, each))[0])
        return Note("wait_gin", {"cards": gins[:NAMED]}) if gins else Note("wait_improve", {})
