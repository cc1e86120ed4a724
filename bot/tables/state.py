"""A table's state at one moment: who sits where, the match, the clock and any vote."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypedDict, Unpack

from msgspec import Struct, field
from msgspec.structs import replace

from bot.ai import Level
from bot.engine import seeds
from bot.engine.cards import Cards, Seat
from bot.engine.drafts import drafted
from bot.engine.events import Events
from bot.engine.house_rules import HouseRules
from bot.engine.match import AnyMatch, Sight
from bot.engine.moves import Move, Step, TableMove
from bot.engine.refusals import Refusal
from bot.engine.variants import AnyVariant, variant
from bot.store.games import Person
from bot.store.settings import Pace
from bot.tables import policy
from bot.tables.chance import Chance
from bot.tables.policy import Policy
from bot.tables.refusals import TableReason

IDLE_LIFE = 14 * 24 * 3600  # of a paused table, and of a turn that has no clock
PACES: dict[Pace, int] = {"fast": 60, "normal": 180, "slow": 24 * 3600, "untimed": IDLE_LIFE}
DEFAULT_PACE: Pace = "normal"

Progress = tuple[AnyMatch, list[Step], Events]
"""A match after some steps, with those steps and what happened."""
Stage = Literal["lobby", "playing", "paused", "over"]
Presence = Literal["invited", "here", "away", "left"]
Pause = Literal["host", "agreed", "away", "permissions", "locked"]
"""Why a table is paused. "host" is one player's own pause, whoever that is."""
Ending = Literal[
    "played", "time_up", "deserted", "last_one_left", "left", "abandoned", "ended", "lapsed", "closed"
]
ThreadPlan = Literal["none", "own", "no_permission", "refused"]
"""Whether a match has a thread of its own or, if the server asks for that, why it has none."""


class Chair(Struct, frozen=True, gc=False, omit_defaults=True):
    """What the table knows of one seat, apart from who sits in it."""

    level: Level | None = None  # a computer's
    presence: Presence = "here"
    missed: int = 0  # turns running that the clock finished
    has_moved: bool = False  # the person who sits here has made a move of their own in this match
    stood_in: bool = False  # a stand-in has made one for them
    newcomer: bool = False
    reading: bool = False  # their panel still shows the last deal's result
    waited_for: float = 0.0  # until when their clock waits for them to come back from a pause
    missed_deals: int = 0  # finished before they took over the seat
    side: int | None = None  # the one that they chose, in a game with partners
    marks: Cards = ()  # cards that they asked release 1.1.0 to buy in this deal
    auto_buy: bool = field(default=False, name="marks_lacking")  # they buy what their hand lacks, unasked
    buy_missed_at: float = 0.0  # when a computer's draw last went ahead without their answer

    @property
    def has_person(self) -> bool:
        """Whether a person sits here, away or not."""
        return not self.level and self.presence in ("here", "away")


class ChairChanges(TypedDict, total=False):
    presence: Presence
    missed: int
    has_moved: bool
    stood_in: bool
    reading: bool
    waited_for: float
    side: int | None
    marks: Cards
    auto_buy: bool
    buy_missed_at: float


class Claims(Struct, frozen=True, omit_defaults=True):
    """What has been said of buying the pile's top card. Nobody is shown another's answer."""

    yes: tuple[Seat, ...] = ()
    no: tuple[Seat, ...] = ()
    until: float = 0.0  # set once the player in turn has asked to draw, and the draw waits for answers
    automatic: bool = False  # a computer or a stand-in asked for that draw


NO_CLAIMS = Claims()


class Vote(Struct, frozen=True):
    """A proposal to change the pace, to pause, or with neither to end the match."""

    id: int
    pace: Pace | None
    agreed: tuple[Seat, ...]  # the proposer first
    pause: bool = False

    @property
    def wish(self) -> Literal["pace", "pause", "end"]:
        return "pace" if self.pace else "pause" if self.pause else "end"


class SeatRequest(Struct, frozen=True):
    """A member's wish to take over a computer's or a leaver's seat."""

    seat: Seat
    newcomer: bool
    granted: bool = False


class TournamentRound(Struct, frozen=True):
    """The round that a tournament's table belongs to. Such a table never pauses."""

    id: int  # the tournament's
    number: int
    rounds: int
    counted_from: float  # time that was lost before this is made up for already
    ends_at: float  # by when its match is over; see `round_limit`


