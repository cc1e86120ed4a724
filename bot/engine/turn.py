"""What the games share of a deal: setting it out, what a seat sees of it, and drawing and discarding."""

from typing import TypedDict

from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Seat
from bot.engine.events import Discarded, Drew, Events, Restocked, Took
from bot.engine.melds import TableMeld, without
from bot.engine.moves import DISCARDS, Deal, Move, Take
from bot.engine.refusals import IllegalMove, Reason
from bot.engine.state import Phase, S, State, View


class _DealFields(TypedDict):
    dealer: Seat
    turn: Seat
    hands: tuple[Cards, ...]
    stock: Cards
    pile: Cards


def set_out(deal: Deal) -> _DealFields:
    """Return the fields of `State` for a fresh deal, all but its rules and phase."""
    return {
        "dealer": deal.dealer,
        "turn": (deal.dealer + 1) % len(deal.hands),
        "hands": deal.hands,
        "stock": deal.stock,
        "pile": (deal.upcard,),
    }


class _ViewFields(TypedDict):
    seat: Seat | None
    dealer: Seat
    awaited: tuple[Seat, ...]
    phase: Phase
    hand: Cards
    hand_sizes: tuple[int, ...]
    stock: int
    pile: Cards
    pile_size: int
    melds: tuple[TableMeld, ...]
    drawn: Cards
    barred: Card | None
    turns: int
    staged: int


def seen_by(state: State, seat: Seat | None, pile: Cards) -> _ViewFields:
    """Return the fields of `View` that a seat may know, all but the rules, given the pile's visible part."""
    mine = seat == state.turn
    return {
        "seat": seat,
        "dealer": state.dealer,
        "awaited": state.awaited,
        "phase": state.phase,
        "hand": () if seat is None else tuple(sorted(state.hands[seat])),
        "hand_sizes": tuple(map(len, state.hands)),
        "stock": len(state.stock),
        "pile": pile,
        "pile_size": len(state.pile),
        "melds": state.melds,
        "drawn": state.drawn if mine else (),
        "barred": state.barred if mine else None,
        "turns": state.turns,
        "staged": state.staged,
    }


def with_hand(state: State, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])


def set_aside(table: State | View) -> tuple[TableMeld, ...]:
    """Return the melds of an opening that is still unfinished."""
    return table.melds[len(table.melds) - table.staged :]


def draw(state: S, seat: Seat) -> tuple[S, Events]:
    if not state.stock:
        raise IllegalMove(Reason.STOCK_EMPTY)
    drawn = state.stock[:1]
    hands = with_hand(state, seat, state.hands[seat] + drawn)
    return replace(state, hands=hands, stock=state.stock[1:], drawn=drawn, phase="play"), (Drew(seat),)


def need_no_melds(move: Take) -> None:
    if move.melds:
        raise IllegalMove(Reason.TAKE_WITHOUT_MELDS)


def restocked(state: S, stock: Cards) -> tuple[S, Events]:
    """Make the pile, less its top card, into this stock."""
    if sorted(stock) != sorted(state.pile[:-1]):
        raise IllegalMove(Reason.NOT_THE_PILE, count=len(state.pile) - 1)
    after = replace(state, stock=stock, pile=state.pile[-1:], phase="stock")
    return after, (Restocked(state.turn, shuffled=True),)


def take_top(state: S, seat: Seat, move: Take, throw_back: bool = False) -> tuple[S, Events]:
    if move.count != 1:
        raise IllegalMove(Reason.TOP_ONLY)
    need_no_melds(move)
    hand, card = state.hands[seat], state.pile[-1]
    # With two packs, a player who already holds the card's twin may discard that one.
    barred = None if throw_back or card in hand else card
    hands = with_hand(state, seat, (*hand, card))
    after = replace(state, hands=hands, pile=state.pile[:-1], drawn=(card,), barred=barred, phase="play")
    return after, (Took(seat, (card,)),)


def check_discard(table: State | View, card: Card, last: bool) -> None:
    if card == table.barred and not last:
        raise IllegalMove(Reason.JUST_TAKEN, card=card)


def discard(state: S, seat: Seat, card: Card) -> tuple[S, Events]:
    """Discard and pass the turn on."""
    hand = without(state.hands[seat], (card,))
    if card not in state.hands[seat]:  # a declared joker, which exists only on the table
        raise IllegalMove(Reason.NOT_IN_HAND, cards=(card,))
    check_discard(state, card, last=not hand)
    after = replace(
        state,
        hands=with_hand(state, seat, hand),
        pile=(*state.pile, card),
        turn=(seat + 1) % len(state.hands),
        phase="draw",
        drawn=(),
        barred=None,
        turns=state.turns + 1,
    )
    return after, (Discarded(seat, card),)


def discards(view: View) -> list[Move]:
    last = len(view.hand) == 1
    return [DISCARDS[card] for card in dict.fromkeys(view.hand) if card != view.barred or last]
