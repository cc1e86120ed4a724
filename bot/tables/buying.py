"""Buying the top discard out of turn, as pure steps from one state to the next.

Answers are collected from the moment that a card is discarded, and settled by seat order when the player in
turn draws. That draw waits for a person who has not answered and is ahead of every buyer so far. It waits
whatever they hold, so a wait tells nobody anything, and whoever ends one early is seen to buy anyway.
"""

from math import inf

from msgspec.structs import replace

from bot.ai.players import wants_to_buy
from bot.engine.cards import Cards, Seat
from bot.engine.events import Events
from bot.engine.moves import BUY, DRAW, Step
from bot.engine.refusals import IllegalMove, Reason, Refusal
from bot.tables import turns
from bot.tables.refusals import TableReason
from bot.tables.state import TableState, Transition
from bot.tables.turn_clock import BUY_WAIT

SHORT_WAIT = 3.0  # seconds, if the card has been in sight for the whole of `BUY_WAIT` already
READING_WAIT = 9.0  # more, for a deal's first card
_TYPING = 5.0  # for which a typed buy may have been meant for the card before
_TIME_TO_PLAY = 10.0  # seconds that a turn has left, at least, after a wait


def buyers(state: TableState) -> tuple[Seat, ...]:
    """Return who may buy now, the first in line first."""
    return state.sight(None).buyers if state.variant.buying and state.awaited is not None else ()


def lacking(state: TableState, seat: Seat) -> Cards | None:
    """Return the cards that a seat's hand lacks, or None if it can buy nothing more in this deal."""
    sight = state.sight(seat)
    return buying.wanted(sight.view) if (buying := sight.variant.buying) else None


def answer_of(state: TableState, seat: Seat) -> bool | None:
    """Return what a person has said of the top card, by a tap or by Auto-buy, or None if nothing."""
    if seat in (*state.claims.yes, *state.claims.no):
        return seat in state.claims.yes
    chair, top = state.chairs[seat], state.sight(seat).view.pile[-1]
    if top in chair.marks:
        return True
    return top in (lacking(state, seat) or ()) if chair.auto_buy else None


def _claims(state: TableState, seat: Seat) -> bool | None:
    """Say whether a seat buys, or return None if that is worth waiting for. Stand-ins buy nothing."""
    chair = state.chairs[seat]
    if chair.level:
        return wants_to_buy(chair.level, state.sight(seat))
    if chair.presence != "here":
        return False
    said = answer_of(state, seat)
    return bool(said) if state.policy.is_slow else said


def still_reading(state: TableState) -> list[Seat]:
    """Return who may buy, but has the last deal's result on their panel, and so has not been asked."""
    return [seat for seat in buyers(state) if state.chairs[seat].reading and _claims(state, seat) is None]


def closes_at(state: TableState) -> float:
    """Return when a waiting draw goes ahead, which is never if none is waiting.

    Nothing is timed for someone who plays alone, and a computer does not hurry a deal's first card past
    those who are still reading.
    """
    alone = not (state.policy.timed or state.policy.is_slow)
    if not state.claims.until or state.awaited is None or alone:
        return inf
    if not (state.claims.automatic and still_reading(state)):
        return state.claims.until
    return state.claims.until + READING_WAIT * (not state.sight(None).view.turns)


def settle(state: TableState, now: float, time_is_up: bool = False) -> Transition:
    """Make the buy, if there is one, and the waiting draw, unless an answer could still change them."""
    if not state.claims.until or (turn := state.awaited) is None:
        return Transition(state, [], ())
    buyer = None
    for seat in buyers(state):
        if (claims := _claims(state, seat)) is None and not time_is_up:
            return Transition(state, [], ())
        if claims is None and state.claims.automatic:
            state = state.with_chair(seat, buy_missed_at=now)
        if claims:
            buyer = seat
            break
    match = state.need_match()
    bought: Events = ()
    steps: list[Step] = []
    if buyer is not None:
        top = state.sight(None).view.pile[-1]
        state = state.with_chair(
            buyer, marks=tuple(card for card in state.chairs[buyer].marks if card != top)
        )
        (match, bought), steps = match.play(buyer, BUY), [(buyer, BUY)]
    match, drawn, events = state.play_all(match, turn, [DRAW])
    return turns.advance(state, (match, steps + drawn, bought + events), now, state.claims.automatic)


def decline(state: TableState, now: float, automatic: bool) -> Transition:
    """Let the player in turn draw, as soon as the others have had their chance of the top card."""
    until = now + (SHORT_WAIT if now - state.turn_began >= BUY_WAIT else BUY_WAIT)
    asked = replace(state, claims=replace(state.claims, until=until, automatic=automatic))
    if (played := settle(asked, now)).steps or automatic:
        return played
    return Transition(replace(asked, deadline=max(state.deadline, until + _TIME_TO_PLAY)), [], ())


def draw(state: TableState, user_id: int, seen: int | None, now: float) -> Transition:
    """Draw for a member, in any game."""
    if state.own_seat(user_id) != state.awaited or not buyers(state):
        return turns.move(state, user_id, [DRAW], seen, now)
    after, _ = turns.acting(state, user_id, seen, now)
    if state.claims.until:
        raise Refusal(TableReason.DRAW_IS_WAITING)
    return decline(after, now, automatic=False)


def answer(state: TableState, user_id: int, wanted: bool, seen: int | None, now: float) -> Transition:
    """Note whether a member would buy the top card. They may change their mind until it is settled."""
    state, seat = turns.acting(state, user_id, seen, now)
    if state.variant.buying is None:
        raise IllegalMove(Reason.NO_SUCH_MOVE)
    state.variant.buying.check(state.sight(None).view, seat)
    if seen is None and wanted and now - state.chairs[seat].buy_missed_at < _TYPING:
        raise Refusal(TableReason.CARD_HAS_CHANGED, card=state.sight(None).view.pile[-1])
    yes, no = ([each for each in seats if each != seat] for seats in (state.claims.yes, state.claims.no))
    (yes if wanted else no).append(seat)
    return settle(replace(state, claims=replace(state.claims, yes=tuple(yes), no=tuple(no))), now)


def set_auto_buy(state: TableState, user_id: int, on: bool, now: float) -> Transition:
    """Set whether a member buys whatever their hand lacks, and nothing else, without being asked."""
    if state.variant.buying is None:
        raise IllegalMove(Reason.NO_SUCH_MOVE)
    return settle(state.with_chair(state.own_seat(user_id), auto_buy=on), now)
