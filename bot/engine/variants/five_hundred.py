"""500 Rum, as set out in docs/games/500.md."""

from collections.abc import Sequence
from typing import Annotated, TypeGuard

from msgspec.structs import replace

from bot.engine.cards import JOKER, Card, Cards, Seat
from bot.engine.events import Events, Passed, Took
from bot.engine.free_table import FreeTable
from bot.engine.house_rules import TARGETS, Numbers
from bot.engine.melds import AceRule, MeldRules, TableMeld
from bot.engine.moves import DRAW, PASS, Deal, Discard, Draw, Move, TableMove, Take
from bot.engine.offers import Offer
from bot.engine.open_rules import FreeRules, OpenState, OpenView
from bot.engine.pack_rules import number_or, pack_of
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.state import DealResult, Note, Sum, sole_best
from bot.engine.turn import draw, need_no_melds, seen_by, set_out, with_hand

TURN_LIMIT = 200
IDLE_CIRCUITS = 2


class FiveHundredRules(FreeRules, frozen=True, kw_only=True):
    target: Annotated[int, Numbers((100, 200, 300, 500, 1000), TARGETS)] = 500
    ace: AceRule = "high"


class FiveHundredState(OpenState, frozen=True, kw_only=True):
    rules: FiveHundredRules
    idle: int = 0  # turns running that began with no stock and put nothing on the table
    opened: tuple[Seat, ...] = ()  # put cards on the table in an earlier turn


class FiveHundredView(OpenView, frozen=True, kw_only=True):
    rules: FiveHundredRules
    idle: int


class FiveHundred(FreeTable[FiveHundredState, FiveHundredView, FiveHundredRules]):
    key = "500"
    seats = range(2, 9)
    state_type = FiveHundredState
    rules_type = FiveHundredRules

    def pack(self, seats: int, rules: FiveHundredRules) -> Cards:
        return pack_of(number_or(rules.packs, 1 if seats <= 4 else 2), rules.jokers)

    def hand_size(self, seats: int, number: int, rules: FiveHundredRules) -> int:
        return number_or(rules.cards, 13 if seats == 2 else 7)

    def start(self, deal: Deal, rules: FiveHundredRules, earlier: Sequence[DealResult]) -> FiveHundredState:
        return FiveHundredState(**set_out(deal), rules=rules, phase="draw")

    def view(self, state: FiveHundredState, seat: Seat | None) -> FiveHundredView:
        return FiveHundredView(
            **seen_by(state, seat, state.pile),
            rules=state.rules,
            duty=state.duty,
            at_once=state.at_once,
            idle=state.idle,
        )

    def meld_rules(self, rules: FiveHundredRules) -> MeldRules:
        return super().meld_rules(rules)._replace(ends_matter=rules.ace == "high")

    def _offer(self, view: FiveHundredView, move: Move) -> Offer:
        return Offer(move, "other_start") if _is_dig(move) else super()._offer(view, move)

    def describe(self, view: FiveHundredView, move: Move) -> Note:
        if _is_dig(move):
            return Note("dig", {"card": view.pile[-move.count], "count": move.count})
        return super().describe(view, move)

    def notes(self, view: FiveHundredView) -> list[Note]:
        ends = not view.stock and view.duty is None
        return super().notes(view) + [Note("no_stock", {})] * ends

    def tabled_points(self, view: FiveHundredView) -> tuple[int, ...]:
        return self._credit(view.melds, len(view.hand_sizes), view.rules)

    def _credit(self, melds: tuple[TableMeld, ...], seats: int, rules: FiveHundredRules) -> tuple[int, ...]:
        credit = [0] * seats
        for meld in melds:
            for place, (card, seat) in enumerate(zip(meld.cards, meld.played_by, strict=True)):
                low_ace = meld.low == 1 and place == 0 and card < JOKER
                credit[seat] += rules.low_ace_points if low_ace else self.value(card, rules)
        return tuple(credit)

    def _starts(self, view: FiveHundredView) -> list[Move]:
        digs = [
            Take(count)
            for count in range(2, len(view.pile) + 1)
            if self._can_play(view, view.awaited[0], view.hand, view.pile[-count:])
        ]
        return [DRAW, *self._takes(view), *digs] if view.stock else [*self._takes(view), PASS, *digs]

    def _apply(self, state: FiveHundredState, seat: Seat, move: Move) -> tuple[FiveHundredState, Events]:
        if isinstance(move, Draw):
            return draw(state, seat)
        if isinstance(move, Take):
            after, events = (self._take_top if move.count == 1 else self._dig)(state, seat, move)
            return replace(after, idle=0 if state.stock else state.idle + 1), events
        if isinstance(move, TableMove):
            after, events = self._play(state, seat, move)
            return (replace(after, idle=0) if after.hands[seat] else self._end(after, seat, "out")), events
        if isinstance(move, Discard):
            return self._discard(state, seat, move.card)
        if state.stock:
            raise IllegalMove(Reason.CANNOT_PASS)
        return self._end(state, seat, "declined"), (Passed(seat),)

    def _dig(self, state: FiveHundredState, seat: Seat, move: Take) -> tuple[FiveHundredState, Events]:
        need_no_melds(move)
        if not 1 <= move.count <= len(state.pile):
            raise IllegalMove(Reason.PILE_TOO_SHORT, count=len(state.pile))
        pile, taken = state.pile[: -move.count], state.pile[-move.count :]
        hand = state.hands[seat] + taken
        if not self._can_play(state, seat, state.hands[seat], taken):
            raise IllegalMove(Reason.DIG_UNPLAYABLE, card=taken[0])
        hands = with_hand(state, seat, hand)
        after = replace(state, hands=hands, pile=pile, drawn=taken, duty=taken[0], phase="play")
        return after, (Took(seat, taken),)

    def _discard(self, state: FiveHundredState, seat: Seat, card: Card) -> tuple[FiveHundredState, Events]:
        after, events = self._throw(state, seat, card)
        if not after.hands[seat]:
            return self._end(after, seat, "out"), events
        if after.idle >= IDLE_CIRCUITS * len(after.hands) or after.turns >= TURN_LIMIT:
            return self._end(after, seat, "stalled"), events
        if seat not in after.opened and any(seat in meld.played_by for meld in after.melds):
            after = replace(after, opened=(*after.opened, seat))
        return after, events

    def _end(self, state: FiveHundredState, seat: Seat, ending: str) -> FiveHundredState:
        shown = self._shown(state)
        credit = self._credit(state.melds, len(shown), state.rules)
        sums = tuple(Sum((points, -each.count)) for points, each in zip(credit, shown, strict=True))
        winner = sole_best([each.points for each in sums])
        rummy = ending == "out" and seat not in state.opened
        return replace(state, result=DealResult(ending, state.dealer, seat, shown, sums, winner, rummy))


def _is_dig(move: Move) -> TypeGuard[Take]:
    return isinstance(move, Take) and move.count > 1


FIVE_HUNDRED = FiveHundred()
