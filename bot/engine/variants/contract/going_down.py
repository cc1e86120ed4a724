"""Laying a contract, whole or meld by meld, and what waits until it is down."""

from contextlib import suppress

from bot.engine.cards import JOKER, Cards, Seat, joker_as
from bot.engine.melds import TableMeld, extensions, wanted_by, without
from bot.engine.moves import Meld, Melds, TableMove, cards_in, meld_move, melds_in
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.turn import set_aside
from bot.engine.variants.contract.contracts import lay_towards, meld_rules_of, span_of, still_to_make
from bot.engine.variants.contract.search import Plan, nearest
from bot.engine.variants.contract.state import ContractView, Table, contract_of
from bot.engine.wilds import as_jokers


def plan_of(view: ContractView) -> Plan:
    """Return the nearest that the hand of a seat which is not down comes to the contract.

    Every wild card in the plan is a joker.
    """
    drawn = view.seat in view.awaited and view.phase == "play"
    return _plan(view, view.hand, set_aside(view), drawn)


def _plan(table: Table, hand: Cards, laid: tuple[TableMeld, ...], drawn: bool = True) -> Plan:
    runs = tuple(span_of(meld) for meld in laid if meld.low)
    hand = tuple(sorted(as_jokers(hand, meld_rules_of(table.rules))))
    return nearest(hand, still_to_make(contract_of(table), laid), runs, drawn)


def opening_of(view: ContractView, spend_wilds: bool = False) -> Meld | Melds | None:
    """Return the move that goes down, if the hand holds one, with a joker for every wild card.

    Where melds may be larger than the contract, they take all that fits, but wild cards only if asked.
    """
    if (plan := plan_of(view)).short:
        return None
    melds = plan.melds
    if view.rules.going_down == "larger":
        while larger := _with_one_more(view, melds, False) or (
            spend_wilds and _with_one_more(view, melds, True)
        ):
            melds = larger
    return meld_move(melds)


def _with_one_more(view: ContractView, melds: tuple[Cards, ...], wild: bool) -> tuple[Cards, ...]:
    """Return melds that still make the contract with another card of the hand, or nothing."""
    meld_rules, staged = meld_rules_of(view.rules), set_aside(view)
    spare = without(as_jokers(view.hand, meld_rules), [card for meld in melds for card in meld])
    laid = lay_towards(view.rules, view.contract, staged, melds, 0)[len(staged) :]
    for at, meld in sorted(enumerate(laid), key=lambda each: not each[1].low):
        for card in wanted_by(meld, meld_rules):
            if (JOKER if wild else card) in spare:
                longer = next(extensions(meld, (joker_as(card) if wild else card,), meld_rules, 0))[0]
                larger = (*melds[:at], longer.cards, *melds[at + 1 :])
                with suppress(IllegalMove):
                    lay_towards(view.rules, view.contract, staged, larger, 0)
                    return larger
    return ()


def lay_from_hand(
    table: Table, seat: Seat, hand: Cards, move: Meld | Melds
) -> tuple[Cards, tuple[TableMeld, ...]]:
    """Return the hand, and all that is laid towards the contract, after these melds."""
    if seat in table.down:
        raise IllegalMove(Reason.ALREADY_DOWN)
    hand = without(hand, cards_in(move))
    return hand, lay_towards(table.rules, table.contract, set_aside(table), melds_in(move), seat)


def need_finished(table: Table, hand: Cards, laid: tuple[TableMeld, ...]) -> None:
    left = still_to_make(contract_of(table), laid)
    if left.sets or left.runs:
        raise IllegalMove(Reason.CONTRACT_UNFINISHED, number=table.contract, contract=contract_of(table))
    if left.whole_hand and hand:
        raise IllegalMove(Reason.WHOLE_HAND, cards=tuple(sorted(hand)))


def stage_from_hand(
    table: Table, seat: Seat, hand: Cards, play: TableMove
) -> tuple[Cards, tuple[TableMeld, ...]]:
    """Like `lay_from_hand`, but refuse melds that the rest of the hand could not make into the contract."""
    if not isinstance(play, (Meld, Melds)):
        raise IllegalMove(Reason.GO_DOWN_FIRST, number=table.contract, contract=contract_of(table))
    rest, laid = lay_from_hand(table, seat, hand, play)
    left = still_to_make(contract_of(table), laid)
    if not left.sets and not left.runs:
        need_finished(table, rest, laid)
    elif not laid or _plan(table, rest, laid).short:
        if short := _plan(table, hand, set_aside(table)).short:
            raise IllegalMove(
                Reason.CONTRACT_SHORT, number=table.contract, contract=contract_of(table), count=short
            )
        raise IllegalMove(
            Reason.CONTRACT_SPOILED, number=table.contract, contract=contract_of(table), cards=cards_in(play)
        )
    return rest, laid


def must_wait(table: Table) -> bool:
    return table.just_down and table.rules.layoff == "next_turn"


def need_down(table: Table, seat: Seat) -> None:
    if seat not in table.down:
        raise IllegalMove(Reason.GO_DOWN_FIRST, number=table.contract, contract=contract_of(table))
    if must_wait(table):
        raise IllegalMove(Reason.JUST_WENT_DOWN)
