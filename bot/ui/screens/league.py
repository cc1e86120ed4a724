"""The season's league of tournaments."""

from collections.abc import Sequence

from bot.store.league import FOR_PLAYING, PLACES_THAT_SCORE, LeagueRow
from bot.ui import routes
from bot.ui.screen import GOLD, Embed, Screen, lines
from bot.ui.screens.listing import fitted, page_of
from bot.ui.screens.names import member_name
from bot.wording import Voice

_ROWS_A_PAGE = 15
_WINNERS_NAMED = 5


def league_screen(voice: Voice, season: int, rows: Sequence[LeagueRow], user_id: int, page: int) -> Screen:
    """Return a page of the league, with the viewer's own row at its foot if that is on another."""
    listed, turning = page_of(voice, rows, _ROWS_A_PAGE, page, routes.League)
    shown = [*listed, *(row for row in rows if row.user_id == user_id and row not in listed)]

    def line(row: LeagueRow, limit: int) -> str:
        name = member_name(voice, row.name, row.tag, limit)
        text = voice("league.row", place=row.place, name=name, points=row.points, played=row.tournaments)
        text = voice("league.with_titles", row=text, titles=row.titles) if row.titles else text
        return voice("tournament.row.own", row=text) if row.user_id == user_id else text

    def build(limit: int) -> Screen:
        text = lines(*(line(row, limit) for row in shown)) or voice("league.empty")
        scoring = voice("league.scoring", playing=FOR_PLAYING, places=PLACES_THAT_SCORE)
        embed = Embed(voice("league.title", season=season), text, GOLD, scoring)
        return Screen(embed=embed, rows=turning)

    return fitted(build)


def winners_line(voice: Voice, rows: Sequence[LeagueRow]) -> str:
    """Name who won an ended season's league, if it had one."""
    names = [member_name(voice, row.name, row.tag) for row in rows if row.place == 1]
    if not names:
        return ""
    return lines(
        voice("league.won", who=voice.join(names[:_WINNERS_NAMED]), count=len(names), points=rows[0].points),
        voice("tournament.more", count=len(names) - _WINNERS_NAMED) if len(names) > _WINNERS_NAMED else "",
    )
