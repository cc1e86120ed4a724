"""The table: stock, discard pile and seats, then the numbered melds, then the viewer's hand."""

from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import Cards, Seat
from bot.ui.pictures import faces, marks
from bot.ui.pictures.faces import LARGE, LIFT, MEDIUM, SMALL, Size
from bot.ui.pictures.layout import ROOM, WIDTH, Fill, Group, Part, Sprite, band, column, row, wrap
from bot.ui.pictures.palette import FELT, GOLD, MINT, SHADE, WHITE
from bot.ui.pictures.scenes import Hand, TableScene


class Plate(NamedTuple):
    """The measurements of one seat's place."""

    width: int
    height: int
    badge: int


GRAND, PLAIN, NARROW = Plate(120, 60, 34), Plate(85, 42, 26), Plate(64, 38, 22)
_GAP = 4
_BESIDE_STOCK = ROOM - LARGE.width - 14


def arrange(scene: TableScene) -> Group:
    bands: list[Part] = [band(_head(scene), FELT)]
    if any(scene.melds):
        bands.append(band(_melds(scene.melds, scene.four_colours), FELT, above=0))
    if scene.hand and (scene.hand.loose or any(scene.hand.melds)):
        bands += [Fill(WIDTH, 2, GOLD), band(_hand(scene.hand, scene.four_colours), SHADE, 4, 4)]
    return column(bands, 0)


def _head(scene: TableScene) -> Group:
    """Set the seats beside the piles, or above them when the discards need the width."""
    pile = _pile(scene.pile, scene.four_colours)
    piles = Group().put(_stock(scene.stock), 0, 0).put(pile, ROOM - _BESIDE_STOCK, 0)
    room, count = ROOM - piles.width - 12, len(scene.hand_sizes)
    for plate, rows in ((GRAND, 1), (PLAIN, 1), (PLAIN, 2)):
        across = -(-count // rows) * (plate.width + _GAP)
        if across - _GAP <= room:
            seats = column(wrap(_seats(scene, plate), across, _GAP), _GAP, centred=False)
            return row([piles, seats], ROOM - piles.width - seats.width)
    plate = PLAIN if count * (PLAIN.width + _GAP) - _GAP <= ROOM else NARROW
    return column([*wrap(_seats(scene, plate), ROOM, _GAP), Group(ROOM).put(piles, 0, 0)], 8)


def _stock(count: int) -> Part:
    if not count:
        return marks.slot("0")
    stack = Group()
    for layer in reversed(range(min(count, 3))):
        stack.put(faces.back(count), 2 * layer, 0)
    return stack


def _pile(pile: Cards, four_colours: bool) -> Part:
    """Return the discards. In a spread each has its depth below it, and the top card's is lit."""
    if len(pile) <= 1:
        return faces.face(pile[0], LARGE, four_colours) if pile else marks.slot("")
    size = MEDIUM if len(pile) <= MEDIUM.fitting(_BESIDE_STOCK) else SMALL
    rows, depth = [], len(pile)
    for piece in faces.pieces(pile, size, _BESIDE_STOCK):
        line = faces.overlapped(piece, size, four_colours)
        for i in range(len(piece)):
            if depth == 1:
                line.put(Fill(size.width, 17, GOLD), i * size.step, size.height + 1)
                number, width = marks.label("1", 13, SHADE, GOLD), size.width
            else:
                number, width = depth_label(depth), size.step
            line.put(number, i * size.step + (width - number.width) // 2, size.height + 3)
            depth -= 1
        rows.append(line)
    return column(rows, 9, centred=False)


def depth_label(depth: int) -> Sprite:
    return marks.label(str(depth), 13, MINT, FELT, SMALL.step - 6)


def meld_label(number: int) -> Part:
    return marks.label(f"#{number}", 15, WHITE, FELT)


def _seats(scene: TableScene, plate: Plate) -> list[Group]:
    return [place(seat, held, seat == scene.turn, plate) for seat, held in enumerate(scene.hand_sizes)]


@lru_cache(maxsize=512)
def place(seat: Seat, held: int, in_turn: bool, plate: Plate) -> Group:
    ground, inset = GOLD if in_turn else SHADE, plate.height // 10
    left = inset + plate.badge + 1
    group = Group().put(marks.plate(plate.width, plate.height, ground), 0, 0)
    group.put(marks.badge(seat, plate.badge, in_turn, ground), inset, (plate.height - plate.badge) // 2)
    return group.put(marks.fan(held, plate.width - left - inset - 1, plate.height - 4, ground), left, 2)


def _melds(melds: tuple[Cards, ...], four_colours: bool) -> Group:
    size = MEDIUM if sum(MEDIUM.span(len(meld)) + 12 for meld in melds) - 12 <= ROOM else SMALL
    parts = [
        faces.overlapped(piece, size, four_colours, top=18).put(meld_label(number), 2, 0)
        for number, meld in enumerate(melds, 1)
        for piece in faces.pieces(meld, size, ROOM)
    ]
    rows = wrap(parts, ROOM, 12 if size == MEDIUM else 10)
    return Group(ROOM).put(column(rows, 7, centred=False), 0, 0)


def _hand(hand: Hand, four_colours: bool) -> Group:
    rows = _hand_rows(hand, LARGE, four_colours)
    return column(rows if len(rows) == 1 else _hand_rows(hand, MEDIUM, four_colours), 0)


def _hand_rows(hand: Hand, size: Size, four_colours: bool) -> list[Group]:
    """Return the melds, underlined, then the loose cards. Of two copies, a loose one is marked new."""
    groups = [(piece, True) for meld in hand.melds for piece in faces.pieces(meld, size, ROOM)]
    groups += [(piece, False) for piece in faces.pieces(hand.loose, size, ROOM)]
    marked = max((i for i, (piece, _) in enumerate(groups) if hand.new in piece), default=None)
    parts = []
    for i, (piece, melded) in enumerate(groups):
        new = piece.index(hand.new) if i == marked else None
        part = faces.overlapped(piece, size, four_colours, LIFT, new)
        parts.append(part.put(Fill(part.width - 6, 3, MINT if melded else SHADE), 3, LIFT + size.height + 3))
    return wrap(parts, ROOM, 10)
