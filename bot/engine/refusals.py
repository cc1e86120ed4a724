"""Why something was refused: a code and facts, which `bot.wording` puts into words."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import ParamSpec, TypedDict, Unpack

from bot.engine.cards import Card, Cards, Seat

P = ParamSpec("P")


class Facts(TypedDict, total=False):
    """Everything that a refusal's sentence can mention."""

    # Cards and seats
    card: Card
    cards: Cards
    tabled: Cards
    wanted: Cards
    ways: Sequence[Cards]
    meld: int
    melds: Sequence[int]
    seat: Seat
    rank: int
    contract: object  # a `Contract`
    # Numbers
    count: int
    minutes: int
    at: int  # a Unix time
    needed: int
    limit: int
    least: int
    most: int
    number: int
    current: int
    # What was typed, and what would have worked
    text: str
    key: str
    allowed: Sequence[str]
    nearest: str
    # Discord
    channels: Sequence[int]
    missing: Sequence[str]
    code: int
    # The host's machine
    path: object  # a string or a `Path`
    line: int
    cause: str | None
    name: str
    source: str
    fix: str
    host: str
    port: int
    found: int
    known: int


class Refusal(Exception):
    """An expected "no". Its facts may name hidden cards, so they stay out of `str()` and logs."""

    def __init__(self, reason: StrEnum, **facts: Unpack[Facts]) -> None:
        super().__init__(reason.value)
        self.reason = reason
        self.facts = facts


class IllegalMove(Refusal):
    """A move that the rules do not allow."""


