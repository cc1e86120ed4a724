"""The end of a deal: a stripe for each seat, with its cards and its score."""

from math import ceil

from bot.caches import table_cache
from bot.engine.cards import Cards, Seat
from bot.ui.pictures import faces, marks, shapes, stacks
from bot.ui.pictures.faces import MEDIUM, SMALL, Size
from bot.ui.pictures.layout import MARGIN, WIDTH, Fill, Group, Part, band, column, row, wrap
from bot.ui.pictures.palette import CORAL, FELT, GOLD, MINT, SHADE, SKY, WHITE, Colour
from bot.ui.pictures.scenes import ShowdownScene, ShownHand
from bot.ui.pictures.strips import Strip

_WHO, _COUNT, _ARROW, _GAP = 104, 44, 16, 8


@table_cache(32)  # every panel at a table shows the same
def arrange(scene: ShowdownScene, width: int) -> list[Strip] | None:
    """Share the height among the seats, with the largest cards that fit. Return None if none do."""
    height = ceil(scene.height * width / WIDTH)
    for size in (MEDIUM, SMALL):
        rows = [
            _row(hand, size, scene, _ground(seat), width - 2 * MARGIN)
            for seat, hand in enumerate(scene.hands)
        ]
        if (spare := height - sum(each.height + 6 for each in rows)) >= 0:
            break
    else:
        return None
    stripes = []
    for seat, each in enumerate(rows):
        share = (spare + seat) // len(rows)
        stripes.append(band(each, _ground(seat), 4 + share // 2, 2 + share - share // 2, width))
    return [Strip(column(stripes, 0))]


def _ground(seat: Seat) -> Colour:
    return SHADE if seat % 2 else FELT


def open_hands(hands: tuple[ShownHand, ...], four_colours: bool, width: int) -> Strip:
    """Return a stripe for each hand, as tall as its cards need."""
    scene, size = ShowdownScene(hands, 0, four_colours), MEDIUM if len(hands) <= 4 else SMALL
    rows = [_row(hand, size, scene, _ground(seat), width - 2 * MARGIN) for seat, hand in enumerate(hands)]
    return Strip(column([band(each, _ground(seat), 4, 4, width) for seat, each in enumerate(rows)], 0))


def _score(points: int, won: bool, penalties: bool, ground: Colour) -> Part:
    harmful = points > 0 if penalties else points < 0
    colour = CORAL if harmful else GOLD if won else WHITE
    label = marks.label(f"{points:+}" if points else "0", 20, colour, ground, _WHO - 28)
    return row([label, marks.crown(ground)], 6) if won else label


def _row(hand: ShownHand, size: Size, scene: ShowdownScene, ground: Colour, room: int) -> Group:
    names = [marks.name(name, _WHO, WHITE, ground) for name in (hand.name, *hand.partners)]
    score = [] if hand.points is None else [_score(hand.points, hand.won, scene.penalties, ground)]
    who = column([*names, *score], 3, centred=False)
    room -= _WHO + _GAP
    return row(
        [
            who,
            Group(room).put(
                column(_cards(hand, size, scene.four_colours, ground, room), 4, centred=False), 0, 0
            ),
        ],
        _GAP,
    )


def _cards(hand: ShownHand, size: Size, four_colours: bool, ground: Colour, room: int) -> list[Group]:
    """Return rows of melds, then lay-offs behind an arrow, then the loose cards and their count."""

    if hand.instead:
        return [marks.name(hand.instead, room, MINT, ground)]
    if hand.stacks or hand.loose_ranks:
        return _by_rank(hand, ground, room)

    def underlined(held: Cards, colour: Colour, room: int) -> list[Part]:
        groups = [faces.overlapped(piece, size, four_colours) for piece in faces.pieces(held, size, room)]
        return [group.put(Fill(group.width - 4, 3, colour), 2, size.height + 2) for group in groups]

    parts = [part for meld in hand.melds for part in underlined(meld, MINT, room)]
    for part in underlined(hand.laid_off, SKY, room - _ARROW - 2):
        parts.append(row([marks.sign(shapes.arrow, _ARROW, SKY, ground), part], 2))
    if hand.points is None:
        return wrap(parts + underlined(hand.loose, ground, room), room, _GAP)
    if loose := underlined(hand.loose, CORAL, room - _COUNT - 4):
        loose[-1] = row([loose[-1], _count(hand, ground)], 4)
    return wrap(parts + loose, room, _GAP)


def _count(hand: ShownHand, ground: Colour) -> Part:
    return marks.label(f"={hand.count}", 16, CORAL, ground, _COUNT)


def _by_rank(hand: ShownHand, ground: Colour, room: int) -> list[Group]:
    """Return rows of melds, and then of the ranks left in hand."""
    tile = stacks.TILE
    if hand.points is None:
        return wrap(map(stacks.held, hand.loose_ranks), room, 2)
    loose: list[Part] = [
        Group().put(stacks.held(cards), 0, 0).put(Fill(tile.width, 3, CORAL), 0, tile.height + 2)
        for cards in hand.loose_ranks
    ]
    counted = [*loose, _count(hand, ground)] if loose else []
    return wrap(map(stacks.meld, hand.stacks), room, 2) + wrap(counted, room, 2)
