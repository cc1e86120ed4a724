"""The hand panel's buttons for a player whose turn it is."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.cards import Card, Cards, held_as
from bot.engine.match import Sight
from bot.engine.moves import Discard, LayOff, Meld, Move, Pass
from bot.engine.notation import write_move
from bot.engine.offers import Group, Offer
from bot.engine.refusals import IllegalMove
from bot.ui import move_input, routes
from bot.ui.routes import Route
from bot.ui.screen import (
    OPTIONS,
    ROW,
    Button,
    MenuItem,
    Option,
    Row,
    Select,
    Style,
    button_rows,
    menu,
)
from bot.ui.screens.panel_state import PLAIN, PanelState
from bot.ui.screens.story import move_label
from bot.wording import Voice

CARD_BUTTONS = 15
_CARDS_A_ROW = 4  # a fifth would wrap on a phone
_LINES = 5  # for cards and plays together
_PLAY_LETTERS = 31
_ID_LIMIT = 100


def _lines(buttons: Sequence[Button]) -> int:
    """Return how many lines these buttons take on a phone, where two share one if their labels are short."""
    if len(buttons) < 2:
        return len(buttons)
    paired = len(buttons[0].label + buttons[1].label) <= _PLAY_LETTERS
    return 1 + _lines(buttons[1 + paired :])


class Controls:
    """Lays out a game's offers. `rows` go above the last row, and `actions` start it."""

    def __init__(
        self,
        voice: Voice,
        sight: Sight,
        order: Cards,
        ids: tuple[int, int],
        panel: PanelState,
        advised: Sequence[Move] = (),
    ) -> None:
        self._voice, self._sight, self._view, self._ids = voice, sight, sight.view, ids
        self._panel = panel._replace(picked=tuple(at for at in panel.picked if at < len(sight.view.hand)))
        self._offers = sight.variant.offers(sight.view)
        self.rows: list[Row] = []
        self.actions: list[Button] = []
        self.question = ""  # the text of the question being asked, if one is
        self.has_plays = False
        self.caution = ""  # why the picked cards have no button
        self.step: str = self._view.phase if self._view.phase != "play" else "discard"  # for coaching
        if asked := [each for each in self._offers if each.question and each.question.code == panel.asking]:
            self._ask(asked)
        elif self._view.phase == "play":
            self._hand(order)
            self._plays(advised)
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

    def _hand(self, order: Cards) -> None:
        voice, hand, panel = self._voice, self._view.hand, self._panel
        places = [hand.index(card) + order[:at].count(card) for at, card in enumerate(order)]
        if len(hand) <= CARD_BUTTONS:
            buttons = [
                Button(
                    voice.card(hand[at]),
                    routes.Pick(*self._ids, hand[at], at - hand.index(hand[at])),
                    "primary" if at in panel.picked else "secondary",
                )
                for at in places
            ]
            self.rows += button_rows(buttons, _CARDS_A_ROW if len(hand) <= 3 * _CARDS_A_ROW else ROW)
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

    def _plays(self, advised: Sequence[Move]) -> None:
        """Offer the plays of the picked cards, or the one that a hint starts with, or else all ready-made."""
        picked = tuple(sorted(self._view.hand[at] for at in self._panel.picked))
        plays = [move for move, _, _ in self._grouped("play") if isinstance(move, (Meld, LayOff))]
        if advised:
            plays = [move for move in advised[:1] if isinstance(move, (Meld, LayOff))]
        elif picked and Meld in self._sight.variant.moves:
            exact = move_input.plays_of(self._sight, picked)
            if len(picked) >= 3 and not exact:
                self._allows(Meld(picked))
            longer = [
                play
                for play in plays
                if len(play.cards) > len(picked) and not Counter(picked) - Counter(map(held_as, play.cards))
            ]
            plays = [*exact, *longer]
        buttons = [button for play in plays if len((button := self._move(play, "success")).id) <= _ID_LIMIT]
        spare = _LINES - min(3, len(self.rows)) - bool(picked)  # Discard may need a line of its own
        if len(buttons) > ROW or _lines(buttons) > spare:
            self.rows.append(
                menu(self._voice("panel.plays"), 0, (MenuItem(each.label, each.route) for each in buttons))
            )
        elif buttons:
            self.rows.append(tuple(buttons))
        if plays:
            self.step, self.has_plays = "meld", True

    def _allows(self, move: Move) -> bool:
        """Say whether a move is legal. If it is not, its refusal becomes the caution."""
        try:
            self._sight.variant.check(self._view, move)
        except IllegalMove as refusal:
            self.caution = self._voice.refusal(refusal)
            return False
        return True

    def _discard(self, card: Card) -> None:
        if self._allows(Discard(card)):
            self.actions.append(self._move(Discard(card), "danger"))
            self.step = "confirm"
        elif self.step == "meld":  # with a play on offer, the card was picked for that
            self.caution = ""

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
