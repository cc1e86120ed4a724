"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

from bot.engine.cards import Card, Cards, Seat, packs, pips
from bot.engine.events import Dealt, Events
from bot.engine.house_rules import HouseRule, HouseRules, RuleValues, Value, declared
from bot.engine.melds import MeldRules, TableMeld, lay
from bot.engine.moves import (
    DRAW,
    Buy,
    Deal,
    Discard,
    Draw,
    Drop,
    LayOff,
    Meld,
    Move,
    Pass,
    Swap,
    TableMove,
    Take,
)
from bot.engine.named_games import NamedGame
from bot.engine.offers import Group, Offer
from bot.engine.parts import Buying, Ranks
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.engine.state import DealResult, Note, Outcome, S, Side, V
from bot.engine.turn import check_discard

R = TypeVar("R", bound=HouseRules)

LEAST_STOCK = 2  # cards for each seat, once the hands are dealt

_GROUPS: dict[type, Group] = {Meld: "play", LayOff: "play", Swap: "play", Discard: "discard"}


class Variant(ABC, Generic[S, V, R]):
    """One game's rules. Every method is a pure function.

    `buying` and `ranks` are optional parts, which are None in a game that lacks them.
    """

    key: str
    seats: range
    moves: ClassVar[tuple[type, ...]]  # the kinds of move that exist in this game
    state_type: type[S]
    rules_type: type[R]
    buying: Buying[V] | None = None
    ranks: Ranks[V] | None = None
    cuts: ClassVar[bool] = False  # whether each deal cuts a card, out of play, whose rank is wild

    def __init__(self) -> None:
        self.base = self.key
        """The key of the game whose computers, wording and boards serve this one. Most are their own."""
        self._standard = self.rules_type()

    def named(self, game: NamedGame) -> Self:
        """Return this game under another key, with other seats and other standard rules."""
        other = type(self)()
        other.key, other.seats, other._standard = game.key, game.seats, self.rules(game.rules)
        return other

    @cached_property
    def house_rules(self) -> tuple[HouseRule, ...]:
        standard = self._standard.by_key()
        return tuple(rule.with_default(standard[key]) for key, rule in declared(self.rules_type).items())

    def rules(self, given: RuleValues | None = None) -> R:
        """Return the standard rules with these changes, or refuse a bad one."""
        return self._standard.with_values(given or {})

    def departures(self, rules: R) -> dict[str, Value]:
        """Return the rules that differ from this game's standard ones."""
        standard = self._standard.by_key()
        return {key: value for key, value in rules.by_key().items() if value != standard[key]}

    def check_rules(self, rules: R, seats: int) -> None:
        """Refuse rules that cannot be played together, or that leave too few cards for so many seats."""
        rules.check_together()
        numbers = range(rules.first_deal, rules.first_deal + (rules.deal_count or 1))
        dealt = max(self.hand_size(seats, number, rules) for number in numbers) + self.foot_size(rules)
        needed = seats * (dealt + LEAST_STOCK) + 1
        if (count := len(self.pack(seats, rules))) < needed:
            raise Refusal(Reason.TOO_FEW_CARDS, number=seats, needed=needed, count=count)

    def moves_under(self, rules: R) -> tuple[type, ...]:
        """Return those of `moves` that these house rules leave in the game."""
        return self.moves

    def meld_rules(self, rules: R) -> MeldRules:
        return MeldRules()

    def lay(self, cards: Cards, rules: R) -> TableMeld:
        """Return some cards as a new meld, whoever holds them, or refuse with the rule they break."""
        return lay(cards, None, self.meld_rules(rules), 0)

    def pack(self, seats: int, rules: R) -> Cards:
        return packs()

    def sides(self, seats: int) -> tuple[Side, ...]:
        """Return the side that each seat scores for."""
        return tuple(range(seats))

    def value(self, card: Card, rules: R) -> int:
        """Return what a card costs when it is left in hand."""
        return pips(card)

    @abstractmethod
    def hand_size(self, seats: int, number: int, rules: R) -> int:
        """Return how many cards each seat gets in the deal with this number, counted from 1."""

    def foot_size(self, rules: R) -> int:
        """Return how many more cards each seat gets face down, to pick up once its hand is empty."""
        return 0

    @abstractmethod
    def start(self, deal: Deal, rules: R, earlier: Sequence[DealResult]) -> S:
        """Return the state of a deal just set out."""

    def dealt(self, deal: Deal, rules: R) -> Events:
        """Return what everyone saw as the deal was set out."""
        return (Dealt(deal.dealer, deal.upcard),)

    def apply(self, state: S, seat: Seat, move: Move) -> tuple[S, Events]:
        """Return the next state and what happened, or raise `IllegalMove`. This is the only judge."""
        self.check_turn(type(move), seat, state)
        return self._apply(state, seat, move)

    def check_turn(self, kind: type, seat: Seat | None, table: S | V) -> None:
        """Refuse a kind of move that this game lacks, or the seat may not make now, whatever its cards."""
        awaited, phase = table.awaited, table.phase
        if not awaited:
            raise IllegalMove(Reason.DEAL_OVER)
        if kind not in self.moves:
            raise IllegalMove(Reason.NO_SUCH_MOVE)
        if seat not in awaited:
            raise IllegalMove(Reason.NOT_YOUR_TURN, seat=awaited[0])
        if kind in (Draw, Take, Pass, Drop):
            if phase == "play":
                raise IllegalMove(Reason.ALREADY_DREW)
            if phase == "stock" and kind is not Draw:
                raise IllegalMove(Reason.MUST_DRAW)
        elif phase != "play":
            first = {"offer": Reason.TAKE_OR_PASS, "stock": Reason.MUST_DRAW}
            raise IllegalMove(first.get(phase, Reason.DRAW_FIRST))

    @abstractmethod
    def _apply(self, state: S, seat: Seat, move: Move) -> tuple[S, Events]:
        """Judge a move that is of this game, by an awaited seat, at the right point of the turn."""

    def stage(self, state: S, seat: Seat, play: TableMove) -> S | None:
        """If the play is a piece of an opening that is judged whole, return the state with it staged.

        It is the seat's turn to play. A piece that could be part of no opening is refused. See `drafts`.
        """
        return None

    def restock(self, state: S, stock: Cards) -> tuple[S, Events]:
        """Accept the new stock that a `NEEDS_SHUFFLE` refusal asked for."""
        raise IllegalMove(Reason.NO_SHUFFLE_DUE)

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> V:
        """Return what the seat may know, built field by field."""

    def options(self, view: V) -> list[Move]:
        """Return legal moves to offer: never none for an awaited seat, but not every legal one."""
        if view.seat not in view.awaited:
            return []
        if view.phase == "stock":
            return [DRAW]
        return self._plays(view) if view.phase == "play" else self._starts(view)

    @abstractmethod
    def _starts(self, view: V) -> list[Move]:
        """Return the awaited seat's ways to start its turn, when it has a choice."""

    @abstractmethod
    def _plays(self, view: V) -> list[Move]:
        """Return the moves to offer the awaited seat once it has drawn."""

    def offers(self, view: V) -> list[Offer]:
        """Return the options, each with its place on a panel."""
        return [self._offer(view, move) for move in self.options(view)]

    def _offer(self, view: V, move: Move) -> Offer:
        if isinstance(move, Pass) and not view.stock:  # this pass ends the deal
            return Offer(move, "start", Note("pass", {}))
        return Offer(move, _GROUPS.get(type(move), "start"))

    def describe(self, view: V, move: Move) -> Note:
        """Return a move's name, which the wording has under `move`."""
        match move:
            case Take():
                return Note("take", {"card": view.pile[-1]})
            case Meld(cards, ace):
                return Note(f"meld_ace_{ace}" if ace else "meld", {"cards": cards})
            case LayOff(cards, meld, ace):
                return Note(f"layoff_ace_{ace}" if ace else "layoff", {"cards": cards, "meld": meld})
            case Swap(card, meld):
                return Note("swap", {"card": card, "meld": meld})
            case Buy():
                return Note("buy", {"card": view.pile[-1]})
            case Discard(card):
                return Note("discard", {"card": card})
        return Note(type(move).__name__.lower(), {})

    @abstractmethod
    def groups(self, view: V) -> tuple[Cards, ...]:
        """Return separate melds in the seat's hand, for showing it."""

    def begun_melds(self, view: V) -> tuple[Cards, ...]:
        """Return other cards of the hand that belong together, in a game that needs particular melds."""
        return ()

    def check(self, view: V, move: Move) -> None:
        """Raise what `apply` would after this seat's draw, for a meld, a lay-off or a discard from hand."""
        if not isinstance(move, Discard):
            raise IllegalMove(Reason.NO_SUCH_MOVE)
        if view.staged:
            raise IllegalMove(Reason.OPENING_UNFINISHED)
        check_discard(view, move.card, last=len(view.hand) == 1)

    def go_out(self, view: V) -> tuple[Move, ...] | None:
        """Return moves that put the whole hand down now, if there are any."""
        return self._go_out(view) if view.seat in view.awaited and view.phase == "play" else None

    def _go_out(self, view: V) -> tuple[Move, ...] | None:
        return None

    def cost_of_going_out(self, view: V) -> Note | None:
        """Return the question to ask first, if `go_out` gives up points that the side has already."""
        return None

    def notes(self, view: V) -> list[Note]:
        """Return what the panel or the table should point out."""
        return []

    def seat_note(self, view: V, seat: Seat) -> Note | None:
        """Return what everyone may know of a seat, besides its cards' number and its score."""
        return None

    def tabled_points(self, view: V) -> tuple[int, ...]:
        """Return the points that each seat has scored so far in this deal."""
        return (0,) * len(view.hand_sizes)

    def next_dealer(self, last: DealResult, rules: R) -> Seat:
        return (last.dealer + 1) % len(last.shown)

    def conclude(self, rules: R, results: Sequence[DealResult], totals: tuple[int, ...]) -> Outcome | None:
        """Return the match's outcome if it is over. A shared lead at the target means another deal."""
        merit = tuple(map(rules.merit, totals))
        leaders = tuple(side for side, own in enumerate(merit) if own == max(merit))
        if rules.deal_count:
            over = sum(not result.void for result in results) >= rules.deal_count
        else:
            over = max(totals) >= rules.target and len(leaders) == 1
        return Outcome(leaders, merit) if over else None
