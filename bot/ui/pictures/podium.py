"""A tournament's first three, on steps whose heights follow their places."""

from math import cos, radians, sin

from bot.engine.cards import KING
from bot.ui.pictures import shapes
from bot.ui.pictures.layout import WIDTH, Group
from bot.ui.pictures.names import writable, written
from bot.ui.pictures.palette import BLACK, FELT, GOLD, MINT, SHADE, WHITE
from bot.ui.pictures.pen import Pen, text_width
from bot.ui.pictures.scenes import PodiumScene

_HEIGHT = 300
_STEP, _GAP, _NAME_ROOM = 176, 6, 164
_COLUMNS = {1: (0.0,), 2: (0.5, -0.5), 3: (0.0, -1.0, 1.0)}  # from the middle, the best first
_STEPS = ((196, GOLD), (156, WHITE), (126, MINT))  # heights and colours, by place
_NAME_SIZE = 28


def _rays(pen: Pen, x: float, y: float) -> None:
    for degrees in range(1, 360, 24):
        edges = (radians(degrees), radians(degrees + 10))
        pen.polygon([(x, y), *((x + WIDTH * cos(each), y + WIDTH * sin(each)) for each in edges)], FELT)


def arrange(scene: PodiumScene) -> Group:
    pen, names = Pen(WIDTH, _HEIGHT, SHADE, zoom=2), Group()
    middles = [WIDTH / 2 + column * (_STEP + _GAP) for column in _COLUMNS[len(scene.steps)]]
    _rays(pen, middles[0], _HEIGHT - _STEPS[0][0])
    for step, x in zip(scene.steps, middles, strict=True):
        height, colour = _STEPS[step.place - 1]
        top = _HEIGHT - height
        pen.box(x - _STEP / 2, top, _STEP, height + 10, 10, colour)
        pen.text(str(step.place), x, top + 30, 34, _STEP, BLACK)
        if named := writable(step.name):  # the message names those whom the font cannot
            name = written(step.name, _NAME_SIZE, _NAME_ROOM, BLACK, colour)
            names.put(name, round(x - name.width / 2), top + 74 - name.height // 2)
        y = top + (107 if named else 76)
        pen.shape(shapes.star(), x - text_width(step.points, 16) / 2 - 2, y, 18, BLACK)
        pen.text(step.points, x + 11, y, 16, _STEP / 2, BLACK)
        if step.place == 1:
            pen.shape(shapes.court(KING), x, top - 46, 84, GOLD)
    return Group().put(pen.sprite(), 0, 0).put(names, 0, 0)
