"""What Contract Rummy adds to the shared reasons: only the contract counts, and then only the table."""

from collections.abc import Sequence

from bot.ai.explainer import CERTAIN, FITS, Trait
from bot.ai.games.contract.judge import ContractJudge
from bot.ai.games.contract.needs import NEAR
from bot.ai.games.contract.simple import brings_nearer
from bot.ai.games.meld_reasons import NAMED, MeldExplainer
from bot.ai.turns import played
from bot.engine.cards import JOKER, Card, Cards, held_as
from bot.engine.melds import without
from bot.engine.moves import LayOff, TableMove, Take
from bot.engine.state import Note


class ContractExplainer(MeldExplainer[ContractJudge]):
    def __init__(self, judge: ContractJudge) -> None:
        super().__init__(judge)
        self._is_down = self.view.seat in judge.view.down
        self._gaps = judge.evaluation.gaps_to(self.view.melds, self.view.hand)
        self.wanted = {card for card, gap in judge.evaluation.gaps_to(self.view.melds, ()).items() if not gap}

    def may_lay_off(self, seat: int) -> bool:
        return seat in self.judge.view.down

    def partners(self, card: Card, among: Sequence[Card]) -> Cards:
        contract = self.judge.evaluation.contract
        return tuple(
            each
            for each in among
            if JOKER not in (card, each)
            and ((contract.sets and each % 13 == card % 13) or (contract.runs and each in NEAR[card]))
        )

    def why_it_fits(self, card: Card) -> Note | None:
        judge = self.judge
        if judge.completes:
            return Note("contract_take_completes", {"card": card})
        if card == JOKER:
            return Note("take_joker", {})
        if not judge.is_ready and brings_nearer(judge.view):
            count = judge.plan((*self.view.hand, card)).short
            return Note("contract_take_nearer", {"card": card, "count": count})
        if card in self.fitting:
            code = "take_lay_off" if card in self.wanted else "take_chain"
            return Note(code if self._is_down else "contract_take_later", {"card": card})
        for meld in judge.down.spot.melds[len(self.view.melds) :] if judge.is_ready else ():
            if judge.evaluation.gaps_to((meld,), self.view.hand).get(card) == 0:
                return Note("contract_take_extends", {"card": card, "cards": tuple(map(held_as, meld.cards))})
        return None

    def why_take(self, take: Take) -> Note | None:
        top = self.view.pile[-1]
        cards = () if self.judge.is_ready else self.partners(top, self.view.hand)
        partner = Note("take_partner", {"card": top, "cards": cards[:NAMED]}) if cards else None
        regroup = self.why_regroup(top) if cards else None
        return self.why_it_fits(top) or regroup or partner or self.why_cheaper(top)

    def why_leave(self, take: Take | None) -> Note | None:
        top = self.view.pile[-1]
        if self.why_it_fits(top):
            return None
        if self.judge.is_ready:
            return Note("contract_draw_down", {"card": top})
        code = "contract_draw_set" if self.pairs(top, self.view.hand) else "contract_draw"
        return Note(code, {"card": top})

    def why_play(self, play: TableMove) -> Note:
        if called_for := self.why_now(play):
            return called_for
        if isinstance(play, LayOff):
            return super().why_play(play)
        return Note("contract_go_down", {"points": self.value(*played((play,)))})

    def why_hold(self, plays: Sequence[TableMove]) -> Note | None:
        jokers = all(isinstance(play, LayOff) and JOKER in played((play,)) for play in plays)
        return Note("hold_wild", {}) if jokers else None

    def use(self, card: Card) -> Trait:
        use = super().use(card)
        return use._replace(code="contract_keep") if use.code == "keep_meld" else use

    def chances(self, card: Card) -> Trait:
        if self._is_down:
            return Trait(-1, "contract_keep_close") if card in self._gaps else Trait()
        cards = self.partners(card, without(self.view.hand, (card,)))
        return Trait(-1, "contract_keep_partners", {"cards": cards[:NAMED]}) if cards else Trait()

    def why_spare(self, card: Card) -> Note:
        if self.use(card).size <= FITS:
            return Note("discard_forced", {})
        if not self._is_down:
            spare = Note("contract_discard_spare", {"card": card})
            return spare if self.use(card).size else self.why_lone(card)
        stuck = [each for each in self.loose if self.use(each).size > FITS and each != self.view.barred]
        if self.value(other := max(stuck, key=self.value, default=card)) > self.value(card):
            return Note("contract_keep_close", {"card": card, "other": other})
        return Note("contract_discard_stuck", {"card": card})

    def risk(self, card: Card) -> Trait:
        if not self.may_lay_off(self.next_seat):
            return super().risk(card)
        return Trait(CERTAIN, "lay_off") if card in self.wanted else Trait()

    def pairs(self, card: Card, among: Sequence[Card]) -> list[Cards]:
        """Three cards are a meld here only as a set, and only where the contract has one."""
        alike = [each for each in among if JOKER not in (card, each) and each % 13 == card % 13]
        return [tuple(alike[:2])] if len(alike) > 1 and self.judge.evaluation.contract.sets else []

    def unseen(self, card: Card) -> int:
        return sum(self.memory.unseen[each] for each in self.partners(card, range(JOKER)))
