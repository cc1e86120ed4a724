"""/rules and /help say what is true at this table, or else on this server."""

import random
import re

import pytest

from bot.engine.cards import spell_all
from bot.engine.variants import VARIANTS
from bot.store.preferences import Preferences
from bot.ui.screen import length
from bot.ui.screens.guides import in_force, rules_screen
from bot.wording import LANGUAGES, Voice, say
from tests.support.messages import text_of
from tests.support.positions import random_match


def page(game, **rules):
    return rules_screen(say, game, VARIANTS[game].rules(rules), Preferences())


@pytest.mark.parametrize("game", VARIANTS)
def test_every_value_of_every_rule_is_taught_in_words_of_its_own(game):
    def whole_page(**rules):
        return in_force(say, game, VARIANTS[game].rules(rules), None) + page(game, **rules).embed.text

    for rule in VARIANTS[game].house_rules:
        texts = {whole_page(**{rule.key: value}) for value in rule.choices}
        assert len(texts) == len(rule.choices), rule.key


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", VARIANTS)
def test_any_rules_make_a_page_of_whole_sentences(game, language):
    rng = random.Random(0)
    for _ in range(30):
        screen = rules_screen(
            Voice(language=language), game, random_match(game, rng).house_rules, Preferences()
        )
        assert length(screen.embed.text) <= 3200  # which leaves room for the table's own rules
        assert not re.search(r"[{}]|  | [,.]|\.\.", screen.embed.text)


async def test_rules_too_long_for_one_message_of_text_come_in_several(club):
    ann = club.member("Ann")
    await ann.slash("preferences", text_mode=True, language="fr")
    rules = (
        "ace=high jokers=yes packs=2 scoring=penalty melds=one layoff=after_meld rummy_bonus=25 stock=block"
    )
    await ann.slash("rummy new", rules=rules)
    await ann.slash("rules")
    *_, first, last = ann.sees()
    voice = Voice(spelled=True, language="fr")
    embed = rules_screen(voice, "rummy", club.table.state.rules, Preferences()).embed
    page = f"{embed.text} {embed.footer}"
    assert f"{first.content} {last.content}".split()[-len(page.split()) :] == page.split()
    assert (bool(first.components), bool(last.components)) == (False, True)


@pytest.mark.parametrize(
    ("rules", "verdicts"),
    [
        ({}, {"Qs Ks As": False}),
        ({"ace": "high"}, {"Qs Ks As": True, "Kd Ad 2d": False}),
        ({"jokers": "yes", "packs": 2}, {"Qs Ks As": False, "6c joker=7c 8c": True, "3d 3d 3h": False}),
        ({"ace": "wrap"}, {"Ks As 2s": True}),
    ],
)
def test_the_picture_ticks_and_crosses_by_the_rules(rules, verdicts):
    shown = {spell_all(cards): allowed for cards, allowed in page("rummy", **rules).picture.scene.groups}
    assert shown == {"9c 9d 9s": True, "4h 5h 6h": True} | verdicts


@pytest.mark.parametrize(
    ("game", "rules", "untrue"),
    [
        ("rummy", {"deals": 3}, "100"),
        ("rummy", {"rummy_bonus": "none"}, "double"),
        ("gin", {"oklahoma": "yes"}, "10 or less"),
        ("rummy", {"scoring": "penalty"}, "you score"),
        ("rummy", {"scoring": "penalty", "deals": 3}, "highest"),
        ("500", {"values": "fives"}, "their number"),
        ("gin", {"knock": 0}, "undercut"),
        ("gin", {"big_gin": 0}, "Big gin"),
        ("500", {"jokers": "no"}, "joker"),
    ],
)
def test_a_rule_that_is_not_in_force_is_not_taught(game, rules, untrue):
    assert untrue not in page(game, **rules).embed.text


async def test_rules_teach_the_servers_rules_and_at_a_table_its_own(club):
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("rummy-admin rules", rules="ace=high target=150")
    answer = await ann.slash("rules")
    assert all(words in text_of(answer) for words in ("On this server", "first to 150", "Q♠ K♠ A♠ is a run"))
    assert "100" not in text_of(answer)
    assert "ace of spades is a run" in answer.attachments[0].description
    await ann.slash("rummy new", rules="ace=low target=60")
    text = text_of(await ann.slash("rules"))
    assert all(words in text for words in ("At this table", "first to 60", "Q♠ K♠ A♠ is no run"))
    assert "At this table" not in text_of(await ann.slash("rules", game="gin"))


async def test_help_explains_and_deals_one_game_even_if_the_default_changes(club):
    ann, boss = club.member("Ann"), club.member("Boss", manage_guild=True)
    await boss.slash("rummy-admin settings", game="gin")
    answer = await ann.slash("help")
    assert answer.content.startswith("**Gin Rummy**")
    assert "text mode" in answer.content
    await boss.slash("rummy-admin settings", game="500")
    await boss.slash("rummy new")
    assert "How to play Gin Rummy" in text_of(await ann.tap("How to play", answer))
    await ann.tap("Play a practice game", answer)
    assert club.table.state.game == "gin"


@pytest.mark.parametrize("game", VARIANTS)
async def test_each_games_page_deals_that_game(club, game):
    ann = club.member("Ann")
    await ann.tap("Play a practice game", await ann.slash("rules", game=game))
    assert (club.table.state.game, club.table.state.stage) == (game, "playing")


async def test_a_house_rule_that_heads_the_page_is_not_listed_again_at_its_foot(club):
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("rummy-admin settings", game="gin")
    await ann.slash("daily")
    assert text_of(await ann.slash("rules")).count("The players deal in turn") == 1
