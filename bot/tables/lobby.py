"""Seating, setting up and starting a lobby, as pure steps from one state to the next."""

from math import ceil

from msgspec.structs import replace

from bot.ai import Level
from bot.engine.cards import Seat
from bot.engine.house_rules import RuleValues
from bot.engine.match import new_match
from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.store.settings import Pace
from bot.tables import endings, length, partners, playable, turns
from bot.tables.refusals import TableReason
from bot.tables.state import Chair, TableState, ThreadPlan, Transition

RATED_DEALS = 3
_LIFE, _SLOW_LIFE = 15 * 60, 3 * 24 * 3600
_HOST_PATIENCE, _SLOW_HOST_PATIENCE = 3 * 60, 12 * 3600  # after which any player may start


def _need_lobby(state: TableState) -> None:
    if state.stage != "lobby":
        raise Refusal(TableReason.ALREADY_STARTED)


def _fitted(state: TableState) -> TableState:
    if not state.fits_target:
        return state
    deals = length.fitting_deals(state) if state.pace == "slow" else state.rules.deals
    return replace(state, rules=replace(state.rules, target=length.fitting_target(state), deals=deals))


def _changed(state: TableState, now: float) -> TableState:
    """Give the lobby its full time again."""
    life = _SLOW_LIFE if state.policy.is_slow else _LIFE
    return partners.reseated(_fitted(replace(state, turn_began=now, deadline=now + life)))


def obstacle(state: TableState) -> Refusal | None:
    """Return why the lobby's rules cannot be played by those who have seats, or None if they can."""
    return playable.obstacle(state.variant, state.rules, len(state.chairs))


def _unless_broken(before: TableState, after: TableState) -> TableState:
    """Refuse a step that makes the rules unplayable. If they already were, it may take several to mend."""
    if (refusal := obstacle(after)) and not obstacle(before):
        raise refusal
    return after


def anyone_starts_at(state: TableState) -> float:
    """Return when the other players may start a lobby that its host has not."""
    return state.turn_began + (_SLOW_HOST_PATIENCE if state.policy.is_slow else _HOST_PATIENCE)


def sit(state: TableState, chair: Chair, person: Person | None, now: float) -> TableState:
    """Seat a member or a computer, or hold a seat for someone invited."""
    _need_lobby(state)
    if person and (held := state.named_seat(person.id)) is not None and held in state.invited:
        people = (*state.people[:held], person, *state.people[held + 1 :])
        return _changed(replace(state.with_chair(held, presence="here"), people=people), now)
    if len(state.chairs) >= state.variant.seats[-1]:
        reason = TableReason.SEATS_HELD if state.invited else TableReason.TABLE_FULL
        raise Refusal(reason, count=state.variant.seats[-1])
    return _changed(replace(state, chairs=(*state.chairs, chair), people=(*state.people, person)), now)


def join(state: TableState, chair: Chair, person: Person | None, now: float) -> TableState:
    """Like `sit`, but refuse a player for whom the rules leave too few cards."""
    return _unless_broken(state, sit(state, chair, person, now))


def choose_side(state: TableState, user_id: int, side: int, now: float) -> TableState:
    _need_lobby(state)
    return _changed(partners.choose(state, state.own_seat(user_id), side), now)


def add_computer(state: TableState, user_id: int, level: Level, now: float) -> TableState:
    state.need_host(user_id)
    return join(state, Chair(level), None, now)


def remove_computer(state: TableState, user_id: int) -> TableState:
    _need_lobby(state)
    state.need_host(user_id)
    computers = [seat for seat, chair in enumerate(state.chairs) if chair.level]
    if not computers:
        raise Refusal(TableReason.NO_COMPUTER)
    return stand(state, computers[-1])


def free_held_seats(state: TableState) -> TableState:
    for seat in reversed(state.invited):
        state = stand(state, seat)
    return state


def stop_holding_seats(state: TableState, user_id: int) -> TableState:
    _need_lobby(state)
    state.need_host(user_id)
    return free_held_seats(state)


