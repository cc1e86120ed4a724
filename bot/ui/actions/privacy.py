"""A member's own data. These act on whoever taps, so their buttons carry nothing."""

import asyncio

import msgspec

from bot.caches import clear_table_caches
from bot.store.preferences import DEFAULTS
from bot.ui import routes
from bot.ui.context import Context
from bot.ui.limits import ERASURES
from bot.ui.screen import Screen
from bot.ui.screens import downloads, notices
from bot.ui.screens.privacy import privacy_screen
from bot.ui.services import Services


async def explain(ctx: Context) -> None:
    await ctx.private(privacy_screen(ctx.voice))


async def export(ctx: Context) -> None:
    servers = await ctx.store.privacy.held_on(ctx.user_id)
    held = {"user_id": str(ctx.user_id), "preferences": ctx.preferences, "servers": servers}
    content = msgspec.json.format(msgspec.json.encode(held))
    file = await asyncio.to_thread(downloads.packed, "my-data.json", content)
    await ctx.private(Screen(ctx.voice("privacy.exported"), file=file))


async def ask_to_erase(ctx: Context) -> None:
    await ctx.show(notices.question(ctx.voice, "erase", routes.Erase(), routes.NeverMind()))


async def _erase(services: Services, user_id: int) -> None:
    await services.tournament_publisher.champion_roles.take_back(user_id)
    # Tournaments and tables go first: one that still knew the member would store their name again.
    await services.tournaments.forget(user_id)
    await services.registry.forget(user_id)
    await services.store.preferences.set(user_id, DEFAULTS)
    await services.store.privacy.erase(user_id)
    clear_table_caches()


async def erase(ctx: Context) -> None:
    if ctx.preferences != DEFAULTS or await ctx.store.privacy.knows(ctx.user_id):
        ctx.spend(ERASURES, ctx.user_id)
        await asyncio.shield(ctx.services.tasks.start(_erase(ctx.services, ctx.user_id)))
    await ctx.show(Screen(ctx.voice("privacy.erased")))
