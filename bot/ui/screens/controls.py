"""The hand panel's buttons for a player whose turn it is."""

from collections import Counter
from typing import NamedTuple

from bot.engine.cards import JOKER, Card, Cards, held_as, rank, suit
from bot.engine.match import Sight
from bot.engine.moves import Discard, LayOff, Meld, Move, Pass
from bot.engine.notation import write_move
from bot.engine.offers import Group, Offer
from bot.engine.refusals import IllegalMove
from bot.ui import move_input, routes
from bot.ui.routes import Route
from bot.ui.screen import (
    OPTIONS,
    Button,
    MenuItem,
    Option,
    Row,
    Select,
    Style,
    button_rows,
    menu,
)
from bot.ui.screens.story import move_label
from bot.wording import Voice

CARD_BUTTONS = 15
PLAY_BUTTONS = 4
MOST_PICKED = 14
_ID_LIMIT = 100


class PanelState(NamedTuple):
    """What is picked, paged or asked on a panel. It lives in the button ids, so the bot keeps nothing."""

    picked: tuple[int, ...] = ()  # places in the sorted hand, the latest last
    cards: int = 0  # the page of a long hand's select
    text: int = 0  # the page of a long text panel
    asking: str = ""  # the code of an offer's question, which takes a second tap

    def encode(self) -> str:
        return f"{bytes(self.picked).hex()}.{self.cards}.{self.text}.{self.asking}"

    @classmethod
    def decode(cls, code: str) -> "PanelState":
        picked, cards, text, asking = code.split(".")
        return cls(tuple(bytes.fromhex(picked)), int(cards), int(text), asking)


PLAIN = PanelState()


