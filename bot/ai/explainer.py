"""Picks the reason for a step, by comparing it with its alternative. A game supplies only the facts."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.ai.judge import Judge, Moves
from bot.ai.search.discarding import throwable
from bot.ai.turns import goes_out, played
from bot.engine.cards import JOKER, Card, Cards, held_as
from bot.engine.melds import SHORTEST_SET, without
from bot.engine.moves import Discard, Draw, Pass, TableMove, Take
from bot.engine.state import Note

J = TypeVar("J", bound=Judge)

Reasons = tuple[Note, ...]
"""A reason and then any warnings, which the wording has under `reason`."""

WILD, MELDED, FITS = -100, -50, -40
"""Places on the scale of a card's use. A card that only has chances lies between these and zero."""

CERTAIN, LIKELY, BLOCKS = -3, -2, 2
"""Places on the scale of a card's risk. A hint warns of the first two."""

_SLIGHT = 0.02  # points; a smaller difference decides nothing


class Trait(NamedTuple):
    """Where a card stands on one scale, and the sentence that says so. A higher card is better to throw."""

    size: int = 0
    code: str = ""
    facts: dict[str, Any] = {}  # noqa: RUF012


Scale = Callable[[Card], Trait]


class Explainer(ABC, Generic[J]):
    """Explains the steps of one judge. A step is one move, or all the moves of going out."""

    def __init__(self, judge: J) -> None:
        self.judge, self.sight, self.view = judge, judge.sight, judge.sight.view
        self.next_seat = ((self.view.seat or 0) + 1) % len(self.view.hand_sizes)

    # What a game supplies. None means that there is no plain reason.

    @abstractmethod
    def why_take(self, take: Take) -> Note | None:
        """Return what the pile gives that a new card may not."""

    @abstractmethod
    def why_leave(self, take: Take | None) -> Note | None:
        """Return what is wrong with taking the pile in this way or, given None, why it cannot be taken."""

    def why_this_take(self, take: Take, other: Take) -> Note | None:
        return None

    def why_play(self, play: TableMove) -> Note:
        """Return why these cards should go down now."""
        return Note("shed", {"points": self.value(*played((play,)))})

    def why_hold(self, plays: Sequence[TableMove]) -> Note | None:
        """Return why the cards of these plays should stay in hand."""
        return None

    def why_out(self) -> Note:
        return Note("go_out", {})

    def why_stay_in(self) -> Note:
        return Note("play_on", {})

    @abstractmethod
    def why_spare(self, card: Card) -> Note:
        """Return why a card can go, when no other is of less use."""

    @abstractmethod
    def use(self, card: Card) -> Trait:
        """Return what the hand loses with a card, as a size of zero or less."""

    @abstractmethod
    def risk(self, card: Card) -> Trait:
        """Return what the next seat is known to want with a card (below zero), or not to want (above).

        The code is completed by `safer_` for a reason, and by `risk_` for a warning.
        """

    @abstractmethod
    def unseen(self, card: Card) -> int:
        """Count the unseen cards, or pairs of them, that could meld with this one."""

    def alike(self, card: Card, other: Card) -> bool:
        """Say whether it makes no difference which of two cards is thrown."""
        return card == other

    def cost(self, card: Card) -> Trait:
        return Trait(self.value(card), "keep_cheaper")

    def hand_scales(self, card: Card, other: Card) -> list[Scale]:
        """Return the scales on which one discard may leave a better hand than another, the plainest first."""
        scales: list[Scale] = [self.use]
        if self.use(card).size > FITS:
            scales.append(self.cost)
        if self.use(card).size == self.use(other).size > FITS:
            scales.append(lambda each: Trait(-self.unseen(each), "keep_unseen"))
        return scales

    def safety_scales(self, card: Card, other: Card) -> list[Scale]:
        """Return the scales on which one discard may be safer than another, the plainest first."""
        scales: list[Scale] = [lambda each: (risk := self.risk(each))._replace(code=f"safer_{risk.code}")]
        if self.risk(card).size >= max(0, self.risk(other).size):
            scales.append(lambda each: Trait(-self.unseen(each), "safer_unseen"))
        return scales

    # What the panel shows

    def value(self, *cards: Card) -> int:
        return sum(self.sight.variant.value(held_as(card), self.view.rules) for card in cards)

    def melds_of(self, hand: Cards) -> tuple[Cards, ...]:
        """Return the melds that the panel would show in a hand."""
        melds = self.sight.variant.groups(replace(self.view, hand=tuple(sorted(hand))))
        return tuple(tuple(map(held_as, meld)) for meld in melds)

    @cached_property
    def groups(self) -> tuple[Cards, ...]:
        """The melds in the hand, whole or begun."""
        return self.melds_of(self.view.hand) + self.sight.variant.begun_melds(self.view)

    @cached_property
    def loose(self) -> Cards:
        return without(self.view.hand, [card for group in self.groups for card in group])

    def group_of(self, card: Card) -> Cards:
        """Return the group that the hand would lose a card of, or nothing if the card is loose."""
        return () if card in self.loose else next(group for group in self.groups if card in group)

    def is_last_play(self, play: TableMove) -> bool:
        """Say whether a play leaves nothing to put down, and passes up no way to go out.

        Only such a play is urged by haste, since the turn's next hint might hold the rest back.
        """
        rest = without(self.view.hand, played((play,)))
        fits = any(self.use(card).size == FITS for card in rest)
        return not (fits or self.melds_of(rest) or self.sight.variant.go_out(self.view))

    # The comparison

    def advise(self, step: Moves) -> Reasons:
        """Return a hint's reasons, against the step that a learner would most likely make instead."""
        move = step[0]
        if self.view.phase != "play":
            return self._advise_start(step)
        if goes_out(self.sight, step):
            return (self.why_out(),)
        warnings = self.warnings(step)
        staying = (self.why_stay_in(),) if self.sight.variant.go_out(self.view) else ()
        if staying and warnings:  # there is no room for more
            return (*staying, *warnings)
        if isinstance(move, TableMove):
            return (self.why_play(move), *(warnings or staying))
        assert isinstance(move, Discard)
        return (self._advise_discard(move.card), *(warnings or staying or self._holding(move.card)))

    def compare(self, step: Moves, other: Moves) -> Note | None:
        """Return a plain reason that is true of a step and not of another, if there is one.

        An empty step keeps the other's cards in hand.
        """
        if self.view.phase == "play" and any(outs := [goes_out(self.sight, each) for each in (step, other)]):
            return None if all(outs) else self.why_out() if outs[0] else self.why_stay_in()
        if not step:
            return self.why_hold([move for move in other if isinstance(move, TableMove)])
        match step[0], other[0]:
            case (Take() as take, Take() as rival):
                return self.why_this_take(take, rival)
            case (Take() as take, _):
                return self.why_take(take)
            case (Draw() | Pass(), Take() as rival):
                return self.why_leave(rival)
            case (Discard(card), Discard(rival_card)):
                return self.compare_discards(card, rival_card)
            case (play, Discard()) if isinstance(play, TableMove):
                return self.why_play(play)
        return None

    def warnings(self, step: Moves) -> Reasons:
        """Return what a step gives up or risks, that the player could see."""
        if not step or goes_out(self.sight, step):
            return ()
        if not isinstance(move := step[0], Discard):
            return tuple(note for note in self._losses(played(step)) if note.code != "meld_stands")
        found, risk = self._losses((move.card,)), self.risk(move.card)
        facts = {**risk.facts, "card": move.card, "seat": self.next_seat}
        return (*found, Note(f"risk_{risk.code}", facts)) if risk.size <= LIKELY else found

    def _losses(self, gone: Cards) -> Reasons:
        """Return what becomes of the groups that lose cards, unless enough of one goes down to be a meld."""
        broken: list[Cards] = []
        stands: Reasons = ()
        for group in dict.fromkeys(self.group_of(card) for card in gone if card != JOKER or len(gone) == 1):
            rest = Counter(group) - Counter(gone)
            if rest and len(group) - rest.total() < SHORTEST_SET:
                melds = self.melds_of(without(self.view.hand, gone))
                if rest.total() == 1 or not any(rest <= Counter(meld) for meld in melds):
                    broken.append(group)
                else:
                    stands = (Note("meld_stands", {"cards": group}),)
        if len(broken) > 1:
            return (Note("breaks_many", {"count": len(broken)}),)
        return (Note("breaks", {"cards": broken[0]}),) if broken else stands

    def _advise_start(self, step: Moves) -> Reasons:
        move = step[0]
        if self.view.phase == "stock":
            return (Note("only_draw", {}),)
        if isinstance(move, Take):
            last = None if self.view.stock else Note("take_last", {})
            why = self.why_take(move) or last or Note("close_take", {})
            return (why, *(self._cost_of_melding(why) or self.warnings(step)))
        if isinstance(move, Pass) and not self.view.stock:
            return (Note("pass", {}),)
        take = self.likeliest_take()
        card = self.view.pile[-take.count if take else -1]
        return (self.why_leave(take) or Note("close_draw", {"card": card}),)

    def _cost_of_melding(self, why: Note) -> Reasons:
        """Return the melds in hand that would be broken by the meld which a take's reason names."""
        named = why.facts["cards"] if why.code in ("take_melds", "dig_melds") else ()
        held = tuple((Counter(named) & Counter(self.view.hand)).elements())
        return tuple(note for note in self._losses(held) if note.code != "meld_stands")

    def likeliest_take(self) -> Take | None:
        """Return the way to take the pile that would tempt a player most, if there is one."""
        return Take()

    def _advise_discard(self, card: Card) -> Note:
        def plainness(each: Card) -> tuple[int, int]:
            return self.use(each).size, self.cost(each).size

        others = [each for each in throwable(self.view.hand, self.view.barred) if not self.alike(each, card)]
        if not others:
            return Note("discard_only", {"card": card})
        other = max(others, key=lambda each: (plainness(each), -self.risk(each).size))
        if plainness(card) < plainness(other) or self.use(card).size == self.use(other).size < 0:
            facts = {"card": card, "other": other}
            return self.compare_discards(card, other) or Note("close_discard", facts)
        tied = plainness(card) == plainness(other) and self.risk(other).size <= LIKELY
        return (self.compare_discards(card, other) if tied else None) or self.why_spare(card)

    def _holding(self, card: Card) -> Reasons:
        """Return why the plays that the panel offers can wait, leaving out any of the card thrown."""
        offers = self.sight.variant.offers(self.view)
        plays = [
            move
            for move, group, _ in offers
            if group in ("play", "opening") and isinstance(move, TableMove) and card not in played((move,))
        ]
        note = self.why_hold(plays) if plays else None
        return (note,) if note else ()

    def compare_discards(self, card: Card, other: Card) -> Note | None:
        """Return why a card is a better discard than another, from the first scale on which it is ahead.

        The scales of the hand, or those of safety, count only if the judge prefers the card in that respect.
        """
        judge = self.judge
        safer = judge.safety(card) - judge.safety(other)
        kept = judge.points((Discard(card),)) - judge.points((Discard(other),)) - safer
        parts = [(kept, self.hand_scales(card, other)), (safer, self.safety_scales(card, other))]
        if self.use(other).size >= FITS:  # a wild card or a meld is plain to see, and so comes first
            parts.sort(key=lambda part: -part[0])
        for scale in (scale for gain, scales in parts if gain > _SLIGHT for scale in scales):
            own, rival = scale(card), scale(other)
            if own.size > rival.size and rival.facts.get("seen") != card:  # its twin would read as itself
                _, code, facts = rival if rival.size < 0 and own.size < BLOCKS else own
                if code == own.code == "keep_chances":
                    code = "keep_more_chances"
                return Note(code, {**facts, "card": card, "other": other, "seat": self.next_seat})
        return None
