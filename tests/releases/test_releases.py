"""Each folder here holds a database that a release made, and what it showed. Neither may ever be edited."""

import json
import shutil
from pathlib import Path

import pytest

from bot.engine import read_record
from bot.engine.events import Bought
from bot.tournaments.schedule import SHORT_CHECK_IN
from tests.support.club import simulated_bot
from tests.support.daily import deals_of
from tests.support.member import forged, mover
from tests.support.messages import alt_of, text_of
from tests.support.release_scene import GAMES, Scene, offered

RELEASES = sorted(found.parent for found in Path(__file__).parent.glob("*/seen.json"))
FIRST_RELEASE = pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
SINCE_1_1 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
SINCE_1_2 = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
A_WEEK, A_MONTH = 7 * 24 * 3600, 30 * 24 * 3600


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def seen(release):
    return json.loads((release / "seen.json").read_text(encoding="utf-8"))


async def started_on(club, release, after):
    scene = Scene(club)
    await club.stop()
    shutil.copyfile(release / "rummy.db", club.settings.database)
    await club.wait(after)
    await club.env.restart_bot(simulated_bot(club.settings, club.deck))
    return scene


@pytest.fixture
async def scene(club, release):
    """Today's bot, started on the release's database a month after that was made."""
    return await started_on(club, release, A_MONTH)


@pytest.fixture
async def same_day(club, release, seen):
    """The same a minute after, when its daily deal and its game night are still on."""
    return await started_on(club, release, seen["stopped_at"] + 60 - club.env.now().timestamp())


async def finish(club, scene, channel):
    """Play a table to its end by buttons, and check that its whole record replays to the same totals."""
    table, players = scene.table(channel), scene.players(channel)
    await scene.hands(channel)
    await club.play_out(players, table=table)
    replayed = read_record(await scene.record(table.id)).match
    assert replayed.outcome
    assert replayed.totals == table.state.match.totals
    return replayed


def rows(board):
    """Return each name's (rating, matches, wins, points), from a board's names and figures in order."""
    return {
        name: figures
        for at, name in enumerate(board)
        if name.isalpha() and not any(map(str.isalpha, figures := board[at + 1 : at + 5]))
    }


def lasting(board):
    """Return what no upgrade may move: who is named, the champion included, and matches, wins and points."""
    return sorted(filter(str.isalpha, board)), {name: figures[1:] for name, figures in rows(board).items()}


def test_the_releases_are_kept():
    assert [folder.name for folder in RELEASES[:3]] == ["1.0.0", "1.1.0", "1.2.0"]


async def test_all_that_it_offered_is_still_offered(club, seen):
    assert set(seen["offered"]) - set(offered(club.bot)) == set()


async def test_hands_boards_and_records_read_as_they_did(scene, seen):
    facts = await scene.facts(seen["facts"]["records"], seen["facts"]["hands"])
    assert facts["hands"] == seen["facts"]["hands"]
    for game, boards in seen["facts"]["boards"].items():
        assert [lasting(board) for board in facts["boards"][game]] == [lasting(board) for board in boards]
    for match, record in seen["facts"]["records"].items():
        assert read_record(facts["records"][match]).steps == read_record(record).steps


@pytest.mark.parametrize("release", RELEASES[1:2], ids=["1.1.0"])
async def test_ratings_that_moved_too_far_are_counted_again(scene):
    shown = rows(await scene.board("500", season=1))
    assert max(int(figures[0]) for figures in shown.values()) == 1070, "1.1.0 showed 1105"


@FIRST_RELEASE
async def test_ratings_are_counted_again_and_follow_the_results(scene):
    """Each member played one match of each game in the first season."""
    for game, order in (("rummy", "Cy Ann Bo"), ("gin", "Bo Ann"), ("500", "Ann Bo Cy")):
        shown = rows(await scene.board(game, season=1))
        first, *middle, last = (int(shown[name][0]) for name in order.split())
        assert first > 1000 > last
        assert all(first > each >= last for each in middle)
        assert abs(first + sum(middle) + last - 1000 * len(shown)) <= 1, "nobody gains just by playing"
        assert "counted again" not in text_of(await scene.admin.slash("leaderboard", game=game))


@FIRST_RELEASE
async def test_history_says_who_left(scene):
    listing = text_of(await scene.admin.slash("history"))
    assert "🏆 Bo 0 · Ann 8 (left)" in listing
    assert listing.count("(left)") == 1


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_plays_on_from_an_old_button_to_the_leaderboard(club, scene, seen, game):
    state, computers = scene.table(game).state, game == "rummy"
    before = await scene.board(game, computers=computers)
    await forged(club, mover(scene.table(game), scene.players(game)), seen["buttons"][game])
    assert scene.table(game).state.match.deal.turns > state.match.deal.turns
    assert (await finish(club, scene, game)).game == game
    assert await scene.board(game, computers=computers) != before


