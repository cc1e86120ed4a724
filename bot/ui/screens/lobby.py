"""The lobby, and the host's private controls for it."""

from collections.abc import Sequence
from functools import partial

from bot.ai import LEVELS
from bot.tables import length, lobby, partners, playable
from bot.tables.clock import Clock
from bot.tables.state import PACES, TableState
from bot.ui import routes
from bot.ui.screen import (
    GREY,
    Button,
    Embed,
    MenuItem,
    Row,
    Screen,
    field_menu,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules, rule_menus
from bot.ui.screens.names import mentions
from bot.ui.screens.seats import seat_tag, voice_at
from bot.ui.screens.shuffles import with_proof
from bot.wording import Voice


def _length(voice: Voice, state: TableState) -> str:
    """Estimate a live match in minutes, and a slow one, whose turns take any time, in turns."""
    goal, turns = house_rules.goal(voice, state.rules), length.expected_turns(state)
    slow = state.policy.is_slow
    step, counts = (10, turns) if slow else (5, [each * length.SECONDS_A_TURN / 60 for each in turns])
    least, most = (max(step, step * round(each / step)) for each in counts)
    unit, spread = "turns" if slow else "minutes", "about" if most <= least * 1.25 else "between"
    return voice(f"lobby.{unit}.{spread}", goal=goal, least=least, most=most)


def _side(voice: Voice, state: TableState, seat: int) -> str:
    """Name the side that a player has chosen or, once the table is full, has."""
    side = state.sides[seat] if state.has_partners else state.chairs[seat].side
    key = "lobby.given_side" if state.chairs[seat].side is None else "lobby.side"
    return "" if side is None else voice(key, side=side)


def _seating_notice(voice: Voice, state: TableState) -> str:
    """Say why those seated could not start, unless it is plain that one player is too few."""
    if refusal := lobby.obstacle(state):  # which a player's leaving can cause
        return voice("reply.refused", why=voice.refusal(refusal))
    fewest = playable.fewest_seats(state.variant, state.rules)
    return voice("setup.fewest", count=fewest) if fewest > max(2, len(state.chairs)) else ""


def _terms(voice: Voice, state: TableState) -> str:
    return lines(
        _length(voice, state),
        voice(f"pace.{state.pace}"),
        *(house_rules.departures(voice, state.game, state.rules) or [voice("lobby.standard")]),
        voice(f"lobby.rating.{lobby.unrated_because(state) or 'rated'}"),
    )


def new_terms_screen(
    voice: Voice, table_id: int, state: TableState, told: Sequence[int], link: str
) -> Screen:
    """Tell those who joined a lobby that its host has changed the terms."""
    voice = voice_at(voice, state)
    who = voice.join(mentions(told))
    text = paragraphs(
        voice("lobby.new_terms", who=who, seat=state.host, number=table_id),
        _terms(voice, state),
        voice("lobby.latest_terms", link=link),
    )
    return Screen(text, pings=tuple(told))


def joined_screen(voice: Voice, state: TableState, host_id: int, seat: int, link: str) -> Screen:
    """Tell a host who may have looked away that someone has joined, and whether the match has begun."""
    key = "lobby.tell_host.begun" if state.started else "lobby.tell_host.waiting"
    return Screen(voice(key, who=f"<@{host_id}>", seat=seat, link=link), pings=(host_id,))


def lobby_screen(voice: Voice, table_id: int, state: TableState, clock: Clock) -> Screen:
    voice, seats = voice_at(voice, state), range(len(state.chairs))
    game, most = voice("game.name"), state.variant.seats[-1]
    if state.stage == "over":
        return Screen(voice(f"lobby.closed.{'lapsed' if state.ending == 'lapsed' else 'other'}", game=game))
    sides = dict.fromkeys(partners.full_sides(state))
    players = [
        voice(
            "lobby.host" if seat == state.host else "lobby.seat",
            number=seat + 1,
            seat=seat,
            tag=seat_tag(voice, state, seat),
            side=_side(voice, state, seat),
        )
        for seat in seats
    ]
    terms = lines(voice("lobby.partners") if sides else "", _terms(voice, state))
    full = len(seats) >= most
    rows = [
        (
            Button(
                voice("button.join"), routes.Join(table_id), "primary", disabled=full and not state.invited
            ),
            Button(voice("button.leave"), routes.AskToLeave(table_id)),
            Button(voice("button.start"), routes.Start(table_id), "success"),
        ),
        (
            Button(voice("button.add_computer"), routes.AddComputer(table_id), disabled=full),
            Button(voice("button.rules"), routes.Setup(table_id)),
        ),
    ]
    if sides:
        rows.append(
            tuple(
                Button(voice("button.side", side=side), routes.ChooseSide(table_id, side)) for side in sides
            )
        )
    if state.has_ping_role:
        rows.append(
            (
                Button(voice("button.ping"), routes.PingRole(table_id), disabled=full),
                Button(voice("button.ping_me"), routes.TogglePingRole()),
            )
        )
    lapses = lines(
        voice("lobby.starts_itself") if state.policy.is_slow and not full else "",
        voice("lobby.lapses", at=clock.on_wall(state.deadline)),
    )
    text = paragraphs(lines(*players), terms, lines(_seating_notice(voice, state), lapses))
    seated = [seat for seat in seats if seat not in state.invited]
    invited = mentions(state.user_ids(state.invited))
    return Screen(
        lines(
            voice("lobby.line", game=game, seats=seated),
            voice("lobby.invited", who=voice.join(invited)) if invited else "",
        ),
        Embed(
            voice("lobby.title", game=game, count=len(seats), most=most),
            text,
            footer=with_proof(voice, state, voice("table.number", number=table_id)),
        ),
        rows=tuple(rows),
    )


def setup_screen(voice: Voice, table_id: int, state: TableState, key: str | None) -> Screen:
    """Give the host menus for the table or, if `key` is a rule, for that rule and its group."""
    voice, chosen = voice_at(voice, state), rule_menus.chosen_rule(state.game, key)
    show, change = partial(routes.Setup, table_id), partial(routes.SetRule, table_id)
    rows: list[Row] = [*rule_menus.menus(voice, state.game, state.rules, chosen, show, change)]
    how_to_play = Button(voice("button.how_to_play"), routes.Rules(state.game))
    text = paragraphs(_seating_notice(voice, state), rule_menus.text(voice, state.game, state.rules, chosen))
    embed = Embed(voice("setup.title"), text, GREY)
    if chosen:
        back = Button(voice("setup.back"), routes.Setup(table_id))
        return Screen(embed=embed, rows=(*rows, (back, how_to_play)))
    paces = [
        MenuItem(voice(f"pace.{pace}"), routes.SetPace(table_id, pace), chosen=pace == state.pace)
        for pace in PACES
    ]
    rows.append(field_menu(voice("setup.pace"), paces))
    hints = voice("button.forbid_hints" if state.hints_allowed else "button.allow_hints")
    buttons = [Button(hints, routes.SetHints(table_id, not state.hints_allowed)), how_to_play]
    if levels := {chair.level for chair in state.chairs if chair.level}:
        items = [
            MenuItem(
                voice("setup.level", level=voice(f"level.{each}")),
                routes.SetLevel(table_id, each),
                chosen=levels == {each},
            )
            for each in LEVELS
        ]
        rows.append(field_menu(voice("setup.levels"), items))
        buttons.append(Button(voice("button.remove_computer"), routes.RemoveComputer(table_id)))
    if state.invited:
        buttons.append(Button(voice("button.free_seats"), routes.FreeHeldSeats(table_id)))
    return Screen(embed=embed, rows=(*rows, tuple(buttons)))
