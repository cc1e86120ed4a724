"""What pictures call each seat."""

from io import BytesIO

import pytest
from PIL import Image

from bot.engine.variants import VARIANTS
from bot.store.games import Person
from bot.tables.state import Chair, TableState
from bot.ui.pictures import PodiumScene, PodiumStep, draw, marks, names
from bot.ui.pictures.palette import BLACK
from bot.ui.screens.seats import plate_names, seat_names
from bot.wording import LANGUAGES, Voice, say


def table(*given):
    """Return a table of members with these names, and a computer for each None."""
    return TableState(
        game="rummy",
        rules=VARIANTS["rummy"].rules(),
        pace="slow",
        hints=True,
        stage="playing",
        chairs=tuple(Chair() if name else Chair(level="easy") for name in given),
        people=tuple(name and Person(seat + 1, name) for seat, name in enumerate(given)),
    )


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["Zoë", "Zoe\u0308 B", "Σοφία", "Юля"], ["Zoë", "Zoë B", "Σοφία", "Юля"]),
        (["😀😀", "❤️ Ann 😀", "𝓑𝓸", "李雷", "李雷x"], ["Seat 1", "Ann", "Bo", "Seat 4", "Seat 5"]),
        (
            ["Ann🐱", "Ann🐶", "Bo", "Bo", "李", "李"],
            ["Seat 1", "Seat 2", "(1) Bo", "(2) Bo", "Seat 5", "Seat 6"],
        ),
    ],
)
def test_a_picture_writes_what_the_font_has_and_else_the_seats_number(given, shown):
    assert plate_names(say, table(*given)) == tuple(shown)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_computer_has_one_name_and_no_picture_cuts_it(language):
    voice, state = Voice(language=language), table("Ann", *[None] * 7)
    assert plate_names(voice, state) == seat_names(voice, state)
    for name in plate_names(voice, state):
        assert names.fitted(name, marks.NAME_SIZE, 82)[0] == name


@pytest.mark.parametrize("name", ["Ann", "李雷", "😀"])
def test_a_podium_step_has_no_gap_under_its_place_whatever_the_name(name):
    picture = Image.open(BytesIO(draw(PodiumScene((PodiumStep(name, 1, "36"),))))).convert("RGB")
    under_the_place = picture.crop((200, 168, 360, 190))
    assert BLACK in {colour for _, colour in under_the_place.getcolors()}