class DailyResult(Struct, frozen=True):
    """How a player did at a daily deal, beside the others."""

    margin: int
    par: int | None  # the margin that `hard` made from their seat, once that is known
    place: int | None  # a member who is hidden from the boards has none
    players: int
    streak: int


class DailyDeal(Struct, frozen=True):
    """The day whose cards a table plays."""

    day: int  # the date's ordinal
    closes_at: float  # in real time, which goes on while the bot is off
    result: DailyResult | None = None  # as it stood when the match was over


class TableState(Struct, frozen=True, kw_only=True):
    """Times are on the table clock, which stands still while the bot is off."""

    game: str
    rules: HouseRules
    pace: Pace
    fits_target: bool = False  # nobody chose a length, so it follows the pace and the number of seats
    hints: bool = False
    hints_off: bool = False  # even for one person against computers
    rematch_of: int | None = None
    has_ping_role: bool = False
    thread: ThreadPlan = "none"
    tournament: TournamentRound | None = None
    practice: bool = False
    daily: DailyDeal | None = None
    stage: Stage = "lobby"
    chairs: tuple[Chair, ...] = ()
    people: tuple[Person | None, ...] = ()  # by seat; stored apart from the snapshot
    host: Seat | None = 0  # a table that was dealt as it opened has none
    chance: Chance = field(default_factory=Chance)
    checkable: bool = False  # every card has come from its seed, which a table of 1.1.0 was given too late
    match: AnyMatch | None = None
    draft: tuple[TableMove, ...] = ()  # this turn's plays so far, which only their player may see
    claims: Claims = NO_CLAIMS
    by_stand_ins: tuple[int, ...] = ()  # the places in this deal's log of what stand-ins did
    ended_by_stand_ins: tuple[int, ...] = ()  # those deals, counted from 1
    rated: bool = False
    match_revision: int = field(default=0, name="plays")  # counts changes to the match; move buttons carry it
    clock_epoch: int = field(default=0, name="turn")  # counts restarts of the turn clock
    turn_began: float = 0.0  # in a lobby, when it last changed
    deadline: float = 0.0  # of the turn, the lobby or the pause
    unshown_since: float = 0.0  # when it was dealt, until it is first shown; no clock runs meanwhile
    time_left: float = 0.0  # of a turn whose clock is paused, or waits for its player
    pause: Pause | None = None
    paused_by: Seat | None = None
    vote: Vote | None = None
    votes: int = 0
    overruled: tuple[Seat, ...] = ()  # their proposal was turned down, so they must wait a turn
    have_paused: tuple[Seat, ...] = ()  # in this turn
    seat_request: SeatRequest | None = None
    seats_closed_in: int | None = None  # `deals_done` when the host last refused a request
    applicant: Person | None = None  # who made that request; stored with `people`
    ending: Ending | None = None
    ended_by: tuple[Seat, ...] = ()  # the players who agreed to end it, the proposer first
    moderator: str | None = None  # the name of an outsider who ended it, which is stored as ""
    places: tuple[int, ...] = ()
    winners: tuple[Seat, ...] = ()
    never_moved: tuple[Seat, ...] = ()  # and did not leave, so that the result is not theirs

    @property
    def variant(self) -> AnyVariant:
        return variant(self.game)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.variant.sides(len(self.chairs))

    @property
    def has_partners(self) -> bool:
        return len(set(self.sides)) < len(self.chairs)

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat, chair in enumerate(self.chairs) if not chair.level]

    @property
    def seats_out(self) -> tuple[Seat, ...]:
        """The seats that are out of a match that goes on. Their people are free until its result."""
        return self.match.seats_out if self.match and self.stage != "over" else ()

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.staying if self.chairs[seat].presence == "here"]

    @property
    def hints_allowed(self) -> bool:
        return self.hints or (len(self.humans) == 1 < len(self.chairs) and not self.hints_off)

    @property
    def staying(self) -> list[Seat]:
        """The people who have a seat, away or not."""
        out = self.seats_out
        return [seat for seat, chair in enumerate(self.chairs) if chair.has_person and seat not in out]

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.humans if self.chairs[seat].presence == "invited"]

    @property
    def policy(self) -> Policy:
        if self.daily or self.practice:
            return policy.DAILY if self.daily else policy.PRACTICE
        if self.match and len(self.humans) == 1 and not self.tournament:
            return policy.SOLO
        live = policy.TOURNAMENT if self.tournament else policy.RATED if self.rated else policy.FRIENDLY
        return policy.slowed(live, timed=self.pace == "slow") if self.pace in ("slow", "untimed") else live

    @property
    def is_active(self) -> bool:
        """Whether the table now keeps its players from another in its channel."""
        return self.stage in ("lobby", "playing") and self.policy.keeps_its_players

    @property
    def everyone(self) -> tuple[Person | None, ...]:
        """All whom the table stores: the seats' people, then any applicant. An invitation stores no name."""
        people = tuple(
            Person(who.id, "") if who and chair.presence == "invited" else who
            for who, chair in zip(self.people, self.chairs, strict=True)
        )
        return (*people, self.applicant) if self.applicant else people

    @property
    def awaited(self) -> Seat | None:
        """The seat whose clock is running."""
        return self.match.awaited[0] if self.match and self.stage == "playing" else None

    @property
    def started(self) -> bool:
        """Whether cards have been dealt, so that there is a `sight` of them."""
        return self.match is not None

    @property
    def fingerprint(self) -> str | None:
        """What anyone may see of the seed, to hold against it when the match is over."""
        return seeds.fingerprint(self.chance.seed) if self.checkable and self.policy.shows_seed else None

    @property
    def spent_seed(self) -> bytes | None:
        """The seed, once nobody can be dealt another card from it."""
        return self.chance.seed if self.stage == "over" and self.fingerprint else None

    @property
    def position(self) -> object:
        """A value to compare, which changes with each move and with each play of a draft."""
        return self.match_revision, self.draft

    @property
    def has_draft(self) -> bool:
        return bool(self.draft)

    @property
    def has_drawn(self) -> bool:
        """Whether the player in turn is past their draw."""
        deal = self.need_match().deal
        return deal is not None and deal.phase == "play"

    @property
    def deals_done(self) -> int:
        return len(self.match.results) if self.match else 0

    def last_deal_of(self, seat: Seat) -> int:
        """Return the number of the deal that put a seat out."""
        return self.need_match().deals_survived(seat) + 1

    def user_ids(self, seats: Iterable[Seat]) -> tuple[int, ...]:
        """Return the ids of those who sit in these seats, less computers and the erased."""
        return tuple(person.id for seat in seats if (person := self.people[seat]))

    def named_seat(self, user_id: int) -> Seat | None:
        """Return the seat that bears a member's name, even if they have left it or are only invited."""
        for seat, person in enumerate(self.people):
            if person and person.id == user_id:
                return seat
        return None

    def seat_of(self, user_id: int) -> Seat | None:
        """Return where a member sits."""
        seat = self.named_seat(user_id)
        return (
            seat if seat is not None and self.chairs[seat].has_person and seat not in self.seats_out else None
        )

    def is_out(self, user_id: int) -> bool:
        """Say whether a member played until their seat was out, and the match goes on without them."""
        seat = self.named_seat(user_id)
        return seat is not None and seat in self.seats_out and self.chairs[seat].presence != "left"

    def sight(self, seat: Seat | None) -> Sight:
        """Return what a seat, or with None a spectator, may know. Only its own player sees a draft."""
        match = self.need_match()
        if self.draft and seat is not None and seat in match.awaited:
            match = drafted(match, seat, self.draft).match
        return match.sight(seat)

    def own_seat(self, user_id: int) -> Seat:
        if (seat := self.seat_of(user_id)) is None:
            raise Refusal(TableReason.OUT_OF_MATCH if self.is_out(user_id) else TableReason.NOT_SEATED)
        return seat

    def may_host(self, seat: Seat) -> bool:
        """While the host is away, or if there is none, any player may act as one."""
        return seat == self.host or self.host not in self.present

    def need_host(self, user_id: int) -> None:
        if not self.may_host(self.own_seat(user_id)):
            raise Refusal(TableReason.HOST_ONLY, seat=self.host or 0)

    def need_started(self) -> None:
        self.need_match()

    def need_match(self) -> AnyMatch:
        if self.match is None:
            raise Refusal(TableReason.NOT_STARTED, seat=self.host or 0)
        return self.match

    def play_all(self, match: AnyMatch, seat: Seat, moves: Iterable[Move]) -> Progress:
        """Play moves in this table's match, or in one that it leads to, with the table's own shuffles."""
        return match.play_all(seat, moves, self.chance.shuffler(match))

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
