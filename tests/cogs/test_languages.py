"""Playing in other languages through the real bot. SimCord's members all speak English, so they choose."""

from itertools import cycle

import pytest

from bot.ai import choose
from bot.ai.players import wants_to_buy
from bot.engine.moves import Declare, Discard, Knock, LayOff, Meld, Melds, Swap, Take
from bot.engine.notation import write_move
from bot.engine.variants import VARIANTS
from bot.tables import buying
from bot.ui.input.rules import read_rules
from bot.wording import Voice
from tests.support.languages import TRANSLATIONS, english_in
from tests.support.messages import alt_of, buttons, selects, text_of
from tests.support.positions import position
from tests.support.staging import case, stage

GERMAN, SPANISH, FRENCH = (Voice(language=each) for each in ("de", "es", "fr"))


def everything_on(message):
    menus = [text for name, (_, options) in selects(message).items() for text in (name, *options)]
    return "\n".join([text_of(message), alt_of(message), *buttons(message), *menus])


async def speaker(club, language, name="Ann"):
    """Return an admin who has chosen a language, for themselves and for the server."""
    member = club.member(name, manage_guild=True)
    await member.slash("preferences", language=language)
    await member.slash("rummy-admin settings", language=language)
    return member


def in_words(voice, move):
    """Return the options of a move's command, with its cards named as the language names them."""
    if isinstance(move, (Meld, LayOff)):
        cards = voice.cards(move.cards)
        options = {"cards": voice(f"card.ace_choice.{move.ace}", cards=cards) if move.ace else cards}
        return options | ({"meld": move.meld} if isinstance(move, LayOff) else {})
    if isinstance(move, (Melds, Take)) and move.melds:
        return {"cards": " / ".join(map(voice.cards, move.melds))}
    if isinstance(move, (Discard, Knock, Declare, Swap)) and move.card is not None:
        return {"card": voice.card(move.card)} | ({"meld": move.meld} if isinstance(move, Swap) else {})
    return {"count": move.count} if isinstance(move, Take) else {}


@pytest.mark.parametrize(("game", "language"), list(zip(VARIANTS, cycle(TRANSLATIONS))))
async def test_a_whole_match_is_typed_and_read_with_no_english(club, game, language):
    ann, voice, seen = await speaker(club, language), Voice(game, spelled=True, language=language), set()
    lobby = await ann.slash("rummy new", game=game, computers=1, rules=voice("rule.deals.is.number", value=1))
    seen.add(everything_on(lobby))
    await ann.tap(voice("button.start"), lobby)
    table = club.table
    await ann.slash("rummy hint")
    while table.state.awaited is not None:
        seen |= {everything_on(ann.panel), everything_on(club.table_message)}
        if table.state.claims.until:
            await ann.slash("rummy buy" if wants_to_buy("normal", table.state.sight(0)) else "rummy pass")
            assert 0 not in buying.buyers(table.state) or table.state.awaited != 0
            continue
        for move in choose("normal", table.state.sight(0), 0):
            panel = await ann.slash(f"rummy {write_move(move).split()[0]}", **in_words(voice, move))
            assert "⚠️" not in panel.content, in_words(voice, move)
            seen.add(everything_on(panel))
    assert table.state.ending == "played"
    await ann.tap(voice("button.review"))
    for command in ("rules", "leaderboard", "stats", "history"):
        await ann.slash(command, game=game)
    seen |= set(map(everything_on, ann.sees()))
    assert english_in("\n".join(seen), language) == set()


@pytest.mark.parametrize("language", TRANSLATIONS)
async def test_the_screens_around_a_match_have_no_english(club, language):
    ann, bo, voice = await speaker(club, language), club.member("Bo"), Voice(language=language)
    await bo.slash("preferences", language=language, text_mode=True)
    seen = [await ann.slash("tournament new", rounds=1, deals=1)]
    for member, command in (
        *((ann, each) for each in ("help", "privacy", "rummy games", "rummy hand", "rummy-admin rules")),
        *((bo, "tournament join"), (ann, "tournament start"), (ann, "tournament standings")),
        *((ann, each) for each in ("rummy-admin tables", "rummy-admin season", "rummy-admin selftest")),
        *((bo, each) for each in ("rummy hand", "rummy log", "rummy pause", "rummy leave")),
    ):
        seen.append(await member.slash(command))
    await bo.tap(voice("ask.leave_round.yes"))
    seen += [await ann.slash("rummy-admin export"), *ann.sees(), *bo.sees()]
    assert english_in("\n".join(map(everything_on, seen)), language) == set()


async def test_one_table_serves_two_players_in_two_languages(club):
    ann, bo, cy = players = club.members(3)
    await club.start(players, case("going-rummy"))
    await ann.slash("preferences", language="es")
    await bo.slash("preferences", language="fr")
    await club.member("Boss", manage_guild=True).slash("rummy-admin settings", language="de")
    assert GERMAN("button.my_hand") in buttons(club.table_message)
    await ann.tap(SPANISH("move.draw"))
    await ann.slash("rummy discard", card="rey de picas")
    assert FRENCH("move.draw") in buttons(bo.find(FRENCH("button.more")))
    assert "Ann drew and discarded K♠" in text_of(cy.panel)
    assert not english_in(text_of(await ann.slash("rummy draw")), "es")
    assert not english_in(text_of(await bo.slash("rummy pace", pace="slow")), "de")
    await club.restart()
    await ann.slash("rummy table")
    assert GERMAN("button.my_hand") in buttons(club.table_message)
    assert SPANISH("button.more") in buttons(await ann.slash("rummy hand"))