def stand(state: TableState, seat: Seat) -> TableState:
    """Free a seat. Hosting passes on, and the last person out closes the lobby."""
    _need_lobby(state)
    chairs, people = list(state.chairs), list(state.people)
    del chairs[seat], people[seat]
    after = _fitted(replace(state, chairs=tuple(chairs), people=tuple(people)))
    if not after.staying:
        return endings.finish(after, "left")
    if state.host is None:
        return after
    return replace(after, host=after.staying[0] if seat == state.host else state.host - (seat < state.host))


def set_up(
    state: TableState,
    user_id: int,
    now: float,
    *,
    rules: RuleValues | None = None,
    pace: Pace | None = None,
    hints: bool | None = None,
    level: Level | None = None,
) -> TableState:
    """Change house rules, the pace, hints or the computers' level."""
    _need_lobby(state)
    state.need_host(user_id)
    chosen = length.is_chosen(rules)
    if state.fits_target and state.pace == "slow":  # its deals were fitted, so even none is a choice
        state = replace(state, rules=replace(state.rules, deals=state.variant.rules().deals))
        chosen = chosen or "deals" in (rules or {})
    after = replace(
        state,
        rules=state.rules.amended(rules or {}),
        fits_target=state.fits_target and not chosen,
        pace=pace or state.pace,
        chairs=tuple(Chair(level) if level and chair.level else chair for chair in state.chairs),
    )
    after = after if hints is None else replace(after, hints=hints, hints_off=not hints)
    return _changed(_unless_broken(state, after), now)


def terms(state: TableState) -> object:
    """Return a value to compare, which changes with whatever the host sets. A fitted length is not set."""
    rules = replace(state.rules, target=0, deals=0) if state.fits_target else state.rules
    return state.pace, state.hints, rules, {chair.level for chair in state.chairs if chair.level}


def unrated_because(state: TableState) -> str | None:
    """Return why a match started now would not be rated, or None if it would."""
    if len(state.humans) < len(state.chairs):
        return "computers"
    if state.pace == "untimed":
        return "untimed"
    if state.hints:
        return "hints"
    deals = state.rules.deal_count
    long_enough = deals >= RATED_DEALS if deals else state.rules.target >= state.variant.rules().target
    return None if long_enough else "short"


def start(state: TableState, user_id: int, now: float, thread: ThreadPlan = "none") -> Transition:
    """Begin the match. One that starts without its host's word is unrated, as they may well be gone."""
    _need_lobby(state)
    by_host = state.may_host(state.own_seat(user_id))
    if not by_host and now < anyone_starts_at(state):
        minutes = ceil((anyone_starts_at(state) - now) / 60)
        if minutes > 60:
            raise Refusal(TableReason.HOST_STARTS_SLOWLY, seat=state.host or 0, count=ceil(minutes / 60))
        raise Refusal(TableReason.HOST_STARTS, seat=state.host or 0, count=minutes)
    dealt = deal(replace(state, thread=thread), now)
    return dealt if by_host else dealt._replace(state=replace(dealt.state, rated=False))


def starts_itself(state: TableState) -> bool:
    """Say whether this is a full slow lobby, which need not wait for its host, as their first turn will."""
    full = len(state.chairs) == state.variant.seats[-1] and not state.invited
    return state.stage == "lobby" and state.policy.is_slow and full and not obstacle(state)


def deal(state: TableState, now: float) -> Transition:
    """Begin the match with those who have sat down."""
    seated, least = free_held_seats(state), playable.fewest_seats(state.variant, state.rules)
    if len(seated.chairs) < least:
        raise (
            Refusal(TableReason.STILL_INVITED, seat=state.invited[0])
            if state.invited
            else Refusal(TableReason.TOO_FEW_PLAYERS, count=least)
        )
    match = new_match(seated.game, len(seated.chairs), seated.rules.by_key())
    unshown = now if seated.policy.is_public else 0.0
    begun = replace(seated, stage="playing", unshown_since=unshown, rated=unrated_because(seated) is None)
    return turns.advance(begun, (match, [], ()), now)
