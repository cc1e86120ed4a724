"""The ways to show a hand and to pick from it: card by card, with a wild rank, and rank by rank."""

from abc import ABC, abstractmethod
from collections import Counter
from itertools import chain

from msgspec.structs import replace

from bot.caches import table_cache
from bot.engine.cards import JOKER, RANK_NAMES, Card, Cards, held_as, joker_as, rank, suit, wild_rank_of
from bot.engine.match import Sight
from bot.engine.melds import MeldRules, without
from bot.engine.moves import LayOff, Meld, TableMove, cards_in
from bot.engine.parts import RankView
from bot.engine.state import View
from bot.engine.variants import AnyVariant, variant
from bot.ui import routes
from bot.ui.input.moves import plays_of
from bot.ui.pictures import Hand, RankedHand
from bot.ui.screen import OPTIONS, ROW, Button, Option, Row, Select, button_rows
from bot.ui.screens.panel_state import MOST_PICKED, PanelState
from bot.wording import Voice, capitalised

_CARD_BUTTONS = 15
_WIDE_BUTTONS = 12  # in three rows of four; a fifth would wrap on a phone


def _in_three_rows(buttons: list[Button]) -> list[Row]:
    if len(buttons) <= _WIDE_BUTTONS:
        return [*button_rows(buttons, ROW - 1)]
    return [*button_rows([replace(button, narrow=True) for button in buttons])]


class HandLayout(ABC):
    """One seat's hand on a panel. Get one from `layout_of`."""

    scene: Hand | RankedHand
    lines: int  # on a phone, for the buttons of cards and plays together
    picks_several = False
    ranked: RankView | None = None  # with the table, in a game that shows cards by rank
    _meld_rules = MeldRules()

    def __init__(self, view: View) -> None:
        self._held = view.hand

    @property
    def picture(self) -> Hand | RankedHand:
        """The scene as it is drawn."""
        return self.scene

    @abstractmethod
    def text(self, voice: Voice, section: str) -> str:
        """List the hand, for the wording's `panel` or its `alt`."""

    @abstractmethod
    def rows(self, voice: Voice, ids: tuple[int, int], panel: PanelState) -> list[Row]:
        """Return the buttons or the menu that pick cards."""

    @abstractmethod
    def plays(self, picked: Cards, offered: list[TableMove]) -> list[TableMove]:
        """Return the plays to show once some cards are picked."""

    def toggled(self, panel: PanelState, place: int) -> PanelState:
        """Pick a card or put it back. One that could not be played with those picked replaces them."""
        picked = panel.picked
        if place in picked:
            return PanelState(tuple(at for at in picked if at != place), text=panel.text)
        cards = [card for at in (*picked, place) if not self._meld_rules.is_wild(card := self._held[at])]
        together = len(set(map(rank, cards))) <= 1 or len(set(map(suit, cards))) <= 1
        keep = together and self.picks_several and len(picked) < MOST_PICKED
        return PanelState((*picked, place) if keep else (place,), text=panel.text)


