"""A member's record at one game."""

from bot.store.careers import Career
from bot.store.tallies import Line
from bot.ui.pictures import PlotScene
from bot.ui.screen import Box, Picture, Screen, button_id, lines, paragraphs
from bot.ui.screens.leaderboard import rating_text
from bot.ui.screens.listing import game_menu
from bot.ui.wording import game_name, say
from bot.ui.wording.escaping import escaped


def _ratings(career: Career) -> str:
    own = career.board.own
    return lines(
        say("stats.season", number=career.season, rating=rating_text(own.line if own else Line())),
        own and say("stats.place", place=own.place, listed=career.board.listed),
        say("stats.all_time", rating=rating_text(career.line)) if career.season > 1 else "",
    )


def _record(career: Career) -> str:
    line = career.line
    return lines(
        say("stats.record", wins=line.wins, matches=line.matches, share=line.wins / line.matches),
        say("stats.points", points=line.points),
        "" if career.best_deal is None else say("stats.best_deal", points=career.best_deal),
        say("stats.rummies", count=line.rummies),
        say("stats.streak", streak=career.streak, best=career.best_streak),
    )


def _versus(career: Career) -> str:
    ahead, level, behind = career.versus
    if not any(career.versus):
        return say("stats.never_met")
    return say("stats.versus", ahead=ahead, level=level, behind=behind)


def _plot(ratings: tuple[int, ...], text: str) -> Picture | None:
    if not ratings:
        return None
    facts = {"first": ratings[0], "last": ratings[-1], "low": min(ratings), "high": max(ratings)}
    alt = say("stats.plot", count=len(ratings), **facts)
    return Picture(PlotScene(ratings), alt, instead=paragraphs(text, alt))


def stats_screen(game: str, user_id: int, name: str, career: Career | None, own: bool) -> Screen:
    rows = (game_menu(game, lambda other: button_id("stats", user_id, other)),)
    who = say("stats.who", name=escaped(name))
    if career is None:
        return Screen(say("stats.none", name=who, game=game_name(game)), rows=rows)
    practice = career.against_computers
    text = paragraphs(
        lines(who, _ratings(career)),
        _record(career) if career.line.matches else "",
        say("stats.computers", wins=practice.wins, matches=practice.matches) if practice.matches else "",
        "" if own else _versus(career),
    )
    return Screen(
        box=Box(say("stats.title", game=game_name(game)), text),
        picture=_plot(career.ratings, text),
        rows=rows,
    )
