"""The end of a deal: a stripe for each seat, with its cards and its score."""

from bot.engine.cards import Cards, Seat
from bot.ui.pictures import faces, marks, shapes
from bot.ui.pictures.faces import MEDIUM, SMALL, Size
from bot.ui.pictures.layout import ROOM, Fill, Group, Part, band, column, row, wrap
from bot.ui.pictures.palette import CORAL, FELT, GOLD, MINT, SHADE, SKY, WHITE, Colour
from bot.ui.pictures.scenes import ShowdownScene, ShownHand

_BADGE, _SCORE, _COUNT, _ARROW, _GAP = 32, 66, 44, 16, 8
_CARDS = ROOM - _BADGE - _SCORE - 2 * _GAP


def arrange(scene: ShowdownScene) -> Group:
    roomy = len(scene.hands) <= 4 and all(
        len(_cards(hand, MEDIUM, scene.four_colours, FELT)) <= 1 for hand in scene.hands
    )
    size = MEDIUM if roomy else SMALL
    stripes = [_stripe(seat, hand, size, scene.four_colours) for seat, hand in enumerate(scene.hands)]
    return column(stripes or [band(Group(), FELT)], 0)


def _stripe(seat: Seat, hand: ShownHand, size: Size, four_colours: bool) -> Group:
    ground = SHADE if seat % 2 else FELT
    badge = marks.badge(seat, _BADGE, hand.won, ground)
    who = column([marks.crown(ground), badge], 1) if hand.won else badge
    shown = Group(_CARDS).put(column(_cards(hand, size, four_colours, ground), 4, centred=False), 0, 0)
    colour = CORAL if hand.points < 0 else GOLD if hand.won else WHITE
    points = marks.label(f"{hand.points:+}" if hand.points else "0", 24, colour, ground, _SCORE)
    score = Group().put(points, _SCORE - points.width, 0)
    return band(row([who, shown, score], _GAP), ground, 7, 4)


def _cards(hand: ShownHand, size: Size, four_colours: bool, ground: Colour) -> list[Group]:
    """Return rows of melds, then lay-offs behind an arrow, then the loose cards and their count."""

    def underlined(held: Cards, colour: Colour, room: int) -> list[Part]:
        groups = [faces.overlapped(piece, size, four_colours) for piece in faces.pieces(held, size, room)]
        return [group.put(Fill(group.width - 4, 3, colour), 2, size.height + 2) for group in groups]

    parts = [part for meld in hand.melds for part in underlined(meld, MINT, _CARDS)]
    for part in underlined(hand.laid_off, SKY, _CARDS - _ARROW - 2):
        parts.append(row([marks.sign(shapes.arrow, _ARROW, SKY, ground), part], 2))
    if loose := underlined(hand.loose, CORAL, _CARDS - _COUNT - 4):
        loose[-1] = row([loose[-1], marks.label(f"={hand.count}", 16, CORAL, ground, _COUNT)], 4)
    return wrap(parts + loose, _CARDS, _GAP)
