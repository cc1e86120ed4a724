"""A tournament's state at one moment: its terms, its players, and every round so far.

A player is a number, which indexes `entrants` and `people`.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.house_rules import Value
from bot.engine.variants import AnyVariant, variant
from bot.store.games import Person
from bot.store.settings import Pace
from bot.tables import playable
from bot.tables.state import ThreadPlan

MOST_PLAYERS = 128
MOST_ROUNDS = 12
NAME_LIMIT = 50

Player = int
Stage = Literal["sign_up", "round", "break", "finished", "cancelled"]
Cancellation = Literal[
    "organiser", "admin", "lapsed", "crowded_out", "closed", "too_few", "missed", "not_allowed"
]
Repeat = Literal["daily", "weekly"]
Status = Literal["in", "left", "dropped"]
Forfeit = Literal["left", "absent"]


class Terms(Struct, frozen=True, kw_only=True):
    """What the organiser asked for."""

    game: str
    rules: dict[str, Value]  # every house rule, so that the server's defaults cannot change between rounds
    pace: Pace
    seats: int  # at a full table
    rounds: int
    fits_rounds: bool = False  # nobody chose, so this follows the number of players until the start
    fits_deals: bool = False  # nobody chose a length, so the deals follow the number of rounds
    name: str = ""

    @property
    def variant(self) -> AnyVariant:
        return variant(self.game)

    @property
    def fewest(self) -> int:
        """The players that a table needs under these rules, and so a round."""
        return playable.fewest_seats(self.variant, self.variant.rules(self.rules))

    @property
    def checks_in(self) -> bool:
        """Whether its players must be there at the start. A slow turn leaves time enough to come."""
        return self.pace != "slow"


class Night(Struct, frozen=True, omit_defaults=True):
    """When a tournament starts by itself."""

    at: int  # real time
    listed: bool = False  # among the server's events
    repeat: Repeat | None = None
    local: datetime | None = None  # with `repeat`, what clocks in `zone` should then show
    zone: str = ""
    empty_before: int = 0  # the nights in a row that had too few players


class CheckIn(Struct, frozen=True):
    """A sign-up's last minutes."""

    since: float  # real time; whoever has been seen since then has checked in
    until: float  # the earliest that it may close


class Entrant(Struct, frozen=True, omit_defaults=True):
    status: Status = "in"
    joined_in: int = 0  # the round in which they last asked to play; its result cannot drop them
    seen_at: float = 0.0  # real time at which they joined or checked in; not kept after the start


class Finish(Struct, frozen=True, omit_defaults=True):
    """How one seat's match ended."""

    place: int = 1
    score: int = 0  # its side's card points, negated where the lowest wins
    forfeit: Forfeit | None = None
    away: bool = False  # when the match ended
    never_moved: bool = False  # with no forfeit, it ended before their turn, and is no match played


class Seating(Struct, frozen=True, omit_defaults=True):
    """One table of a round."""

    players: tuple[Player, ...]  # by seat
    sides: tuple[int, ...]
    table_id: int = 0
    finishes: tuple[Finish, ...] = ()  # by seat, once the match is over
    void: bool = False


class Round(Struct, frozen=True, omit_defaults=True):
    seatings: tuple[Seating, ...]
    bye: Player | None = None

    @property
    def unfinished(self) -> list[Seating]:
        return [seating for seating in self.seatings if not seating.finishes]


class TournamentState(Struct, frozen=True, kw_only=True):
    """Times are on the table clock, which stands still while the bot is off."""

    terms: Terms
    stage: Stage = "sign_up"
    thread: ThreadPlan = "none"
    organiser: Person | None = None  # stored apart from the snapshot, like `people`
    people: tuple[Person | None, ...] = ()
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    deadline: float = 0.0  # of the sign-up or the break
    cancellation: Cancellation | None = None
    title_changes: int = 0  # the times that a void has changed the champion, after the end
    night: Night | None = None
    check_in: CheckIn | None = None
    fell_short: bool = False  # it was started by hand, but too few checked in

    @property
    def is_over(self) -> bool:
        return self.stage in ("finished", "cancelled")

    @property
    def in_last_round(self) -> bool:
        return len(self.rounds) >= self.terms.rounds

    @property
    def active(self) -> list[Player]:
        """The players who will be seated in the next round."""
        return [player for player, entrant in enumerate(self.entrants) if entrant.status == "in"]

    @property
    def awaited(self) -> list[Player]:
        """The players who have been called to check in, and have not."""
        since = self.check_in.since if self.check_in else 0.0
        return [player for player, entrant in enumerate(self.entrants) if entrant.seen_at < since]

    @property
    def repeats(self) -> bool:
        return bool(self.night and self.night.repeat)

    @property
    def kind(self) -> Literal["night", "slow", "live"]:
        """Which of a channel's limits it counts toward."""
        return "night" if self.night else "slow" if self.terms.pace == "slow" else "live"

    @property
    def gives_way(self) -> bool:
        """Whether this is a sign-up that closes when its channel is full and another needs the room.

        One does that waits to be started by hand with nobody but its organiser. So does one whose organiser
        has erased their data, as it counts toward nobody's limit, unless it is an admin's series.
        """
        if self.stage != "sign_up" or self.repeats:
            return False
        return not self.organiser or (
            not self.night and all(who and self.is_organiser(who.id) for who in self.people)
        )

    @property
    def everyone(self) -> tuple[Person | None, ...]:
        """All whom the tournament knows by id and name: its organiser, then its players."""
        return (self.organiser, *self.people)

    @property
    def unfinished(self) -> list[Seating]:
        """The tables whose results are still to come."""
        return self.rounds[-1].unfinished if self.rounds else []

    def seatings(self) -> Iterator[Seating]:
        return (seating for each in self.rounds for seating in each.seatings)

    def is_organiser(self, user_id: int) -> bool:
        return self.organiser is not None and self.organiser.id == user_id

    def player_of(self, user_id: int) -> Player | None:
        return next((player for player, who in enumerate(self.people) if who and who.id == user_id), None)

    def with_entrant(self, player: Player, entrant: Entrant) -> "TournamentState":
        if entrant == self.entrants[player]:
            return self
        return replace(self, entrants=(*self.entrants[:player], entrant, *self.entrants[player + 1 :]))
