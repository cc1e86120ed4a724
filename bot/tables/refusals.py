"""The reasons for which a table refuses a request."""

from enum import StrEnum, auto


class TableReason(StrEnum):
    STALE = auto()
    TABLE_GONE = auto()
    NOT_SEATED = auto()
    NO_LOBBY = auto()
    WHICH_LOBBY = auto()
    ALREADY_SEATED = auto()
    SEATED_ELSEWHERE = auto()
    CHANNEL_FULL = auto()
    CHANNEL_NOT_ALLOWED = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    NO_COMPUTER = auto()
    HOST_ONLY = auto()
    ALREADY_STARTED = auto()
    NOT_STARTED = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    ALREADY_PAUSED = auto()
    SAME_PACE = auto()
    VOTE_OVER = auto()
    NO_HINTS = auto()
    NOTHING_TO_REVIEW = auto()
    CLOSING_DOWN = auto()
    SERVERS_ONLY = auto()
    UNKNOWN_BUTTON = auto()
