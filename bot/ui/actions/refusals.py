"""Why a request about scores, or an admin's, was refused."""

from enum import StrEnum, auto


class Objection(StrEnum):
    NO_SUCH_MATCH = auto()
    NO_SUCH_DEAL = auto()
    NO_SUCH_SEASON = auto()
    MEMBER_HIDDEN = auto()
    ADMINS_ONLY = auto()
    ALREADY_VOID = auto()
    SEASON_OVER = auto()
    STILL_COUNTING = auto()
    TOO_MANY_CHANNELS = auto()
    NOBODY_TO_HIDE = auto()
    NOBODY_TO_UNHIDE = auto()
    WHICH_MEMBER = auto()
