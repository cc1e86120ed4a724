"""What a server's admins see: its settings, its open tables and the end of a season."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine.variants import DEFAULT_GAME, VARIANTS, variant
from bot.store.servers import ServerSettings
from bot.store.standings import Standing
from bot.tables.sitting import DEFAULT_PACE, PACES
from bot.tables.table import Table
from bot.ui.screen import GREY, Box, Button, Option, Row, Screen, Select, button_id, lines, paragraphs
from bot.ui.screens import house_rules, notices
from bot.ui.screens.leaderboard import Choice, rating_text
from bot.ui.screens.listing import fitted, turn_buttons
from bot.ui.screens.seats import seat_names
from bot.ui.wording import Voice, game_name, say
from bot.ui.wording.escaping import NAME_LENGTH, escaped, tidy

TABLES_A_PAGE = 5


def _rules_line(settings: ServerSettings, game: str) -> str:
    voice, rules = Voice(game), variant(game).rules(settings.rules.get(game))
    told = [house_rules.goal(voice, rules), *house_rules.departures(voice, game, rules)]
    return say("admin.settings.rules", game=game_name(game), rules=" · ".join(told))


def _channel_option(channel_id: int, name: str | None) -> Option:
    if name is None:
        return Option(say("admin.settings.lost_channel", id=channel_id), str(channel_id))
    return Option(say("admin.settings.channel", name=tidy(name)), str(channel_id))


def settings_screen(settings: ServerSettings, season: int, channel_names: Mapping[int, str]) -> Screen:
    game, pace = settings.game or DEFAULT_GAME, settings.pace or DEFAULT_PACE
    text = paragraphs(
        lines(
            say("admin.settings.game", game=game_name(game)),
            say("admin.settings.pace", pace=say(f"pace.{pace}")),
        ),
        lines(*(_rules_line(settings, each) for each in VARIANTS)),
        say(f"admin.settings.{'channels' if settings.channels else 'anywhere'}", channels=settings.channels),
        say("admin.settings.season", number=season),
    )
    menus = {
        "game": [Option(game_name(each), each, chosen=each == game) for each in VARIANTS],
        "pace": [Option(say(f"pace.{each}"), each, chosen=each == pace) for each in PACES],
        "rules": [Option(game_name(each), each) for each in VARIANTS],
        "channel": [_channel_option(id, channel_names.get(id)) for id in settings.channels],
    }
    rows = tuple(
        Select(say(f"admin.settings.which_{name}"), button_id(f"admin_{name}"), tuple(options))
        for name, options in menus.items()
        if options
    )
    return Screen(box=Box(say("admin.settings.title"), text, GREY), rows=rows)


def rules_screen(settings: ServerSettings, game: str, key: str) -> Screen:
    """Show the rules that a game's new tables start with; `key` is the rule being changed."""
    voice, declared = Voice(game), variant(game).house_rules
    rules = variant(game).rules(settings.rules.get(game))
    rule = next((rule for rule in declared if rule.key == key), declared[0])
    rows: tuple[Row, ...] = (
        house_rules.rule_menu(voice, game, button_id("admin_rules", game), rule.key),
        house_rules.value_menu(voice, rule, rules[rule.key], button_id("admin_rule", game, rule.key)),
        (Button(say("admin.rules.back"), button_id("admin_settings")),),
    )
    text = paragraphs(house_rules.in_force(voice, game, rules), voice("setup.how"))
    return Screen(box=Box(say("admin.rules.title", game=game_name(game)), text, GREY), rows=rows)


def table_entry(table: Table, limit: int = NAME_LENGTH) -> str:
    sitting = table.sitting
    stage, game = say(f"admin.tables.stage.{sitting.stage}"), game_name(sitting.game)
    return lines(
        say("admin.tables.row", number=table.id, game=game, stage=stage, channel=table.channel_id),
        ", ".join(escaped(name, limit) for name in seat_names(sitting, markup=False)),
    )


def tables_screen(tables: Sequence[Table], number: int, notice: str = "") -> Screen:
    if not tables:
        return Screen(lines(notice, say("admin.tables.none")))
    last = (len(tables) - 1) // TABLES_A_PAGE + 1
    number = min(max(1, number), last)
    shown = tables[(number - 1) * TABLES_A_PAGE :][:TABLES_A_PAGE]
    ending = tuple(Button(say("admin.tables.end", number=t.id), button_id("admin_end", t.id)) for t in shown)
    turning = tuple(turn_buttons(number, number < last, partial(button_id, "admin_tables")))

    def build(limit: int) -> Screen:
        box = Box(say("admin.tables.title"), paragraphs(*(table_entry(t, limit) for t in shown)), GREY)
        return Screen(notice, box, rows=tuple(filter(None, (ending, turning))))

    return fitted(build)


def question(about: str, subject: str, yes: str, no: str = button_id("never_mind")) -> Screen:
    """Ask before something that cannot be undone, first saying what it would be done to."""
    asked = notices.question(say, about, yes, no)
    return replace(asked, content=paragraphs(subject, asked.content))


def season_announcement(ended: int, champions: Mapping[str, Standing]) -> Screen:
    crowned = [
        say(
            "admin.season.champion" if champion.line.rated else "admin.season.champion_unrated",
            name=escaped(champion.name),
            game=game_name(game),
            rating=rating_text(champion.line),
            wins=champion.line.wins,
        )
        for game, champion in champions.items()
    ]
    opening = say("admin.season.announcement", old=ended, new=ended + 1)
    if not champions:
        return Screen(lines(opening, say("admin.season.nobody")))
    final = Choice(next(iter(champions)), period=str(ended)).id()
    return Screen(lines(opening, *crowned), rows=((Button(say("admin.season.final", number=ended), final),),))
