"""Screens of random positions, with the oddest names, against Discord's limits and each seat's secrets."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from bot.engine.cards import spell_all
from bot.engine.variants import VARIANTS
from bot.store.games import Person
from bot.store.preferences import Preferences
from bot.tables import endings
from bot.tables.clock import Clock
from bot.tables.state import Chair, TableState, Vote
from bot.ui import pictures
from bot.ui.delivery.emojis import Emojis
from bot.ui.delivery.payload import body_of
from bot.ui.screen import Select, length
from bot.ui.screens import lobby, notices, results
from bot.ui.screens.panel import panel_screen
from bot.ui.screens.panel_state import PLAIN, PanelState
from bot.ui.screens.table import table_screen
from bot.ui.voices import member_voice
from bot.wording import LANGUAGES, Voice, say
from bot.wording.escaping import escaped
from tests.support.positions import position, random_positions, with_hidden_cards_swapped
from tests.support.wire.limits import violations

ODD_NAMES = [
    "*" * 32,
    "@everyone @here <@&123> <@456>",
    "[click](https://example.com) `x`",
    "\u202eשלום مرحبا" * 3,
    "👨‍👩‍👧‍👦🃏" * 4,
    "||_~>#-:)\\" * 3,
    "🂡" * 32,
    "\n# K♠ <t:1:R> discord.gg/abc",
]
CLOCK = Clock(lambda: 2e9, 0)
SUITS = Emojis()
SUITS.ids = dict.fromkeys(pictures.emoji_images(), 10**19 - 1)
TABLE = 10**9
MARKDOWN = MarkdownIt("gfm-like")


def state_at(match, rng):
    chairs = tuple(Chair(newcomer=True, missed=rng.randrange(2)) for _ in range(match.seats))
    people = tuple(
        Person(10**18 + seat, name) for seat, name in enumerate(rng.sample(ODD_NAMES, match.seats))
    )
    vote = rng.choice([None, Vote(1, "fast", (0,))])
    state = TableState(
        game=match.game,
        rules=match.house_rules,
        pace="slow",
        hints=True,
        stage="playing",
        chairs=chairs,
        people=people,
        match=match,
        match_revision=99_999,
        vote=vote,
    )
    return state if match.awaited else endings.finish(state, "played" if match.outcome else "ended")


def panel(state, seat, look=PLAIN, **chosen):
    preferences = Preferences(**chosen)
    return panel_screen(
        member_voice(preferences, None), TABLE, state, state.people[seat].id, preferences, CLOCK, look
    )


def screens_of(state, rng, language="en"):
    voice = Voice(language=language)
    if state.stage == "over":
        yield results.deal_screen(voice, TABLE, state, state.deals_done)
        yield results.match_screen(voice, TABLE, state, dict.fromkeys(range(len(state.chairs)), (1000, 2000)))
        waiting = replace(state, stage="lobby", match=None)
        yield from (
            lobby.lobby_screen(voice, TABLE, waiting, CLOCK),
            lobby.setup_screen(voice, TABLE, waiting, ""),
        )
    else:
        yield table_screen(voice, TABLE, state, CLOCK)
        yield notices.alert(voice, TABLE, state, CLOCK, None, True)
    seat = state.awaited or 0
    held = len(state.match.deal.hands[seat])
    picked = tuple(rng.sample(range(held), min(held, rng.choice([0, 1, 3, 14]))))
    look = PanelState(picked, rng.randrange(3), rng.randrange(3), rng.choice(["", "", "knock", "pass"]))
    yield panel(state, seat, look, four_colours=True, language=language)
    yield panel(state, seat, look, text_mode=True, language=language)


def assert_fits(screen):
    for row in screen.rows:
        texts = [each.label for each in (row.options if isinstance(row, Select) else row)]
        assert max(map(length, texts), default=0) <= (100 if isinstance(row, Select) else 80), texts
    for shown, suits in ((screen, SUITS), (screen.without_picture(), None)):
        # Nothing may need cutting: a clipped message would fit, but with cards missing.
        assert 0 < length(shown.content) <= 2000 or shown.embed
        assert not shown.embed or length(shown.embed.text) <= 4096
        payload = body_of(shown, suits, editing=True).fields
        assert violations(payload) == []
        assert payload["allowed_mentions"]["parse"] == []
        assert all(
            0 < length(each.pop("description")) <= 1024 for each in payload["attachments"]
        )  # plain text
        assert not re.search(
            r"@everyone|@here|<@|\]\(|://|\u202e",
            json.dumps(payload, ensure_ascii=False).replace("attachment://", ""),
        )


@pytest.mark.parametrize("game", VARIANTS)
@pytest.mark.parametrize(("seed", "language"), [*enumerate(LANGUAGES)])
async def test_every_screen_fits_discords_limits(game, seed, language):
    rng = random.Random(seed)
    positions = list(random_positions(game, seed))
    for match in [*rng.sample(positions, min(len(positions), 12)), positions[-1]]:
        for screen in screens_of(state_at(match, rng), rng, language):
            assert_fits(screen)


def crowded(**state):
    """Eight at 500 Rum: a hand of 30, and a pile of 50."""
    pack = list(VARIANTS["500"].pack(8, VARIANTS["500"].rules({"jokers": "yes"})))
    random.Random(1).shuffle(pack)
    hands = [pack[:30], *([card] for card in pack[30:37])]
    return position(*map(spell_all, hands), game="500", pile=spell_all(pack[37:87]), jokers="yes", **state)


@pytest.mark.parametrize("drawn", [False, True])
async def test_a_hand_of_30_and_a_pile_of_50_fit(drawn):
    rng = random.Random(0)
    for language in LANGUAGES:
        for screen in screens_of(state_at(crowded(drawn=drawn), rng), rng, language):
            assert_fits(screen)


def pages_of(state, turn, **preferences):
    """Follow the button whose label starts this way, until it reads "(n of n)"."""
    found, look = [], PLAIN
    while True:
        found.append(screen := panel(state, 0, look, **preferences))
        buttons = [each for row in screen.rows if not isinstance(row, Select) for each in row]
        button = next(each for each in buttons if each.label.startswith(turn))
        if button.label.endswith(f"({len(found)} of {len(found)})"):
            return found
        look = PanelState.decode(button.id.rpartition(":")[2])


def test_every_card_of_a_long_hand_can_be_picked():
    pages = pages_of(state_at(crowded(drawn=True), random.Random(0)), "More cards")
    assert sorted(int(option.value) for page in pages for option in page.rows[0].options) == list(range(30))


def test_every_legal_dig_into_a_long_pile_is_offered():
    match = crowded()
    rows = panel(state_at(match, random.Random(0)), 0).rows
    offered = [option for row in rows if isinstance(row, Select) for option in row.options]
    legal = [move for move in match.variant.options(match.sight(0).view) if getattr(move, "count", 1) > 1]
    assert len(offered) == len(legal) > 25


def test_a_long_text_panel_is_paged_and_loses_nothing():
    pages = pages_of(state_at(crowded(), random.Random(0)), "Next page", text_mode=True)
    assert len(pages) > 1
    assert (
        len(
            re.findall(
                r"of (?:clubs|diamonds|hearts|spades)|[Jj]oker", "".join(page.content for page in pages)
            )
        )
        >= 80
    )


@pytest.mark.parametrize("game", VARIANTS)
def test_swapping_hidden_cards_changes_no_screen_or_picture_of_another_seat(game):
    rng = random.Random(0)
    for match in [each for each in random_positions(game, 5) if each.awaited][:60]:
        state, seat = state_at(match, rng), rng.randrange(match.seats)
        swapped = replace(state, match=with_hidden_cards_swapped(match, seat, rng))
        assert panel(swapped, seat) == panel(state, seat)
        assert table_screen(say, TABLE, swapped, CLOCK) == table_screen(say, TABLE, state, CLOCK)


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.sampled_from(ODD_NAMES) | st.text(max_size=32) | st.text("*_~`|<>@#[]():/\\-.hw \n", max_size=32))
def test_a_name_never_formats_pings_or_links(name):
    text = escaped(name)
    (line,) = [each for each in MARKDOWN.parse(text) if each.type == "inline"]
    assert {token.type for token in line.children} == {"text"}
    assert not re.search(r"@(everyone|here)|(?<!\\)[<|]|[\n\u202a-\u202e]", text)
