"""Builds the pictures of a table and of a deal's end, with their alt text, at a size that a match keeps."""

from itertools import groupby

from msgspec.structs import replace

from bot.caches import table_cache
from bot.engine.cards import rank_or_joker, wild_rank_of
from bot.engine.match import Sight
from bot.engine.melds import TableMeld
from bot.engine.moves import Meld, Melds
from bot.engine.parts import Ranks, RankView, Stack
from bot.engine.state import DealResult, View, seats_of
from bot.tables.state import TableState
from bot.ui.pictures import SeatPlate, ShowdownScene, ShownHand, SideRow, TableScene
from bot.ui.pictures.layout import TALLEST
from bot.ui.screen import ALT_LIMIT, LazyText, Picture, length
from bot.ui.screens import story
from bot.ui.screens.hand_layout import HandLayout, starred
from bot.ui.screens.seats import plate_names, voice_at
from bot.wording import Voice

_HEAD, _HAND = 104, 110  # in pixels: the piles and the seats; a row of large cards
_MELDS, _MORE_MELDS, _MANY_MELDS = 106, 154, 206  # room for one row, two of small cards, and more
_SIDE, _RANKED_HAND = 66, 78  # where cards are shown by rank
_SHOWN_HAND, _SHOWN_SIDE = 82, 140


def _height(state: TableState, with_hand: bool) -> int:
    game, seats = state.variant, len(state.chairs)
    if game.ranks:
        return _HEAD + _SIDE * len(set(state.sides)) + _RANKED_HAND * with_hand
    several = Melds in game.moves_under(state.rules)  # then all go down with several melds
    few = _MORE_MELDS if seats == 4 and several else _MELDS
    melds = 0 if Meld not in game.moves else few if seats <= 4 else _MANY_MELDS
    return _HEAD + melds + _HAND * with_hand


def _side_rows(voice: Voice, state: TableState, ranked: RankView, stacks: list[Stack]) -> tuple[SideRow, ...]:
    names = plate_names(voice, state)
    return tuple(
        SideRow(
            tuple(names[seat] for seat in seats_of(state.sides, side)),
            tuple(stacks[number - 1] for number in each.melds),
            each.bonus_cards,
            each.minimum,
            each.towards,
            each.lacking,
            tuple(ranked.in_foot[seat] for seat in seats_of(state.sides, side) if ranked.in_foot),
        )
        for side, each in enumerate(ranked.sides)
    )


def table_picture(
    voice: Voice,
    state: TableState,
    sight: Sight,
    instead: str | LazyText,
    hand: HandLayout | None = None,
    four_colours: bool = False,
) -> Picture:
    view, melds = sight.view, tuple(meld.cards for meld in sight.view.melds)
    tabled = sight.variant.tabled_points(view)
    totals = [sight.totals[side] for side in sight.sides]
    seats = tuple(
        SeatPlate(name, cards, f"{total}+{points}" if points else str(total))
        for name, cards, total, points in zip(
            plate_names(voice, state), view.hand_sizes, totals, tabled, strict=True
        )
    )
    turn = next(iter(view.awaited), None)
    height, own = _height(state, hand is not None), hand.picture if hand else None
    cut = view.cut
    scene = TableScene(
        view.stock, starred(view.pile, cut), melds, seats, turn, height, own, four_colours, cut=cut
    )
    ranked = None
    if ranks := sight.variant.ranks:
        ranked = (hand and hand.ranked) or ranks.arrange(view)
        rows = _side_rows(voice, state, ranked, [*map(ranks.stack, melds)])
        scene = replace(scene, melds=(), sides=rows, pile_size=view.pile_size, frozen=ranked.frozen)
    alt = LazyText(lambda: _table_alt(voice_at(voice, state, markup=False).spelling(), sight, hand, ranked))
    return Picture(scene, alt, instead, voice.language)


@table_cache(1024)  # they seldom change
def _melds_told(
    voice: Voice, sides: tuple[int, ...], melds: tuple[TableMeld, ...], ranked: RankView | None
) -> tuple[str, ...]:
    if ranked:
        return (
            *[voice("alt.frozen")] * ranked.frozen,
            *story.side_melds(voice, sides, melds, ranked, plain=True),
        )
    return tuple(voice("alt.meld", number=number, cards=meld.cards) for number, meld in enumerate(melds, 1))


