"""What can happen in a lobby, as pure steps from one sitting to the next."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.house_rules import Value, amended
from bot.engine.match import Shuffler, new_match
from bot.engine.refusals import Refusal
from bot.store.games import Person
from bot.tables import turns
from bot.tables.refusals import Why
from bot.tables.sitting import LOBBY_LIFE, Chair, Played, Sitting

RATED_DEALS = 3
_SECONDS_A_TURN = 15


def _need_lobby(sitting: Sitting) -> None:
    if sitting.stage != "lobby":
        raise Refusal(Why.ALREADY_STARTED)


def sit(sitting: Sitting, chair: Chair, person: Person | None, now: float) -> Sitting:
    """Seat a member or a computer. Each arrival gives the lobby its full time again."""
    _need_lobby(sitting)
    if len(sitting.chairs) >= sitting.variant.seats[-1]:
        raise Refusal(Why.TABLE_FULL, count=sitting.variant.seats[-1])
    chairs, people = (*sitting.chairs, chair), (*sitting.people, person)
    return replace(sitting, chairs=chairs, people=people, deadline=now + LOBBY_LIFE)


def add_computer(sitting: Sitting, user_id: int, level: str, now: float) -> Sitting:
    sitting.need_host(user_id)
    return sit(sitting, Chair(level), None, now)


def remove_computer(sitting: Sitting, user_id: int) -> Sitting:
    _need_lobby(sitting)
    sitting.need_host(user_id)
    computers = [seat for seat, chair in enumerate(sitting.chairs) if chair.level]
    if not computers:
        raise Refusal(Why.NO_COMPUTER)
    return stand(sitting, computers[-1])


def stand(sitting: Sitting, seat: Seat) -> Sitting:
    """Free a seat. Hosting passes on, and the last person out closes the lobby."""
    _need_lobby(sitting)
    chairs, people = list(sitting.chairs), list(sitting.people)
    del chairs[seat], people[seat]
    after = replace(sitting, chairs=tuple(chairs), people=tuple(people))
    if not after.humans:
        return turns.finish(after, "left")
    return replace(
        after, host=after.humans[0] if seat == sitting.host else sitting.host - (seat < sitting.host)
    )


def set_up(
    sitting: Sitting,
    user_id: int,
    *,
    rules: Mapping[str, Value] | None = None,
    pace: str | None = None,
    hints: bool | None = None,
    level: str | None = None,
) -> Sitting:
    """Change house rules, the pace, hints or the computers' level."""
    _need_lobby(sitting)
    sitting.need_host(user_id)
    return replace(
        sitting,
        rules=sitting.variant.rules(amended(sitting.rules, rules or {})),
        pace=pace or sitting.pace,
        hints=sitting.hints if hints is None else hints,
        chairs=tuple(Chair(level) if level and chair.level else chair for chair in sitting.chairs),
    )


def unrated_because(sitting: Sitting) -> str | None:
    """Return why a match started now would not be rated, or None if it would."""
    if len(sitting.humans) < len(sitting.chairs):
        return "computers"
    if sitting.hints:
        return "hints"
    deals, target = int(sitting.rules["deals"]), int(sitting.rules["target"])
    long_enough = deals >= RATED_DEALS if deals else target >= int(sitting.variant.rules()["target"])
    return None if long_enough else "short"


def rough_minutes(sitting: Sitting) -> int:
    """Guess a match's length between prompt players, to the nearest five minutes."""
    game, rules = sitting.variant, sitting.rules
    deals = int(rules["deals"]) or max(
        1, game.usual_deals * int(rules["target"]) / int(game.rules()["target"])
    )
    people = len(sitting.humans) / len(sitting.chairs)
    return max(5, 5 * round(deals * game.usual_turns * people * _SECONDS_A_TURN / 300))


def start(sitting: Sitting, user_id: int, shuffle: Shuffler, now: float) -> Played:
    _need_lobby(sitting)
    sitting.need_host(user_id)
    if len(sitting.chairs) < sitting.variant.seats[0]:
        raise Refusal(Why.TOO_FEW_PLAYERS, count=sitting.variant.seats[0])
    match = new_match(sitting.game, len(sitting.chairs), sitting.rules)
    begun = replace(sitting, stage="playing", rated=unrated_because(sitting) is None)
    return turns.advance(begun, (match, [], ()), shuffle, now)
