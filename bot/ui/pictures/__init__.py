"""Pictures of the game, drawn from our own art. They hold ranks, numbers and symbols, and no words."""

from itertools import product

from bot.engine.cards import JOKER
from bot.ui.pictures import example, faces, layout, plot, showdown, table
from bot.ui.pictures.emojis import suit_emojis
from bot.ui.pictures.scenes import ExampleScene, Hand, PlotScene, Scene, ShowdownScene, ShownHand, TableScene

__all__ = [
    "ExampleScene",
    "Hand",
    "PlotScene",
    "Scene",
    "ShowdownScene",
    "ShownHand",
    "TableScene",
    "draw",
    "suit_emojis",
    "warm",
]


def draw(scene: Scene) -> bytes:
    """Return the scene as a PNG, 560 pixels wide and as tall as it needs."""
    match scene:
        case TableScene():
            return layout.png(table.arrange(scene))
        case ShowdownScene():
            return layout.png(showdown.arrange(scene))
        case ExampleScene():
            return layout.png(example.arrange(scene))
        case PlotScene():
            return layout.png(plot.arrange(scene))


def warm() -> None:
    """Build the common sprites now, rather than at their first use. It may run in another thread."""
    for card in range(JOKER + 1):
        for size in (faces.LARGE, faces.MEDIUM, faces.SMALL):
            faces.face(card, size)
        faces.face(card, faces.LARGE, new=True)
    for number in range(1, 41):
        faces.back(number)
        table.depth_label(number)
        table.meld_label(number)
    for plate, seats in ((table.GRAND, 3), (table.PLAIN, 6)):
        for seat, held, in_turn in product(range(seats), range(15), (False, True)):
            table.place(seat, held, in_turn, plate)
    draw(TableScene(stock=0, pile=(), melds=(), hand_sizes=(0, 0), turn=0))
