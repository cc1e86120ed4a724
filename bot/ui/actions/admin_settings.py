"""An admin's say over tables: what new ones start with, where they open, and ending them."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from bot.engine.house_rules import Value, amended
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import servers
from bot.store.servers import ServerSettings
from bot.tables.refusals import Why
from bot.tables.sitting import PACES
from bot.ui.actions.authority import for_admins
from bot.ui.actions.refusals import Objection
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import OPTIONS, button_id
from bot.ui.screens import admin
from bot.ui.screens.house_rules import read_rules
from bot.ui.wording import say


async def _settings(call: Call) -> ServerSettings:
    return await call.desk.db.read(partial(servers.settings, guild_id=call.guild_id))


async def _change(call: Call, step: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
    return await call.desk.db.write(partial(servers.change, guild_id=call.guild_id, step=step))


@for_admins
async def settings(call: Call, game: str | None = None, pace: str | None = None) -> None:
    """Set the defaults that are given, and show every setting."""
    if pace and pace not in PACES:
        raise Refusal(Why.UNKNOWN_BUTTON)
    if game or pace:
        game = game and variant(game).key
        await _change(call, lambda now: replace(now, game=game or now.game, pace=pace or now.pace))
    season = await call.desk.db.read(partial(servers.season, guild_id=call.guild_id))
    guild = call.interaction.guild
    names = {channel.id: channel.name for channel in guild.channels} if guild else {}
    await call.show(admin.settings_screen(await _settings(call), season, names))


@for_admins
async def set_pace(call: Call, pace: str) -> None:
    await settings(call, pace=pace)


@for_admins
async def channels(call: Call, remove: int | None = None, allow: int | None = None) -> None:
    def step(now: ServerSettings) -> ServerSettings:
        listed = tuple(id for id in dict.fromkeys((*now.channels, allow)) if id and id != remove)
        if len(listed) > OPTIONS:
            raise Refusal(Objection.TOO_MANY_CHANNELS, count=OPTIONS)
        return replace(now, channels=listed)

    if allow or remove:
        await _change(call, step)
    await settings(call)


async def _set_rules(call: Call, game: str, given: Mapping[str, Value], key: str = "") -> None:
    chosen = variant(game)

    def step(now: ServerSettings) -> ServerSettings:
        rules, standard = chosen.rules(amended(now.rules.get(game, {}), given)), chosen.rules()
        changed = {name: value for name, value in rules.items() if value != standard[name]}
        return replace(now, rules={**now.rules, game: changed})

    await call.show(admin.rules_screen(await (_change(call, step) if given else _settings(call)), game, key))


@for_admins
async def typed_rules(call: Call, game: str | None, text: str) -> None:
    await _set_rules(call, game or (await _settings(call)).game or DEFAULT_GAME, read_rules(text))


@for_admins
async def show_rules(call: Call, game: str, key: str = "") -> None:
    await _set_rules(call, game, {}, key)


@for_admins
async def set_rule(call: Call, game: str, key: str, value: str) -> None:
    await _set_rules(call, game, {key: value}, key)


@for_admins
async def tables(call: Call, number: int = 1) -> None:
    await call.show(admin.tables_screen(call.lounge.in_guild(call.guild_id), number))


@for_admins
async def ask_to_end(call: Call, table_id: int) -> None:
    subject = admin.table_entry(call.lounge.find(call.guild_id, table_id))
    yes, no = button_id("admin_ended", table_id), button_id("admin_tables", 1)
    await call.show(admin.question("end", subject, yes, no))


@for_admins
async def end(call: Call, table_id: int) -> None:
    await call.lounge.end(call.table_for(table_id))
    await call.show(admin.tables_screen(call.lounge.in_guild(call.guild_id), 1, say("vote.ended")))


BUTTONS: Buttons = {
    "admin_settings": settings,
    "admin_game": settings,
    "admin_pace": set_pace,
    "admin_channel": channels,
    "admin_rules": show_rules,
    "admin_rule": set_rule,
    "admin_tables": tables,
    "admin_end": ask_to_end,
    "admin_ended": end,
}
