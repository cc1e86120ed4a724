"""A member's record at one game."""

from bot.store.scores.counting import Line
from bot.store.scores.stats import Stats
from bot.ui import routes
from bot.ui.pictures import PlotScene
from bot.ui.screen import Embed, Picture, Screen, lines, paragraphs
from bot.ui.screens.leaderboard import rating_text
from bot.ui.screens.listing import game_menu
from bot.wording import game_name, say
from bot.wording.escaping import escaped


def _ratings(stats: Stats) -> str:
    own = stats.board.own
    return lines(
        say("stats.season", number=stats.season, rating=rating_text(own.line if own else Line())),
        own and say("stats.place", place=own.place, listed=stats.board.listed),
        say("stats.all_time", rating=rating_text(stats.line)) if stats.season > 1 else "",
    )


def _record(stats: Stats) -> str:
    line = stats.line
    return lines(
        say("stats.record", wins=line.wins, matches=line.matches, share=line.wins / line.matches),
        say("stats.points", points=line.points),
        "" if stats.best_deal is None else say("stats.best_deal", points=stats.best_deal),
        say("stats.rummies", count=line.rummies),
        say("stats.streak", streak=stats.streak, best=stats.best_streak),
    )


def _versus(stats: Stats) -> str:
    ahead, level, behind = stats.versus
    if not any(stats.versus):
        return say("stats.never_met")
    return say("stats.versus", ahead=ahead, level=level, behind=behind)


def _plot(ratings: tuple[int, ...], text: str) -> Picture | None:
    if not ratings:
        return None
    facts = {"first": ratings[0], "last": ratings[-1], "low": min(ratings), "high": max(ratings)}
    alt = say("stats.plot", count=len(ratings), **facts)
    return Picture(PlotScene(ratings), alt, instead=paragraphs(text, alt))


def stats_screen(game: str, user_id: int, name: str, stats: Stats | None, own: bool) -> Screen:
    rows = (game_menu(game, lambda other: routes.Stats(user_id, other)),)
    who = say("stats.who", name=escaped(name))
    if stats is None:
        return Screen(say("stats.none", name=who, game=game_name(game)), rows=rows)
    practice = stats.against_computers
    text = paragraphs(
        lines(who, _ratings(stats)),
        _record(stats) if stats.line.matches else "",
        say("stats.computers", wins=practice.wins, matches=practice.matches) if practice.matches else "",
        "" if own else _versus(stats),
    )
    return Screen(
        embed=Embed(say("stats.title", game=game_name(game)), text),
        picture=_plot(stats.ratings, text),
        rows=rows,
    )
