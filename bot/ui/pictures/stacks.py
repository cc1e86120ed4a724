"""Cards of one rank as a single tile with a count, for a game in which suits count for nothing."""

from functools import lru_cache
from itertools import zip_longest

from bot.engine.cards import JOKER, RANK_NAMES, Card, Cards, rank, suit
from bot.engine.parts import Stack
from bot.ui.pictures import faces, marks, shapes
from bot.ui.pictures.faces import Size
from bot.ui.pictures.layout import Group, Part, Sprite, column, row, wrap
from bot.ui.pictures.palette import (
    BLACK,
    CREAM,
    FELT,
    GOLD,
    MINT,
    NAVY,
    PURPLE,
    RED,
    SHADE,
    SKY,
    WHITE,
    Colour,
)
from bot.ui.pictures.pen import Pen
from bot.ui.pictures.scenes import RankedHand, SideRow

TILE = Size(36, 60, 36, 19)
ROOMY_TILE = Size(46, 66, 46, 23)
_NAMES, _GAP, _FOOT = 84, 2, 18


def _tile(size: Size, name: str, count: int, paper: Colour, ink: Colour) -> Pen:
    pen, x = faces.blank(size, paper), size.width / 2
    if name:
        pen.text(name, x, size.rank_height * 0.78, size.rank_height, size.width - 6, ink)
    else:
        pen.shape(shapes.star(), x, size.rank_height * 0.8, size.rank_height * 1.25, PURPLE)
    if count > 1:
        y, tall = size.rank_height * 1.9, size.rank_height * 0.74
        pen.shape(shapes.cross(), x - tall * 0.62, y + 1, tall * 0.62, ink)
        pen.text(str(count), x + tall * 0.38, y, tall, size.width / 2, ink)
    return pen


@lru_cache(maxsize=512)
def meld(stack: Stack) -> Sprite:
    """Return a meld, with a star for each wild card. A complete one is red if natural, and else black."""
    paper = WHITE if not stack.complete else BLACK if stack.wilds else RED
    pen = _tile(TILE, RANK_NAMES[stack.rank], stack.size, paper, WHITE if stack.complete else BLACK)
    if stack.wilds:
        pen.box(1, TILE.height - 14, TILE.width - 2, 13, 4, PURPLE)
    for at in range(stack.wilds):
        x = TILE.width / 2 + (at - (stack.wilds - 1) / 2) * 11
        pen.shape(shapes.star(), x, TILE.height - 7.5, 11, WHITE)
    return pen.sprite(faces.outline(TILE))


@lru_cache(maxsize=512)
def _held(card: Card, count: int, size: Size, new: bool) -> Sprite:
    name = "" if card == JOKER else RANK_NAMES[rank(card)]
    return _tile(size, name, count, CREAM if new else WHITE, BLACK).sprite(faces.outline(size))


def held(cards: Cards, size: Size = TILE, new: bool = False) -> Sprite:
    return _held(JOKER if cards[0] == JOKER else cards[0] % 13, len(cards), size, new)


@lru_cache(maxsize=64)
def _bonus(cards: Cards) -> Sprite:
    """Return a tile for some red threes, with each suit that is among them."""
    pen, suits = (
        _tile(TILE, RANK_NAMES[rank(cards[0])], len(cards), WHITE, RED),
        sorted(set(map(suit, cards))),
    )
    size, y = (11, TILE.height - 9) if len(cards) > 1 else (19, TILE.height - 20)
    for at, each in enumerate(suits):
        pen.shape(shapes.suit(each), (TILE.width + (size + 1) * (2 * at + 1 - len(suits))) / 2, y, size, RED)
    return pen.sprite(faces.outline(TILE))


def hand(cards: RankedHand, room: int) -> Group:
    size = ROOMY_TILE if len(cards.ranks) * (ROOMY_TILE.width + _GAP) <= room else TILE
    tiles = [held(each, size, any(card in cards.fresh for card in each)) for each in cards.ranks]
    return Group(0, ROOMY_TILE.height + 4).put(
        row(tiles, _GAP), 0, (ROOMY_TILE.height + 4 - size.height) // 2
    )


@lru_cache(maxsize=128)
def _minimum(towards: int, minimum: int) -> Sprite:
    pen = Pen(104, 36, FELT)
    pen.box(0, 0, 104, 36, 8, SHADE)
    pen.text(f"{towards}/{minimum}", 52, 17, 17, 92, GOLD if towards else MINT)
    return pen.sprite()


@lru_cache(maxsize=32)
def _lacking(count: int, colour: Colour) -> Sprite:
    """Return a faint tile for canastas still to be made, with a chip in the colour of their kind."""
    pen, x = Pen(TILE.width, TILE.height, FELT), TILE.width / 2
    pen.box(0, 0, TILE.width, TILE.height, 5, SHADE)
    pen.box(x - 9, 6, 18, 26, 4, WHITE)
    pen.box(x - 7.5, 7.5, 15, 23, 3, colour)
    pen.shape(shapes.cross(), x - 8, 47, 9, MINT)
    pen.text(str(count), x + 5, 46, 14, x, MINT)
    return pen.sprite()


def _name(name: str, in_foot: bool) -> Group:
    if not in_foot:
        return marks.name(name, _NAMES, WHITE, FELT)
    return row(
        [marks.sign(shapes.footprint, _FOOT, GOLD, FELT), marks.name(name, _NAMES - _FOOT, GOLD, FELT)], 0
    )


def sides(rows: tuple[SideRow, ...], room: int) -> Group:
    """Return a line for each side: its names, its melds, what it still needs, and its bonus cards."""
    lines = []
    for side in rows:
        parts: list[Part] = [meld(stack) for stack in side.stacks]
        parts += [_minimum(side.towards, side.minimum)] if side.minimum else []
        parts += [_lacking(*each) for each in zip(side.lacking, (RED, BLACK, WHITE), strict=True) if each[0]]
        if side.bonus_cards:
            parts.append(Group().put(_bonus(tuple(sorted(side.bonus_cards))), 6, 0))
        names = column([_name(*each) for each in zip_longest(side.names, side.in_foot)], 2, centred=False)
        tiles = column(wrap(parts, room - _NAMES, _GAP), _GAP, centred=False)
        lines.append(row([names, Group(0, TILE.height), tiles], 0))
    return Group(room).put(column(lines, 5, centred=False), 0, 0)


@lru_cache(maxsize=256)
def pile_badge(count: int, frozen: bool) -> Sprite:
    """Return the strip that lies across the foot of the pile: its size, and a snowflake if it is frozen."""
    width, height = faces.LARGE.width - 4, 26
    pen = Pen(width, height, SKY if frozen else NAVY)
    if frozen:
        pen.shape(shapes.snowflake(), 14, height / 2, 22, NAVY)
    pen.text(str(count), width / 2 + 13 * frozen, height / 2, 17, width / 2, NAVY if frozen else WHITE)
    return pen.sprite()
