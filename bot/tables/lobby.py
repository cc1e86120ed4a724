"""Seating, setting up and starting a lobby, as pure steps from one state to the next."""

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.house_rules import RuleValues
from bot.engine.match import Shuffler, new_match
from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.tables import turns
from bot.tables.refusals import TableReason
from bot.tables.state import LOBBY_LIFE, Chair, TableState, Transition

RATED_DEALS = 3
_SECONDS_A_TURN = 15


def _need_lobby(state: TableState) -> None:
    if state.stage != "lobby":
        raise Refusal(TableReason.ALREADY_STARTED)


def sit(state: TableState, chair: Chair, person: Person | None, now: float) -> TableState:
    """Seat a member or a computer. Each arrival gives the lobby its full time again."""
    _need_lobby(state)
    if len(state.chairs) >= state.variant.seats[-1]:
        raise Refusal(TableReason.TABLE_FULL, count=state.variant.seats[-1])
    chairs, people = (*state.chairs, chair), (*state.people, person)
    return replace(state, chairs=chairs, people=people, deadline=now + LOBBY_LIFE)


def add_computer(state: TableState, user_id: int, level: str, now: float) -> TableState:
    state.need_host(user_id)
    return sit(state, Chair(level), None, now)


def remove_computer(state: TableState, user_id: int) -> TableState:
    _need_lobby(state)
    state.need_host(user_id)
    computers = [seat for seat, chair in enumerate(state.chairs) if chair.level]
    if not computers:
        raise Refusal(TableReason.NO_COMPUTER)
    return stand(state, computers[-1])


def stand(state: TableState, seat: Seat) -> TableState:
    """Free a seat. Hosting passes on, and the last person out closes the lobby."""
    _need_lobby(state)
    chairs, people = list(state.chairs), list(state.people)
    del chairs[seat], people[seat]
    after = replace(state, chairs=tuple(chairs), people=tuple(people))
    if not after.humans:
        return turns.finish(after, "left")
    if state.host is None:
        return after
    return replace(after, host=after.humans[0] if seat == state.host else state.host - (seat < state.host))


def set_up(
    state: TableState,
    user_id: int,
    *,
    rules: RuleValues | None = None,
    pace: str | None = None,
    hints: bool | None = None,
    level: str | None = None,
) -> TableState:
    """Change house rules, the pace, hints or the computers' level."""
    _need_lobby(state)
    state.need_host(user_id)
    return replace(
        state,
        rules=state.rules.amended(rules or {}),
        pace=pace or state.pace,
        hints=state.hints if hints is None else hints,
        chairs=tuple(Chair(level) if level and chair.level else chair for chair in state.chairs),
    )


def unrated_because(state: TableState) -> str | None:
    """Return why a match started now would not be rated, or None if it would."""
    if len(state.humans) < len(state.chairs):
        return "computers"
    if state.hints:
        return "hints"
    deals, target = state.rules.deals, state.rules.target
    long_enough = deals >= RATED_DEALS if deals else target >= state.variant.rules().target
    return None if long_enough else "short"


def rough_minutes(state: TableState) -> int:
    """Guess a match's length between prompt players, to the nearest five minutes."""
    game, rules = state.variant, state.rules
    deals = rules.deals or max(1, game.usual_deals * rules.target / game.rules().target)
    people = len(state.humans) / len(state.chairs)
    return max(5, 5 * round(deals * game.usual_turns * people * _SECONDS_A_TURN / 300))


def start(state: TableState, user_id: int, shuffle: Shuffler, now: float) -> Transition:
    _need_lobby(state)
    state.need_host(user_id)
    return deal(state, shuffle, now)


def deal(state: TableState, shuffle: Shuffler, now: float) -> Transition:
    """Begin the match with the seats as they are."""
    if len(state.chairs) < state.variant.seats[0]:
        raise Refusal(TableReason.TOO_FEW_PLAYERS, count=state.variant.seats[0])
    match = new_match(state.game, len(state.chairs), state.rules.by_key())
    begun = replace(state, stage="playing", rated=unrated_because(state) is None)
    return turns.advance(begun, (match, [], ()), shuffle, now)