async def test_the_lobby_fills_and_plays_by_its_house_rules(club, scene, seen):
    ann, bo, _ = scene.players("lobby")
    await forged(club, bo, seen["buttons"]["lobby"])
    await ann.slash("rummy start")
    assert (await finish(club, scene, "lobby")).rules["ace"] == "high"


async def test_the_paused_table_resumes(club, scene):
    await scene.players("paused")[1].slash("rummy resume")
    assert (await finish(club, scene, "paused")).seats == 2


async def test_preferences_and_server_settings_hold(scene):
    cy = scene.players("lobby")[2]
    assert "Gin Rummy" in text_of(await cy.slash("rummy new"))
    await cy.slash("preferences")
    assert cy.find("Sort by: rank")


@SINCE_1_1
async def test_a_draft_is_still_secret_and_can_be_taken_back(club, scene, seen):
    ann, bo, _ = scene.players("draft")
    assert "Meld 1" in alt_of(await ann.slash("rummy hand"))
    assert "Meld 1" not in alt_of(await bo.slash("rummy hand"))
    await forged(club, ann, seen["buttons"]["draft"])
    assert scene.table("draft").state.draft == ()
    assert (await finish(club, scene, "draft")).seats == 3


@SINCE_1_1
async def test_an_open_claim_is_settled_by_seat(club, scene, seen):
    await forged(club, scene.players("contract")[1], seen["buttons"]["contract"])
    assert [each.seat for each in scene.table("contract").state.match.log if isinstance(each, Bought)] == [2]
    assert (await finish(club, scene, "contract")).game == "contract"


@SINCE_1_1
async def test_partners_play_on_at_canasta(club, scene):
    assert (await finish(club, scene, "canasta")).sides == (0, 1, 0, 1)


@SINCE_1_1
async def test_a_tournament_goes_on_from_mid_round_to_its_champion(club, scene):
    await finish(club, scene, "tournament")
    standings = text_of(await scene.players("tournament")[0].slash("tournament standings"))
    assert "Kept Cup" in standings and "🏆" in standings
    assert await club.query("SELECT sum(points) FROM entrants") == [(36,)]


@SINCE_1_2
async def test_a_named_game_plays_on_by_its_own_rules(club, scene, seen):
    table = scene.table("kalooki")
    turns = table.state.match.deal.turns
    await forged(club, mover(table, scene.players("kalooki")), seen["buttons"]["kalooki"])
    assert table.state.match.deal.turns > turns
    match = await finish(club, scene, "kalooki")
    assert (match.game, match.rules["ace"], len(match.results)) == ("kalooki", "only_high", 2)


@SINCE_1_2
async def test_a_pool_plays_on_without_the_seat_that_is_out(club, scene):
    table = scene.table("pool")
    assert (table.state.match.totals, table.state.seats_out) == ((40, 20, 0), (0,))
    assert (await finish(club, scene, "pool")).totals[0] == 40
    assert table.state.places[0] == 3


@SINCE_1_2
async def test_a_daily_deal_plays_on_with_the_days_cards_to_its_board(club, same_day, seen):
    table, (ann, bo, cy) = same_day.table("daily"), same_day.players("daily")
    assert await same_day.hands("daily") == seen["daily_hand"]
    await forged(club, ann, seen["buttons"]["daily"])
    assert table.state.has_drawn
    await ann.slash("daily")
    await club.play_out([ann], table=table)
    board = text_of(await bo.slash("daily"))
    assert "Ann" in board and "of 2 · Streak: 1 day" in board and "Hard computer" in board
    await cy.slash("daily")
    assert (await deals_of(club, club.table))[0] == (await deals_of(club, table))[0]


@SINCE_1_2
async def test_a_night_starts_with_those_who_checked_in_and_comes_round_again(club, same_day, seen):
    ann, bo, _ = same_day.players("night")
    (night,) = club.bot.services.tournaments.at([bo.channel.id])
    hour = night.state.night.at
    await forged(club, bo, seen["buttons"]["night"])
    await club.wait(hour - club.env.now().timestamp())
    assert {who.id for who in same_day.table("night").state.people} == {ann.id, bo.id}
    await finish(club, same_day, "night")
    await club.wait(10)
    (following,) = club.bot.services.tournaments.at([bo.channel.id])
    assert (night.state.stage, following.state.night.at) == ("finished", hour + A_WEEK)


@SINCE_1_2
async def test_a_month_later_the_daily_deal_has_closed_and_the_weekly_night_goes_on(club, scene):
    await club.wait(SHORT_CHECK_IN + 10)
    assert not club.bot.services.registry.all_in_channel(scene.channels["daily"].id)
    (night,) = club.bot.services.tournaments.at([scene.channels["night"].id])
    assert 0 < night.state.night.at - club.env.now().timestamp() < A_WEEK
