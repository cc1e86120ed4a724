"""A seat's plate on the table: its player's name, how many cards they hold, and their score."""

from bot.caches import table_cache
from bot.ui.pictures import marks, shapes
from bot.ui.pictures.layout import Group, Part, row
from bot.ui.pictures.palette import BLACK, GOLD, MINT, SHADE, WHITE
from bot.ui.pictures.scenes import SeatPlate

HEIGHT = 44
_INSET = 5
_FAN = 50
_WIDE = 150  # from here the cards stand beside the name, not under it
_ROOMS = (198, 132, 88)  # for a name, at two seats, at four, and at the least


@table_cache(4096)
def plate(seat: SeatPlate, in_turn: bool, width: int) -> Group:
    ground, ink, pale = (GOLD, BLACK, BLACK) if in_turn else (SHADE, WHITE, MINT)
    group = Group().put(marks.rounded(width, HEIGHT, ground), 0, 0)
    cards: Part
    if width >= _WIDE:
        cards = marks.fan(seat.cards, _FAN, HEIGHT - 4, ground)
        group.put(cards, width - _FAN - _INSET, 2)
    else:
        cards = row(
            [marks.sign(shapes.card, 16, pale, ground), marks.label(str(seat.cards), 14, ink, ground, 20)], 1
        )
        group.put(cards, width - cards.width - _INSET - 1, marks.NAME_HEIGHT + 3)
    room = width - 2 * _INSET - cards.width - 2
    if width >= _WIDE:  # few sizes, so that text which is kept ready drawn serves plates of any width
        room = next((each for each in _ROOMS if each <= room), room)
    group.put(marks.name(seat.name, room if width >= _WIDE else width - 2 * _INSET, ink, ground), _INSET, 2)
    score = row(
        [
            marks.sign(shapes.star, 14, pale, ground),
            marks.label(seat.score, 13, pale, ground, min(room - 17, 90)),
        ],
        2,
    )
    return group.put(score, _INSET + 1, marks.NAME_HEIGHT + 4)
