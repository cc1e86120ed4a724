"""An admin's say over scores: voiding, hiding, seasons and the export."""

import asyncio
import re
from functools import partial
from sqlite3 import Connection
from typing import cast

import discord
from discord.app_commands import Choice

from bot.engine.refusals import Refusal
from bot.engine.variants import VARIANTS
from bot.store import history, ledgers, members, rebuild, servers, standings
from bot.store.members import Member
from bot.store.standings import Standing
from bot.ui.actions.authority import for_admins, is_admin
from bot.ui.actions.history import finished
from bot.ui.actions.refusals import Objection
from bot.ui.call import Call
from bot.ui.desk import Buttons, DeskBot
from bot.ui.screen import OPTIONS, Screen, button_id
from bot.ui.screens import admin, downloads
from bot.ui.screens.history import entry
from bot.ui.wording import say
from bot.ui.wording.escaping import escaped, tidy

_REBUILD_WAIT = 1.0  # seconds, after which the answer says that it is still under way
_EXPORT_BATCH = 100  # matches; other readers get a turn between batches
_USER_ID = re.compile(r"(?:<@!?|id:)?([0-9]{1,19})>?")


@for_admins
async def ask_to_void(call: Call, match_id: int) -> None:
    match = await finished(call, match_id)
    if match.void:
        raise Refusal(Objection.ALREADY_VOID, number=match_id)
    await call.show(admin.question("void", entry(match), button_id("admin_voided", match_id)))


@for_admins
async def void(call: Call, match_id: int) -> None:
    match, database = await finished(call, match_id), call.desk.db
    if not await database.write(lambda db: rebuild.void(db, call.guild_id, match_id)):
        raise Refusal(Objection.ALREADY_VOID, number=match_id)
    rebuilding = call.desk.chores.start(rebuild.rebuild(database, call.guild_id, match.game))
    await asyncio.wait([rebuilding], timeout=_REBUILD_WAIT)
    ledger = await database.read(lambda db: ledgers.live(db, call.guild_id, match.game))
    state = "working" if ledger and ledger.stale else "done"
    await call.show(Screen(say(f"admin.void.{state}", number=match_id)))


def _named(db: Connection, guild_id: int, text: str, hidden: bool) -> Member:
    """Return the one member that a user id, a mention or a name means."""
    number = _USER_ID.fullmatch(text.strip())
    if number and int(number[1]) < 2**63 and (member := members.find(db, guild_id, int(number[1]))):
        return member
    wanted = text.strip().casefold()
    found = [each for each in members.search(db, guild_id, text, hidden) if each.name.casefold() == wanted]
    if len(found) > 1:
        raise Refusal(Objection.WHICH_MEMBER, text=text)
    if not found:
        raise Refusal(Objection.NOBODY_TO_UNHIDE if hidden else Objection.NOBODY_TO_HIDE, text=text)
    return found[0]


@for_admins
async def hide(call: Call, text: str, hidden: bool) -> None:
    member = await call.desk.db.read(lambda db: _named(db, call.guild_id, text, not hidden))
    await call.desk.db.write(lambda db: members.hide(db, call.guild_id, member.user_id, hidden))
    await call.show(Screen(say(f"admin.hide.{'hidden' if hidden else 'listed'}", name=escaped(member.name))))


async def _suggest(interaction: discord.Interaction, text: str, hidden: bool) -> list[Choice[str]]:
    """Offer stored names, since Discord's own picker cannot find a member who has left."""
    if not (guild_id := interaction.guild_id) or not is_admin(interaction):
        return []
    database = cast(DeskBot, interaction.client).desk.db
    found = await database.read(lambda db: members.search(db, guild_id, text, hidden))
    return [
        Choice(name=say("admin.hide.choice", name=tidy(each.name), id=each.user_id), value=str(each.user_id))
        for each in found[:OPTIONS]
    ]


async def listed_members(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await _suggest(interaction, text, False)


async def hidden_members(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await _suggest(interaction, text, True)


@for_admins
async def ask_for_season(call: Call) -> None:
    number = await call.desk.db.read(lambda db: servers.season(db, call.guild_id))
    subject = say("admin.season.ending", number=number)
    await call.show(admin.question("season", subject, button_id("admin_season", number)))


@for_admins
async def end_season(call: Call, number: int) -> None:
    """End the season that the button names, so that a second tap ends no other."""

    def end(db: Connection) -> dict[str, Standing]:
        if any(ledger.stale for ledger in ledgers.of_server(db, call.guild_id)):
            raise Refusal(Objection.STILL_COUNTING)
        if not servers.end_season(db, call.guild_id, number):
            raise Refusal(Objection.SEASON_OVER, number=number)
        found = {game: standings.champion(db, call.guild_id, game, number) for game in VARIANTS}
        return {game: champion for game, champion in found.items() if champion}

    champions = await call.desk.db.write(end)
    await call.show(Screen(say("admin.season.done", number=number + 1)))
    await call.public(admin.season_announcement(number, champions))


@for_admins
async def export(call: Call) -> None:
    written: list[bytes] = []
    rows, before = 0, None
    while rows < downloads.MOST_ROWS:
        older = partial(history.recent, guild_id=call.guild_id, limit=_EXPORT_BATCH, before=before)
        if not (matches := await call.desk.db.read(older)):
            break
        written += map(downloads.csv_rows, matches)
        rows, before = rows + sum(len(match.seats) for match in matches), matches[-1].ordinal
    complete = rows < downloads.MOST_ROWS or before == 1
    await call.private(await asyncio.to_thread(downloads.results_screen, written, complete))


BUTTONS: Buttons = {"admin_voided": void, "admin_season": end_season}
