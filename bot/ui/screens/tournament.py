"""A tournament's one public message, from sign-up to podium, and its private pages of standings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tables import lobby
from bot.tournaments import schedule
from bot.tournaments.standings import WIN, Standing, champions, points_shown, standings
from bot.tournaments.state import NAME_LIMIT, Player, Terms, TournamentState
from bot.tournaments.tournament import Tournament
from bot.ui import routes
from bot.ui.pictures import PodiumScene, PodiumStep
from bot.ui.screen import (
    GOLD,
    GREEN,
    GREY,
    LABEL_LIMIT,
    Button,
    Embed,
    Picture,
    Screen,
    button_rows,
    clip,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules, nights
from bot.ui.screens.listing import fitted, page_of
from bot.ui.screens.my_games import link
from bot.ui.screens.names import member_name, short_name
from bot.wording import Voice
from bot.wording.escaping import NAME_LENGTH, escaped

ROWS = 12  # of the public message
ROWS_A_PAGE = 16
_NAMES_SHOWN, _SHORT_NAME = 30, 20
_LINKS = 10
_PODIUM = 3
_BUTTON_ROWS = 5


class Names(NamedTuple):
    """Names a tournament's players."""

    state: TournamentState
    tags: Mapping[int, str]  # by user, for those who share a name

    def of(self, voice: Voice, player: Player, limit: int = NAME_LENGTH) -> str:
        who = self.state.people[player]
        return member_name(voice, who.name, self.tags.get(who.id, ""), limit) if who else voice("name.erased")

    def plain(self, voice: Voice, player: Player) -> str:
        who = self.state.people[player]
        return short_name(voice, who.name, self.tags.get(who.id, "")) if who else voice("name.erased")


def title_of(voice: Voice, terms: Terms, markup: bool = True, limit: int = NAME_LIMIT) -> str:
    key = "tournament.named" if terms.name else "tournament.unnamed"
    name = escaped(terms.name, limit) if markup else terms.name
    return voice(key, name=name, game=voice.game_name(terms.game))


def _duration(voice: Voice, terms: Terms, players: int) -> str:
    if terms.fewest <= players < terms.seats:
        terms = replace(terms, seats=players)
    if terms.pace == "slow":
        turns = terms.rounds * schedule.turns_a_round(terms) / terms.seats
        return voice("tournament.sign_up.turns", turns=max(5, 5 * round(turns / 5)))
    minutes = max(5, 5 * round(schedule.expected_seconds(terms) / 300))
    if minutes < 120:
        return voice("tournament.sign_up.minutes", minutes=minutes)
    return voice("tournament.sign_up.hours", hours=round(minutes / 60))


def _entry_buttons(voice: Voice, tournament: Tournament) -> list[Button]:
    join = Button(voice("button.join"), routes.JoinTournament(tournament.id), "primary")
    return [
        nights.check_in_button(voice, tournament) if tournament.state.check_in else join,
        Button(voice("button.leave"), routes.LeaveTournament(tournament.id)),
    ]


def _sign_up(voice: Voice, tournament: Tournament, names: Names, may_call: bool) -> Screen:
    state, terms = names.state, names.state.terms
    voice, table, count = voice.about(terms.game), schedule.full_table(terms), len(state.entrants)
    shown = [names.of(voice, player, _SHORT_NAME) for player in range(min(count, _NAMES_SHOWN))]
    if state.check_in:
        awaited = state.awaited
        shown = [name if at in awaited else voice("night.here", name=name) for at, name in enumerate(shown)]
    listing = "nobody" if not count else "players" if count == len(shown) else "many_players"
    text = paragraphs(
        voice(
            f"tournament.sign_up.{listing}",
            count=count,
            names=voice.join(shown) if count == len(shown) else ", ".join(shown),
            more=count - len(shown),
        ),
        lines(
            _duration(voice, terms, count),
            voice("tournament.sign_up.format", rounds=terms.rounds, seats=terms.seats),
            voice("tournament.sign_up.match", goal=house_rules.goal(voice, table.rules)),
            voice(f"pace.{terms.pace}"),
            *house_rules.departures(voice, terms.game, table.rules),
            voice(f"lobby.rating.{lobby.unrated_because(table) or 'rated'}"),
        ),
    )
    buttons = _entry_buttons(voice, tournament)
    if not (content := nights.timetable(voice, tournament)):
        content = lines(
            voice("tournament.sign_up.open", name=escaped(state.organiser.name))
            if state.organiser
            else voice("tournament.sign_up.unorganised"),
            voice("night.fell_short") if state.fell_short else "",
        )
        buttons.append(Button(voice("button.start"), routes.StartTournament(tournament.id), "success"))
    rows = [tuple(buttons)]
    if may_call:
        rows.append(
            (
                Button(voice("button.ping"), routes.CallToTournament(tournament.id)),
                Button(voice("button.ping_me"), routes.TogglePingRole()),
            )
        )
    return Screen(content, Embed(title_of(voice, terms), text), rows=tuple(rows))


