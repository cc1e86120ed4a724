"""What a server's admins see: its settings and its open tables."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.variants import DEFAULT_GAME, GAMES
from bot.store.settings import RoleUse, ServerSettings
from bot.tables.state import DEFAULT_PACE, PACES
from bot.tables.table import Table
from bot.ui import routes
from bot.ui.routes import Route
from bot.ui.screen import (
    GREY,
    ROW,
    Button,
    Embed,
    MenuItem,
    Screen,
    clip,
    field_menu,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules, notices
from bot.ui.screens.listing import fitted, page_of
from bot.ui.screens.seats import seat_names
from bot.ui.voices import language_name
from bot.wording import Voice, language_of
from bot.wording.escaping import NAME_LENGTH, escaped, tidy

TABLES_A_PAGE = 5
_ROOM_FOR_RULES = 720  # characters, which lets the fullest settings fit one message in text mode


def _rules_lines(voice: Voice, settings: ServerSettings, default_game: str) -> str:
    """List the default game's rules, and those of any other that has been changed, as far as they fit."""
    games = [game for game in GAMES if game == default_game or settings.rules.get(game)]
    told = (
        voice(
            "admin.settings.rules",
            game=voice.game_name(game),
            rules=" · ".join(house_rules.usual_terms(voice, game, settings.rules.get(game))),
        )
        for game in games
    )
    return lines(*(clip(line, _ROOM_FOR_RULES // len(games)) for line in told))


def _channel_item(voice: Voice, channel_id: int, name: str | None) -> MenuItem:
    label = (
        voice("admin.settings.lost_channel", id=channel_id)
        if name is None
        else voice("admin.settings.channel", name=tidy(name))
    )
    return MenuItem(label, routes.AdminRemoveChannel(channel_id))


def settings_screen(
    voice: Voice,
    settings: ServerSettings,
    season: int,
    channel_names: Mapping[int, str],
    warnings: Sequence[str] = (),
    roles_lacking: Sequence[RoleUse] = (),
) -> Screen:
    game, pace = settings.game or DEFAULT_GAME, settings.pace or DEFAULT_PACE
    text = paragraphs(
        lines(
            voice("admin.settings.game", game=voice.game_name(game)),
            voice("admin.settings.pace", pace=voice(f"pace.{pace}")),
        ),
        _rules_lines(voice, settings, game),
        voice(
            f"admin.settings.{'channels' if settings.channels else 'anywhere'}", channels=settings.channels
        ),
        lines(
            voice(
                "admin.settings.language",
                language=language_name(voice, language_of(settings.language, settings.discord_locale)),
            ),
            voice("admin.settings.time_zone", zone=settings.time_zone.replace("_", " "))
            if settings.time_zone
            else voice("admin.settings.no_time_zone"),
            voice("daily.setting", channel=settings.daily_channel) if settings.daily_channel else "",
            voice(f"admin.settings.threads_{'on' if settings.threads else 'off'}"),
            voice("admin.settings.ping_role", role=settings.ping_role) if settings.ping_role else "",
            voice("tournament.role.setting", role=settings.champion_role) if settings.champion_role else "",
            voice("admin.settings.created_roles") if settings.created_roles else "",
        ),
        voice("admin.settings.season", number=season),
    )
    menus = {
        "game": [
            MenuItem(voice.game_name(each), routes.AdminGame(each), chosen=each == game) for each in GAMES
        ],
        "pace": [
            MenuItem(voice(f"pace.{each}"), routes.AdminPace(each), chosen=each == pace) for each in PACES
        ],
        "rules": [MenuItem(voice.game_name(each), routes.AdminRules(each)) for each in GAMES],
        "channel": [_channel_item(voice, id, channel_names.get(id)) for id in settings.channels],
    }
    rows = tuple(
        field_menu(voice(f"admin.settings.which_{name}"), items) for name, items in menus.items() if items
    )
    threads = voice(f"admin.settings.turn_threads_{'off' if settings.threads else 'on'}")
    switches = [Button(threads, routes.AdminThreads(not settings.threads))]
    for use in roles_lacking:
        switches.append(Button(voice(f"admin.settings.create_{use}"), routes.AdminCreateRole(use)))
    if settings.ping_role:
        switches.append(Button(voice("admin.settings.clear_ping_role"), routes.AdminClearPingRole()))
    if settings.champion_role:
        switches.append(Button(voice("tournament.role.clear"), routes.AdminClearChampionRole()))
    if settings.daily_channel:
        switches.append(Button(voice("daily.button.stop"), routes.AdminStopDailyPosts()))
    # If all six apply, the first gives way, as the command has an option that does its job.
    last_row = tuple(switches[-ROW:])
    warned = lines(*(voice("reply.refused", why=each) for each in warnings))
    return Screen(warned, Embed(voice("admin.settings.title"), text, GREY), rows=(*rows, last_row))


def table_entry(voice: Voice, table: Table, limit: int = NAME_LENGTH) -> str:
    state = table.state
    stage, game = voice(f"admin.tables.stage.{state.stage}"), voice.game_name(state.game)
    return lines(
        voice("admin.tables.row", number=table.id, game=game, stage=stage, channel=table.play_channel_id),
        ", ".join(escaped(name, limit) for name in seat_names(voice, state, markup=False)),
    )


def tables_screen(voice: Voice, tables: Sequence[Table], number: int, notice: str = "") -> Screen:
    if not tables:
        return Screen(lines(notice, voice("admin.tables.none")))
    shown, turning = page_of(voice, tables, TABLES_A_PAGE, number, routes.AdminTables)
    ending = tuple(Button(voice("admin.tables.end", number=t.id), routes.AdminAskToEnd(t.id)) for t in shown)

    def build(limit: int) -> Screen:
        embed = Embed(
            voice("admin.tables.title"), paragraphs(*(table_entry(voice, t, limit) for t in shown)), GREY
        )
        return Screen(notice, embed, rows=(ending, *turning))

    return fitted(build)


def question(voice: Voice, about: str, subject: str, yes: Route, no: Route | None = None) -> Screen:
    """Ask before something that cannot be undone, first saying what it would be done to."""
    asked = notices.question(voice, about, yes, no or routes.NeverMind())
    return replace(asked, content=paragraphs(subject, asked.content))