class Controls:
    """Lays out a game's offers. `rows` go above the last row, and `actions` start it."""

    def __init__(
        self, voice: Voice, sight: Sight, order: Cards, ids: tuple[int, int], panel: PanelState
    ) -> None:
        self._voice, self._sight, self._view, self._ids = voice, sight, sight.view, ids
        self._panel = panel._replace(picked=tuple(at for at in panel.picked if at < len(sight.view.hand)))
        self._offers = sight.variant.offers(sight.view)
        self.rows: list[Row] = []
        self.actions: list[Button] = []
        self.question = ""  # the text of the question being asked, if one is
        self.caution = ""  # why the picked card has no Discard button
        self.step: str = self._view.phase if self._view.phase != "play" else "discard"  # for coaching
        if asked := [each for each in self._offers if each.question and each.question.code == panel.asking]:
            self._ask(asked)
        elif self._view.phase == "play":
            self._hand(order)
            self._plays()
            self._endings()
        else:
            self._starts()

    def _to(self, panel: PanelState) -> Route:
        return routes.ChangePanel(*self._ids, panel.encode())

    def _move(self, move: Move, style: Style) -> Button:
        return Button(
            move_label(self._voice, self._sight, move), routes.PlayMove(*self._ids, write_move(move)), style
        )

    def _grouped(self, group: Group) -> list[Offer]:
        return [offer for offer in self._offers if offer.group == group]

    def _buttons(self, group: Group, style: Style) -> list[Button]:
        """Return a group's buttons. Offers that need confirming share the one that asks their question."""
        buttons = []
        for move, _, question in self._grouped(group):
            if question is None:
                buttons.append(self._move(move, "secondary" if isinstance(move, Pass) else style))
            else:
                self.step = question.code
                asks = self._to(PanelState(asking=question.code))
                buttons.append(
                    Button(
                        self._voice(f"button.{question.code}"),
                        asks,
                        style if group == "finish" else "secondary",
                    )
                )
        return list(dict.fromkeys(buttons))

    def _starts(self) -> None:
        self.rows.append(tuple(self._buttons("start", "primary")))
        others = [MenuItem(each.label, each.route) for each in self._buttons("other_start", "secondary")]
        for at in range(0, min(len(others), 3 * OPTIONS), OPTIONS):
            self.rows.append(menu(self._voice("panel.other_starts"), at, others[at:]))

    def _toggled(self, place: int) -> PanelState:
        """A card that could not be played with those already picked replaces them."""
        picked = self._panel.picked
        if place in picked:
            return PanelState(tuple(at for at in picked if at != place), text=self._panel.text)
        cards = [card for at in (*picked, place) if (card := self._view.hand[at]) != JOKER]
        together = len(set(map(rank, cards))) <= 1 or len(set(map(suit, cards))) <= 1
        keep = together and Meld in self._sight.variant.moves and len(picked) < MOST_PICKED
        return PanelState((*picked, place) if keep else (place,), text=self._panel.text)

    def _hand(self, order: Cards) -> None:
        voice, hand, panel = self._voice, self._view.hand, self._panel
        places = [hand.index(card) + order[:at].count(card) for at, card in enumerate(order)]
        if len(hand) <= CARD_BUTTONS:
            buttons = [
                Button(
                    voice.card(hand[at]),
                    self._to(self._toggled(at)),
                    "primary" if at in panel.picked else "secondary",
                )
                for at in places
            ]
            self.rows += button_rows(buttons)
            return
        count = -(-len(places) // OPTIONS)
        page = panel.cards % count
        shown = places[page * OPTIONS : (page + 1) * OPTIONS]
        elsewhere = panel._replace(picked=tuple(at for at in panel.picked if at not in shown), cards=page)
        options = tuple(Option(voice.card(hand[at]), str(at), chosen=at in panel.picked) for at in shown)
        placeholder = voice("panel.pick", first=hand[shown[0]], last=hand[shown[-1]])
        self.rows.append(Select(placeholder, self._to(elsewhere).id, options, many=True))
        if count > 1:
            turned = panel._replace(cards=page + 1)
            self.rows.append(
                (Button(voice("button.more_cards", page=page + 1, count=count), self._to(turned)),)
            )

    def _plays(self) -> None:
        picked = tuple(sorted(self._view.hand[at] for at in self._panel.picked))
        plays = [move for move, _, _ in self._grouped("play") if isinstance(move, (Meld, LayOff))]
        if picked and Meld in self._sight.variant.moves:
            exact = move_input.plays_of(self._sight, picked)
            if len(picked) >= 3 and not exact:
                exact = [Meld(picked)]  # its refusal teaches the rule
            longer = [
                play
                for play in plays
                if len(play.cards) > len(picked) and not Counter(picked) - Counter(map(held_as, play.cards))
            ]
            plays = [*exact, *longer]
        buttons = [button for play in plays if len((button := self._move(play, "success")).id) <= _ID_LIMIT]
        if len(buttons) > PLAY_BUTTONS:
            self.rows.append(
                menu(self._voice("panel.plays"), 0, (MenuItem(each.label, each.route) for each in buttons))
            )
        elif buttons:
            self.rows.append(tuple(buttons))
        if plays:
            self.step = "meld"

    def _discard(self, card: Card) -> None:
        try:
            self._sight.variant.check(self._view, Discard(card))
        except IllegalMove as refusal:
            if self.step != "meld":  # with a play on offer, the card was picked for that
                self.caution = self._voice.refusal(refusal)
        else:
            self.actions.append(self._move(Discard(card), "danger"))
            self.step = "confirm"

    def _endings(self) -> None:
        picked = self._panel.picked
        if 1 <= len(picked) <= 2:
            self._discard(self._view.hand[picked[-1]])
        if self._sight.variant.go_out(self._view):
            self.actions.append(Button(self._voice("button.go_out"), routes.GoOut(*self._ids), "success"))
            self.step = "out"
        self.actions += self._buttons("finish", "success")

    def _ask(self, offers: list[Offer]) -> None:
        """Ask about the best of some offers, with the rest in a menu."""
        voice, items = self._voice, []
        for move, _, question in offers[:OPTIONS]:
            assert question
            key, button = f"ask.{question.code}", self._move(move, "success")
            detail = voice(f"{key}.detail", **question.facts) if len(offers) > 1 else ""
            items.append(
                MenuItem(voice(f"{key}.yes", move=button.label, **question.facts), button.route, detail)
            )
            self.question = self.question or voice(f"{key}.text", **question.facts)
        if len(items) > 1:
            self.rows.append(menu(voice(f"{key}.others"), 0, items))
        self.actions = [
            Button(items[0].label, items[0].route, "success" if offers[0].group == "finish" else "danger"),
            Button(voice("button.go_back"), self._to(PLAIN)),
        ]
