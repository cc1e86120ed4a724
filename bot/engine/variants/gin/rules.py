"""Gin Rummy with the modern bonuses, as set out in docs/games/gin.md."""

from collections.abc import Sequence
from itertools import permutations
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from bot.engine.cards import ACE, SPADES, Card, Cards, Seat, cards_of, pips, rank, suit
from bot.engine.events import Events, Knocked, Passed
from bot.engine.house_rules import TARGETS, HouseRules, Numbers, YesNo
from bot.engine.melds import MeldRules, lay, without
from bot.engine.moves import DRAW, PASS, TAKE, Deal, Discard, Draw, Knock, Move, Pass, Take
from bot.engine.offers import Offer
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.state import DealResult, Note, Outcome, Shown, State, Sum, View
from bot.engine.turn import discard, discards, draw, seen_by, set_out, take_top
from bot.engine.variant import Variant
from bot.engine.variants.gin.deadwood import (
    arrangements,
    best_discard,
    best_lay_offs,
    best_melds,
    least,
    mask_of,
)

LAST_CARDS = 2  # a plain discard with this many left in the stock voids the deal
TAKE_LIMIT = 50  # swapping cards through the pile could otherwise go on for ever


class GinRules(HouseRules, frozen=True, kw_only=True):
    target: Annotated[int, Numbers((50, 100, 150, 250, 500), TARGETS)] = 100
    cards: Annotated[int, Numbers((7, 10))] = 10
    knock: Annotated[int, Numbers((0, 5, 10), (0, 10))] = 10
    gin: Annotated[int, Numbers((20, 25), (0, 100))] = 25
    undercut: Annotated[int, Numbers((10, 20, 25), (0, 100))] = 25
    big_gin: Annotated[int, Numbers((0, 31, 50), (0, 100))] = 31
    box: Annotated[int, Numbers((0, 20, 25), (0, 100))] = 25
    game_bonus: Annotated[int, Numbers((0, 100), (0, 1000))] = 100
    shutout: YesNo = "yes"
    oklahoma: YesNo = "no"
    spades: Literal["single", "double"] = "single"
    dealer: Literal["loser", "alternate"] = "loser"

    def with_fixed_dealers(self) -> Self:
        return replace(self, dealer="alternate")


class GinState(State, frozen=True, kw_only=True):
    rules: GinRules
    limit: int
    takes: int = 0
    times: int = 1  # what the deal's score is multiplied by


class GinView(View, frozen=True, kw_only=True):
    rules: GinRules
    limit: int
    takes: int
    times: int


class Gin(Variant[GinState, GinView, GinRules]):
    key = "gin"
    seats = range(2, 3)
    state_type = GinState
    rules_type = GinRules
    moves = (Draw, Take, Pass, Discard, Knock)

    def hand_size(self, seats: int, number: int, rules: GinRules) -> int:
        return rules.cards

    def start(self, deal: Deal, rules: GinRules, earlier: Sequence[DealResult]) -> GinState:
        limit = rules.knock
        if rules.oklahoma == "yes":
            limit = 0 if rank(deal.upcard) == ACE else pips(deal.upcard)
        times = 2 if rules.spades == "double" and suit(deal.upcard) == SPADES else 1
        return GinState(**set_out(deal), rules=rules, phase="offer", limit=limit, times=times)

    def view(self, state: GinState, seat: Seat | None) -> GinView:
        return GinView(
            **seen_by(state, seat, state.pile[-1:]),
            rules=state.rules,
            limit=state.limit,
            takes=state.takes,
            times=state.times,
        )

    def groups(self, view: GinView) -> tuple[Cards, ...]:
        return best_melds(mask_of(view.hand))

    def notes(self, view: GinView) -> list[Note]:
        notes = [Note("limit" if view.limit else "gin_only", {"limit": view.limit})]
        if len(view.hand) > view.rules.cards:
            notes.insert(0, Note("deadwood_after", {"count": best_discard(view.hand, view.barred)[0]}))
        elif view.hand:
            notes.insert(0, Note("deadwood", {"count": least(mask_of(view.hand))}))
        if view.times > 1:
            notes.append(Note("doubled", {}))
        if view.stock <= LAST_CARDS + 2:
            notes.append(Note("stock_low", {"count": LAST_CARDS}))
        return notes

    def _starts(self, view: GinView) -> list[Move]:
        return [DRAW, TAKE] if view.phase == "draw" else [TAKE, PASS]

    def _plays(self, view: GinView) -> list[Move]:
        if best_discard(view.hand)[0] > view.limit:
            return discards(view)
        return [*_knocks(view), *discards(view)]

    def _offer(self, view: GinView, move: Move) -> Offer:
        if not isinstance(move, Knock):
            return super()._offer(view, move)
        kept = view.hand if move.card is None else without(view.hand, (move.card,))
        shown = _shown(kept, move.melds)
        return Offer(move, "finish", Note("knock", {"count": shown.count, "melds": shown.melds}))

    def describe(self, view: GinView, move: Move) -> Note:
        if isinstance(move, Knock):
            return Note("knock_all" if move.card is None else "knock", {"card": move.card})
        return super().describe(view, move)

    def _apply(self, state: GinState, seat: Seat, move: Move) -> tuple[GinState, Events]:
        if isinstance(move, Discard):
            after, events = discard(state, seat, move.card)
            return (_void(after, seat, "stock_out") if len(after.stock) <= LAST_CARDS else after), events
        if isinstance(move, Draw):
            if state.phase == "offer":
                raise IllegalMove(Reason.TAKE_OR_PASS)
            return draw(state, seat)
        if isinstance(move, Take):
            after, events = take_top(replace(state, takes=state.takes + 1), seat, move)
            return (_void(after, seat, "stalled") if after.takes >= TAKE_LIMIT else after), events
        if isinstance(move, Knock):
            return _knock(state, seat, move), (Knocked(seat),)
        if state.phase != "offer":
            raise IllegalMove(Reason.CANNOT_PASS)
        after = replace(state, turn=1 - seat, phase="stock" if seat == state.dealer else "offer")
        return after, (Passed(seat),)

    def next_dealer(self, last: DealResult, rules: GinRules) -> Seat:
        if rules.dealer == "alternate":
            return super().next_dealer(last, rules)
        return last.dealer if last.winner is None else 1 - last.winner

    def conclude(
        self, rules: GinRules, results: Sequence[DealResult], totals: tuple[int, ...]
    ) -> Outcome | None:
        outcome = super().conclude(rules, results, totals)
        if outcome is None:
            return None
        boxes = [rules.box * sum(result.winner == side for result in results) for side in (0, 1)]
        bonuses = [(side, "box", boxes[side]) for side in (0, 1)]
        if len(outcome.winners) == 1:
            winner, game = outcome.winners[0], rules.game_bonus
            bonuses.append((winner, "game", game))
            if rules.shutout == "yes" and not totals[1 - winner]:
                bonuses.append((winner, "shutout", totals[winner] + boxes[winner] + game))
        return replace(outcome, bonuses=tuple(bonus for bonus in bonuses if bonus[2]))


