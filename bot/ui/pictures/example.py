"""Groups of cards that illustrate a rule."""

from bot.ui.pictures import faces, marks
from bot.ui.pictures.faces import LARGE
from bot.ui.pictures.layout import ROOM, Group, Part, band, column, wrap
from bot.ui.pictures.palette import FELT
from bot.ui.pictures.scenes import ExampleScene


def arrange(scene: ExampleScene) -> Group:
    parts = []
    for held, allowed in scene.groups:
        lines: list[Part] = [
            faces.overlapped(piece, LARGE, scene.four_colours) for piece in faces.pieces(held, LARGE, ROOM)
        ]
        parts.append(column([*lines, marks.verdict(allowed)], 6))
    return band(column(wrap(parts, ROOM, 24), 16), FELT, 16, 14)
