"""Canasta, as set out in docs/games/canasta.md."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Seat, rank
from bot.engine.events import Added, Events, Melded, Passed, Took
from bot.engine.melds import SHORTEST_SET, MeldRules, TableMeld
from bot.engine.moves import (
    DRAW,
    PASS,
    TAKE,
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
)
from bot.engine.offers import Offer
from bot.engine.pack_rules import number_or, pack_of
from bot.engine.refusals import IllegalMove, Reason, is_legal
from bot.engine.state import DealResult, Note, Side
from bot.engine.turn import discard, discards, seen_by, with_hand
from bot.engine.variant import Variant
from bot.engine.variants.canasta import dealing, emptying, melding, scoring, search
from bot.engine.variants.canasta.cards import RED_THREES, THREE, TWO, is_wild, naturals_by_rank, wilds_of
from bot.engine.variants.canasta.melding import Placed, Play, Spot
from bot.engine.variants.canasta.ranks import CanastaRanks
from bot.engine.variants.canasta.state import CanastaState, CanastaView, pile_of, spot_in, spot_of, taken
from bot.engine.variants.canasta.terms import CanastaRules, sides_at, terms_at

_SPOILING = melding.NATURAL_CANASTA - melding.MIXED_CANASTA  # what a wild card costs a natural canasta


class Canasta(Variant[CanastaState, CanastaView, CanastaRules]):
    key = "canasta"
    seats = range(2, 5)
    state_type = CanastaState
    rules_type = CanastaRules
    moves = (Draw, Take, Pass, Meld, Melds, LayOff, Discard)
    ranks = CanastaRanks()

    def pack(self, seats: int, rules: CanastaRules) -> Cards:
        return pack_of(terms_at(rules, seats).packs, rules.jokers)

    def sides(self, seats: int) -> tuple[Side, ...]:
        return sides_at(seats)

    def hand_size(self, seats: int, number: int, rules: CanastaRules) -> int:
        return number_or(rules.cards, {2: 15, 3: 13}.get(seats, 11))

    def foot_size(self, rules: CanastaRules) -> int:
        return rules.foot

    def value(self, card: Card, rules: CanastaRules) -> int:
        return terms_at(rules, self.seats[0]).value(card)

    def meld_rules(self, rules: CanastaRules) -> MeldRules:
        return MeldRules(repeated_suits=True, wild_rank=TWO)

    def lay(self, cards: Cards, rules: CanastaRules) -> TableMeld:
        melding.rank_of(cards)
        melding.check_meld(placed := melding.in_order(cards), terms_at(rules, self.seats[0]))
        return TableMeld(placed, 0, 0, (0,) * len(cards))

    def start(self, deal: Deal, rules: CanastaRules, earlier: Sequence[DealResult]) -> CanastaState:
        return dealing.deal_out(deal, rules, earlier)[0]

    def dealt(self, deal: Deal, rules: CanastaRules) -> Events:
        return dealing.deal_out(deal, rules, ())[1]

    def view(self, state: CanastaState, seat: Seat | None) -> CanastaView:
        terms = terms_at(state.rules, len(state.hands))
        return CanastaView(
            **seen_by(state, seat, state.pile[-1:]),
            rules=state.rules,
            minimums=state.minimums,
            red_threes=state.red_threes,
            opened=state.opened,
            unfooted=state.unfooted,
            frozen=terms.frozen or any(map(terms.freezes, state.pile)),
            pile_gain=sum(card not in terms.bonus_cards for card in _reached(state)[:-1]),
        )

    # Judging

    def _apply(self, state: CanastaState, seat: Seat, move: Move) -> tuple[CanastaState, Events]:
        if isinstance(move, Draw):
            return dealing.draw(state, seat)
        if isinstance(move, Pass):
            view = self.view(state, seat)
            if state.stock:
                raise IllegalMove(Reason.CANNOT_PASS)
            if is_legal(melding.take, spot_of(view), pile_of(view), TAKE):
                raise IllegalMove(Reason.MUST_TAKE, card=state.pile[-1])
            return dealing.ended(state, seat, "declined"), (Passed(seat),)
        if isinstance(move, Take):
            after, events = self._take(state, seat, move)
        elif isinstance(move, Discard):
            after, events = discard(state, seat, move.card)
        else:
            assert isinstance(move, Play)
            spot, placed = melding.put_down(spot_in(state, seat, state.hands[seat]), move)
            if melding.is_short(spot):
                raise IllegalMove(Reason.BELOW_MINIMUM, count=spot.points, least=spot.minimum)
            after, events = _tabled(state, spot, placed)
        if not after.hands[seat] and seat in after.unfooted:
            after, more = dealing.pick_up_foot(after, seat)
            return after, events + more
        if not after.hands[seat]:
            return dealing.ended(after, seat, scoring.way_out(after, after.melds, seat)), events
        if after.turn != seat and seat not in after.opened and any(seat in m.played_by for m in after.melds):
            after = replace(after, opened=(*after.opened, seat))
        return after, events

    def _take(self, state: CanastaState, seat: Seat, move: Take) -> tuple[CanastaState, Events]:
        pile = pile_of(self.view(state, seat))
        spot, placed = melding.take(spot_in(state, seat, state.hands[seat]), pile, move)
        after, events = _tabled(state, spot, placed)
        cards = _reached(state)
        after, shown = dealing.receive(after, seat, cards[:-1])
        after = replace(after, pile=state.pile[: -len(cards)], phase="play")
        return after, (Took(seat, cards), *events, *shown)

    def stage(self, state: CanastaState, seat: Seat, play: TableMove) -> CanastaState | None:
        spot = spot_in(state, seat, state.hands[seat])
        if not spot.minimum or isinstance(play, Swap):
            return None
        after = _towards_minimum(spot, play)
        return replace(
            state, hands=with_hand(state, seat, after.hand), melds=after.melds, staged=len(after.own())
        )

    def check(self, view: CanastaView, move: Move) -> None:
        if isinstance(move, Play):
            _towards_minimum(spot_of(view), move)
        else:
            super().check(view, move)

    # Offering

    def _starts(self, view: CanastaView) -> list[Move]:
        takes = search.takes(spot_of(view), pile_of(view))
        return [DRAW, *takes] if view.stock else [*takes, *[PASS] * (TAKE not in takes)]

    def _plays(self, view: CanastaView) -> list[Move]:
        spot = spot_of(view)
        if view.staged:
            return []
        if spot.minimum:
            return [*filter(None, [search.first_meld(spot)]), *discards(view)]
        plain, others = search.plays_by_rank(spot)
        return [*plain, *others, *discards(view)]

    def offers(self, view: CanastaView) -> list[Offer]:
        """Before a side's first melds, its plays are the pieces that they can be built from."""
        if view.seat not in view.awaited:
            return []
        spot = spot_of(view)
        if view.phase != "play":
            starts = [self._offer(view, move) for move in self.options(view)]
            if any(isinstance(offer.move, Take) for offer in starts):
                return starts
            return [*starts, Offer(search.best_try(spot, pile_of(view)), "refused")]
        plain, others = search.plays_by_rank(spot)
        offers = [Offer(move, "discard") for move in discards(view) if not view.staged]
        offers += [Offer(play, "refused") for play in _withheld(spot)]
        if spot.minimum:
            plain, others = (
                [play for play in plays if is_legal(_towards_minimum, spot, play)]
                for plays in (plain, others)
            )
            if not view.staged and (first := search.tidy_first_meld(spot)):
                offers.append(Offer(first, "opening"))
                plain, others = [], plain + others
        return [*(Offer(play, "play") for play in plain), *(Offer(p, "other_play") for p in others), *offers]

    def _offer(self, view: CanastaView, move: Move) -> Offer:
        if isinstance(move, Take) and (len(move.melds) > 1 or wilds_of(cards_in(move))):
            melds = (melding.in_order((*view.pile, *move.melds[0])), *move.melds[1:])
            facts = {
                "melds": melds,
                "points": sum(map(spot_of(view).terms.worth, melds)),
                "count": taken(view),
            }
            return Offer(move, "start", Note("take", facts))
        return super()._offer(view, move)

    def describe(self, view: CanastaView, move: Move) -> Note:
        match move:
            case Take():
                facts = {"count": taken(view), "cards": cards_in(move)}
                return Note("take_with" if facts["cards"] else "take", facts)
            case Melds(melds):
                return Note("melds", {"melds": melds})
            case LayOff(cards, number):
                wild = is_wild(cards[0]) and number <= len(view.melds)
                onto = rank(view.melds[number - 1].cards[0]) if wild else 0
                if wild and melding.canasta_bonus(view.melds[number - 1].cards) == melding.NATURAL_CANASTA:
                    return Note("spoil", {"cards": cards, "rank": onto, "points": _SPOILING})
                return Note("add_wild" if wild else "add", {"cards": cards, "rank": onto})
        return super().describe(view, move)

    def groups(self, view: CanastaView) -> tuple[Cards, ...]:
        held = naturals_by_rank(view.hand)
        return tuple(
            cards for number, cards in held.items() if len(cards) >= SHORTEST_SET and number != THREE
        )

    def _go_out(self, view: CanastaView) -> tuple[Move, ...] | None:
        def bonus(after: Spot) -> int:
            return scoring.GOING_OUT[scoring.way_out(view, after.melds, after.seat)]

        return emptying.go_out(spot_of(view), bonus)

    def cost_of_going_out(self, view: CanastaView) -> Note | None:
        spoiled = search.spoiled(spot_of(view), self.go_out(view) or ())
        return Note("costly_out", {"points": _SPOILING * spoiled}) if spoiled else None

    def notes(self, view: CanastaView) -> list[Note]:
        notes, spot = [], spot_of(view)
        if view.seat is not None and spot.minimum:
            notes.append(_minimum_note(spot, view.staged))
        elif view.seat is not None:
            notes += _going_out_notes(spot)
        if red := [card for card in view.hand if card in RED_THREES]:
            notes.append(Note("red_threes", {"count": len(red), "points": spot.terms.value(red[0])}))
        if view.frozen and not spot.terms.frozen:
            notes.append(Note("frozen", {}))
        if not view.stock:
            forced = view.seat in view.awaited and view.phase != "play" and PASS not in self.options(view)
            notes.append(Note("must_take" if forced else "no_stock", {}))
        return notes