def is_legal(judge: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Say whether a function that judges a move accepts these arguments."""
    try:
        judge(*args, **kwargs)
    except IllegalMove:
        return False
    return True


class Reason(StrEnum):
    # Turns
    MATCH_OVER = auto()
    DEAL_OVER = auto()
    NOT_YOUR_TURN = auto()
    NO_SUCH_MOVE = auto()
    DRAW_FIRST = auto()
    ALREADY_DREW = auto()
    TAKE_OR_PASS = auto()
    MUST_DRAW = auto()
    CANNOT_PASS = auto()
    STOCK_EMPTY = auto()
    TOP_ONLY = auto()
    TAKE_WITHOUT_MELDS = auto()
    PILE_TOO_SHORT = auto()
    NOT_IN_HAND = auto()
    TOO_FEW_COPIES = auto()
    JUST_TAKEN = auto()
    # Melds and lay-offs
    NO_CARDS = auto()
    TOO_FEW = auto()
    SET_TOO_BIG = auto()
    SET_REPEATS_SUIT = auto()
    ACE_IS_LOW = auto()
    ACE_IS_HIGH = auto()
    NO_WRAP = auto()
    RUN_TOO_SHORT = auto()
    RUN_HAS_GAP = auto()
    NOT_A_MELD = auto()
    NO_SUCH_MELD = auto()
    NO_MELDS = auto()
    NOT_THAT_SET = auto()
    NOT_THAT_RUN = auto()
    FITS_NO_MELD = auto()
    WHICH_MELD = auto()
    WHICH_JOKER = auto()
    WHICH_END = auto()
    KEEP_A_DISCARD = auto()
    MELD_FIRST = auto()
    ONE_MELD = auto()
    CANNOT_GO_OUT = auto()
    OPENING_UNFINISHED = auto()
    NO_NATURAL = auto()
    NOT_WILD = auto()
    WILD_LIMIT = auto()
    # First melds, and cards that must be played at once
    MINIMUM_FIRST = auto()
    MINIMUM_SHORT = auto()
    PLAY_AT_ONCE = auto()
    TAKE_UNPLAYABLE = auto()
    TAKE_NOT_OPENING = auto()
    SWAP_UNPLAYABLE = auto()
    # Contracts, swaps and buys
    SET_OF_THREE = auto()
    RUN_OF_FOUR = auto()
    NOT_IN_CONTRACT = auto()
    RUNS_TOUCH = auto()
    CONTRACT_UNFINISHED = auto()
    CONTRACT_SHORT = auto()
    CONTRACT_SPOILED = auto()
    WHOLE_HAND = auto()
    ALREADY_DOWN = auto()
    GO_DOWN_FIRST = auto()
    JUST_WENT_DOWN = auto()
    JOKER_STAYS = auto()
    NO_SUCH_JOKER = auto()
    NOTHING_TO_SWAP = auto()
    BUY_IN_TURN = auto()
    BUY_TOO_LATE = auto()
    BUY_OWN_DISCARD = auto()
    BUY_WHEN_DOWN = auto()
    NO_BUYS_LEFT = auto()
    BUY_NEEDS_STOCK = auto()
    # Melding by rank, and taking the whole pile
    ONE_RANK = auto()
    TWO_NATURALS = auto()
    TOO_MANY_WILDS = auto()
    FEWER_WILDS = auto()
    PAST_SEVEN = auto()
    MELD_CLOSED = auto()
    NEVER_MELDED = auto()
    NO_MELD_OF_RANK = auto()
    NOT_YOUR_MELD = auto()
    NOT_THAT_RANK = auto()
    BLACK_THREES = auto()
    BELOW_MINIMUM = auto()
    MINIMUM_OUT_OF_REACH = auto()
    MINIMUM_TAKES_ALL = auto()
    KEEP_TWO = auto()
    KEEP_FOR_CLEAN = auto()
    KEEP_FOR_DIRTY = auto()
    KEEP_FOR_PARTNER = auto()
    WHOLE_PILE = auto()
    PILE_BLOCKED = auto()
    PILE_FROZEN = auto()
    PILE_BEFORE_MELDING = auto()
    PILE_NEEDS_MELD = auto()
    PILE_OF_ONE = auto()
    TAKE_NEEDS_CARDS = auto()
    MUST_TAKE = auto()
    # Digging
    DIG_UNPLAYABLE = auto()
    DUTY_UNPLAYED = auto()
    DUTY_STRANDED = auto()
    # Knocking
    TOO_MUCH_DEADWOOD = auto()
    NO_BIG_GIN = auto()
    NOT_BIG_GIN = auto()
    # Declaring
    WILD_DISCARD = auto()
    NO_PURE_SEQUENCE = auto()
    NO_SECOND_SEQUENCE = auto()
    NOT_ALL_MELDED = auto()
    # The dealer's moves
    SEAT_IS_OUT = auto()
    DEAL_IN_PLAY = auto()
    WRONG_DEALER = auto()
    WRONG_HAND_SIZE = auto()
    WRONG_FOOT_SIZE = auto()
    NOT_THE_PACK = auto()
    BAD_SEED = auto()
    NOT_THE_SEEDS_DEAL = auto()
    NOT_THE_SEEDS_SHUFFLE = auto()
    NEEDS_SHUFFLE = auto()
    NO_SHUFFLE_DUE = auto()
    NOT_THE_PILE = auto()
    # Setting up
    UNKNOWN_GAME = auto()
    SEAT_COUNT = auto()
    TOO_FEW_CARDS = auto()
    MINIMUMS_BY_DEAL = auto()
    MINIMUM_WITH_ONE_MELD = auto()
    THROW_BACK_WITH_PLAY = auto()
    NO_SUCH_CONTRACT = auto()
    CONTRACT_TOO_BIG = auto()
    UNKNOWN_RULE = auto()
    BAD_RULE_VALUE = auto()
    # Typed house rules
    UNREADABLE_RULE = auto()
    UNREADABLE_RULE_VALUE = auto()
    RULE_NEEDS_VALUE = auto()
    RULE_GIVEN_TWICE = auto()
    WHOSE_NUMBER = auto()
    RULE_OF_ANOTHER_GAME = auto()
    WHICH_RULES = auto()
    # Typed cards
    TEXT_TOO_LONG = auto()
    UNREADABLE_CARD = auto()
    NO_SUCH_RANK_HELD = auto()
    WHICH_CARDS = auto()
    ONE_CARD = auto()
    # Records
    UNREADABLE_LINE = auto()
    EXPECTED_LINE = auto()
    REPEATED = auto()
    UNKNOWN_SEAT = auto()
    CARD_USED_UP = auto()
    DEAL_NOT_SET_OUT = auto()
