import random
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.engine.cards import CLUBS, DIAMONDS, HEARTS, JOKER, SPADES, joker_as, make
from bot.ui import pictures
from bot.ui.pictures import (
    ExampleScene,
    Hand,
    PlotScene,
    SeatPlate,
    ShowdownScene,
    ShownHand,
    TableScene,
    draw,
    emoji_images,
    faces,
    layout,
    marks,
    names,
    palette,
)
from tests.support.screens import ODD_NAMES

EVERY_CARD = range(joker_as(51) + 1)


def seats(*sizes, name="Ann"):
    return tuple(SeatPlate(name, size, "−12+40") for size in sizes)


GIN = TableScene(
    31, (49,), (), seats(11, 10), 0, 214, Hand(((34, 35, 36), (11, 37, 50)), (0, 16, 30, 48, 51))
)


def opened(png):
    image = Image.open(BytesIO(png))
    image.load()
    assert image.format == "PNG"
    return image


def some_cards(rng, *lengths):
    return tuple(rng.choices(EVERY_CARD, k=rng.choice(lengths)))


def some_melds(rng, *counts):
    return tuple(some_cards(rng, 0, 3, 3, 3, 4, 14, 25) for _ in range(rng.choice(counts)))


def some_table(rng):
    count = rng.randint(2, 8)
    loose = some_cards(rng, 0, 1, 7, 15, 16, 35, 108)
    return TableScene(
        stock=rng.choice((0, 1, 31, 108)),
        pile=some_cards(rng, 0, 1, 1, 2, 9, 15, 16, 17, 18, 55, 108),
        melds=some_melds(rng, 0, 1, 4, 17, 34),
        seats=seats(*rng.choices((0, 1, 13, 108), k=count), name=rng.choice(ODD_NAMES)),
        height=rng.choice((214, 360, 420)),
        turn=rng.choice((None, *range(count))),
        hand=rng.choice((None, Hand(some_melds(rng, 0, 3), loose, rng.choice((None, *loose))))),
    )


def some_showdown(rng):
    def hand():
        cards = some_melds(rng, 0, 3), some_cards(rng, 0, 2, 30), some_cards(rng, 0, 5, 14, 40)
        return ShownHand(
            rng.choice(ODD_NAMES),
            *cards,
            rng.choice((0, 9, 1080)),
            rng.choice((0, 70, -12345)),
            rng.random() < 0.3,
        )

    return ShowdownScene(tuple(hand() for _ in range(rng.randint(2, 8))), rng.choice((214, 420)))


def some_example(rng):
    return ExampleScene(tuple((meld, rng.choice((True, False))) for meld in some_melds(rng, 0, 2, 6)))


def some_plot(rng):
    spread = rng.choice((0, 1, 300, 10**7))
    return PlotScene(tuple(rng.randint(-spread, spread) for _ in range(rng.choice((0, 1, 2, 25, 3000)))))


@pytest.mark.parametrize(
    ("invent", "count"), [(some_table, 20), (some_showdown, 8), (some_example, 10), (some_plot, 15)]
)
def test_any_scene_is_a_png_of_its_size_with_nothing_touching_its_edges(invent, count):
    rng = random.Random(4)
    grounds = {palette.index(palette.FELT), palette.index(palette.SHADE)}
    for _ in range(count):
        scene = invent(rng)
        image = opened(draw(scene))
        width, height = image.size
        assert (image.mode, width, height) == ("P", layout.WIDTH, getattr(scene, "height", height)), scene
        if hasattr(scene, "height"):  # shrinking blends the edges' colours
            continue
        for y in (0, height - 1):
            assert set(image.crop((0, y, width, y + 1)).tobytes()) <= grounds, scene
        for x in (0, width - 1):
            side = set(image.crop((x, 0, x + 1, height)).tobytes())
            assert side <= grounds | {palette.index(palette.GOLD)}, scene  # the rule above the hand


@pytest.mark.parametrize("size", [faces.LARGE, faces.MEDIUM, faces.SMALL])
def test_every_card_is_distinct_even_when_covered(size):
    strips = {
        faces.face(card, size).image.crop((0, 0, size.step, size.height)).tobytes() for card in EVERY_CARD
    }
    assert len(strips) == len(EVERY_CARD)


@pytest.mark.parametrize("new", [30, 35], ids=["loose", "melded"])
def test_new_card_is_marked(new):
    assert draw(replace(GIN, hand=replace(GIN.hand, new=new))) != draw(GIN)


def test_only_one_copy_of_the_new_card_is_marked():
    def scene(new):
        return opened(draw(replace(GIN, hand=Hand(((4, 5, 6),), (5, 5, JOKER), new)))).convert("RGB")

    left, _, right, _ = ImageChops.difference(scene(5), scene(None)).getbbox()
    assert right - left <= faces.LARGE.width


@pytest.mark.parametrize(
    ("suit", "changes"), [(CLUBS, True), (DIAMONDS, True), (HEARTS, False), (SPADES, False)]
)
def test_four_colours_change_only_clubs_and_diamonds(suit, changes):
    held = (make(7, suit),)
    for scene in (
        TableScene(5, held, (held,), seats(1, 1), 0, 360, Hand((), held)),
        ShowdownScene((ShownHand("Ann", (), (), held, 7, 0, False),), 82),
        ExampleScene(((held, True),)),
    ):
        assert (draw(replace(scene, four_colours=True)) != draw(scene)) is changes


@pytest.mark.parametrize(
    "change",
    [{"stock": 30}, {"pile": ()}, {"turn": 1}, {"seats": seats(11, 9)}, {"seats": seats(11, 10, name="Bo")}],
)
def test_each_fact_of_the_table_shows(change):
    assert draw(replace(GIN, **change)) != draw(GIN)


def test_ordinary_position_is_small():
    png = draw(replace(GIN, height=360, melds=((0, 1, 2), (12, 25, 38), (20, 21, 22, 23))))
    assert len(png) < 20_000


def test_after_warming_an_ordinary_position_draws_no_new_card():
    faces._face.cache_clear()
    pictures.warm()
    built = faces._face.cache_info().misses
    draw(replace(GIN, height=360, melds=((0, 1, 2),), hand=replace(GIN.hand, new=30)))
    assert faces._face.cache_info().misses == built


def test_emojis_meet_discords_limits():
    emojis = emoji_images()
    assert {"clubs", "diamonds4", "ten_of_hearts", "queen_of_diamonds4"} < set(emojis)
    assert len(emojis) == 6 + 52 + 26
    assert len(set(emojis.values())) == len(emojis)
    for png in emojis.values():
        assert opened(png).size == (128, 128)
        assert len(png) <= 256 * 1024


def test_accents_greek_and_cyrillic_are_drawn_as_they_are():
    given = ("Zoë", "Zoe", "Łukasz", "Lukasz", "Σοφία", "Sofia", "Юля", "Yulya", "Nguyễn", "Nguyen")
    assert len({draw(replace(GIN, seats=seats(1, 1, name=each))) for each in given}) == len(given)


@pytest.mark.parametrize("name", ["Ann", "Ivy", "Computer A", "Maximiliane"])
def test_a_name_that_can_fit_is_not_cut(name):
    assert names.fitted(name, marks.NAME_SIZE, 82)[0] == name  # the least room that a name gets


def test_a_name_too_long_to_fit_keeps_its_beginning():
    text, font = names.fitted("Bartholomew the Magnificent", marks.NAME_SIZE, 82)
    assert text.startswith("Bartholom")
    assert text.endswith("…")
    assert font.getlength(text) <= 82