def _reached(state: CanastaState) -> Cards:
    """Return the cards that taking the pile brings, the top one last."""
    return state.pile[-terms_at(state.rules, len(state.hands)).take :]


def _towards_minimum(spot: Spot, play: Play) -> Spot:
    """Return the spot after a play, or refuse it, as also if the first melds could then never be enough."""
    after = melding.put_down(spot, play)[0]
    if melding.is_short(after) and not search.can_open(after):
        if (most := search.most_points(after)) >= spot.minimum:
            raise IllegalMove(Reason.MINIMUM_TAKES_ALL, least=spot.minimum)
        raise IllegalMove(Reason.MINIMUM_OUT_OF_REACH, count=most, least=spot.minimum)
    return after


def _minimum_note(spot: Spot, staged: int) -> Note:
    most = search.most_points(spot)
    if (most >= spot.minimum) == search.can_open(spot):
        code = "staged" if staged else "minimum"
    else:
        code = "minimum_takes_all" if most >= spot.minimum else "minimum_waived"
    return Note(code, {"least": spot.minimum, "count": spot.points, "most": most})


def _withheld(spot: Spot) -> dict[Play, StrEnum]:
    """Return the plays that a player would look for and not find, each with the reason."""
    found = {}
    for play in search.expected_plays(spot):
        try:
            _towards_minimum(spot, play)
        except IllegalMove as refusal:
            found[play] = refusal.reason
    return found


def _going_out_notes(spot: Spot) -> list[Note]:
    """Say what still stands between a side that has melded and going out."""
    clean, dirty, either = spot.lacking
    if clean or dirty:
        code = "clean_and_dirty" if clean and dirty else "clean" if clean else "dirty"
        return [
            Note(code, {"clean": clean, "dirty": dirty}),
            *[Note("either", {"count": either})] * bool(either),
        ]
    if either:
        return [
            Note("keep_two" if Reason.KEEP_TWO in _withheld(spot).values() else "canastas", {"count": either})
        ]
    return [Note("partner", {"seats": spot.laggards})] if spot.laggards and not spot.before_foot else []


def _tabled(state: CanastaState, spot: Spot, placed: list[Placed]) -> tuple[CanastaState, Events]:
    side, seat = spot.sides[spot.seat], spot.seat
    minimums = (*state.minimums[:side], 0, *state.minimums[side + 1 :])
    after = replace(state, hands=with_hand(state, seat, spot.hand), melds=spot.melds, minimums=minimums)
    return after, tuple(
        Melded(seat, each.cards, each.number) if each.new else Added(seat, each.cards, each.rank)
        for each in placed
    )


CANASTA = Canasta()
