"""Builds the pictures of a table and of a deal's end, with their alt text, at a size that a match keeps."""

from bot.engine.match import Sight
from bot.engine.moves import Meld
from bot.engine.state import DealResult
from bot.tables.state import TableState
from bot.ui.pictures import Hand, SeatPlate, ShowdownScene, ShownHand, TableScene
from bot.ui.pictures.layout import TALLEST
from bot.ui.screen import ALT_LIMIT, Picture, length
from bot.ui.screens.seats import plate_names, seat_names
from bot.wording import Voice

_HEAD, _HAND = 104, 110  # in pixels: the piles and the seats; a row of large cards
_MELDS, _MANY_MELDS = 106, 206  # room for up to four seats' melds, and for more
_SHOWN_HAND = 82


def _height(state: TableState, with_hand: bool) -> int:
    melds = 0 if Meld not in state.variant.moves else _MELDS if len(state.chairs) <= 4 else _MANY_MELDS
    return _HEAD + melds + _HAND * with_hand


def table_picture(
    state: TableState, sight: Sight, instead: str, hand: Hand | None = None, four_colours: bool = False
) -> Picture:
    view, melds = sight.view, tuple(meld.cards for meld in sight.view.melds)
    tabled = sight.variant.tabled_points(view) or (0,) * len(view.hand_sizes)
    totals = [sight.totals[side] for side in sight.sides]
    seats = tuple(
        SeatPlate(name, cards, f"{total}+{points}" if points else str(total))
        for name, cards, total, points in zip(
            plate_names(state), view.hand_sizes, totals, tabled, strict=True
        )
    )
    turn = next(iter(view.awaited), None)
    scene = TableScene(
        view.stock, view.pile, melds, seats, turn, _height(state, hand is not None), hand, four_colours
    )
    voice = Voice(state.game, seat_names(state, markup=False), spelled=True)
    told = [
        *([hand_text(voice, hand, "alt")] if hand else []),
        voice("alt.table", stock=view.stock, cards=view.pile[-1:], melds=len(melds)),
        *(voice("alt.meld", number=number, cards=meld) for number, meld in enumerate(melds, 1)),
        *([voice("alt.pile", cards=view.pile[::-1])] if len(view.pile) > 1 else []),
        *(
            voice("alt.seat", seat=seat, cards=cards, total=totals[seat])
            for seat, cards in enumerate(view.hand_sizes)
        ),
    ]
    return Picture(scene, _alt(voice, told), instead)


def hand_text(voice: Voice, hand: Hand, section: str) -> str:
    """List a hand with its melds in brackets, for the wording's `panel` or its `alt`."""
    groups = [voice("panel.group", cards=meld) for meld in hand.melds] + [voice.cards(hand.loose)] * bool(
        hand.loose
    )
    new = "" if hand.new is None else voice(f"{section}.new", card=hand.new)
    return voice(f"{section}.grouped_hand", cards=("; " if voice.spelled else " ").join(groups)) + new


def _alt(voice: Voice, sentences: list[str]) -> str:
    """Join the sentences or, if Discord would cut them off, those that fit and a pointer to text mode."""
    text, rest = " ".join(sentences), voice("alt.more")
    while length(text) > ALT_LIMIT and len(sentences) > 1:
        sentences.pop()
        text = " ".join([*sentences, rest])
    return text


def showdown(
    state: TableState, result: DealResult, four_colours: bool = False, on_panel: bool = False
) -> Picture:
    hands = tuple(
        ShownHand(
            name,
            each.melds,
            each.laid_off,
            each.loose,
            each.count,
            result.points[side],
            side == result.winner,
        )
        for name, each, side in zip(plate_names(state), result.shown, state.sides, strict=True)
    )
    height = _height(state, True) if on_panel else min(TALLEST, _SHOWN_HAND * len(hands))
    voice = Voice(state.game, seat_names(state, markup=False), spelled=True)
    held = [voice("alt.shown", seat=seat, cards=each.loose) for seat, each in enumerate(result.shown)]
    return Picture(
        ShowdownScene(hands, height, four_colours, state.lowest_wins),
        _alt(voice, [voice("alt.showdown"), *held]),
    )
