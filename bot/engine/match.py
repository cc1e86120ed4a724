"""A match: deals in a row, their totals, the next dealer and the end."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, islice
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.engine.cards import Card, Cards, Seat
from bot.engine.events import Events
from bot.engine.house_rules import HouseRules, RuleValues, Value
from bot.engine.moves import DEALER, Deal, Move, Shuffle, Step
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.state import DealResult, Outcome, S, Side, State, V, View
from bot.engine.variants import AnyVariant, variant

Shuffler = Callable[[list[Card]], None]
"""Shuffles a list in place, as `random.Random.shuffle` does. The engine has no chance of its own."""


class Sight(Struct, frozen=True):
    """All that a seat may know of a match. Screens and computer players get this, never a state."""

    game: str
    view: View
    log: Events  # of the deal in play
    totals: tuple[int, ...]  # by side
    results: tuple[DealResult, ...]
    outcome: Outcome | None

    @property
    def variant(self) -> AnyVariant:
        return variant(self.game)

    @property
    def sides(self) -> tuple[Side, ...]:
        """The side that each seat scores for."""
        return self.variant.sides(len(self.view.hand_sizes))

    @property
    def buyers(self) -> tuple[Seat, ...]:
        """Who may buy the pile's top card now, the first in line first."""
        return buying.buyers(self.view) if (buying := self.variant.buying) else ()

    def view_as(self, kind: type[V]) -> V:
        """Return the view with its game's own fields, for code that serves that game alone."""
        assert isinstance(self.view, kind)
        return self.view


class Match(Struct, Generic[S], frozen=True):
    """An immutable match. Build one with `new_match`; the dealer's first `Deal` starts it."""

    game: str
    seats: int
    rules: dict[str, Value]  # by key, as programs and records give them; see `house_rules`
    totals: tuple[int, ...]  # by side; match bonuses join at the end
    deal: S | None = None  # the deal in play, or the last one
    log: Events = ()
    results: tuple[DealResult, ...] = ()
    outcome: Outcome | None = None

    @property
    def variant(self) -> AnyVariant:
        return variant(self.game)

    @property
    def house_rules(self) -> HouseRules:
        rules: dict[str, Any] = self.rules  # each value has its own field's type
        return self.variant.rules_type(**rules)

    @property
    def sides(self) -> tuple[Side, ...]:
        """The side that each seat scores for."""
        return self.variant.sides(self.seats)

    @property
    def merit(self) -> tuple[int, ...]:
        """How well each side has done so far. More is better, whichever way the game scores."""
        if self.outcome:
            return self.outcome.merit
        return tuple(map(self.house_rules.merit, self.totals))

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The seats that may move. None may between deals, or after the end."""
        return self.deal.awaited if self.deal else ()

    @property
    def seats_out(self) -> tuple[Seat, ...]:
        """The seats that are dealt no more hands."""
        limit = (self.deal.rules if self.deal else self.house_rules).out_at
        return tuple(seat for seat, total in enumerate(self.totals) if total >= limit) if limit else ()

    def deals_survived(self, side: Side) -> int:
        """Return how many deals have ended with a side still in the match."""
        limit, totals = self.house_rules.out_at, accumulate(result.points[side] for result in self.results)
        return sum(not limit or total < limit for total in totals)

    @property
    def next_dealer(self) -> Seat | None:
        """Who must deal next; anyone may deal first."""
        if not self.results:
            return None
        due, out = self.variant.next_dealer(self.results[-1], self.house_rules), self.seats_out
        return min(set(range(self.seats)) - set(out), key=lambda seat: (seat - due) % self.seats)

    @property
    def hand_size(self) -> int:
        """How many cards a hand has in the next deal."""
        rules = self.house_rules
        return self.variant.hand_size(self.seats, len(self.results) + rules.first_deal, rules)

    @property
    def foot_size(self) -> int:
        return self.variant.foot_size(self.house_rules)

    @property
    def hand_sizes(self) -> list[int]:
        """How many cards each seat gets in the next deal, which is none for a seat that is out."""
        size, out = self.hand_size, self.seats_out
        return [0 if seat in out else size for seat in range(self.seats)]

    def sight(self, seat: Seat | None) -> Sight:
        """Return what a seat, or with None a spectator, may know. There must have been a deal."""
        assert self.deal
        view = self.variant.view(self.deal, None if seat == DEALER else seat)
        return Sight(self.game, view, self.log, self.totals, self.results, self.outcome)

    def play(self, seat: Seat, move: Move) -> tuple["Match[S]", Events]:
        """Return the match after one move and what happened, or raise `IllegalMove`."""
        if seat == DEALER and isinstance(move, Deal):
            return self._start(move)
        if self.outcome:
            raise IllegalMove(Reason.MATCH_OVER)
        if self.deal is None or self.deal.result:
            raise IllegalMove(Reason.DEAL_OVER)
        game = self.variant
        if seat == DEALER and isinstance(move, Shuffle):
            deal, events = game.restock(self.deal, move.stock)
        else:
            deal, events = game.apply(self.deal, seat, move)
        after = replace(self, deal=deal, log=self.log + events)
        return (after._scored(deal.result) if deal.result else after), events

    def play_all(
        self, seat: Seat, moves: Iterable[Move], shuffle: Shuffler
    ) -> tuple["Match[S]", list[Step], Events]:
        """Play one seat's moves, all or none, shuffling a new stock when a draw needs it."""
        match: Match[S] = self
        steps: list[Step] = []
        events: Events = ()
        for move in moves:
            try:
                match, latest = match.play(seat, move)
            except IllegalMove as refusal:
                if refusal.reason is not Reason.NEEDS_SHUFFLE:
                    raise
                restock = Shuffle(_shuffled(refusal.facts["cards"], shuffle))
                match, latest = match.play(DEALER, restock)
                steps.append((DEALER, restock))
                events += latest
                match, latest = match.play(seat, move)
            steps.append((seat, move))
            events += latest
        return match, steps, events

    def shuffled_deal(self, shuffle: Shuffler) -> Deal:
        """Return the dealer's next move. The first dealer is chosen by the same shuffle."""
        pack = _shuffled(self.variant.pack(self.seats, self.house_rules), shuffle)
        dealer = self.next_dealer
        if dealer is None:
            dealer = _shuffled(range(self.seats), shuffle)[0]
        cards, cut = (iter(pack[:-1]), pack[-1]) if self.variant.cuts else (iter(pack), None)
        hands = tuple(tuple(islice(cards, size)) for size in self.hand_sizes)
        upcard, foot = next(cards), self.foot_size
        feet = tuple(tuple(islice(cards, foot)) for _ in range(self.seats if foot else 0))
        return Deal(dealer, hands, upcard, tuple(cards), feet, cut)

    def check_dealer(self, dealer: Seat) -> None:
        """Refuse unless this seat may deal now."""
        if self.outcome:
            raise IllegalMove(Reason.MATCH_OVER)
        if self.awaited:
            raise IllegalMove(Reason.DEAL_IN_PLAY)
        if self.next_dealer not in (None, dealer) or not 0 <= dealer < self.seats:
            raise IllegalMove(Reason.WRONG_DEALER, seat=self.next_dealer or 0)

    def _start(self, deal: Deal) -> tuple["Match[S]", Events]:
        self.check_dealer(deal.dealer)
        if [len(hand) for hand in deal.hands] != self.hand_sizes:
            raise IllegalMove(Reason.WRONG_HAND_SIZE, count=self.hand_size)
        if [len(foot) for foot in deal.feet] != [self.foot_size] * (self.seats if self.foot_size else 0):
            raise IllegalMove(Reason.WRONG_FOOT_SIZE, count=self.foot_size)
        cards = [*(card for hand in deal.hands + deal.feet for card in hand), deal.upcard, *deal.stock]
        cards += [] if deal.cut is None else [deal.cut]
        whole = sorted(cards) == sorted(self.variant.pack(self.seats, self.house_rules))
        if not whole or (deal.cut is not None) != self.variant.cuts:
            raise IllegalMove(Reason.NOT_THE_PACK)
        events = self.variant.dealt(deal, self.house_rules)
        return replace(
            self, deal=self.variant.start(deal, self.house_rules, self.results), log=events
        ), events

    def _scored(self, result: DealResult) -> "Match[S]":
        results = (*self.results, result)
        totals = [total + points for total, points in zip(self.totals, result.points, strict=True)]
        outcome = self.variant.conclude(self.house_rules, results, tuple(totals))
        for side, _, points in outcome.bonuses if outcome else ():
            totals[side] += points
        return replace(self, results=results, totals=tuple(totals), outcome=outcome)