async def test_a_language_is_chosen_from_a_menu_and_given_back_to_discord(club):
    ann = club.member("Ann")
    page = await ann.choose("Language", "Deutsch", message=await ann.slash("preferences"))
    page = await ann.choose(GERMAN("preferences.language"), GERMAN("language.automatic"), message=page)
    assert "Your preferences" in page.content
    assert await club.query("SELECT * FROM preferences") == []


async def test_records_and_csv_stay_english(club):
    ann = await speaker(club, "fr")
    await ann.tap(FRENCH("button.start"), await ann.slash("rummy new", game="contract", computers=1))
    await ann.tap(FRENCH("ask.end.yes"), await ann.slash("rummy end"))
    (file,) = (await ann.slash("rummy-admin export")).attachments
    assert {"Contract Rummy", "Computer"} <= {*(await file.read()).decode().split(",")}


@pytest.mark.parametrize(
    ("language", "hand", "typed", "outcome"),
    [
        ("es", "7h 7c 2s", "7c", "7♥ 7♣"),  # corazones, or clubs
        ("es", "7h 9d 2s", "7c", "7♥"),
        ("es", "7c 9d 2s", "7c", "7♣"),
        ("es", "7h 7c 2s", "siete de TREBOLES", "7♣"),
        ("es", "Ks 7c 2s", "king of spades", "K♠"),
        ("pt-BR", "Qs Qd 2s", "dama de ouros", "Q♦"),
        ("pt-BR", "7s 7c 2d", "7e", "7♠"),
        ("de", "Qh Qd 2s", "Herzdame", "Q♥"),
        ("de", "7d 7c 2s", "7k", "7♦ 7♣"),  # Karo, or Kreuz
        ("de", "Js 7c 2s", "Pik-Bube", "J♠"),
        ("fr", "Kh Kd 2s", "roi de coeur", "K♥"),
        ("fr", "Kh Kd 2s", "Roi de cœur", "K♥"),
        ("fr", "Js 7c 2s", "vp", "J♠"),
        ("fr", "7h 7d 2s", "7c", "7♥ 7♦"),  # cœur, or carreau
    ],
)
async def test_a_typed_card_is_understood_or_else_asked_about(club, language, hand, typed, outcome):
    ann, _ = players = club.members(2)
    await club.start(players)
    stage(club, position(hand, "3c 4d", pile="5s", drawn=True))
    await ann.slash("preferences", language=language)
    answer, pile = (
        text_of(await ann.slash("rummy discard", card=typed)),
        club.table.state.sight(None).view.pile,
    )
    if " " in outcome:
        assert club.table.state.awaited == 0
        assert all(card in answer for card in outcome.split())
    else:
        assert Voice().card(pile[-1]) == outcome


@pytest.mark.parametrize("language", TRANSLATIONS)
async def test_a_suggestion_means_the_same_whether_it_is_picked_or_edited(club, language):
    ann, _ = players = club.members(2)
    await club.start(players)
    await ann.slash("preferences", language=language)
    for part in (0, 1):
        stage(club, position("Jc Qc Kc Jh Qh Kh Jd Qd Kd 2s", "3c 4d", pile="5s", drawn=True))
        offered = await ann.suggestions("rummy meld", "cards", Voice(language=language)("card.suit.0")[:4])
        await ann.slash("rummy meld", cards=offered[0][part])
        assert Voice().cards(club.table.state.draft[0].cards) == "J♣ Q♣ K♣"


@pytest.mark.parametrize(
    ("language", "typed", "melded"),
    [
        ("es", "4 a 6 de corazones", "4♥ 5♥ 6♥"),
        ("es", "tres sietes", "7♣ 7♦ 7♠"),
        ("pt-BR", "4 a 6 de copas", "4♥ 5♥ 6♥"),
        ("de", "Herz 4 bis 6", "4♥ 5♥ 6♥"),
        ("de", "Kreuz-7 Karo-7 Pik-7", "7♣ 7♦ 7♠"),
        ("de", "7k 7k 7p", "7♣ 7♦ 7♠"),  # Kreuz and Karo
        ("fr", "7c 7t 7p", "7♣ 7♦ 7♠"),
        ("fr", "trois sept", "7♣ 7♦ 7♠"),
        ("fr", "quatre cinq six de cœur", "4♥ 5♥ 6♥"),
    ],
)
async def test_a_meld_is_typed_as_it_is_said(club, language, typed, melded):
    ann, _ = players = club.members(2)
    await club.start(players)
    stage(club, position("4h 5h 6h 7c 7d 7s 3d Ks", "3c 4d", pile="5s", drawn=True))
    await ann.slash("preferences", language=language)
    await ann.slash("rummy meld", cards=typed)
    assert Voice().cards(sorted(club.table.state.draft[0].cards)) == melded


@pytest.mark.parametrize(
    ("language", "typed", "rules"),
    [
        ("fr", "partie en 1 500 points", {"target": 1500}),
        ("pt-BR", "duas rodadas", {"deals": 2}),
        ("de", "target=1.500, ohne Joker", {"target": 1500, "jokers": "no"}),
        ("es", "aces high, 3 deals", {"ace": "high", "deals": 3}),
    ],
)
def test_house_rules_are_typed_as_they_are_said(language, typed, rules):
    assert read_rules(typed, "rummy", language) == rules


@pytest.mark.parametrize("typed", ["⑽" * 100, "ﷺ" * 100, " ".join(["kkkkkkkk"] * 11)], ids=range(3))
async def test_text_that_grows_or_branches_when_it_is_read_is_refused(club, typed):
    ann, _ = players = club.members(2)
    await club.start(players)
    await ann.slash("preferences", language="de")
    stage(club, position("7c 7d 7s 2s", "3c 4d", pile="5s", drawn=True))
    assert await ann.suggestions("rummy meld", "cards", typed) == []
    assert "⚠️" in (await ann.slash("rummy meld", cards=typed)).content
    assert club.table.state.draft == ()
