"""A member's own data. These act on whoever taps, so their buttons carry nothing."""

import asyncio

import msgspec

from bot.store import privacy
from bot.store.preferences import DEFAULTS
from bot.ui.call import Call
from bot.ui.desk import Buttons, Desk
from bot.ui.screen import Screen, button_id
from bot.ui.screens import downloads, notices
from bot.ui.screens.privacy import privacy_screen
from bot.ui.wording import say
from bot.ui.wording.escaping import escaped


async def explain(call: Call) -> None:
    await call.private(privacy_screen())


async def export(call: Call) -> None:
    servers = await call.desk.db.read(lambda db: privacy.held_on(db, call.user_id))
    held = {"user_id": str(call.user_id), "preferences": call.preferences, "servers": servers}
    content = msgspec.json.format(msgspec.json.encode(held))
    file = await asyncio.to_thread(downloads.packed, "my-data.json", content)
    await call.private(Screen(say("privacy.exported"), file=file))


async def ask_to_erase(call: Call) -> None:
    await call.show(notices.question(say, "erase", button_id("privacy_erased"), button_id("never_mind")))


async def _erase(desk: Desk, user_id: int) -> None:
    # Open tables go first: one that still knew the member would store their name again.
    await desk.lounge.forget(user_id)
    await desk.preferences.set(user_id, DEFAULTS)
    await privacy.erase(desk.db, user_id)
    escaped.cache_clear()


async def erase(call: Call) -> None:
    await asyncio.shield(call.desk.chores.start(_erase(call.desk, call.user_id)))
    await call.show(Screen(say("privacy.erased")))


BUTTONS: Buttons = {"privacy_export": export, "privacy_erase": ask_to_erase, "privacy_erased": erase}
