"""Admin actions on scores: voiding, hiding, seasons and the export."""

import asyncio
import re
from contextlib import suppress

from bot.engine.refusals import Refusal
from bot.engine.variants import VARIANTS
from bot.store.members import Member
from bot.store.refusals import ScoreReason
from bot.store.scores.history import PastMatch
from bot.tournaments.refusals import TournamentReason
from bot.ui import routes
from bot.ui.actions.admin_check import for_admins, is_owner
from bot.ui.actions.history import finished
from bot.ui.context import Context
from bot.ui.screen import Screen, lines
from bot.ui.screens import admin, downloads, seasons
from bot.ui.screens.history import entry
from bot.ui.screens.names import member_name

_REBUILD_WAIT = 1.0  # seconds, after which the answer says that it is still under way
_EXPORT_BATCH = 100  # matches; other readers get a turn between batches
_USER_ID = re.compile(r"(?:<@!?|id:)?([0-9]{1,19})>?")


async def _voidable(ctx: Context, match_id: int) -> PastMatch:
    """Return a match that the caller may void. Of those with a stake in it, only the server's owner may."""
    match = await finished(ctx, match_id)
    if match.void:
        raise Refusal(ScoreReason.ALREADY_VOID, number=match_id)
    if is_owner(ctx.interaction):
        return match
    won_by_a_person = any(seat.won and not seat.level for seat in match.seats)
    losers = [seat.user_id for seat in match.seats if won_by_a_person and not seat.won and not seat.level]
    if ctx.user_id in losers:
        raise Refusal(ScoreReason.OWN_LOSS)
    tournament = await ctx.services.tournaments.of_match(ctx.guild_id, match_id)
    if tournament and tournament.state.player_of(ctx.user_id) is not None:
        raise Refusal(TournamentReason.OWN_TOURNAMENT)
    if None in losers or (tournament and None in tournament.state.people):  # that may have been the caller
        raise Refusal(ScoreReason.ERASED_STAKE)
    return match


@for_admins
async def ask_to_void(ctx: Context, match_id: int) -> None:
    match = await _voidable(ctx, match_id)
    in_tournament = await ctx.store.tournaments.rounds_of([match_id])
    subject = lines(entry(ctx.voice, match), ctx.voice("tournament.voiding") if in_tournament else "")
    await ctx.show(admin.question(ctx.voice, "void", subject, routes.AdminVoid(match_id)))


@for_admins
async def void(ctx: Context, match_id: int) -> None:
    match, scores = await _voidable(ctx, match_id), ctx.store.scores
    if not await ctx.services.tournaments.void(ctx.guild_id, match_id):
        raise Refusal(ScoreReason.ALREADY_VOID, number=match_id)
    with suppress(TimeoutError):
        async with ctx.services.timers.timeout(_REBUILD_WAIT):
            await asyncio.wait([ctx.services.tasks.start(scores.rebuild(ctx.guild_id, match.game))])
    state = "working" if await scores.is_rebuilding(ctx.guild_id, match.game) else "done"
    await ctx.show(Screen(ctx.voice(f"admin.void.{state}", number=match_id)))


async def _named(ctx: Context, text: str, hidden: bool) -> Member:
    """Return the one member that a user id, a mention or a name means."""
    members, number = ctx.store.members, _USER_ID.fullmatch(text.strip())
    if number and int(number[1]) < 2**63 and (member := await members.find(ctx.guild_id, int(number[1]))):
        return member
    wanted, near = text.strip().casefold(), await members.search(ctx.guild_id, text, hidden)
    found = [each for each in near if wanted in (each.name.casefold(), f"@{each.username}")]
    if len(found) > 1:
        raise Refusal(ScoreReason.WHICH_MEMBER, text=text)
    if not found:
        raise Refusal(ScoreReason.NOBODY_TO_UNHIDE if hidden else ScoreReason.NOBODY_TO_HIDE, text=text)
    return found[0]


@for_admins
async def hide(ctx: Context, text: str, hidden: bool) -> None:
    member = await _named(ctx, text, not hidden)
    await ctx.store.members.hide(ctx.guild_id, member.user_id, hidden)
    tags = await ctx.store.members.tags(ctx.guild_id, [member.user_id])
    name = member_name(ctx.voice, member.name, tags.get(member.user_id, ""))
    await ctx.show(Screen(ctx.voice(f"admin.hide.{'hidden' if hidden else 'listed'}", name=name)))


@for_admins
async def ask_for_season(ctx: Context) -> None:
    number = await ctx.store.settings.season(ctx.guild_id)
    subject = ctx.voice("admin.season.ending", number=number)
    await ctx.show(admin.question(ctx.voice, "season", subject, routes.AdminEndSeason(number)))


@for_admins
async def end_season(ctx: Context, number: int) -> None:
    """End the season that the button names, so that a second tap ends no other."""
    champions = await ctx.store.scores.end_season(ctx.guild_id, number, VARIANTS)
    await ctx.show(Screen(ctx.voice("admin.season.done", number=number + 1)))
    league = await ctx.store.tournaments.league(ctx.guild_id, number)
    # The season has ended, so no limit on members' posts may keep this back.
    await ctx.reply.send(
        seasons.season_announcement(ctx.public_voice, number, champions, league), private=False
    )


@for_admins
async def export(ctx: Context) -> None:
    written: list[bytes] = []
    rows, before = 0, None
    while rows < downloads.MOST_ROWS:
        if not (matches := await ctx.store.scores.recent_matches(ctx.guild_id, _EXPORT_BATCH, before=before)):
            break
        rounds = await ctx.store.tournaments.rounds_of([match.id for match in matches])
        written += (downloads.csv_rows(match, rounds.get(match.id)) for match in matches)
        rows, before = rows + sum(len(match.seats) for match in matches), matches[-1].ordinal
    complete = rows < downloads.MOST_ROWS or before == 1
    await ctx.private(await asyncio.to_thread(downloads.results_screen, ctx.voice, written, complete))