AnyMatch = Match[State]


def _shuffled(cards: Iterable[Card], shuffle: Shuffler) -> Cards:
    order = list(cards)
    shuffle(order)
    return tuple(order)


def new_match(game: str, seats: int, rules: RuleValues | None = None) -> AnyMatch:
    """Return a match waiting for its first deal, or refuse the game, the seats or a house rule."""
    chosen = variant(game)
    if seats not in chosen.seats:
        raise Refusal(Reason.SEAT_COUNT, least=chosen.seats[0], most=chosen.seats[-1], count=seats)
    chosen.check_rules(house_rules := chosen.rules(rules), seats)
    return Match(game, seats, house_rules.by_key(), (0,) * len(set(chosen.sides(seats))))


def match_after(game: str, seats: int, rules: RuleValues, earlier: Sequence[DealResult]) -> AnyMatch:
    """Return a match that has had these deals, and waits for its next."""
    match = new_match(game, seats, rules)
    totals = tuple(sum(result.points[side] for result in earlier) for side in range(len(match.totals)))
    return replace(match, results=tuple(earlier), totals=totals)


@cache
def _match_type(game: str) -> type[AnyMatch]:
    generic: Any = Match
    found: type[AnyMatch] = generic[variant(game).state_type]
    return found


def dump_match(match: AnyMatch) -> dict[str, Any]:
    """Return a match's fields for storing, hidden cards and all. Its house rules are left out."""
    fields = asdict(match) | {"deal": match.deal and replace(match.deal, rules=msgspec.UNSET)}
    del fields["rules"]
    return fields


def load_match(stored: dict[str, Any], rules: HouseRules) -> AnyMatch:
    """Rebuild a match from its stored fields and its house rules, without judging any move again."""
    shared = {"rules": rules.by_key()}
    fields = stored | shared | {"deal": stored["deal"] and stored["deal"] | shared}
    return msgspec.convert(fields, _match_type(stored["game"]))
