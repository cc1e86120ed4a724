"""Thirteen-card Indian Rummy, as set out in docs/games/indian.md."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from bot.engine.cards import JOKER, Card, Cards, Seat, packs, wild_rank_of
from bot.engine.events import Cut, Declared, Dropped, Events
from bot.engine.house_rules import TARGETS, HouseRules, Numbers
from bot.engine.melds import MeldRules
from bot.engine.moves import DRAW, DROP, TAKE, Deal, Declare, Discard, Draw, Drop, Move, Take
from bot.engine.offers import Offer
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.state import DealResult, Note, Outcome, Shown, State, Sum, View
from bot.engine.turn import discard, discards, draw, restocked, seen_by, set_out, take_top, with_hand
from bot.engine.variant import Variant
from bot.engine.variants.indian.arrangement import arrange, card_to_declare, points_without
from bot.engine.variants.indian.search import VALUES, is_wild

HAND = 13
LAST_DISCARD = 200
USUAL_DROP, BIG_POOL_DROP = 20, 25
BIG_POOL = 201


class IndianRules(HouseRules, frozen=True, kw_only=True):
    target: Annotated[int, Numbers((101, BIG_POOL), TARGETS)] = 101
    drop: Annotated[Literal["usual"] | int, Numbers((10, 20, 25, 30), (1, 40))] = "usual"
    cap: Annotated[int, Numbers((40, 80, 130), (1, 130))] = 80

    @property
    def lowest_wins(self) -> bool:
        return True

    @property
    def out_at(self) -> int:
        return 0 if self.deals else self.target

    @property
    def first_drop(self) -> int:
        if self.drop != "usual":
            return self.drop
        return BIG_POOL_DROP if self.target >= BIG_POOL else USUAL_DROP


class IndianState(State, frozen=True, kw_only=True):
    """A seat that has dropped, or is out of the pool, has an empty hand."""

    rules: IndianRules
    cut: Card
    drops: tuple[int, ...]  # what each seat has paid to drop
    have_played: tuple[Seat, ...] = ()  # those who have had a turn
    dropped_cards: Cards = ()


class IndianView(View, frozen=True, kw_only=True):
    rules: IndianRules
    cut: Card
    drops: tuple[int, ...]
    have_played: tuple[Seat, ...]

    @property
    def wild(self) -> int:
        return wild_rank_of(self.cut)


def next_seat(sizes: Sequence[int], seat: Seat) -> Seat:
    """Return the next seat that holds cards."""
    return next(at % len(sizes) for at in range(seat + 1, seat + 1 + len(sizes)) if sizes[at % len(sizes)])


def drop_price(table: IndianState | IndianView, seat: Seat | None) -> int:
    return table.rules.first_drop * (2 if seat in table.have_played else 1)


def may_take(table: IndianState | IndianView) -> bool:
    """A wild card can be taken only as the upcard."""
    return not table.turns or not is_wild(table.pile[-1], wild_rank_of(table.cut))


def declaration(view: IndianView) -> Declare | None:
    """Return a way for a seat that has drawn to declare, if it has one."""
    card = card_to_declare(view.hand, view.wild, view.barred)
    return None if card is None else Declare(card)


class Indian(Variant[IndianState, IndianView, IndianRules]):
    key = "indian"
    seats = range(2, 7)
    state_type = IndianState
    rules_type = IndianRules
    moves = (Draw, Take, Drop, Discard, Declare)
    cuts = True

    def meld_rules(self, rules: IndianRules) -> MeldRules:
        return MeldRules("high")

    def pack(self, seats: int, rules: IndianRules) -> Cards:
        return packs(2, 2)

    def value(self, card: Card, rules: IndianRules) -> int:
        """Return a card's value in a deal in which its rank is not wild."""
        return 0 if card == JOKER else VALUES[card]

    def hand_size(self, seats: int, number: int, rules: IndianRules) -> int:
        return HAND

    def start(self, deal: Deal, rules: IndianRules, earlier: Sequence[DealResult]) -> IndianState:
        assert deal.cut is not None
        state = IndianState(
            **set_out(deal), rules=rules, phase="draw", cut=deal.cut, drops=(0,) * len(deal.hands)
        )
        return _passed_on(state, deal.dealer)

    def dealt(self, deal: Deal, rules: IndianRules) -> Events:
        assert deal.cut is not None
        return (*super().dealt(deal, rules), Cut(deal.dealer, deal.cut))

    def view(self, state: IndianState, seat: Seat | None) -> IndianView:
        return IndianView(
            **seen_by(state, seat, state.pile[-1:]),
            rules=state.rules,
            cut=state.cut,
            drops=state.drops,
            have_played=state.have_played,
        )

    def groups(self, view: IndianView) -> tuple[Cards, ...]:
        return arrange(view.hand, view.wild).melds

    def begun_melds(self, view: IndianView) -> tuple[Cards, ...]:
        return arrange(view.hand, view.wild).waiting

    def notes(self, view: IndianView) -> list[Note]:
        notes = [Note("wild", {"rank": view.wild})]
        if not view.hand:
            paid = 0 if view.seat is None else view.drops[view.seat]
            return [*notes, Note("dropped", {"points": paid})] if paid else notes
        best = arrange(view.hand, view.wild)
        if best.lacks != "nothing":
            notes.append(Note("no_pure" if best.lacks == "pure" else "no_second", {}))
        if len(view.hand) == HAND:
            return [*notes, Note("cost", {"points": _penalty(view, view.seat, best.points).points})]
        least = min(points_without(view.hand, view.wild, set(view.hand) - {view.barred}).values())
        return [*notes, Note("cost_after", {"points": min(least, view.rules.cap)})]

    def tabled_points(self, view: IndianView) -> tuple[int, ...]:
        return view.drops

    def _starts(self, view: IndianView) -> list[Move]:
        return [DRAW, TAKE, DROP] if may_take(view) else [DRAW, DROP]

    def _plays(self, view: IndianView) -> list[Move]:
        return [declare, *discards(view)] if (declare := declaration(view)) else discards(view)

    def _offer(self, view: IndianView, move: Move) -> Offer:
        if isinstance(move, Drop):
            return Offer(move, "give_up", Note("drop", {"points": drop_price(view, view.seat)}))
        return Offer(move, "finish") if isinstance(move, Declare) else super()._offer(view, move)

    def describe(self, view: IndianView, move: Move) -> Note:
        if isinstance(move, Drop):
            return Note("drop", {"points": drop_price(view, view.seat)})
        if isinstance(move, Declare):
            return Note("declare", {"card": move.card})
        return super().describe(view, move)

    def _apply(self, state: IndianState, seat: Seat, move: Move) -> tuple[IndianState, Events]:
        if isinstance(move, Discard):
            after, events = discard(state, seat, move.card)
            after = replace(_passed_on(after, seat), have_played=tuple(sorted({*state.have_played, seat})))
            return (_ended(after, seat, "stalled") if after.turns >= LAST_DISCARD else after), events
        if isinstance(move, Declare):
            return _declare(state, seat, move.card), (Declared(seat),)
        if isinstance(move, Take):
            if not may_take(state):
                raise IllegalMove(Reason.WILD_DISCARD, card=state.pile[-1])
            return take_top(state, seat, move)
        if isinstance(move, Drop):
            return _drop(state, seat), (Dropped(seat, drop_price(state, seat)),)
        if not state.stock:
            raise IllegalMove(Reason.NEEDS_SHUFFLE, cards=state.pile[:-1])
        return draw(state, seat)

    def restock(self, state: IndianState, stock: Cards) -> tuple[IndianState, Events]:
        if state.stock or state.phase != "draw":
            raise IllegalMove(Reason.NO_SHUFFLE_DUE)
        return restocked(state, stock)

    def conclude(
        self, rules: IndianRules, results: Sequence[DealResult], totals: tuple[int, ...]
    ) -> Outcome | None:
        if not rules.out_at:
            return super().conclude(rules, results, totals)
        still_in = tuple(seat for seat, total in enumerate(totals) if total < rules.out_at)
        return Outcome(still_in, tuple(map(rules.merit, totals))) if len(still_in) == 1 else None


