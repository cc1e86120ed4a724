"""Pictures of the game, drawn from our own art."""

from functools import partial

from bot.engine.cards import JOKER
from bot.ui.pictures import example, faces, layout, plot, podium, showdown, strips, table
from bot.ui.pictures.emojis import emoji_images
from bot.ui.pictures.names import writable
from bot.ui.pictures.scenes import (
    ExampleScene,
    Hand,
    OpenHandsScene,
    PlotScene,
    PodiumScene,
    PodiumStep,
    RankedHand,
    SeatPlate,
    ShowdownScene,
    ShownHand,
    SideRow,
    TableScene,
)

__all__ = [
    "ExampleScene",
    "Hand",
    "OpenHandsScene",
    "PlotScene",
    "PodiumScene",
    "PodiumStep",
    "RankedHand",
    "Scene",
    "SeatPlate",
    "ShowdownScene",
    "ShownHand",
    "SideRow",
    "TableScene",
    "draw",
    "emoji_images",
    "warm",
    "writable",
]

Scene = TableScene | ShowdownScene | OpenHandsScene | ExampleScene | PlotScene | PodiumScene


def _with_open_hands(scene: OpenHandsScene, width: int) -> list[strips.Strip] | None:
    above = table.arrange(scene.table, width)
    return [*above, showdown.open_hands(scene.hands, scene.table.four_colours, width)] if above else None


def draw(scene: Scene) -> bytes:
    """Return the scene as a PNG, 560 pixels wide."""
    match scene:
        case TableScene():
            return strips.framed(partial(table.arrange, scene))
        case ShowdownScene():
            return strips.framed(partial(showdown.arrange, scene))
        case OpenHandsScene():
            return strips.framed(partial(_with_open_hands, scene))
        case ExampleScene():
            return strips.png([strips.Strip(example.arrange(scene))])
        case PlotScene():
            return strips.png([strips.Strip(plot.arrange(scene))])
        case PodiumScene():
            return strips.png([strips.Strip(podium.arrange(scene))])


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
    draw(TableScene(0, (), (), (SeatPlate("Ann", 7, "0"),) * 2, 0, layout.TALLEST))
