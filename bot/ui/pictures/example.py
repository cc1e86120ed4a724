"""Groups of cards that illustrate a rule."""

from bot.ui.pictures import faces, marks
from bot.ui.pictures.faces import LARGE
from bot.ui.pictures.layout import ROOM, Group, Part, band, column, wrap
from bot.ui.pictures.palette import FELT
from bot.ui.pictures.scenes import ExampleScene


def arrange(scene: ExampleScene) -> Group:
    judged = any(allowed is not None for _, allowed in scene.groups)
    parts = []
    for held, allowed in scene.groups:
        lines: list[Part] = [
            faces.overlapped(piece, LARGE, scene.four_colours) for piece in faces.pieces(held, LARGE, ROOM)
        ]
        if judged:
            lines.append(Group(0, marks.verdict(True).height) if allowed is None else marks.verdict(allowed))
        parts.append(column(lines, 6))
    return band(column(wrap(parts, ROOM, 24), 16), FELT, 16, 14)
