"""The table: stock, discard pile and seats, then the numbered melds, then the viewer's hand."""

from functools import cache

from bot.caches import table_cache
from bot.engine.cards import JOKER, Card, Cards, Seat, joker_as
from bot.ui.pictures import faces, marks, plates, stacks
from bot.ui.pictures.faces import LARGE, LIFT, MEDIUM, SMALL, Size
from bot.ui.pictures.layout import MARGIN, Fill, Group, Part, Sprite, band, column, row, wrap
from bot.ui.pictures.palette import FELT, GOLD, MINT, SHADE, WHITE
from bot.ui.pictures.scenes import Hand, RankedHand, SeatPlate, SideRow, TableScene
from bot.ui.pictures.strips import Strip, blank

_GAP = 4
_PILES = 2 * LARGE.width + 14


def arrange(scene: TableScene, width: int) -> list[Strip] | None:
    """Return the strips, with felt below the melds to fill the height, or None if they need more."""
    colours, badge = scene.four_colours, (scene.pile_size, scene.frozen)
    above = [_head(scene.stock, scene.cut, scene.pile[-1:], badge, scene.seats, scene.turn, colours, width)]
    above += [_pile(scene.pile, colours, width)] if len(scene.pile) > 1 else []
    below = [_own(scene.hand, colours, width)] if scene.hand else []
    room = scene.height - sum(each.height for each in (*above, *below))
    for size in (MEDIUM, SMALL):
        melds = (
            [_tabled(scene.melds, scene.sides, size, colours, width)] if scene.melds or scene.sides else []
        )
        if (spare := room - sum(each.height for each in melds)) >= 0:
            return [*above, *melds, *([blank(spare, FELT)] if spare else []), *below]
    return None


@table_cache(1024)  # the same head serves a table's pictures for some seconds, and then changes
def _head(
    stock: int,
    cut: Card | None,
    top: Cards,
    badge: tuple[int, bool],
    seats: tuple[SeatPlate, ...],
    turn: Seat | None,
    four_colours: bool,
    width: int,
) -> Strip:
    """Set the stock and the top discard beside two rows of seats."""
    room, face = width - 2 * MARGIN, faces.face(top[0], LARGE, four_colours) if top else marks.slot("")
    piles = Group().put(_stock(stock), 0, 0).put(face, _PILES - LARGE.width, 0)
    if badge[0]:
        piles.put(stacks.pile_badge(*badge), _PILES - LARGE.width + 2, LARGE.height - 27)
    if cut is not None:
        under = faces.face(cut if cut == JOKER else joker_as(cut), LARGE, four_colours)
        piles = Group().put(under, 0, 0).put(piles, LARGE.step + 2, 0)
    beside, across = room - piles.width - 10, max(1, -(-len(seats) // 2))
    each = min(260, (beside + _GAP) // across - _GAP)
    named = [plates.plate(seat, at == turn, each) for at, seat in enumerate(seats)]
    grid = column(wrap(named, across * (each + _GAP), _GAP), _GAP, centred=False)
    return Strip(band(row([piles, grid], room - piles.width - grid.width), FELT, 6, 6, width))


@table_cache(512)
def _pile(pile: Cards, four_colours: bool, width: int) -> Strip:
    return Strip(band(_spread(pile, four_colours, width - 2 * MARGIN), FELT, 0, 4, width))


@table_cache(1024)
def _tabled(
    melds: tuple[Cards, ...], sides: tuple[SideRow, ...], size: Size, four_colours: bool, width: int
) -> Strip:
    room = width - 2 * MARGIN
    shown = stacks.sides(sides, room) if sides else _melds(melds, size, four_colours, room)
    return Strip(band(shown, FELT, 0, 4 * bool(melds), width))


@table_cache(2048)  # at 400 tables, a hand lasts until its next turn
def _own(hand: Hand | RankedHand, four_colours: bool, width: int) -> Strip:
    cards = band(_hand(hand, four_colours, width - 2 * MARGIN), SHADE, 3, 3, width)
    return Strip(column([Fill(width, 2, GOLD), cards], 0))


def _stock(count: int) -> Part:
    if not count:
        return marks.slot("0")
    stack = Group()
    for layer in reversed(range(min(count, 3))):
        stack.put(faces.back(count), 2 * layer, 0)
    return stack


def _spread(pile: Cards, four_colours: bool, room: int) -> Group:
    """Return a pile that lies open. Each card has its depth below it, and the top card's is lit."""
    size, rows, depth = SMALL, [], len(pile)
    for piece in faces.pieces(pile, size, room):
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
    return Group(room).put(column(rows, 4, centred=False), 0, 0)


@cache
def depth_label(depth: int) -> Sprite:
    return marks.label(str(depth), 13, MINT, FELT, SMALL.step - 6)


@cache
def meld_label(number: int) -> Part:
    return marks.label(f"#{number}", 15, WHITE, FELT)


def _melds(melds: tuple[Cards, ...], size: Size, four_colours: bool, room: int) -> Group:
    parts = [
        faces.overlapped(piece, size, four_colours, top=18).put(meld_label(number), 2, 0)
        for number, meld in enumerate(melds, 1)
        for piece in faces.pieces(meld, size, room)
    ]
    rows = wrap(parts, room, 12 if size == MEDIUM else 10)
    return Group(room).put(column(rows, 4, centred=False), 0, 0)


def _hand(hand: Hand | RankedHand, four_colours: bool, room: int) -> Group:
    if isinstance(hand, RankedHand):
        return stacks.hand(hand, room)
    rows = _hand_rows(hand, LARGE, four_colours, room)
    return column(rows if len(rows) == 1 else _hand_rows(hand, MEDIUM, four_colours, room), 0)


def _hand_rows(hand: Hand, size: Size, four_colours: bool, room: int) -> list[Group]:
    """Return the melds, underlined, then the other cards. Of two copies, a loose one is marked new."""
    kinds = ((hand.melds, MINT), ((*hand.begun, hand.loose), SHADE))
    groups = [
        (piece, line) for held, line in kinds for cards in held for piece in faces.pieces(cards, size, room)
    ]
    marked = max((i for i, (piece, _) in enumerate(groups) if hand.new in piece), default=None)
    parts = []
    for i, (piece, line) in enumerate(groups):
        new = piece.index(hand.new) if i == marked else None
        part = faces.overlapped(piece, size, four_colours, LIFT, new)
        parts.append(part.put(Fill(part.width - 6, 3, line), 3, LIFT + size.height + 3))
    return wrap(parts, room, 10)
