"""Typed moves and rules through the real bot, and which complaint comes first."""

import pytest

from bot.engine import Knock, Reason
from bot.engine.typed import cards
from bot.ui.input import moves
from tests.support.messages import text_of
from tests.support.positions import position, refused
from tests.support.staging import case


async def test_rules_are_typed_in_words_and_a_refusal_quotes_them(club):
    ann = club.member("Ann")
    assert (
        "“\\-20” is not a value for **Target score**"
        in (await ann.slash("rummy new", rules="target=-20")).content
    )
    lobby = text_of(await ann.slash("rummy new", rules="Aces high, rummy bonus=25. 3 deals."))
    assert all(words in lobby for words in ("Aces are high", "Going rummy adds 25", "3 deals"))


async def test_rules_are_completed_for_the_chosen_game_or_else_the_servers(club):
    async def first(text, **options):
        return [
            value for _, value in await club.member("Ann").suggestions("rummy new", "rules", text, **options)
        ][:1]

    assert (await first("kno"), await first("kno", game="gin")) == ([], ["knock=0"])
    assert await first("Oklahoma gin") == ["Gin Rummy, oklahoma=yes"]
    await club.member("Boss", manage_guild=True).slash("rummy-admin settings", game="gin")
    assert (await first("kno"), await first("aces h", game="rummy")) == (["knock=0"], ["ace=high"])


async def test_a_card_named_twice_is_not_said_to_be_missing(club, trio):
    ann = trio[0]
    await ann.slash("rummy take")
    assert "named 9♣ 2 times, but hold only 1" in text_of(await ann.slash("rummy meld", cards="9c 9c 9d"))
    assert "needs 4 cards of rank 9, and you hold 3" in text_of(
        await ann.slash("rummy meld", cards="9c 9 9 9")
    )
    await ann.slash("rummy meld", cards="3 9s")
    await ann.slash("rummy meld", cards="4h/5h/6h.")
    assert len(club.table.state.sight(0).view.hand) == 2


async def test_gin_says_that_it_has_no_melding_before_it_reads_the_cards(club):
    players = club.members(2)
    await club.start(players, case("gin-knock"), game="gin")
    for player in players:
        for command in ("rummy meld", "rummy layoff"):
            assert "melds stay in your hand" in (await player.slash(command, cards="Zz")).content


async def test_the_turn_and_the_table_come_before_the_cards(club, trio):
    ann, bo, _ = trio
    for command, option in (("meld", "cards"), ("layoff", "cards"), ("discard", "card")):
        assert "It is Ann's turn" in (await bo.slash(f"rummy {command}", **{option: "7c"})).content
        assert "starts with a card" in (await ann.slash(f"rummy {command}", **{option: "7c"})).content
    await ann.slash("rummy take")
    assert "nothing on the table" in (await ann.slash("rummy layoff", cards="7c")).content
    await ann.slash("rummy meld", cards="nines")
    assert "no meld #4" in (await ann.slash("rummy layoff", cards="7c On 4.")).content


@pytest.mark.parametrize("drawn", [False, True])
def test_rummy_says_that_it_has_no_knock_before_it_reads_the_card(drawn):
    with refused(Reason.NO_SUCH_MOVE):
        moves.typed_card(position("2c 5d", "3c", drawn=drawn).sight(0), "Ks", Knock)


def test_a_declared_joker_is_discarded_as_a_joker():
    sight = position("2c joker", "3c", game="500", jokers="yes", drawn=True).sight(0)
    assert moves.typed_card(sight, "joker=5h") == moves.typed_card(sight, "🃏") == 52


JOKER_DEAL = """game 500
seats A B C
rules jokers=yes
deal C
hand A 4s 5s 6s 9c 9s joker Ac
hand B Kh Kd 8c 3d 8d 2c 5h
hand C 2s 3s 4c 8h 7d 6c 5d
upcard 10s
"""


async def test_autocomplete_spells_suits_out_in_names_that_can_be_sent_as_they_are(club):
    ann, *_ = players = club.members(3)
    await club.start(players, JOKER_DEAL, game="500", rules="jokers")

    async def choices(command, option, text=""):
        found = await ann.actor.autocomplete(ann.channel, f"rummy {command}", option, text)
        return {each["name"]: each["value"] for each in found}

    assert await choices("take", "count") == {"Take ten of spades": 1}
    await ann.slash("rummy take")
    named = await choices("meld", "cards") | await choices("discard", "card")
    assert {"4, 5, 6 of spades", "9 of clubs, Joker(9 of hearts), 9 of spades", "A of clubs"} <= set(named)
    assert all(cards(name) == cards(value) for name, value in named.items())
    assert await choices("discard", "card", "10 of sp") == {"10 of spades": "10s"}
    await ann.slash("rummy meld", cards="4, 5, 6 of spades")
    assert await choices("layoff", "meld") == {"#1: 4, 5, 6 of spades": 1}


async def test_help_mentions_finding_games_the_log_and_undoing(club):
    text = (await club.member("Ann").slash("help")).content
    assert all(f"`/rummy {command}`" in text for command in ("games", "log", "undo"))