def _status(voice: Voice, tournament: Tournament, names: Names, rows: Sequence[Standing]) -> str:
    state = names.state
    progress = {"round": len(state.rounds), "rounds": state.terms.rounds}
    if state.stage == "cancelled":
        playing_on = voice("tournament.now.playing_on") if state.unfinished else ""
        return lines(
            voice(f"tournament.cancelled.{state.cancellation}"),
            playing_on,
            nights.series_end(voice, tournament),
        )
    if state.stage == "round":
        return voice("tournament.now.round", **progress)
    if state.stage == "break":
        why = "break" if len(state.active) >= state.terms.fewest else "too_few"
        return voice(f"tournament.now.{why}", **progress, at=tournament.deadline_on_wall)
    winners = [state.people[player] for player in champions(rows)][:ROWS]
    who = voice.join([f"<@{person.id}>" if person else voice("name.erased") for person in winners])
    key = "no_champion" if not winners else "champion" if len(winners) == 1 else "champions"
    if key == "champion" and rows[1].points == rows[0].points:
        key = "champion_on_tie_break"
    again = voice("tournament.now.decided_again") if state.title_changes else ""
    return lines(voice(f"tournament.now.{key}", who=who), again)


def _row(voice: Voice, names: Names, row: Standing, limit: int = NAME_LENGTH) -> str:
    status = "in" if names.state.is_over else names.state.entrants[row.player].status
    name = names.of(voice, row.player, limit)
    return voice(f"tournament.row.{status}", place=row.place, name=name, points=points_shown(row.points))


def _notes(voice: Voice, tournament: Tournament, names: Names) -> str:
    """Tell where to watch a round and who sits it out or, in a break, how the dropped come back."""
    state = names.state
    if state.stage == "break" and any(entrant.status == "dropped" for entrant in state.entrants):
        return voice("tournament.now.dropped")
    if state.stage != "round":
        return ""
    tables, bye = tournament.tables_in_play, state.rounds[-1].bye
    links = [
        voice("tournament.now.link", number=table.id, link=link(table, lasting=True)) for table in tables
    ]
    return lines(
        voice("tournament.now.watch", links=" · ".join(links[:_LINKS])) if links else "",
        voice("tournament.more", count=len(links) - _LINKS) if len(links) > _LINKS else "",
        "" if bye is None else voice("tournament.now.bye", name=names.of(voice, bye)),
    )


def _podium(voice: Voice, names: Names, rows: Sequence[Standing]) -> Picture:
    best = [(names.plain(voice, row.player), row.place, points_shown(row.points)) for row in rows[:_PODIUM]]
    told = [
        voice("tournament.row.step", name=name, place=place, points=points) for name, place, points in best
    ]
    scene = PodiumScene(tuple(PodiumStep(name, place, voice.number(points)) for name, place, points in best))
    return Picture(scene, voice("tournament.row.podium", places=" ".join(told)))