def _knocks(view: GinView) -> list[Move]:
    """Return each way to knock, the least deadwood first."""
    mask = mask_of(view.hand)
    ways = [
        (-sum(pips(each) for meld in melds for each in meld) - pips(card), Knock(card, melds))
        for card in view.hand
        if card != view.barred
        for melds in arrangements(mask ^ 1 << card, view.limit)
        if not any(a[-1] + 1 == b[0] and a[0] // 13 == b[-1] // 13 for a, b in permutations(melds, 2))
    ]
    knocks: list[Move] = [knock for _, knock in sorted(ways, key=lambda way: way[0])]
    if view.rules.big_gin and not least(mask):
        knocks.insert(0, Knock(None, best_melds(mask)))
    return knocks


def _shown(hand: Cards, melds: tuple[Cards, ...] | None = None, laid_off: Cards = ()) -> Shown:
    kept = without(hand, laid_off)
    if melds is None:
        melds = best_melds(mask_of(kept))
    loose = without(kept, [card for meld in melds for card in meld])
    return Shown(tuple(sorted(loose)), sum(map(pips, loose)), melds, laid_off)


def _void(state: GinState, seat: Seat, ending: str) -> GinState:
    shown = tuple(map(_shown, state.hands))
    return replace(state, result=DealResult(ending, state.dealer, seat, shown, (Sum(), Sum()), void=True))


def _knockers_hand(state: GinState, hand: Cards, card: Card | None, given: tuple[Cards, ...] | None) -> Shown:
    shown = _shown(hand, given)
    if given is not None:
        shown = replace(shown, melds=tuple(lay(meld, None, MeldRules(), 0).cards for meld in given))
    if card is None and not state.rules.big_gin:
        raise IllegalMove(Reason.NO_BIG_GIN)
    if card is None and shown.loose:
        raise IllegalMove(Reason.NOT_BIG_GIN, cards=shown.loose)
    if shown.count > state.limit:
        raise IllegalMove(Reason.TOO_MUCH_DEADWOOD, cards=shown.loose, count=shown.count, limit=state.limit)
    return shown


def _knock(state: GinState, seat: Seat, move: Knock) -> GinState:
    after = state if move.card is None else discard(state, seat, move.card)[0]
    knocker = _knockers_hand(state, after.hands[seat], move.card, move.melds)
    held = after.hands[1 - seat]
    defender = _shown(
        held, None, cards_of(best_lay_offs(mask_of(held), knocker.melds)) if knocker.count else ()
    )
    if not knocker.count:
        ending, bonus = ("big_gin", state.rules.big_gin) if move.card is None else ("gin", state.rules.gin)
        winner, score = seat, Sum((defender.count,), bonus=bonus)
    elif knocker.count < defender.count:
        ending, winner, score = "knock", seat, Sum((defender.count, -knocker.count))
    else:
        ending, winner = "undercut", 1 - seat
        score = Sum((knocker.count, -defender.count), bonus=state.rules.undercut)
    score = Sum(score.terms, state.times, score.bonus * state.times)
    shown = (knocker, defender) if seat == 0 else (defender, knocker)
    sums = (score, Sum()) if winner == 0 else (Sum(), score)
    return replace(
        after, result=DealResult(ending, state.dealer, seat, shown, sums, winner, not knocker.count)
    )


GIN = Gin()