def _passed_on(state: IndianState, seat: Seat) -> IndianState:
    return replace(state, turn=next_seat([*map(len, state.hands)], seat))


def _drop(state: IndianState, seat: Seat) -> IndianState:
    after = replace(
        state,
        hands=with_hand(state, seat, ()),
        drops=(*state.drops[:seat], drop_price(state, seat), *state.drops[seat + 1 :]),
        dropped_cards=state.dropped_cards + state.hands[seat],
    )
    after = _passed_on(after, seat)
    return after if sum(map(bool, after.hands)) > 1 else _ended(after, seat, "dropped", after.turn)


def _declare(state: IndianState, seat: Seat, card: Card) -> IndianState:
    after = discard(state, seat, card)[0]
    best = arrange(tuple(sorted(after.hands[seat])), wild_rank_of(state.cut))
    if best.lacks == "pure":
        raise IllegalMove(Reason.NO_PURE_SEQUENCE, card=card)
    if best.lacks == "second":
        raise IllegalMove(Reason.NO_SECOND_SEQUENCE, card=card)
    if best.points:
        raise IllegalMove(Reason.NOT_ALL_MELDED, cards=best.loose)
    return _ended(after, seat, "declared", seat)


def _penalty(table: IndianState | IndianView, seat: Seat | None, points: int) -> Sum:
    capped = min(points, table.rules.cap)
    return Sum((capped if seat in table.have_played else capped // 2,))


def _ended(state: IndianState, by: Seat, ending: str, winner: Seat | None = None) -> IndianState:
    """Score the deal. Only a declaration makes the others pay for their cards."""
    shown, sums = [], []
    for seat, (hand, paid) in enumerate(zip(state.hands, state.drops, strict=True)):
        if not hand:
            shown.append(Shown((), paid, unseen="dropped" if paid else "out"))
            sums.append(Sum((paid,) if paid else ()))
            continue
        best = arrange(tuple(sorted(hand)), wild_rank_of(state.cut))
        pays = ending == "declared" and seat != winner
        remark = (
            "halved" if seat not in state.have_played else "capped" if best.points > state.rules.cap else ""
        )
        shown.append(Shown(sum(best.waiting, ()) + best.loose, best.points, best.melds, remark=remark * pays))
        sums.append(_penalty(state, seat, best.points) if pays else Sum())
    result = DealResult(
        ending, state.dealer, by, tuple(shown), tuple(sums), winner, ending == "declared", cut=state.cut
    )
    return replace(state, result=result)


INDIAN = Indian()