def public_screen(
    voice: Voice,
    tournament: Tournament,
    names: Names,
    role_trouble: Refusal | None = None,
    *,
    may_call: bool = False,
) -> Screen:
    """`may_call` says whether the server has a ping role."""
    state = names.state
    if state.stage == "sign_up":
        return _sign_up(voice, tournament, names, may_call)
    rows = standings(len(state.entrants), state.rounds)
    status = _status(voice, tournament, names, rows)
    if not state.rounds:
        return Screen(status)
    winners = champions(rows) if state.stage == "finished" else []
    listed = rows if any(seating.finishes for seating in state.seatings()) else []
    text = paragraphs(
        _notes(voice, tournament, names),
        lines(
            *(_row(voice, names, row) for row in listed[:ROWS]),
            voice("tournament.more", count=len(listed) - ROWS) if len(listed) > ROWS else "",
        ),
    )
    colour = GOLD if winners else GREY if state.is_over else GREEN
    buttons = [] if state.is_over or state.in_last_round else _entry_buttons(voice, tournament)
    if listed:
        buttons.append(Button(voice("tournament.button.standings"), routes.Standings(tournament.id)))
    return Screen(
        lines(
            status, voice("tournament.role.trouble", why=voice.refusal(role_trouble)) if role_trouble else ""
        ),
        Embed(title_of(voice, state.terms), text, colour, voice("tournament.scoring", win=WIN)),
        _podium(voice, names, rows) if winners else None,
        (tuple(buttons),) if buttons else (),
        pings=tuple(who.id for player in winners[:ROWS] if (who := state.people[player])),
    )


def which_screen(
    voice: Voice, tournaments: Sequence[Tournament], route: Callable[[int], routes.Route]
) -> Screen:
    """Ask which of a channel's tournaments a command means."""

    def entry(number: int, state: TournamentState, limit: int) -> str:
        title = title_of(voice, state.terms, limit=limit)
        if state.night and not state.rounds:
            return voice("tournament.which.night", number=number, title=title, at=state.night.at)
        return voice(
            "tournament.which.playing" if state.rounds else "tournament.which.sign_up",
            number=number,
            title=title,
            name=escaped(state.organiser.name, limit) if state.organiser else voice("name.erased"),
        )

    numbered = list(enumerate(tournaments, 1))
    buttons = [
        Button(clip(f"{number}. {title_of(voice, each.state.terms, False)}", LABEL_LIMIT), route(each.id))
        for number, each in numbered
    ]

    def build(limit: int) -> Screen:
        told = (entry(number, each.state, limit) for number, each in numbered)
        rows = button_rows(buttons, ceil(len(buttons) / _BUTTON_ROWS))
        return Screen(lines(voice("tournament.which.ask"), *told), rows=rows)

    return fitted(build)


def standings_screen(
    voice: Voice, tournament: Tournament, names: Names, user_id: int, page: int | None
) -> Screen:
    """Return a page of the standings with the tie-breaks, by default the one that the viewer is on."""
    state = names.state
    if not state.rounds:
        return public_screen(voice, tournament, names)
    rows, own = standings(len(state.entrants), state.rounds), state.player_of(user_id)
    own_page = next((at // ROWS_A_PAGE + 1 for at, row in enumerate(rows) if row.player == own), 1)
    route = partial(routes.Standings, tournament.id)
    shown, turning = page_of(voice, rows, ROWS_A_PAGE, page or own_page, route)
    table = tournament.table_of(user_id)
    content = lines(
        _status(voice, tournament, names, rows),
        voice("tournament.now.your_table", link=link(table)) if table else "",
    )

    if not any(seating.finishes for seating in state.seatings()):
        return Screen(content)

    def detailed(row: Standing, limit: int) -> str:
        figures = {"opposition": float(row.opposition), "margin": round(row.margin)}
        line = voice("tournament.row.detail", row=_row(voice, names, row, limit), **figures)
        return voice("tournament.row.own", row=line) if row.player == own else line

    def build(limit: int) -> Screen:
        text = lines(f"*{voice('tournament.row.legend')}*", *(detailed(row, limit) for row in shown))
        embed = Embed(title_of(voice, state.terms), text, GREY)
        return Screen(content, embed, rows=turning)

    return fitted(build)
