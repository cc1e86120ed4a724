"""The facts behind a hint in Canasta, where only ranks count and the pile is taken whole."""

from collections.abc import Sequence

from bot.ai.explainer import BLOCKS, CERTAIN, FITS, LIKELY, WILD, Explainer, Reasons, Trait
from bot.ai.games.canasta.evaluation import holdings
from bot.ai.games.canasta.judge import CanastaJudge
from bot.ai.judge import Moves
from bot.ai.turns import goes_out, played, split_turn
from bot.engine.cards import Card, rank, rank_or_joker
from bot.engine.moves import LayOff, TableMove, Take, cards_in
from bot.engine.state import Note
from bot.engine.variants.canasta import melding
from bot.engine.variants.canasta.cards import RED_THREES, THREE, is_wild, wilds_of
from bot.engine.variants.canasta.melding import MIXED_CANASTA, NATURAL_CANASTA, Spot, canasta_bonus
from bot.engine.variants.canasta.search import richest
from bot.engine.variants.canasta.state import pile_of, taken
from bot.engine.variants.canasta.terms import CANASTA_SIZE, LEAST_NATURALS

_SMALL = 5  # cards in a pile
_LATELY = 5  # turns of the next seat
_ENDING = 0.15  # a chance of the deal's end that is worth a warning


