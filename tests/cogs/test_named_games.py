"""Named games and the house rules behind them, through the real bot."""

import csv

import pytest

from bot.engine.named_games import NAMED_GAMES
from bot.wording import say
from tests.support.messages import buttons, download, text_of
from tests.support.positions import position
from tests.support.scoring import seed
from tests.support.staging import case, stage


@pytest.mark.parametrize("named", NAMED_GAMES, ids=lambda named: named.key)
async def test_a_deal_of_each_named_game_is_played_by_buttons_and_counts_for_its_base(club, named):
    players = club.members(named.seats[0])
    table = await club.start(players, game=named.key, deals=1)
    await club.play_out(players)
    assert (table.state.game, table.state.ending) == (named.key, "played")
    assert await club.query("SELECT game FROM matches") == [(named.base,)]
    assert say.game_name(named.key) in text_of(await players[0].slash("history"))


async def test_first_melds_and_a_swap_are_played_by_picking_cards(club):
    ann, bo = players = club.members(2)
    await club.start(players, case("romme-swap"), game="romme", deals=1)
    table = club.table
    await ann.taps_in_panel("Draw", "K♣", "K♦", "Joker", "Set aside K♣ K♦ Joker(K♥)")
    assert "30 of 40" in text_of(ann.panel)
    await ann.taps_in_panel("4♠", "5♠", "6♠", "Meld 4♠ 5♠ 6♠", "8♦", "Discard 8♦")
    await bo.taps_in_panel("Draw", "Lay your first 2 melds", "K♥", "Swap K♥ for the joker in #1")
    assert "Play Joker now" in text_of(bo.panel)
    await bo.taps_in_panel("7♥", "8♥", "Joker", "Meld 7♥ 8♥ Joker(9♥)", "A♦", "Discard A♦")
    await ann.taps_in_panel("Draw", "Go out")
    assert table.state.match.totals == (0, 13)


async def test_a_take_that_the_rules_bar_explains_itself(club):
    ann, _ = players = club.members(2)
    await club.start(players, case("kalooki-take-too-soon").removesuffix("A take\n"), game="kalooki")
    assert not any(label.startswith("Take") for label in buttons(ann.panel))
    assert "only for your first melds" in text_of(await ann.tap("Why not the pile?", ann.panel))


async def test_wild_twos_are_picked_typed_and_hinted_as_themselves(club):
    ann = club.member("Ann")
    await ann.tap("Start", await ann.slash("rummy new", computers=1, rules="twos wild, no rummy bonus"))
    rules = {"twos": "wild", "rummy_bonus": "none"}
    stage(club, position("8s 10s 2c Jd Qd 4c 6h", "3d 9c", pile="2h", **rules))
    hint = text_of(await ann.slash("rummy hint"))
    assert "Take 2♥" in hint and "wild card" in hint
    await ann.slash("rummy take")
    await ann.slash("rummy meld", cards="Jd Qd 2c=Kd")
    await ann.taps_in_panel("8♠", "2♥", "10♠", "Meld 2♥ 8♠ 10♠", "6♥", "Discard 6♥")
    assert len(club.table.state.match.deal.hands[0]) == 1


async def test_a_tables_own_contracts_are_typed_and_taught(club):
    ann, _, _ = players = club.members(3)
    await club.start(players, game="contract", rules="contracts: s4s4 / sr7, 11 cards")
    assert "two sets of 4" in text_of(ann.panel)
    assert "`2` a set and a run of 7" in text_of(await ann.slash("rules"))


async def test_the_export_names_the_game_that_was_played(club):
    ann = club.member("Ann", manage_guild=True)
    await seed(club, [ann, None], [ann, None])
    await club.database.write(
        lambda db: db.execute("UPDATE matches SET named_game = 'romme' WHERE ordinal = 2")
    )
    _, data = download(club, await ann.slash("rummy-admin export"))
    rows = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert [row["game"] for row in rows] == ["Rommé", "Rommé", "Rummy", "Rummy"]


async def test_a_server_whose_default_is_a_named_game_gets_that_games_board(club):
    ann, bo = club.member("Ann", manage_guild=True), club.member("Bo")
    await ann.slash("rummy-admin settings", game="romme")
    await seed(club, [ann, bo], game="rummy")
    await seed(club, [bo, ann], game="gin")
    assert text_of(await ann.slash("leaderboard")) == text_of(await ann.slash("leaderboard", game="romme"))
