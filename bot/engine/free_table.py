"""The part of a game that is shared by the open tables at which any meld may be laid.

It adds a minimum for first melds, and conditions on taking the pile's top card.
"""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import plays, wilds
from bot.engine.cards import Cards, Seat, held_as
from bot.engine.events import Events
from bot.engine.first_melds import first_melds
from bot.engine.melds import MeldRules
from bot.engine.moves import TAKE, Meld, Melds, Move, TableMove, Take, cards_in, melds_in
from bot.engine.offers import Offer
from bot.engine.open_rules import FreeRules
from bot.engine.open_table import OpenTable, S, V
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.spot import Spot
from bot.engine.state import Note
from bot.engine.turn import set_aside, take_top, with_hand

R = TypeVar("R", bound=FreeRules)


@lru_cache(maxsize=256)
def _worths(rules: FreeRules) -> tuple[int, ...]:
    return (rules.low_ace_points, *map(rules.rank_value, range(1, 14)))


def _has_melded(table: S | V, seat: Seat) -> bool:
    return any(meld.owner == seat for meld in table.melds[: len(table.melds) - table.staged])


class FreeTable(OpenTable[S, V, R]):
    def moves_under(self, rules: R) -> tuple[type, ...]:
        return tuple(kind for kind in super().moves_under(rules) if kind is not Melds or rules.minimum)

    def meld_rules(self, rules: R) -> MeldRules:
        return MeldRules(rules.ace, wild_rank=rules.wild_rank, wild_limit=rules.wild_limit)

    def spot(self, table: S | V, seat: Seat, hand: Cards) -> Spot:
        """Melds that are set aside count towards the minimum and the duty."""
        rules, spot = self._rules(table), super().spot(table, seat, hand)
        if rules.last_discard == "required":
            spot = spot._replace(keep=1)
        if not rules.minimum or _has_melded(table, seat):
            return spot
        spot = spot._replace(may_lay_off=False, worths=_worths(rules))
        staged = [meld.cards for meld in set_aside(table)]
        if spot.duty in [held_as(card) for cards in staged for card in cards]:
            spot = spot._replace(duty=None, at_once=False)
        return spot._replace(minimum=max(1, rules.minimum - sum(map(spot.worth, staged))))

    # Taking the pile's top card

    def must_play_top(self, table: S | V, seat: Seat) -> bool:
        """Say whether a seat may take the pile's top card only to play it at once."""
        rule = self._rules(table).take
        return rule == "play" or (rule == "opening" and not _has_melded(table, seat))

    def _can_play(self, table: S | V, seat: Seat, hand: Cards, taken: Cards) -> bool:
        """Say whether one move could play the first of some cards that are taken from the pile."""
        return plays.can_meet_duty(self.spot(table, seat, hand + taken)._replace(duty=taken[0]))

    def _takes(self, view: V) -> list[Move]:
        seat = view.awaited[0]
        barred = self.must_play_top(view, seat) and not self._can_play(view, seat, view.hand, view.pile[-1:])
        return [] if barred else [TAKE]

    def _take_top(self, state: S, seat: Seat, move: Take, throw_back: bool = False) -> tuple[S, Events]:
        after, events = take_top(state, seat, move, throw_back)
        if not self.must_play_top(state, seat):
            return after, events
        if not self._can_play(state, seat, state.hands[seat], after.drawn):
            reason = Reason.TAKE_UNPLAYABLE if self._rules(state).take == "play" else Reason.TAKE_NOT_OPENING
            raise IllegalMove(reason, card=after.drawn[0])
        return replace(after, duty=after.drawn[0], at_once=True), events

    # First melds

    def _towards_minimum(self, table: S | V, spot: Spot, move: Meld | Melds) -> Spot:
        """Return the spot after a part of the first melds, or refuse one that the hand could not finish."""
        try:
            return plays.judge(spot, move)[0]
        except IllegalMove as refusal:
            if refusal.reason not in (Reason.BELOW_MINIMUM, Reason.PLAY_AT_ONCE):
                raise
        after = plays.after_plays(spot, move)[0]
        owed = spot.minimum - plays.worth_added(spot, after)
        if first_melds(wilds.with_jokers(after._replace(minimum=max(1, owed)))):
            return after
        if after.duty is not None:
            raise IllegalMove(Reason.PLAY_AT_ONCE, card=after.duty)
        least = self._rules(table).minimum
        raise IllegalMove(Reason.MINIMUM_SHORT, least=least, count=least - owed)

    def stage(self, state: S, seat: Seat, play: TableMove) -> S | None:
        if not self._rules(state).minimum or _has_melded(state, seat):
            return None
        spot = self.spot(state, seat, state.hands[seat])
        if not isinstance(play, (Meld, Melds)) or (not state.staged and plays.allows(spot, play)):
            return None
        after = self._towards_minimum(state, spot, play)
        staged = state.staged + len(melds_in(play))
        return replace(state, hands=with_hand(state, seat, after.hand), melds=after.melds, staged=staged)

    def check(self, view: V, move: Move) -> None:
        if isinstance(move, (Meld, Melds)) and (spot := self.own_spot(view)).minimum:
            self._towards_minimum(view, spot, move)
        else:
            super().check(view, move)

    # Offering

    def offers(self, view: V) -> list[Offer]:
        offers = super().offers(view)
        if offers and view.phase == "draw" and all(offer.move != TAKE for offer in offers):
            offers.append(Offer(TAKE, "refused"))
        return offers

    def _offer(self, view: V, move: Move) -> Offer:
        if isinstance(move, (Meld, Melds)) and self._is_opening(view):
            return Offer(move, "opening")
        return super()._offer(view, move)

    def _is_opening(self, view: V) -> bool:
        return bool(self._rules(view).minimum) and not _has_melded(view, view.seat or 0)

    def describe(self, view: V, move: Move) -> Note:
        if isinstance(move, (Meld, Melds)) and self._is_opening(view):
            if not plays.allows(self.own_spot(view), move):
                return Note("set_aside", {"cards": cards_in(move)})
            if isinstance(move, Melds):
                return Note("more_melds" if view.staged else "first_melds", {"count": len(move.melds)})
        return super().describe(view, Meld(cards_in(move)) if isinstance(move, Melds) else move)

    def notes(self, view: V) -> list[Note]:
        notes = super().notes(view)
        if view.seat is None or not self._is_opening(view):
            return notes
        spot, least = self.own_spot(view), self._rules(view).minimum
        if view.staged:
            count = sum(spot.worth(meld.cards) for meld in set_aside(view))
            return [*notes, Note("minimum_so_far", {"least": least, "count": count})]
        if first := first_melds(wilds.with_jokers(spot)):
            melds = tuple(map(wilds.RealCards(spot, view.barred).cards, melds_in(first)))
            return [*notes, Note("minimum_held", {"least": least, "melds": melds})]
        return [*notes, Note("minimum_lacking", {"least": least})]
