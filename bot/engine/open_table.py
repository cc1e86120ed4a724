"""The part of a game that is shared by those whose melds are laid on the table during play."""

from itertools import groupby
from typing import ClassVar, TypeVar, cast

from msgspec.structs import replace

from bot.engine import finding, going_out, plays, wilds
from bot.engine.cards import JOKER, Card, Cards, Seat, held_as
from bot.engine.events import Events, LaidOff, Melded, Swapped
from bot.engine.melds import TableMeld, without
from bot.engine.moves import Discard, Draw, LayOff, Meld, Melds, Move, Pass, Swap, TableMove, Take
from bot.engine.open_rules import OpenRules, OpenState, OpenView
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.spot import Spot
from bot.engine.state import Note, Shown
from bot.engine.turn import discard, discards, with_hand
from bot.engine.variant import Variant

S = TypeVar("S", bound=OpenState)
V = TypeVar("V", bound=OpenView)
R = TypeVar("R", bound=OpenRules)


def _stretches(meld: TableMeld, seat: Seat) -> list[Cards]:
    """Return the cards that a seat played on a meld, split where someone else's lie between them."""
    groups = groupby(zip(meld.cards, meld.played_by, strict=True), lambda played: played[1])
    return [tuple(card for card, _ in group) for by, group in groups if by == seat]


def _need_duty_played(table: OpenState | OpenView) -> None:
    if table.duty is not None:
        raise IllegalMove(Reason.PLAY_AT_ONCE if table.at_once else Reason.DUTY_UNPLAYED, card=table.duty)


class OpenTable(Variant[S, V, R]):
    moves: ClassVar[tuple[type, ...]] = (Draw, Take, Pass, Meld, Melds, LayOff, Swap, Discard)

    def _rules(self, table: S | V) -> R:
        return cast(R, table.rules)

    def spot(self, table: S | V, seat: Seat, hand: Cards) -> Spot:
        """Return what decides the plays open to a seat holding this hand."""
        return Spot(
            seat,
            hand,
            table.melds,
            self.meld_rules(self._rules(table)),
            duty=table.duty,
            at_once=table.at_once,
            swaps=table.rules.swaps,
            plays_won_wild=table.rules.won_joker == "play",
        )

    def moves_under(self, rules: R) -> tuple[type, ...]:
        return tuple(kind for kind in self.moves if kind is not Swap or rules.swaps != "no")

    def _need_kind(self, table: S | V, move: Move) -> None:
        if type(move) not in self.moves_under(self._rules(table)):
            raise IllegalMove(Reason.NO_SUCH_MOVE)

    def value(self, card: Card, rules: R) -> int:
        return rules.value(card)

    def own_spot(self, view: V) -> Spot:
        return self.spot(view, view.seat or 0, view.hand)

    def _plays(self, view: V) -> list[Move]:
        spot = self.own_spot(view)
        found = plays.ready_made(wilds.with_jokers(spot))
        moves = [wilds.with_real_cards([move], spot, view.barred)[0] for move in found]
        return moves if view.duty is not None or view.staged else moves + discards(view)

    def describe(self, view: V, move: Move) -> Note:
        if isinstance(move, Swap) and move.meld <= len(view.melds):
            wild = wilds.wild_for(move.card, view.melds[move.meld - 1], self.own_spot(view).meld_rules)
            if wild is not None and held_as(wild) != JOKER:
                return Note("swap_wild", {"card": move.card, "meld": move.meld, "wild": held_as(wild)})
        return super().describe(view, move)

    def groups(self, view: V) -> tuple[Cards, ...]:
        meld_rules = self.own_spot(view).meld_rules
        return finding.grouped(tuple(sorted(wilds.as_jokers(view.hand, meld_rules))), meld_rules)

    def notes(self, view: V) -> list[Note]:
        if view.duty is None or view.seat not in view.awaited or self.own_spot(view).duty is None:
            return []
        return [Note("at_once" if view.at_once else "duty", {"card": view.duty})]

    def check(self, view: V, move: Move) -> None:
        if isinstance(move, TableMove):
            self._need_kind(view, move)
            plays.judge(self.own_spot(view), move)
            return
        if isinstance(move, Discard) and not view.staged:
            _need_duty_played(view)
        super().check(view, move)

    def _go_out(self, view: V) -> tuple[Move, ...] | None:
        spot = self.own_spot(view)
        moves = going_out.go_out(wilds.with_jokers(spot), view.rules.value)
        return moves and wilds.with_real_cards(moves, spot)

    def _play(self, state: S, seat: Seat, move: TableMove) -> tuple[S, Events]:
        self._need_kind(state, move)
        spot, placed = plays.judge(self.spot(state, seat, state.hands[seat]), move)
        hands = with_hand(state, seat, spot.hand)
        after = replace(state, hands=hands, melds=spot.melds, duty=spot.duty, at_once=spot.at_once)
        if isinstance(move, LayOff):
            return after, (LaidOff(seat, placed, move.meld),)
        if isinstance(move, Swap):
            # This wild card did not come from the pile, so it may be discarded.
            after = replace(after, barred=None) if after.barred in placed else after
            return after, (Swapped(seat, move.card, move.meld, *placed),)
        laid = enumerate(spot.melds[len(state.melds) :], len(state.melds) + 1)
        return after, tuple(Melded(seat, meld.cards, number) for number, meld in laid)

    def _throw(self, state: S, seat: Seat, card: Card) -> tuple[S, Events]:
        """Discard, unless a card is still to be played."""
        without(state.hands[seat], (card,))
        _need_duty_played(state)
        return discard(state, seat, card)

    def _shown(self, state: S) -> tuple[Shown, ...]:
        """Return each seat's hand, beside the melds it laid and the cards it added to others."""
        shown = []
        for seat, hand in enumerate(state.hands):
            played = [
                (meld.owner == seat and len(cards) >= 3, cards)
                for meld in state.melds
                for cards in _stretches(meld, seat)
            ]
            shown.append(
                Shown(
                    loose=tuple(sorted(hand)),
                    count=sum(state.rules.value(card) for card in hand),
                    melds=tuple(cards for whole, cards in played if whole),
                    laid_off=tuple(card for whole, cards in played if not whole for card in cards),
                )
            )
        return tuple(shown)
