"""Opening, entering, starting and cancelling a tournament, and reading its standings."""

import asyncio
from collections.abc import Callable

from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.store.settings import Pace
from bot.tournaments import check_in, entries, nights, rounds, schedule
from bot.tournaments.refusals import TournamentReason
from bot.tournaments.state import Cancellation, Night, Repeat, TournamentState
from bot.tournaments.tournament import Tournament
from bot.ui import routes
from bot.ui.actions.admin_check import is_admin, is_owner
from bot.ui.actions.channel_check import check_place
from bot.ui.actions.ping_role import claim_ping
from bot.ui.actions.threads import thread_if_possible
from bot.ui.context import Context
from bot.ui.delivery.tournaments import names_of
from bot.ui.input.times import read_time
from bot.ui.screen import Button, Screen
from bot.ui.screens import notices
from bot.ui.screens.league import league_screen
from bot.ui.screens.my_games import link
from bot.ui.screens.nights import calls_to_check_in, link_to
from bot.ui.screens.tournament import standings_screen, title_of, which_screen
from bot.wording.escaping import escaped


def _running(ctx: Context, tournament_id: int) -> Tournament:
    """Return the tournament that a button names, which must be running here."""
    for each in ctx.services.tournaments.running():
        if each.id == tournament_id and each.channel_id in ctx.place:
            return each
    raise Refusal(TournamentReason.TOURNAMENT_OVER)


async def _meant(
    ctx: Context,
    tournament_id: int | None,
    fits: Callable[[TournamentState], bool],
    route: Callable[[int], routes.Route],
) -> Tournament | None:
    """Return the tournament that a button or a command means, or ask which and return None.

    In a table's thread a command means that table's tournament, and elsewhere the one here that `fits`.
    """
    if tournament_id is not None:
        return _running(ctx, tournament_id)
    if not (here := ctx.services.tournaments.at(ctx.place)):
        raise Refusal(TournamentReason.NO_TOURNAMENT)
    found = (
        [each for each in here if any(ctx.channel_id == at.posts.thread for at in each.tables_in_play)]
        or [each for each in here if fits(each.state)]
        or here
    )
    if len(found) == 1:
        return found[0]
    await ctx.private(which_screen(ctx.voice, found, route))
    return None


def _on_its_message(ctx: Context, tournament: Tournament) -> bool:
    message = ctx.interaction.message
    return message is not None and message.id == tournament.posts.message and not tournament.state.is_over


async def _answer(ctx: Context, tournament: Tournament, in_place: bool, said: str) -> None:
    """Answer a tap on the sign-up with the message as it now is, and anything else with a word."""
    if in_place and _on_its_message(ctx, tournament):
        await ctx.services.tournament_publisher.display(tournament).answer_with(ctx.update, first=False)
    else:
        await ctx.private(
            Screen(ctx.voice(f"tournament.done.{said}", round=len(tournament.state.rounds) + 1))
        )


async def _night(ctx: Context, at: str, repeat: Repeat | None, zone: str | None) -> Night:
    """Read when a night is. Nobody gets an event through the bot who could not be trusted to make one."""
    admin, wall = is_admin(ctx.interaction), ctx.clock.wall()
    if repeat and not admin:
        raise Refusal(TournamentReason.REPEAT_NEEDS_ADMIN)
    if not at:
        raise Refusal(TournamentReason.REPEAT_NEEDS_TIME)
    moment = await asyncio.to_thread(read_time, at, ctx.voice.language, zone, wall)
    return nights.first(moment, wall, zone, repeat, listed=admin or ctx.interaction.permissions.create_events)


async def new(
    ctx: Context,
    game: str,
    rules: RuleValues,
    *,
    round_count: int | None,
    seats: int | None,
    pace: Pace | None,
    name: str,
    at: str,
    repeat: Repeat | None,
) -> None:
    check_place(ctx)
    ctx.claim_post()
    settings = await ctx.store.settings.of(ctx.guild_id)
    usual = settings.rules.get(game)
    terms = schedule.terms_for(game, usual, rules, rounds=round_count, seats=seats, pace=pace, name=name)
    state = entries.sign_up(terms, ctx.person, ctx.clock.now(), ctx.clock.wall())
    if at or repeat:
        night = await _night(ctx, at, repeat, settings.time_zone)
        state = entries.for_night(state, night, thread_if_possible(ctx, ctx.channel_id))
    tournament = await ctx.services.tournaments.open(ctx.guild_id, ctx.place, state)
    try:
        await ctx.services.tournament_publisher.display(tournament).answer_with(ctx.public, first=True)
    finally:
        tournament.wake()


async def join(ctx: Context, tournament_id: int | None = None) -> None:
    def fits(state: TournamentState) -> bool:
        player = state.player_of(ctx.user_id)
        return not state.in_last_round and (player not in state.active or player in state.awaited)

    if not (tournament := await _meant(ctx, tournament_id, fits, routes.JoinTournament)):
        return
    playing = tournament.table_of(ctx.user_id)
    if playing and tournament.state.player_of(ctx.user_id) in tournament.state.active:
        await ctx.private(Screen(ctx.voice("tournament.done.seated", link=link(playing))))
        return
    ctx.spend()
    before = tournament.state
    state = await tournament.change(lambda state: entries.join(state, ctx.person, ctx.clock.wall()))
    said = "joined" if before.rounds else "checked_in" if before.check_in else "signed_up"
    if said == "signed_up" and state.night and state.terms.checks_in:
        said = "signed_up_for_night"
    await _answer(ctx, tournament, not before.rounds, said)


