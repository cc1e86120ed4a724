"""Contract Rummy, as set out in docs/games/contract.md."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import going_out, wilds
from bot.engine.cards import Cards, Seat
from bot.engine.events import Bought, Events, Melded, Passed
from bot.engine.melds import MeldRules, TableMeld
from bot.engine.moves import (
    DRAW,
    PASS,
    TAKE,
    Buy,
    Deal,
    Discard,
    Draw,
    LayOff,
    Meld,
    Melds,
    Move,
    Pass,
    Swap,
    TableMove,
    Take,
    cards_in,
    melds_in,
)
from bot.engine.offers import Offer
from bot.engine.open_table import OpenTable
from bot.engine.pack_rules import number_or, pack_of
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.spot import Spot
from bot.engine.state import DealResult, Note, Sum, sole_best
from bot.engine.turn import discards, draw, restocked, seen_by, set_aside, set_out, take_top, with_hand
from bot.engine.variants.contract.buying import ContractBuying, has_buying
from bot.engine.variants.contract.contracts import lay_one, meld_rules_of, still_to_make
from bot.engine.variants.contract.going_down import (
    lay_from_hand,
    must_wait,
    need_down,
    need_finished,
    opening_of,
    plan_of,
    stage_from_hand,
)
from bot.engine.variants.contract.state import ContractRules, ContractState, ContractView, Table, contract_of

TURN_LIMIT = 300
TWO_PACK_SEATS = {"usual": 5, "ample": 4}  # the most that two packs serve, by the rule for packs


class ContractRummy(OpenTable[ContractState, ContractView, ContractRules]):
    key = "contract"
    seats = range(2, 9)
    state_type = ContractState
    rules_type = ContractRules
    moves = (Draw, Take, Buy, Pass, Meld, Melds, LayOff, Swap, Discard)
    buying: ContractBuying = ContractBuying()

    def pack(self, seats: int, rules: ContractRules) -> Cards:
        packs = rules.packs if isinstance(rules.packs, int) else 2 + (seats > TWO_PACK_SEATS[rules.packs])
        return pack_of(packs, rules.jokers, seats - 1 if rules.jokers == "yes" else None)

    def hand_size(self, seats: int, number: int, rules: ContractRules) -> int:
        if rules.cards == "growing":
            return rules.contract(number).size + 1
        return number_or(rules.cards, 10 if number < rules.twelve_from else 12)

    def check_rules(self, rules: ContractRules, seats: int) -> None:
        super().check_rules(rules, seats)
        for number in range(rules.first, rules.first + rules.deal_count):
            # Of two players, neither can count on a buy.
            most = self.hand_size(seats, number, rules) + 1 + 2 * rules.buys_in(number) * (seats > 2)
            if (needed := rules.contract(number).size) > most:
                raise Refusal(Reason.CONTRACT_TOO_BIG, number=number, needed=needed, count=most)

    def meld_rules(self, rules: ContractRules) -> MeldRules:
        return meld_rules_of(rules)

    def lay(self, cards: Cards, rules: ContractRules) -> TableMeld:
        return lay_one(cards, 0, meld_rules_of(rules), big_set=True)

    def start(self, deal: Deal, rules: ContractRules, earlier: Sequence[DealResult]) -> ContractState:
        return ContractState(
            **set_out(deal),
            rules=rules,
            phase="draw",
            contract=rules.first + len(earlier),
            buys_left=(rules.buys_in(rules.first + len(earlier)),) * len(deal.hands),
        )

    def view(self, state: ContractState, seat: Seat | None) -> ContractView:
        seen = seen_by(state, seat, state.pile[-1:])
        if seat in state.just_bought and not seen["drawn"]:
            seen["drawn"] = state.hands[seat][-1:]
        return ContractView(
            **seen,
            rules=state.rules,
            duty=state.duty,
            at_once=state.at_once,
            contract=state.contract,
            buys_left=state.buys_left,
            down=state.down,
            just_down=state.just_down,
            reshuffled=state.reshuffled,
        )

    def spot(self, table: Table, seat: Seat, hand: Cards) -> Spot:
        return super().spot(table, seat, hand)._replace(melds_left=0)

    # Judging

    def apply(self, state: ContractState, seat: Seat, move: Move) -> tuple[ContractState, Events]:
        if not isinstance(move, Buy):
            return super().apply(state, seat, move)
        self.buying.check(self.view(state, None), seat)
        card, left = state.pile[-1], state.buys_left
        after = replace(
            state,
            hands=with_hand(state, seat, (*state.hands[seat], card, state.stock[0])),
            stock=state.stock[1:],
            pile=state.pile[:-1],
            phase="stock",
            buys_left=(*left[:seat], left[seat] - 1, *left[seat + 1 :]),
            just_bought=tuple(sorted({*state.just_bought, seat})),
        )
        return after, (Bought(seat, card),)

    def restock(self, state: ContractState, stock: Cards) -> tuple[ContractState, Events]:
        if state.stock or state.phase != "draw" or _no_more_stock(self.view(state, None)):
            raise IllegalMove(Reason.NO_SHUFFLE_DUE)
        return restocked(replace(state, reshuffled=True), stock)

    def _apply(self, state: ContractState, seat: Seat, move: Move) -> tuple[ContractState, Events]:
        if isinstance(move, TableMove):
            after, events = self._put_down(state, seat, move)
        elif isinstance(move, Discard):
            after, events = self._throw(state, seat, move.card)
        else:
            return self._start_turn(state, seat, move)
        if not after.hands[seat]:
            return self._end(after, seat, "out"), events
        if isinstance(move, Discard):
            after = replace(
                after, just_down=False, just_bought=tuple(each for each in after.just_bought if each != seat)
            )
        return (self._end(after, seat, "stalled") if after.turns >= TURN_LIMIT else after), events

    def _start_turn(self, state: ContractState, seat: Seat, move: Move) -> tuple[ContractState, Events]:
        if isinstance(move, Take):
            return take_top(state, seat, move)
        no_more = not state.stock and _no_more_stock(self.view(state, None))
        if isinstance(move, Pass):
            if not no_more:
                raise IllegalMove(Reason.CANNOT_PASS)
            return self._end(state, seat, "declined"), (Passed(seat),)
        if not state.stock and not no_more:
            raise IllegalMove(Reason.NEEDS_SHUFFLE, cards=tuple(sorted(state.pile[:-1])))
        return draw(state, seat)

    def _put_down(self, state: ContractState, seat: Seat, move: TableMove) -> tuple[ContractState, Events]:
        if isinstance(move, (Meld, Melds)):
            hand, laid = lay_from_hand(state, seat, state.hands[seat], move)
            need_finished(state, hand, laid)
            after = replace(
                state,
                hands=with_hand(state, seat, hand),
                melds=state.melds + laid,
                down=(*state.down, seat),
                just_down=True,
            )
            return after, tuple(
                Melded(seat, meld.cards, at) for at, meld in enumerate(laid, len(state.melds) + 1)
            )
        need_down(state, seat)
        return self._play(state, seat, move)

    def stage(self, state: ContractState, seat: Seat, play: TableMove) -> ContractState | None:
        if seat in state.down:
            return None
        hand, laid = stage_from_hand(state, seat, state.hands[seat], play)
        melds = state.melds[: len(state.melds) - state.staged] + laid
        return replace(state, hands=with_hand(state, seat, hand), melds=melds, staged=len(laid))

    def check(self, view: ContractView, move: Move) -> None:
        seat = view.seat or 0
        if not isinstance(move, TableMove):
            super().check(view, move)
        elif seat not in view.down or isinstance(move, (Meld, Melds)):
            stage_from_hand(view, seat, view.hand, move)
        else:
            need_down(view, seat)
            super().check(view, move)

    def _end(self, state: ContractState, seat: Seat, ending: str) -> ContractState:
        shown, out = self._shown(state), ending == "out"
        sums = tuple(Sum((each.count,) if each.loose else ()) for each in shown)
        winner = sole_best([-each.count for each in shown])
        result = DealResult(ending, state.dealer, seat, shown, sums, winner, out and state.just_down)
        return replace(state, result=result)

    # Offering

    def _starts(self, view: ContractView) -> list[Move]:
        return [TAKE, PASS] if _no_more_stock(view) else [DRAW, TAKE]

    def _plays(self, view: ContractView) -> list[Move]:
        if view.seat not in view.down:
            found = filter(None, [opening_of(view)])
            opening = list(wilds.with_real_cards(found, self.own_spot(view), view.barred))
            return opening if view.staged else opening + discards(view)
        return discards(view) if must_wait(view) else super()._plays(view)

    def _offer(self, view: ContractView, move: Move) -> Offer:
        return Offer(move, "opening") if isinstance(move, (Meld, Melds)) else super()._offer(view, move)

    def describe(self, view: ContractView, move: Move) -> Note:
        if not isinstance(move, (Meld, Melds)):
            return super().describe(view, move)
        contract = contract_of(view)
        if view.staged + len(melds_in(move)) < contract.sets + contract.runs:
            return Note("set_aside", {"cards": cards_in(move)})
        return Note("go_down", {})

    def _jokers(self, view: ContractView) -> int:
        return sum(map(meld_rules_of(view.rules).is_wild, view.hand))

    def groups(self, view: ContractView) -> tuple[Cards, ...]:
        if view.seat in (None, *view.down):
            return ()
        real = wilds.RealCards(self.own_spot(view), view.barred)
        return tuple(map(real.cards, plan_of(view).complete(self._jokers(view))))

    def begun_melds(self, view: ContractView) -> tuple[Cards, ...]:
        return () if view.seat in (None, *view.down) else plan_of(view).begun(self._jokers(view))

    def _go_out(self, view: ContractView) -> tuple[Move, ...] | None:
        own = self.own_spot(view)
        spot = wilds.with_jokers(own)
        first: tuple[Move, ...] = ()
        if view.seat not in view.down:
            if not (opening := opening_of(view, spend_wilds=True)):
                return None
            first = (opening,)
            hand, laid = lay_from_hand(view, spot.seat, spot.hand, opening)
            spot = spot._replace(hand=hand, melds=spot.melds + laid[view.staged :])
        rest: tuple[Move, ...] | None = ()
        if spot.hand and view.rules.layoff == "next_turn" and (first or view.just_down):
            rest = (Discard(spot.hand[0]),) if len(spot.hand) == 1 else None
        elif spot.hand:
            rest = going_out.go_out(spot, view.rules.value)
        return None if rest is None else wilds.with_real_cards((*first, *rest), own)

    def seat_note(self, view: ContractView, seat: Seat) -> Note | None:
        if seat in view.down:
            return Note("down", {})
        has_buys = view.rules.buys_in(view.contract) and has_buying(view)
        return Note("buys", {"count": view.buys_left[seat]}) if has_buys else None

    def notes(self, view: ContractView) -> list[Note]:
        facts: dict[str, object] = {"number": view.contract, "contract": contract_of(view)}
        if view.seat is None:
            code = "contract"
        elif view.seat in view.down:
            code = "just_down" if view.seat in view.awaited and must_wait(view) else "down"
        elif view.staged:
            code, facts = "staged", facts | {"left": still_to_make(contract_of(view), set_aside(view))}
        else:
            facts["count"] = plan_of(view).short
            code = "short" if facts["count"] else "ready"
        notes = super().notes(view) or [Note(code, facts)]
        # Before going down, who else is down decides what is worth buying or keeping.
        if view.down and view.seat not in (None, *view.down):
            notes.append(Note("others_down", {"seats": view.down}))
        return notes + [Note("no_stock", {})] * (view.phase == "draw" and _no_more_stock(view))


def _no_more_stock(view: ContractView) -> bool:
    return not view.stock and (view.reshuffled or view.pile_size < 2)


CONTRACT = ContractRummy()