@table_cache(2048)  # most turns end with the hands at the sizes that they had
def _seats_told(
    voice: Voice, sides: tuple[int, ...], hand_sizes: tuple[int, ...], totals: tuple[int, ...]
) -> tuple[str, ...]:
    seats = enumerate(zip(hand_sizes, sides, strict=True))
    return tuple(
        voice("alt.seat", seat=seat, cards=cards, total=totals[side]) for seat, (cards, side) in seats
    )


def _table_alt(voice: Voice, sight: Sight, hand: HandLayout | None, ranked: RankView | None) -> str:
    view, sides, cut = sight.view, sight.sides, sight.view.cut
    told = [
        *([hand.text(voice, "alt")] if hand else []),
        voice(
            "alt.table", stock=view.stock, cards=view.pile[-1:], melds=len(view.melds), count=view.pile_size
        ),
        *([] if cut is None else [voice("alt.cut", card=cut, rank=wild_rank_of(cut))]),
        *_melds_told(voice, sides, view.melds, ranked and ranked._replace(hand=())),
        *([voice("alt.pile", cards=view.pile[::-1])] if len(view.pile) > 1 else []),
        *_seats_told(voice, sides, view.hand_sizes, sight.totals),
    ]
    return _alt(voice, told)


def _alt(voice: Voice, sentences: list[str]) -> str:
    """Join the sentences or, if Discord would cut them off, those that fit and a pointer to text mode."""
    text, rest = " ".join(sentences), voice("alt.more")
    while length(text) > ALT_LIMIT and len(sentences) > 1:
        sentences.pop()
        text = " ".join([*sentences, rest])
    return text


def _shown_side(
    voice: Voice, state: TableState, ranks: Ranks[View], result: DealResult, side: int
) -> ShownHand:
    """Return a side's cards by rank, its partners' together."""
    names, seats = plate_names(voice, state), seats_of(state.sides, side)
    shown = [result.shown[seat] for seat in seats]
    melds = sorted((meld for each in shown for meld in each.melds), key=len, reverse=True)
    loose = sorted((card for each in shown for card in each.loose), key=rank_or_joker)
    return ShownHand(
        names[seats[0]],
        (),
        (),
        (),
        sum(each.count for each in shown),
        result.points[side],
        side == result.winner,
        partners=tuple(names[seat] for seat in seats[1:]),
        stacks=tuple(map(ranks.stack, melds)),
        loose_ranks=tuple(tuple(cards) for _, cards in groupby(loose, rank_or_joker)),
    )


def showdown(
    voice: Voice, state: TableState, result: DealResult, four_colours: bool = False, on_panel: bool = False
) -> Picture:
    voice = voice_at(voice, state, markup=False).spelling()
    hands = tuple(
        ShownHand(
            name,
            tuple(starred(meld, result.cut) for meld in each.melds),
            each.laid_off,
            starred(each.loose, result.cut),
            each.count,
            result.points[side],
            side == result.winner,
            instead=voice(f"deal.unseen.{each.unseen}") if each.unseen else "",
        )
        for name, each, side in zip(plate_names(voice, state), result.shown, state.sides, strict=True)
    )
    each_takes = _SHOWN_HAND
    if ranks := state.variant.ranks:
        hands = tuple(_shown_side(voice, state, ranks, result, side) for side in range(len(result.sums)))
        each_takes = _SHOWN_SIDE
    height = _height(state, True) if on_panel else min(TALLEST, each_takes * len(hands))
    held = [
        voice("alt.shown", seat=seat, cards=each.loose) if each.loose else voice("alt.shown_none", seat=seat)
        for seat, each in enumerate(result.shown)
        if not each.unseen
    ]
    return Picture(
        ShowdownScene(hands, height, four_colours, state.rules.lowest_wins),
        _alt(voice, [voice("alt.showdown"), *held]),
    )