async def leave(ctx: Context, tournament_id: int | None = None) -> None:
    def fits(state: TournamentState) -> bool:
        return state.player_of(ctx.user_id) in state.active

    if not (tournament := await _meant(ctx, tournament_id, fits, routes.LeaveTournament)):
        return
    state = await tournament.change(lambda state: entries.leave(state, ctx.user_id))
    if table := tournament.table_of(ctx.user_id):
        button = Button(ctx.voice("tournament.button.leave_match"), routes.AskToLeave(table.id))
        await ctx.private(Screen(ctx.voice("tournament.done.left_at_table"), rows=((button,),)))
    else:
        has_results = state.player_of(ctx.user_id) is not None
        await _answer(ctx, tournament, not state.rounds, "left" if has_results else "left_early")


async def start(ctx: Context, tournament_id: int | None = None) -> None:
    def fits(state: TournamentState) -> bool:
        return state.stage == "sign_up" and not state.night and state.is_organiser(ctx.user_id)

    if not (tournament := await _meant(ctx, tournament_id, fits, routes.StartTournament)):
        return
    admin = is_admin(ctx.interaction)
    rounds.authority(tournament.state, ctx.user_id, admin)
    check_place(ctx)
    thread = thread_if_possible(ctx, tournament.channel_id)
    now, wall = ctx.clock.now(), ctx.clock.wall()

    def step(state: TournamentState) -> TournamentState:
        if (started := check_in.start(state, ctx.user_id, admin, thread, now, wall)).check_in:
            ctx.claim_post()
        return started

    await tournament.change(step)
    if not (calls := calls_to_check_in(ctx.public_voice, tournament)):
        await _answer(ctx, tournament, True, "started")
    for call in calls:
        await ctx.public(call)


async def call_players(ctx: Context, tournament_id: int) -> None:
    tournament = _running(ctx, tournament_id)
    state, voice = tournament.state, ctx.public_voice
    if state.player_of(ctx.user_id) is None and not state.is_organiser(ctx.user_id):
        raise Refusal(TournamentReason.NOT_ENTERED)
    if state.stage != "sign_up":
        raise Refusal(TournamentReason.TOURNAMENT_STARTED)
    role, name, title = await claim_ping(ctx), escaped(ctx.person.name), title_of(voice, state.terms)
    text = voice("night.ping", role=role.id, name=name, title=title, link=link_to(tournament))
    await ctx.public(Screen(text, role_ping=role.id))


def _may_cancel(ctx: Context, tournament: Tournament) -> Cancellation:
    in_play = (table.state for table in tournament.tables_in_play)
    admin, owner = is_admin(ctx.interaction), is_owner(ctx.interaction)
    return rounds.may_cancel(tournament.state, in_play, ctx.user_id, admin, owner)


async def ask_to_cancel(ctx: Context, tournament_id: int | None = None) -> None:
    def fits(state: TournamentState) -> bool:
        return state.is_organiser(ctx.user_id) or is_admin(ctx.interaction)

    if not (tournament := await _meant(ctx, tournament_id, fits, routes.AskToCancelTournament)):
        return
    _may_cancel(ctx, tournament)
    asked = "cancel_series" if tournament.state.repeats else "cancel"
    await ctx.show(
        notices.question(ctx.voice, asked, routes.CancelTournament(tournament.id), routes.NeverMind())
    )


async def cancel(ctx: Context, tournament_id: int) -> None:
    tournament = _running(ctx, tournament_id)
    await tournament.change(lambda state: rounds.cancel(state, _may_cancel(ctx, tournament)))
    await ctx.show(Screen(ctx.voice("tournament.done.cancelled")))


async def standings(ctx: Context, tournament_id: int | None = None, page: int | None = None) -> None:
    """Show a tournament: by default the one being played here, else the last one that was, else a sign-up."""
    registry, place = ctx.services.tournaments, ctx.place
    if tournament_id is None and not any(each.state.rounds for each in registry.at(place)):
        tournament_id = await ctx.store.tournaments.last_played(ctx.guild_id, place)
    if tournament_id is None:
        if not (running := await _meant(ctx, None, lambda state: bool(state.rounds), routes.Standings)):
            return
        tournament_id = running.id
    tournament = await registry.recall(ctx.guild_id, tournament_id)
    screen = standings_screen(ctx.voice, tournament, await names_of(ctx.store, tournament), ctx.user_id, page)
    await (ctx.show if page else ctx.private)(screen)  # the first page must not replace a panel


async def league(ctx: Context, page: int = 1) -> None:
    season = await ctx.store.settings.season(ctx.guild_id)
    rows = await ctx.store.tournaments.league(ctx.guild_id, season)
    await ctx.show(league_screen(ctx.voice, season, rows, ctx.user_id, page))
