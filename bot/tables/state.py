"""A table's state at one moment: who sits where, the match, the clock and any vote."""

from typing import Literal, NamedTuple, TypedDict, Unpack

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.cards import Seat
from bot.engine.events import Events
from bot.engine.house_rules import HouseRules
from bot.engine.match import AnyMatch
from bot.engine.moves import Step
from bot.engine.refusals import Refusal
from bot.engine.variants import AnyVariant, variant
from bot.store.games import Person
from bot.tables.refusals import TableReason

PACES = {"fast": 60, "normal": 180, "slow": 24 * 3600}
DEFAULT_PACE = "normal"
LOBBY_LIFE = 15 * 60
PAUSE_LIFE = 14 * 24 * 3600

Stage = Literal["lobby", "playing", "paused", "over"]
Presence = Literal["here", "away", "left"]
Pause = Literal["host", "away", "permissions", "locked"]
Ending = Literal["played", "last_one_left", "left", "ended", "lapsed", "closed"]


class Chair(Struct, frozen=True, gc=False):
    """What the table knows of one seat, apart from who sits in it."""

    level: str | None = None  # a computer's
    presence: Presence = "here"
    missed: int = 0  # turns running that the clock finished
    newcomer: bool = False


class ChairChanges(TypedDict, total=False):
    presence: Presence
    missed: int


class Vote(Struct, frozen=True):
    id: int
    pace: str | None  # the faster pace proposed; None proposes ending the match
    agreed: tuple[Seat, ...]  # the proposer first


class TableState(Struct, frozen=True, kw_only=True):
    """Times are on the table clock, which stands still while the bot is off."""

    game: str
    rules: HouseRules
    pace: str
    hints: bool = False
    rematch_of: int | None = None
    stage: Stage = "lobby"
    chairs: tuple[Chair, ...] = ()
    people: tuple[Person | None, ...] = ()  # by seat; stored apart from the snapshot
    host: Seat | None = 0  # a table that was dealt as it opened has none
    match: AnyMatch | None = None
    rated: bool = False
    match_revision: int = field(default=0, name="plays")  # counts changes to the match; move buttons carry it
    clock_epoch: int = field(default=0, name="turn")  # counts restarts of the turn clock
    turn_began: float = 0.0
    deadline: float = 0.0  # of the turn, the lobby or the pause
    pause: Pause | None = None
    time_left: float = 0.0  # of the turn that was paused
    vote: Vote | None = None
    votes: int = 0
    ending: Ending | None = None
    places: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()

    @property
    def variant(self) -> AnyVariant:
        return variant(self.game)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.variant.sides(len(self.chairs))

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat, chair in enumerate(self.chairs) if not chair.level]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.humans if self.chairs[seat].presence == "here"]

    @property
    def hints_allowed(self) -> bool:
        return self.hints or len(self.humans) == 1

    @property
    def awaited(self) -> Seat | None:
        """The seat whose clock is running."""
        return self.match.awaited[0] if self.match and self.stage == "playing" else None

    @property
    def deals_done(self) -> int:
        return len(self.match.results) if self.match else 0

    def seat_of(self, user_id: int) -> Seat | None:
        """Return where a member sits, unless they have left."""
        for seat, person in enumerate(self.people):
            if person and person.id == user_id and self.chairs[seat].presence != "left":
                return seat
        return None

    def own_seat(self, user_id: int) -> Seat:
        if (seat := self.seat_of(user_id)) is None:
            raise Refusal(TableReason.NOT_SEATED)
        return seat

    def may_host(self, seat: Seat) -> bool:
        """While the host is away, or if there is none, any player may act as one."""
        return seat == self.host or self.host not in self.present

    def need_host(self, user_id: int) -> None:
        if not self.may_host(self.own_seat(user_id)):
            raise Refusal(TableReason.HOST_ONLY, seat=self.host or 0)

    def need_match(self) -> AnyMatch:
        if self.match is None:
            raise Refusal(TableReason.NOT_STARTED, seat=self.host or 0)
        return self.match

    def with_chair(self, seat: Seat, **changes: Unpack[ChairChanges]) -> "TableState":
        chair = replace(self.chairs[seat], **changes)
        if chair == self.chairs[seat]:
            return self
        return replace(self, chairs=(*self.chairs[:seat], chair, *self.chairs[seat + 1 :]))


class Transition(NamedTuple):
    """A table's next state after its match has moved on, with what the journal must keep."""

    state: TableState
    steps: list[Step]
    events: Events
    automatic: bool = False
