"""Changing how a member sees the game."""

from msgspec.structs import replace

from bot.engine.refusals import Refusal
from bot.tables.refusals import Why
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screens.guides import preferences_screen


async def change(call: Call, /, **changes: object) -> None:
    """Apply the changes that are not None, and show the result."""
    liked = replace(call.preferences, **{key: value for key, value in changes.items() if value is not None})
    if liked != call.preferences:
        await call.desk.preferences.set(call.user_id, liked)
        if table := call.lounge.seated_at(call.channel_id, call.user_id):
            call.desk.panels.follow(table)
    await call.show(preferences_screen(liked))


async def prefer(call: Call, key: str, value: str) -> None:
    allowed = ("suit", "rank") if key == "sort" else ("on", "off")
    if key not in call.preferences.__struct_fields__ or value not in allowed:
        raise Refusal(Why.UNKNOWN_BUTTON)
    await change(call, **{key: value if key == "sort" else value == "on"})


async def show(call: Call, table_id: int) -> None:
    """Open the preferences beside a panel."""
    await call.private(preferences_screen(call.preferences))


BUTTONS: Buttons = {"prefer": prefer, "preferences": show}
