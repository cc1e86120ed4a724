"""Help, rules, preferences, text mode and suits."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.engine.variants import VARIANTS
from bot.ui.screen import length
from tests.support.messages import buttons, hand_of, text_of


async def test_help_fits_a_screen_and_starts_a_practice_game_with_one_button(club):
    ann = club.member("Ann")
    page = await ann.slash("help")
    assert len(text_of(page)) < 700
    await ann.tap("Play a practice game", page)
    assert "Your turn" in ann.panel.content
    assert [chair.level for chair in club.table.state.chairs] == [None, "easy"]


@pytest.mark.parametrize("game", VARIANTS)
async def test_rules_explain_a_game_with_a_pictured_example(club, game):
    ann = club.member("Ann")
    page = await ann.slash("rules", game=game)
    assert "is a set" in page.attachments[0].description
    await ann.slash("preferences", text_mode=True)
    text = (await ann.slash("rules", game=game)).content
    assert "nine of clubs" in text
    assert not text.endswith("…")


async def test_rules_at_a_table_give_those_in_force(club):
    ann = club.member("Ann")
    await ann.slash("rummy new", rules="ace=wrap")
    assert "• Runs wrap round" in text_of(await ann.slash("rules"))


async def test_only_a_players_first_match_coaches_them(club):
    ann = club.member("Ann")
    await club.start([ann], computers=1, level="easy", deals=1)
    assert "Start by drawing" in ann.panel.content
    await club.play_out([ann])
    await ann.tap("Rematch", club.public()[-1])
    assert "Your turn" in ann.panel.content
    assert "Start by drawing" not in ann.panel.content


async def test_preferences_change_an_open_panel_and_outlast_a_restart(club, trio):
    ann = trio[0]

    def panel():
        return ann.find("Draw")

    by_suit, picture = hand_of(panel()), panel().attachments[0].filename
    await ann.tap("Sort by: suit", await ann.slash("preferences"))
    assert "two of clubs, nine of clubs, nine of diamonds, king of spades" in by_suit
    await ann.tap("Four-colour deck: off")
    assert panel().attachments[0].filename != picture
    await club.restart()
    assert {"Sort by: rank", "Four-colour deck: on"} <= set(buttons(await ann.slash("preferences")))
    await trio[1].slash("preferences", sort="rank")
    assert "ace of clubs, three of diamonds, five of spades" in hand_of(await trio[1].slash("rummy hand"))


async def test_a_card_is_one_emoji_in_text_and_its_suit_is_one_on_a_button(club, trio):
    assert re.search(r"turned up <:nine_of_spades:\d+>\.", trio[0].panel.embeds[0].description)
    panel = await trio[0].taps_in_panel("Draw")
    named = {item.emoji.name for row in panel.components for item in row.children if item.emoji}
    assert named == {"clubs", "diamonds", "hearts", "spades"}


async def test_a_picture_is_sent_again_only_when_it_changed(club, trio):
    ann = trio[0]
    drawn = (await ann.taps_in_panel("Draw")).attachments[0].id
    assert (await ann.taps_in_panel("K♠")).attachments[0].id == drawn
    assert (await ann.taps_in_panel("Discard K♠")).attachments[0].id != drawn
    public = club.table_message.attachments[0].id
    await ann.slash("rummy end")
    assert "would like to end" in text_of(club.table_message)
    assert club.table_message.attachments[0].id == public


@pytest.mark.parametrize(
    "options", [{"deals": 2}, {"game": "gin", "target": 1}, {"game": "500", "deals": 1}], ids=str
)
async def test_a_match_is_played_in_text_mode_from_content_and_buttons_alone(club, options):
    players = club.members(2)
    for player in players:
        await player.slash("preferences", text_mode=True)
    await club.start(players, **options)
    seen = set()

    def only_text():
        assert all(message.content for message in club.public())
        for panel in (player.panel for player in players):
            assert not panel.embeds
            assert not panel.attachments
            assert not re.search("[♣♦♥♠]|<:", panel.content + "".join(buttons(panel)))
            assert length(panel.content) <= 2000
            seen.add(panel.content)

    # With no embed in a panel, `step` has only its content and buttons to go by.
    await club.play_out(players, only_text)
    result = club.public()[-2].content.splitlines()[-1]
    for player in players:
        assert result in player.panel.content
        assert re.search(r"win", player.panel.content)
    assert any("Last deal" in content and " of spades" in content for content in seen)


async def test_a_pictures_size_stays_the_same_through_a_match(club):
    players, sizes = club.members(3), set()
    await club.start(players, game="500", deals=1)

    def measure():
        for attachment in players[0].panel.attachments:
            sizes.add(Image.open(BytesIO(club.env.backend.cdn.get(attachment.url))).size)

    await club.play_out(players, measure)
    ((width, height),) = sizes
    assert 4 * height <= 3 * width