class CanastaExplainer(Explainer[CanastaJudge]):
    def __init__(self, judge: CanastaJudge) -> None:
        super().__init__(judge)
        self._spot = judge.evaluation.spot
        self._own = holdings(self._spot)

    def _completed(self, after: Spot) -> Note | None:
        whole = [at for at, meld in enumerate(self.view.melds) if canasta_bonus(meld.cards)]
        for at in after.own():
            if at not in whole and (points := canasta_bonus(cards := after.melds[at].cards)):
                return Note("canasta_complete", {"rank": rank(cards[0]), "points": points})
        return None

    # Before the draw

    def likeliest_take(self) -> Take | None:
        return max(self.judge.takes, key=lambda take: self.judge.points((take,)), default=None)

    def why_take(self, take: Take) -> Note | None:
        if completed := self._completed(melding.take(self._spot, pile_of(self.judge.view), take)[0]):
            return completed
        facts = {"card": self.view.pile[-1], "count": taken(self.judge.view) - 1}
        return Note("canasta_take_pile" if self.view.pile_size > 1 else "canasta_take_top", facts)

    def why_leave(self, take: Take | None) -> Note | None:
        if take is None:
            return self._why_barred()
        size = taken(self.judge.view)
        if self.judge.evaluation.ending > 2 * _ENDING and size > _SMALL:
            return Note("canasta_draw_caught", {"count": size})
        if wilds_of(cards_in(take)):
            return Note("canasta_draw_wild", {})
        return Note("canasta_draw_small", {}) if size <= _SMALL else None

    def _why_barred(self) -> Note:
        spot, top, frozen = self._spot, self.view.pile[-1], self.judge.view.frozen
        if is_wild(top) or rank(top) == THREE:
            return Note("canasta_draw_blocked", {"card": top})
        held, tabled, wilds = self._own[rank(top)]
        if held < LEAST_NATURALS and (frozen or spot.minimum):
            return Note("canasta_draw_frozen" if frozen else "canasta_draw_unopened", {"rank": rank(top)})
        if spot.minimum and sum(map(spot.terms.worth, [(top,), *richest(spot, top)])) < spot.minimum:
            return Note("canasta_draw_minimum", {"least": spot.minimum})
        if not tabled and held + bool(held and wilds_of(spot.hand)) < LEAST_NATURALS:
            return Note("draw", {"card": top})
        if spot.terms.closed and frozen and tabled + wilds + LEAST_NATURALS >= CANASTA_SIZE:
            return Note("canasta_draw_full", {"rank": rank(top)})
        return Note("canasta_draw_too_few", {})

    # Plays

    def _match_result(self) -> int:
        out = self.judge.emptying
        return self.judge.ending.match_result(self.judge.spot(split_turn(out)[0])) if out else 0

    def why_out(self) -> Note:
        if self._spot.before_foot:
            return Note("canasta_foot", {})
        return Note("out_wins", {}) if self._match_result() > 0 else super().why_out()

    def why_stay_in(self) -> Note:
        if self._spot.before_foot:
            return Note("canasta_foot_later", {})
        return Note("stay_in", {}) if self._match_result() < 0 else super().why_stay_in()

    def why_play(self, play: TableMove) -> Note:
        after, evaluation = self.judge.spot((play,)), self.judge.evaluation
        if completed := self._completed(after):
            return completed
        if 0 < self._spot.minimum <= after.points:
            return Note("canasta_open", {"least": self._spot.minimum})
        if self._spot.before_foot and goes_out(self.sight, self.judge.best):
            return self.why_out()
        points = self.value(*played((play,)))
        if evaluation.ending >= _ENDING and self.is_last_play(play):
            return Note("unload_end", {"points": points})
        grown = [(len(cards), n) for n, cards in after.tabled().items() if len(cards) > self._own[n].size]
        count, number = max(grown, default=(CANASTA_SIZE, 0))
        if count < CANASTA_SIZE:
            return Note("canasta_build", {"rank": number, "count": CANASTA_SIZE - count})
        return Note("score", {"points": points})

    def why_hold(self, plays: Sequence[TableMove]) -> Note | None:
        """The reason never praises the kind of card that the turn goes on to throw."""
        natural = [play for play in plays if not wilds_of(cards_in(play))]
        thrown = split_turn(self.judge.best)[1]
        if not natural:
            return None if thrown is not None and is_wild(thrown) else Note("hold_wild", {})
        splits = thrown is not None and not is_wild(thrown) and self._own[rank(thrown)].held > 1
        pairs = any(not isinstance(play, LayOff) or len(play.cards) > 1 for play in natural)
        return Note("canasta_hold_pair" if pairs and not splits else "canasta_hold_hidden", {})

    # Discards

    def alike(self, card: Card, other: Card) -> bool:
        return rank_or_joker(card) == rank_or_joker(other)

    def cost(self, card: Card) -> Trait:
        """A card's points are as likely to count for its holder as against, unless it is a red three."""
        return super().cost(card) if card in RED_THREES else Trait()

    def use(self, card: Card) -> Trait:
        if is_wild(card):
            return Trait(WILD, "keep_wild")
        held, tabled, _ = self._own[rank(card)]
        if rank(card) == THREE:
            return Trait() if card in RED_THREES else Trait(-1, "canasta_keep_three")
        if tabled:
            return Trait(FITS, "canasta_keep_meld", {"rank": rank(card)})
        return Trait(-held, "canasta_keep_more", {"rank": rank(card), "count": held}) if held > 1 else Trait()

    def why_spare(self, card: Card) -> Note:
        if card in RED_THREES:
            return Note("canasta_red_three", {"points": self.value(card)})
        if is_wild(card) or rank(card) == THREE:
            return Note("safer_stop", {"card": card, "seat": self.next_seat})
        if (size := self.use(card).size) <= FITS:
            return Note("discard_forced", {})
        return Note("canasta_discard_fewest" if size else "canasta_discard_lone", {"card": card})

    def risk(self, card: Card) -> Trait:
        danger, frozen = self.judge.danger, self.judge.view.frozen
        if is_wild(card) or rank(card) == THREE:
            return Trait(BLOCKS, "freeze" if is_wild(card) and not frozen else "stop")
        number = rank(card)
        known, tabled, _ = danger.theirs[number]
        if tabled and not frozen and danger.risk(number, frozen):
            return Trait(CERTAIN, "tabled", {"rank": number})
        if known:
            return Trait(LIKELY, "holds", {"rank": number})
        lately = danger.spurned.get(number, _LATELY) < _LATELY
        return Trait(1, "spurned", {"rank": number}) if lately else Trait()

    def _mixing(self, step: Moves) -> Reasons:
        """Return a warning if a play puts the first wild card on a meld of the table."""
        if not played(step) or goes_out(self.sight, step):
            return ()
        melds = zip(self.view.melds, self.judge.spot(step).melds, strict=False)
        mixes = any(wilds_of(after.cards) and not wilds_of(before.cards) for before, after in melds)
        return (Note("canasta_mixes", {"points": NATURAL_CANASTA - MIXED_CANASTA}),) if mixes else ()

    def warnings(self, step: Moves) -> Reasons:
        small = self.view.pile_size < _SMALL
        return self._mixing(step) + tuple(
            note._replace(code="risk_small") if small and note.code == "risk_tabled" else note
            for note in super().warnings(step)
        )

    def unseen(self, card: Card) -> int:
        return 0 if is_wild(card) else self.judge.evaluation.unseen.get(rank(card), 0)
