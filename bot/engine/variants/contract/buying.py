"""Who may buy the top discard."""

from bot.engine.cards import JOKER, Cards, Seat
from bot.engine.parts import Buying
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.variants.contract.contracts import meld_rules_of
from bot.engine.variants.contract.going_down import plan_of
from bot.engine.variants.contract.state import ContractView


def has_buying(view: ContractView) -> bool:
    """Of two players, one threw the card and the other may take it, so only the upcard can be bought."""
    return len(view.hand_sizes) > 2 or (not view.turns and view.phase == "draw")


def _why_not(view: ContractView, seat: Seat) -> Reason | None:
    seats = len(view.hand_sizes)
    if not view.awaited:
        return Reason.DEAL_OVER
    if seat in view.awaited:
        return Reason.BUY_IN_TURN
    if not 0 <= seat < seats:
        return Reason.NO_SUCH_MOVE
    if seat in view.down:
        return Reason.BUY_WHEN_DOWN
    if not view.buys_left[seat]:
        return Reason.NO_BUYS_LEFT
    if view.phase != "draw":
        return Reason.BUY_TOO_LATE
    if view.turns and (seat + 1) % seats in view.awaited:
        return Reason.BUY_OWN_DISCARD
    return Reason.BUY_NEEDS_STOCK if view.stock < 2 else None


class ContractBuying(Buying[ContractView]):
    def check(self, view: ContractView, seat: Seat) -> None:
        if reason := _why_not(view, seat):
            raise IllegalMove(reason, limit=view.rules.buys_in(view.contract))

    def buyers(self, view: ContractView) -> tuple[Seat, ...]:
        seats = len(view.hand_sizes)
        in_line = ((turn + step) % seats for turn in view.awaited for step in range(1, seats))
        return tuple(seat for seat in in_line if not _why_not(view, seat))

    def buys_left(self, view: ContractView, seat: Seat) -> int:
        return view.buys_left[seat]

    def wanted(self, view: ContractView) -> Cards | None:
        if (
            view.seat is None
            or view.seat in view.down
            or not (has_buying(view) and view.buys_left[view.seat])
        ):
            return None
        wilds = filter(meld_rules_of(view.rules).is_wild, range(JOKER + 1))
        return tuple(sorted({*plan_of(view).wanted(), *wilds}))
