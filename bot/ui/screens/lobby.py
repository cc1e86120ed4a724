"""The lobby, and the host's private controls for it."""

from bot.ai import LEVELS
from bot.tables import lobby
from bot.tables.clock import Clock
from bot.tables.sitting import PACES, Sitting
from bot.ui.screen import GREY, Box, Button, Option, Row, Screen, Select, button_id, lines, paragraphs
from bot.ui.screens import house_rules
from bot.ui.screens.seats import seat_tag, voice_at


def lobby_screen(table_id: int, sitting: Sitting, clock: Clock) -> Screen:
    voice, seats = voice_at(sitting), range(len(sitting.chairs))
    game, most = voice("game.name"), sitting.variant.seats[-1]
    if sitting.stage == "over":
        return Screen(voice(f"lobby.closed.{'lapsed' if sitting.ending == 'lapsed' else 'other'}", game=game))
    players = [
        voice(
            "lobby.host" if seat == sitting.host else "lobby.seat",
            number=seat + 1,
            seat=seat,
            tag=seat_tag(voice, sitting, seat),
        )
        for seat in seats
    ]
    changed = house_rules.departures(voice, sitting.game, sitting.rules)
    goal = house_rules.goal(voice, sitting.rules)
    terms = lines(
        voice("lobby.length", goal=goal, minutes=lobby.rough_minutes(sitting)),
        voice(f"pace.{sitting.pace}"),
        *(changed or [voice("lobby.standard")]),
        voice(f"lobby.rating.{lobby.unrated_because(sitting) or 'rated'}"),
    )
    full = len(seats) >= most
    first = (
        Button(voice("button.join"), button_id("join", table_id), "primary", disabled=full),
        Button(voice("button.leave"), button_id("leave", table_id)),
        Button(voice("button.start"), button_id("start", table_id), "success"),
    )
    second = (
        Button(voice("button.add_computer"), button_id("add", table_id), disabled=full),
        Button(voice("button.rules"), button_id("setup", table_id)),
    )
    text = paragraphs(lines(*players), terms, voice("lobby.lapses", at=clock.on_wall(sitting.deadline)))
    return Screen(
        voice("lobby.line", game=game, seats=seats),
        Box(voice("lobby.title", game=game, count=len(seats), most=most), text),
        rows=(first, second),
    )


def setup_screen(table_id: int, sitting: Sitting, key: str) -> Screen:
    """Show the rules in force, with menus for the host; `key` is the rule being changed."""
    voice, declared = voice_at(sitting), sitting.variant.house_rules
    rule = next((rule for rule in declared if rule.key == key), declared[0])
    paces = tuple(Option(voice(f"pace.{pace}"), pace, chosen=pace == sitting.pace) for pace in PACES)
    rows: list[Row] = [
        house_rules.rule_menu(voice, sitting.game, button_id("setup", table_id), rule.key),
        house_rules.value_menu(voice, rule, sitting.rules[rule.key], button_id("rule", table_id, rule.key)),
        Select(voice("setup.pace"), button_id("lobby_pace", table_id), paces),
    ]
    hints = voice("button.forbid_hints" if sitting.hints else "button.allow_hints")
    buttons = [
        Button(hints, button_id("hints", table_id, int(not sitting.hints))),
        Button(voice("button.how_to_play"), button_id("rules", sitting.game)),
    ]
    if levels := {chair.level for chair in sitting.chairs if chair.level}:
        options = tuple(
            Option(voice("setup.level", level=voice(f"level.{each}")), each, chosen=levels == {each})
            for each in LEVELS
        )
        rows.append(Select(voice("setup.levels"), button_id("level", table_id), options))
        buttons.append(Button(voice("button.remove_computer"), button_id("remove", table_id)))
    text = paragraphs(house_rules.in_force(voice, sitting.game, sitting.rules), voice("setup.how"))
    return Screen(box=Box(voice("setup.title"), text, GREY), rows=(*rows, tuple(buttons)))
