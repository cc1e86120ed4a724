"""Sends each tap on a button or a menu to its action. `cogs.events` calls this from `on_interaction`."""

from typing import cast

from bot.ui import routes
from bot.ui.actions import (
    admin_roles,
    admin_rules,
    admin_scores,
    admin_settings,
    buying,
    coach,
    daily,
    guides,
    hand,
    history,
    joining,
    lobby,
    opening,
    ping_role,
    preferences,
    presence,
    privacy,
    scores,
    selftest,
    tournaments,
    votes,
    watching,
)
from bot.ui.context import Context
from bot.ui.screens.leaderboard import BoardChoice


async def dispatch_component(ctx: Context) -> None:
    data = cast(dict[str, list[str]], ctx.interaction.data)
    custom_id, values = str(data["custom_id"]), data.get("values", [])
    if custom_id.startswith(routes.MENU) and values:
        custom_id, values = values[0], []
    elif not custom_id.startswith(routes.PICKERS):
        custom_id, values = ":".join((custom_id, *values)), []
    match routes.parse(custom_id):
        case routes.Practice(game):
            await opening.practice(ctx, game)
        case routes.Rematch(table_id, game):
            await opening.rematch(ctx, table_id, game)
        case routes.Join(table_id):
            await joining.join(ctx, table_id)
        case routes.ChooseSide(table_id, side):
            await lobby.choose_side(ctx, table_id, side)
        case routes.AddComputer(table_id):
            await lobby.add_computer(ctx, table_id)
        case routes.RemoveComputer(table_id):
            await lobby.remove_computer(ctx, table_id)
        case routes.Start(table_id):
            await lobby.start(ctx, table_id)
        case routes.Setup(table_id, key):
            await lobby.setup(ctx, table_id, key)
        case routes.SetRule(table_id, key, value):
            await lobby.set_rule(ctx, table_id, key, value)
        case routes.SetPace(table_id, pace):
            await lobby.set_pace(ctx, table_id, pace)
        case routes.SetLevel(table_id, level):
            await lobby.set_level(ctx, table_id, level)
        case routes.SetHints(table_id, allowed):
            await lobby.set_hints(ctx, table_id, allowed)
        case routes.FreeHeldSeats(table_id):
            await lobby.free_held_seats(ctx, table_id)
        case routes.PingRole(table_id):
            await ping_role.ping(ctx, table_id)
        case routes.TogglePingRole():
            await ping_role.toggle(ctx)
        case routes.AnswerApplicant(table_id, user_id, agree):
            await joining.answer_applicant(ctx, table_id, user_id, agree)
        case routes.Pick(table_id, revision, card, copy):
            await hand.pick(ctx, table_id, revision, card, copy)
        case routes.Undo(table_id, revision):
            await hand.undo(ctx, table_id, revision)
        case routes.NextDeal(table_id):
            await hand.next_deal(ctx, table_id)
        case routes.Log(table_id, page):
            await watching.log(ctx, table_id, page)
        case routes.MyHand(table_id):
            await hand.my_hand(ctx, table_id)
        case routes.ChangePanel(table_id, revision, panel):
            await hand.change_panel(ctx, table_id, revision, panel, values)
        case routes.PlayMove(table_id, revision, move):
            await hand.move(ctx, table_id, revision, move)
        case routes.GoOut(table_id, revision):
            await hand.go_out(ctx, table_id, revision)
        case routes.Hint(table_id):
            await coach.hint(ctx, table_id)
        case routes.More(table_id):
            await hand.more(ctx, table_id)
        case routes.Review(table_id, deal, moment):
            await coach.review(ctx, table_id, deal, moment)
        case routes.AnswerBuy(table_id, revision, wanted):
            await buying.answer(ctx, wanted, table_id, revision)
        case routes.SetAutoBuy(table_id, on):
            await buying.set_auto_buy(ctx, table_id, on)
        case routes.ShowMarks(table_id) | routes.MarkSuit(table_id) | routes.SetMarksOnly(table_id):
            await hand.my_hand(ctx, table_id)
        case routes.AtTable(question_id, table_id):
            await ctx.carry_out(question_id, table_id)
        case routes.NeverMind():
            await presence.never_mind(ctx)
        case routes.AskToLeave(table_id):
            await presence.ask_to_leave(ctx, table_id)
        case routes.Leave(table_id):
            await presence.leave(ctx, table_id)
        case routes.Pause(table_id):
            await votes.pause(ctx, table_id)
        case routes.Resume(table_id):
            await presence.resume(ctx, table_id)
        case routes.AskToEnd(table_id):
            await votes.ask_to_end(ctx, table_id)
        case routes.End(table_id):
            await votes.end(ctx, table_id)
        case routes.Vote(table_id, vote_id, agree):
            await votes.vote(ctx, table_id, vote_id, agree)
        case routes.JoinTournament(tournament_id):
            await tournaments.join(ctx, tournament_id)
        case routes.LeaveTournament(tournament_id):
            await tournaments.leave(ctx, tournament_id)
        case routes.StartTournament(tournament_id):
            await tournaments.start(ctx, tournament_id)
        case routes.AskToCancelTournament(tournament_id):
            await tournaments.ask_to_cancel(ctx, tournament_id)
        case routes.CancelTournament(tournament_id):
            await tournaments.cancel(ctx, tournament_id)
        case routes.CallToTournament(tournament_id):
            await tournaments.call_players(ctx, tournament_id)
        case routes.League(page):
            await tournaments.league(ctx, page)
        case routes.Standings(tournament_id, page):
            await tournaments.standings(ctx, tournament_id, page)
        case routes.Daily():
            await daily.play(ctx)
        case routes.DailyBoard(day):
            await daily.board(ctx, day)
        case routes.ShareDaily(day):
            await daily.share(ctx, day)
        case routes.AdminStopDailyPosts():
            await admin_settings.stop_daily_posts(ctx)
        case routes.Rules(game):
            await guides.rules(ctx, game)
        case routes.TableRules(table_id):
            await guides.table_rules(ctx, table_id)
        case routes.ShowPreferences():
            await preferences.show(ctx)
        case routes.PreferLanguage(language):
            await preferences.change(ctx, language=language)
        case routes.Prefer(name, choice):
            await preferences.prefer(ctx, name, choice)
        case routes.ExportData():
            await privacy.export(ctx)
        case routes.AskToErase():
            await privacy.ask_to_erase(ctx)
        case routes.Erase():
            await privacy.erase(ctx)
        case routes.Leaderboard(game, order, period, computers, page):
            await scores.turn_to(ctx, BoardChoice(game, order, period, computers), page)
        case routes.PostLeaderboard(game, order, period, computers, page):
            await scores.post(ctx, BoardChoice(game, order, period, computers), page)
        case routes.Stats(user_id, game):
            await scores.stats_at(ctx, user_id, game)
        case routes.History(game, user_id, page):
            await history.recent(ctx, game, user_id, page)
        case routes.OpenMatch(match_id):
            await history.open_match(ctx, match_id)
        case routes.MatchDeal(match_id, deal, part):
            await history.show_deal(ctx, match_id, deal, part)
        case routes.MatchTurn(match_id, deal, turn):
            await history.show_turn(ctx, match_id, deal, turn)
        case routes.MatchRecord(match_id):
            await history.download(ctx, match_id)
        case routes.AdminSettings():
            await admin_settings.show(ctx)
        case routes.AdminGame(game):
            await admin_settings.settings(ctx, game)
        case routes.AdminPace(pace):
            await admin_settings.settings(ctx, pace=pace)
        case routes.AdminThreads(on):
            await admin_settings.settings(ctx, threads=on)
        case routes.AdminClearPingRole():
            await admin_roles.clear(ctx, "ping_role")
        case routes.AdminClearChampionRole():
            await admin_roles.clear(ctx, "champion_role")
        case routes.AdminCreateRole(use):
            await admin_roles.create(ctx, use)
        case routes.AdminRemoveChannel(channel_id):
            await admin_settings.channels(ctx, channel_id)
        case routes.AdminRules(game, key):
            await admin_rules.defaults(ctx, game, {}, key)
        case routes.AdminSetRule(game, key, value):
            await admin_rules.defaults(ctx, game, {key: value}, key)
        case routes.AdminSavedRules(number):
            await admin_rules.show_saved(ctx, number)
        case routes.AdminDeleteRules(number):
            await admin_rules.delete_saved(ctx, number)
        case routes.AdminTables(page):
            await admin_settings.tables(ctx, page)
        case routes.AdminAskToEnd(table_id):
            await admin_settings.ask_to_end(ctx, table_id)
        case routes.AdminEnd(table_id):
            await admin_settings.end(ctx, table_id)
        case routes.AdminVoid(match_id):
            await admin_scores.void(ctx, match_id)
        case routes.AdminEndSeason(season):
            await admin_scores.end_season(ctx, season)
        case routes.SelfTestTap(run_id, step):
            await selftest.tapped(ctx, run_id, step)
        case route:  # a test checks that every route has its case
            raise AssertionError(f"{type(route).__name__} has no action")
