"""Classic Rummy, as set out in docs/games/rummy.md."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from bot.engine.cards import JOKER, Card, Cards, Seat, held_as
from bot.engine.events import Events, Passed, Restocked
from bot.engine.free_table import FreeTable
from bot.engine.house_rules import TARGETS, Numbers, YesNo
from bot.engine.melds import wanted_by
from bot.engine.moves import DRAW, PASS, Deal, Discard, Draw, Meld, Move, TableMove, Take
from bot.engine.open_rules import FreeRules, OpenState, OpenView
from bot.engine.pack_rules import ACE_POINTS, PACKS, number_or, pack_of
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.spot import Spot
from bot.engine.state import DealResult, Note, Shown, Sum, sole_best
from bot.engine.turn import draw, restocked, seen_by, set_out
from bot.engine.wilds import as_jokers

TURN_LIMIT = 120  # about one deal in 250 between greedy players would otherwise never end
ONE_PACK_SEATS = 6


class RummyRules(FreeRules, frozen=True, kw_only=True):
    target: Annotated[int, Numbers((50, 100, 150, 200, 300, 500), TARGETS)] = 100
    ace_points: Annotated[int, ACE_POINTS] = 1
    rummy_bonus: Annotated[Literal["double", "none"] | int, Numbers((10, 20, 25, 50), (1, 100))] = "double"
    layoff: Literal["anytime", "after_meld"] = "anytime"
    throw_back: YesNo = "no"
    stock: Literal["shuffle", "turn", "block"] = "shuffle"
    scoring: Literal["winner", "penalty"] = "winner"
    melds: Literal["any", "one"] = "any"
    packs: Annotated[int, PACKS] = 1

    @property
    def lowest_wins(self) -> bool:
        return self.scoring == "penalty"

    def check_together(self) -> None:
        if self.minimum and self.melds == "one":
            raise Refusal(Reason.MINIMUM_WITH_ONE_MELD)
        if self.take == "play" and self.throw_back == "yes":
            raise Refusal(Reason.THROW_BACK_WITH_PLAY)


class RummyState(OpenState, frozen=True, kw_only=True):
    rules: RummyRules
    opened: tuple[Seat, ...] = ()  # put cards on the table in an earlier turn, so cannot go rummy
    melded: bool = False  # whether a new meld has been laid this turn, where only one may be


class RummyView(OpenView, frozen=True, kw_only=True):
    rules: RummyRules
    opened: tuple[Seat, ...]
    melded: bool


class Rummy(FreeTable[RummyState, RummyView, RummyRules]):
    key = "rummy"
    seats = range(2, 9)
    state_type = RummyState
    rules_type = RummyRules

    def pack(self, seats: int, rules: RummyRules) -> Cards:
        return pack_of(max(rules.packs, 1 if seats <= ONE_PACK_SEATS else 2), rules.jokers)

    def hand_size(self, seats: int, number: int, rules: RummyRules) -> int:
        return number_or(rules.cards, 10 if seats == 2 else 7 if seats <= 4 else 6)

    def start(self, deal: Deal, rules: RummyRules, earlier: Sequence[DealResult]) -> RummyState:
        return RummyState(**set_out(deal), rules=rules, phase="draw")

    def view(self, state: RummyState, seat: Seat | None) -> RummyView:
        return RummyView(
            **seen_by(state, seat, state.pile[-1:]),
            rules=state.rules,
            duty=state.duty,
            at_once=state.at_once,
            opened=state.opened,
            melded=state.melded,
        )

    def spot(self, table: RummyState | RummyView, seat: Seat, hand: Cards) -> Spot:
        spot = super().spot(table, seat, hand)
        if table.rules.melds == "one":
            spot = spot._replace(melds_left=int(not table.melded))
        if table.rules.layoff == "after_meld" and all(meld.owner != seat for meld in table.melds):
            spot = spot._replace(may_lay_off=False)
        return spot

    def notes(self, view: RummyView) -> list[Note]:
        # While a card or a minimum is pressing, the bonus is not worth a line.
        return super().notes(view) or self._rummy_notes(view)

    def _rummy_notes(self, view: RummyView) -> list[Note]:
        bonus = view.rules.rummy_bonus
        if view.seat is None or bonus == "none":
            return []
        if view.seat in view.opened:
            return [Note("rummy_gone", {})]
        if any(view.seat in meld.played_by for meld in view.melds):
            return [Note("rummy_now_or_never", {})]
        code = "rummy_doubles" if bonus == "double" else "rummy_adds"
        return [Note(_scored(code, view.rules), {"points": bonus})]

    def _starts(self, view: RummyView) -> list[Move]:
        return [*self._takes(view), PASS] if _no_more_stock(view) else [DRAW, *self._takes(view)]

    def restock(self, state: RummyState, stock: Cards) -> tuple[RummyState, Events]:
        if state.stock or state.phase != "draw" or state.rules.stock != "shuffle":
            raise IllegalMove(Reason.NO_SHUFFLE_DUE)
        return restocked(state, stock)

    def _apply(self, state: RummyState, seat: Seat, move: Move) -> tuple[RummyState, Events]:
        if isinstance(move, Draw):
            return self._draw(state, seat)
        if isinstance(move, Take):
            return self._take_top(state, seat, move, throw_back=state.rules.throw_back == "yes")
        if isinstance(move, TableMove):
            after, events = self._play(state, seat, move)
            if isinstance(move, Meld) and state.rules.melds == "one":
                after = replace(after, melded=True)
            return (after if after.hands[seat] else self._gone_out(after, seat)), events
        if isinstance(move, Discard):
            return self._discard(state, seat, move.card)
        if not _no_more_stock(state):
            raise IllegalMove(Reason.CANNOT_PASS)
        return self._blocked(state, seat), (Passed(seat),)

    def _draw(self, state: RummyState, seat: Seat) -> tuple[RummyState, Events]:
        if state.stock or _no_more_stock(state):
            return draw(state, seat)
        if state.rules.stock == "shuffle":
            raise IllegalMove(Reason.NEEDS_SHUFFLE, cards=tuple(sorted(state.pile[:-1])))
        after, events = draw(replace(state, stock=state.pile[:-1], pile=state.pile[-1:]), seat)
        return after, (Restocked(seat, shuffled=False), *events)

    def _discard(self, state: RummyState, seat: Seat, card: Card) -> tuple[RummyState, Events]:
        after, events = self._throw(replace(state, melded=False), seat, card)
        if not after.hands[seat]:
            return self._gone_out(after, seat), events
        if seat not in after.opened and any(seat in meld.played_by for meld in after.melds):
            after = replace(after, opened=(*after.opened, seat))
        if after.turns >= TURN_LIMIT or self._stuck(after):
            after = self._blocked(after, seat)
        return after, events

    def _stuck(self, state: RummyState) -> bool:
        """Say whether no hand is big enough to meld and nothing is left to lay off."""
        spot = self.spot(state, state.turn, ())
        if max(map(len, state.hands)) > 1 + spot.keep:
            return False
        wanted = {card for meld in state.melds for card in wanted_by(meld, spot.meld_rules)}
        tabled = Counter(held_as(card) for meld in state.melds for card in meld.cards)
        in_play = Counter(self.pack(len(state.hands), state.rules)) - tabled
        off_table = set(as_jokers(tuple(in_play), spot.meld_rules))
        return not (wanted and JOKER in off_table) and wanted.isdisjoint(off_table)

    def _gone_out(self, state: RummyState, seat: Seat) -> RummyState:
        shown, rummy = self._shown(state), seat not in state.opened
        bonus = state.rules.rummy_bonus if rummy else "none"

        def score(*hands: Shown) -> Sum:
            counts = tuple(each.count for each in hands)
            return Sum(counts, 2 if bonus == "double" else 1, bonus if isinstance(bonus, int) else 0)

        if state.rules.lowest_wins:
            sums = tuple(Sum() if other == seat else score(each) for other, each in enumerate(shown))
        else:
            won = score(*shown[:seat], *shown[seat + 1 :])
            sums = tuple(won if other == seat else Sum() for other in range(len(shown)))
        ending = _scored("rummy" if rummy else "out", state.rules)
        return replace(state, result=DealResult(ending, state.dealer, seat, shown, sums, seat, rummy))

    def _blocked(self, state: RummyState, seat: Seat) -> RummyState:
        shown = self._shown(state)
        counts = [each.count for each in shown]
        lowest, winner = min(counts), sole_best([-count for count in counts])
        if state.rules.lowest_wins:
            ending, sums = "blocked_penalty", tuple(Sum((count,)) for count in counts)
        else:
            score = Sum(tuple(count - lowest for count in counts if count != lowest))
            sums = tuple(score if other == winner else Sum() for other in range(len(shown)))
            ending = "blocked_tie" if winner is None else "blocked"
        return replace(state, result=DealResult(ending, state.dealer, seat, shown, sums, winner))


def _scored(code: str, rules: RummyRules) -> str:
    """Return the code of an ending or a note, which has other words when scores are penalties."""
    return f"{code}_penalty" if rules.lowest_wins else code


def _no_more_stock(table: RummyState | RummyView) -> bool:
    return not table.stock and table.rules.stock == "block"


RUMMY = Rummy()
