"""What each kind of table allows. Code asks a table's `policy` what it may do, and not what kind it is."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace


class Policy(Struct, frozen=True, kw_only=True):
    """The defaults are those of an unrated table of friends."""

    timed: bool = True  # a turn that runs out is played by a stand-in
    mentions: bool = True  # its players may be mentioned, as they may be looking elsewhere
    may_pause: bool = True  # or change its pace; a table that may not ends when nobody is present
    may_end: bool = True  # with no winner, if its players agree
    seats_open: bool = True  # a newcomer may ask for a computer's or a leaver's seat
    announces_itself: bool = True  # it calls its players to its thread, and brings its result back
    takes_a_place: bool = True  # among the few tables that a channel holds
    keeps_its_players: bool = True  # from any other such table in the channel
    is_slow: bool = False  # turns may be hours apart, so nobody is asked to buy; it has its own limits
    is_public: bool = True  # it is posted in its channel; otherwise only its player knows of it
    is_recorded: bool = True  # its match goes into the history, and from there to boards and exports
    shows_seed: bool = True  # once it is over
    may_rematch: bool = True
    same_replies: bool = False  # it waits for `hard`, however busy the bot is


FRIENDLY = Policy()
RATED = Policy(seats_open=False)
SOLO = Policy(timed=False, mentions=False, takes_a_place=False, keeps_its_players=False)
"""One person's match against computers."""
PRACTICE = replace(SOLO, is_public=False, may_pause=False, seats_open=False, announces_itself=False)
DAILY = replace(
    PRACTICE, may_end=False, is_recorded=False, shows_seed=False, may_rematch=False, same_replies=True
)
"""Other members have yet to play the same cards, so nothing may give them away."""
TOURNAMENT = Policy(
    may_pause=False, may_end=False, seats_open=False, announces_itself=False, takes_a_place=False
)


@cache
def slowed(live: Policy, *, timed: bool) -> Policy:
    """Return what a table of several people allows at the slow pace or, if not `timed`, with no clock."""
    return replace(live, is_slow=True, timed=timed, takes_a_place=False, keeps_its_players=False)
