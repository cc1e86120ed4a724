"""The lobby, and the host's private controls for it."""

from functools import partial

from bot.ai import LEVELS
from bot.tables import lobby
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
from bot.ui.screens import house_rules
from bot.ui.screens.seats import seat_tag, voice_at


def lobby_screen(table_id: int, state: TableState, clock: Clock) -> Screen:
    voice, seats = voice_at(state), range(len(state.chairs))
    game, most = voice("game.name"), state.variant.seats[-1]
    if state.stage == "over":
        return Screen(voice(f"lobby.closed.{'lapsed' if state.ending == 'lapsed' else 'other'}", game=game))
    players = [
        voice(
            "lobby.host" if seat == state.host else "lobby.seat",
            number=seat + 1,
            seat=seat,
            tag=seat_tag(voice, state, seat),
        )
        for seat in seats
    ]
    changed = house_rules.departures(voice, state.game, state.rules)
    goal = house_rules.goal(voice, state.rules)
    terms = lines(
        voice("lobby.length", goal=goal, minutes=lobby.rough_minutes(state)),
        voice(f"pace.{state.pace}"),
        *(changed or [voice("lobby.standard")]),
        voice(f"lobby.rating.{lobby.unrated_because(state) or 'rated'}"),
    )
    full = len(seats) >= most
    first = (
        Button(voice("button.join"), routes.Join(table_id), "primary", disabled=full),
        Button(voice("button.leave"), routes.AskToLeave(table_id)),
        Button(voice("button.start"), routes.Start(table_id), "success"),
    )
    second = (
        Button(voice("button.add_computer"), routes.AddComputer(table_id), disabled=full),
        Button(voice("button.rules"), routes.Setup(table_id)),
    )
    text = paragraphs(lines(*players), terms, voice("lobby.lapses", at=clock.on_wall(state.deadline)))
    return Screen(
        voice("lobby.line", game=game, seats=seats),
        Embed(voice("lobby.title", game=game, count=len(seats), most=most), text),
        rows=(first, second),
    )


def setup_screen(table_id: int, state: TableState, key: str | None) -> Screen:
    """Show the rules in force, with menus for the host; `key` is the rule being changed."""
    voice, declared = voice_at(state), state.variant.house_rules
    rule = next((rule for rule in declared if rule.key == key), declared[0])
    paces = [
        MenuItem(voice(f"pace.{pace}"), routes.SetPace(table_id, pace), chosen=pace == state.pace)
        for pace in PACES
    ]
    rows: list[Row] = [
        house_rules.rule_menu(voice, state.game, partial(routes.Setup, table_id), rule.key),
        house_rules.value_menu(
            voice, rule, state.rules[rule.key], partial(routes.SetRule, table_id, rule.key)
        ),
        field_menu(voice("setup.pace"), paces),
    ]
    hints = voice("button.forbid_hints" if state.hints else "button.allow_hints")
    buttons = [
        Button(hints, routes.SetHints(table_id, not state.hints)),
        Button(voice("button.how_to_play"), routes.Rules(state.game)),
    ]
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
    text = paragraphs(house_rules.in_force(voice, state.game, state.rules), voice("setup.how"))
    return Screen(embed=Embed(voice("setup.title"), text, GREY), rows=(*rows, tuple(buttons)))