class _ByCard(HandLayout):
    """Melds come first, and then the loose cards in the player's order."""

    scene: Hand
    lines = 5
    _wilds: Cards = ()  # to point out, where a card's face does not show that it is wild

    def __init__(self, game: AnyVariant, view: View, sort: str) -> None:
        def order(card: Card) -> tuple[int, int]:
            if self._meld_rules.is_wild(card):
                return 99, card
            return (rank(card), suit(card)) if sort == "rank" else (0, card)

        super().__init__(view)
        self._game, self._view, self.picks_several = game, view, Meld in game.moves
        self._meld_rules = game.meld_rules(view.rules)
        melds = tuple(sorted(game.groups(view), key=lambda meld: order(meld[0])))
        begun = game.begun_melds(view)
        loose = tuple(sorted(without(view.hand, [*chain(*melds, *begun)]), key=order))
        self.scene = Hand(
            melds, loose, next((card for card in view.drawn[:1] if card in view.hand), None), begun
        )

    def text(self, voice: Voice, section: str) -> str:
        hand = self.scene
        groups = [voice("panel.group", cards=meld) for meld in hand.melds]
        groups += [voice("panel.begun", cards=cards) for cards in hand.begun]
        groups += [voice.cards(hand.loose)] * bool(hand.loose or not groups)
        new = "" if hand.new is None else voice(f"{section}.new", card=hand.new)
        new += voice(f"{section}.wilds", cards=self._wilds) if self._wilds else ""
        return voice(f"{section}.grouped_hand", cards=("; " if voice.spelled else " ").join(groups)) + new

    def rows(self, voice: Voice, ids: tuple[int, int], panel: PanelState) -> list[Row]:
        hand, order = self._held, (*chain(*self.scene.melds, *self.scene.begun), *self.scene.loose)
        places = [hand.index(card) + order[:at].count(card) for at, card in enumerate(order)]
        if len(hand) <= _CARD_BUTTONS:
            buttons = [
                Button(
                    voice.card(hand[at]),
                    routes.Pick(*ids, hand[at], at - hand.index(hand[at])),
                    "primary" if at in panel.picked else "secondary",
                )
                for at in places
            ]
            return _in_three_rows(buttons)
        count = -(-len(places) // OPTIONS)
        page = panel.cards % count
        shown = places[page * OPTIONS : (page + 1) * OPTIONS]
        elsewhere = panel._replace(picked=tuple(at for at in panel.picked if at not in shown), cards=page)
        options = tuple(Option(voice.card(hand[at]), str(at), chosen=at in panel.picked) for at in shown)
        placeholder = voice("panel.pick", first=hand[shown[0]], last=hand[shown[-1]])
        select = Select(placeholder, routes.ChangePanel(*ids, elsewhere.encode()).id, options, many=True)
        turned = routes.ChangePanel(*ids, panel._replace(cards=page + 1).encode())
        more = Button(voice("button.more_cards", page=page + 1, count=count), turned)
        return [select, (more,)] if count > 1 else [select]

    def plays(self, picked: Cards, offered: list[TableMove]) -> list[TableMove]:
        """Return the plays of exactly these cards, and then those on offer that include them."""
        larger = [
            play
            for play in offered
            if not Counter(picked) - Counter(map(held_as, cards_in(play)))
            and (len(cards_in(play)) > len(picked) or not isinstance(play, (Meld, LayOff)))
        ]
        return [*plays_of(self._game, self._view, picked), *larger]


def starred(cards: Cards, cut: Card | None) -> Cards:
    """Return cards for a picture, in which those that a cut has made wild get a joker's star."""
    if cut is None:
        return cards
    return tuple(
        joker_as(card) if card != JOKER and rank(card) == wild_rank_of(cut) else card for card in cards
    )


class _WithWildRank(_ByCard):
    """The picture stars the wild cards, and the text lists them."""

    def __init__(self, game: AnyVariant, view: View, sort: str, cut: Card) -> None:
        super().__init__(game, view, sort)
        self._cut = cut
        self._wilds = tuple(card for card in self._held if starred((card,), cut)[0] >= JOKER)

    @property
    def picture(self) -> Hand:
        hand, cut = self.scene, self._cut
        return Hand(
            tuple(starred(meld, cut) for meld in hand.melds),
            starred(hand.loose, cut),
            None if hand.new is None else starred((hand.new,), cut)[0],
            tuple(starred(cards, cut) for cards in hand.begun),
        )


class _ByRank(HandLayout):
    """Each rank has one stack and one button, however many cards of it are held."""

    scene: RankedHand
    lines = 6  # its picture and its buttons take less room

    def __init__(self, view: View, ranked: RankView) -> None:
        super().__init__(view)
        self.ranked = ranked
        self.scene = RankedHand(ranked.hand, tuple((Counter(view.drawn) & Counter(view.hand)).elements()))

    def text(self, voice: Voice, section: str) -> str:
        new = voice(f"{section}.fresh", cards=self.scene.fresh) if self.scene.fresh else ""
        return voice(f"{section}.grouped_hand", cards=", ".join(map(voice.alike, self.scene.ranks))) + new

    def rows(self, voice: Voice, ids: tuple[int, int], panel: PanelState) -> list[Row]:
        picked, buttons = {self._held[at] for at in panel.picked}, []
        for cards in self.scene.ranks:
            name = voice.card(JOKER) if cards[0] == JOKER else RANK_NAMES[rank(cards[0])]
            short = voice("card.alike_button", rank=name, count=len(cards)) if len(cards) > 1 else name
            buttons.append(
                Button(
                    capitalised(voice.alike(cards)) if voice.spelled else short,
                    routes.Pick(*ids, cards[0], 0),
                    "primary" if picked & set(cards) else "secondary",
                )
            )
        return _in_three_rows(buttons)

    def plays(self, picked: Cards, offered: list[TableMove]) -> list[TableMove]:
        """Return the plays on offer that begin with the picked rank."""
        alike = next(cards for cards in self.scene.ranks if picked[0] in cards)
        return [play for play in offered if cards_in(play)[0] in alike]


@table_cache(512)  # picking a card changes the buttons, but not the position
def _layout(game: str, view: View, sort: str) -> HandLayout:
    rules = variant(game)
    if view.cut is not None:
        return _WithWildRank(rules, view, sort, view.cut)
    return _ByRank(view, rules.ranks.arrange(view)) if rules.ranks else _ByCard(rules, view, sort)


def layout_of(sight: Sight, sort: str = "suit") -> HandLayout:
    return _layout(sight.game, sight.view, sort)
