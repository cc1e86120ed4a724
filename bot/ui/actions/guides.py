"""Explaining the games and the bot."""

from msgspec.structs import replace

from bot.engine.variants import DEFAULT_GAME, variant
from bot.store import servers
from bot.ui.call import Call
from bot.ui.desk import Buttons
from bot.ui.screen import CONTENT_LIMIT, Screen, length, paragraphs
from bot.ui.screens import guides


async def rules(call: Call, game: str | None = None) -> None:
    """Explain a game: by default the caller's own, with the rules in force at their table."""
    here = call.lounge.in_channel(call.channel_id)
    table = call.lounge.seated_at(call.channel_id, call.user_id) or (here[0] if len(here) == 1 else None)
    if table and game in (None, table.sitting.game):
        await table_rules(call, table.id)
        return
    game = (
        game or (await call.desk.db.read(lambda db: servers.settings(db, call.guild_id))).game or DEFAULT_GAME
    )
    await call.private(guides.rules_screen(variant(game).key, call.preferences))


async def table_rules(call: Call, table_id: int) -> None:
    sitting = call.lounge.find(call.guild_id, table_id).sitting
    screen = guides.rules_screen(sitting.game, call.preferences)
    in_force = guides.in_force(sitting.game, sitting.rules, sitting.pace)
    assert screen.box
    whole = replace(screen, box=replace(screen.box, text=paragraphs(in_force, screen.box.text)))
    if call.preferences.text_mode and length(whole.as_text().content) > CONTENT_LIMIT:
        await call.private(Screen(in_force))
        whole = screen
    await call.private(whole)


async def show_help(call: Call) -> None:
    await call.private(guides.help_screen())


BUTTONS: Buttons = {"rules": rules, "table_rules": table_rules}
