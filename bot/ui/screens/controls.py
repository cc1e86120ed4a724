"""The hand panel's buttons for a player whose turn it is."""

from collections.abc import Sequence

from bot.caches import table_cache
from bot.engine.cards import Cards
from bot.engine.match import Sight
from bot.engine.moves import Discard, Draw, Meld, Move, Pass, TableMove, Take, cards_in
from bot.engine.offers import Group, Offer
from bot.engine.refusals import IllegalMove
from bot.engine.state import Note, View
from bot.engine.variants import variant
from bot.ui import move_codes, routes
from bot.ui.routes import Route
from bot.ui.screen import LABEL_LIMIT, OPTIONS, ROW, Button, MenuItem, Row, Style, length, menu
from bot.ui.screens.hand_layout import HandLayout
from bot.ui.screens.panel_state import PLAIN, PanelState
from bot.ui.screens.story import move_label
from bot.wording import Voice

_PLAY_LETTERS = 31
_ID_LIMIT = 100


def _lines(buttons: Sequence[Button]) -> int:
    """Return how many lines these buttons take on a phone, where two share one if their labels are short."""
    if len(buttons) < 2:
        return len(buttons)
    paired = len(buttons[0].label + buttons[1].label) <= _PLAY_LETTERS
    return 1 + _lines(buttons[1 + paired :])


@table_cache(512)  # picking a card changes the buttons, but not the position
def _choices(game: str, view: View) -> tuple[Sequence[Offer], bool, Note | None]:
    """Return what a player is offered, whether they can go out, and what that would cost them."""
    rules = variant(game)
    can_go_out = view.phase == "play" and bool(rules.go_out(view))
    return rules.offers(view), can_go_out, rules.cost_of_going_out(view) if can_go_out else None


class Controls:
    """Lays out a game's offers. `rows` go above the last row, and `actions` start it."""

    def __init__(
        self,
        voice: Voice,
        sight: Sight,
        hand: HandLayout,
        ids: tuple[int, int],
        panel: PanelState,
        advised: Sequence[Move] = (),
    ) -> None:
        self._voice, self._sight, self._view, self._ids = voice, sight, sight.view, ids
        self._panel = panel._replace(picked=tuple(at for at in panel.picked if at < len(sight.view.hand)))
        self._picked = tuple(sorted(sight.view.hand[at] for at in self._panel.picked))
        self._hand = hand
        self._offers, self._can_go_out, self._out_costs = _choices(sight.game, sight.view)
        give_ups = [offer.move for offer in self._grouped("give_up")]  # which ask first, hint or no hint
        self._advised = advised[0] if advised and advised[0] not in give_ups else None
        self.rows: list[Row] = []
        self.actions: list[Button] = []
        self.question = ""  # the text of the question being asked, if one is
        self.has_plays = False
        self.caution = ""  # why the picked cards have no button
        self.step = ""  # the key of a newcomer's coaching, which must fit the buttons
        if asked := [each for each in self._offers if each.question and each.question.code == panel.asking]:
            self._ask(asked)
        elif self._out_costs and self._out_costs.code == panel.asking:
            self.question = voice(f"ask.{panel.asking}.text", **self._out_costs.facts)
            self.actions = [self._go_out("danger"), self._back()]
        elif self._view.phase == "play":
            self.step = "discard"
            self.rows += hand.rows(voice, ids, self._panel)
            self._plays()
            self._endings()
        else:
            self._starts()

    @property
    def owes_a_play(self) -> bool:
        """Whether no card may be discarded until more is played. The game's notes then say what."""
        return self._view.phase == "play" and not self._grouped("discard")

    def _to(self, panel: PanelState) -> Route:
        return routes.ChangePanel(*self._ids, panel.encode())

    def _move(self, move: Move, style: Style) -> Button:
        label = move_label(self._voice, self._sight, move)
        if length(label) > LABEL_LIMIT:  # signs are better than words cut short
            label = move_label(self._voice.spelling(False), self._sight, move)
        return Button(label, routes.PlayMove(*self._ids, move_codes.encode(move)), style)

    def _go_out(self, style: Style) -> Button:
        return Button(self._voice("button.go_out"), routes.GoOut(*self._ids), style)

    def _back(self) -> Button:
        return Button(self._voice("button.go_back"), self._to(PLAIN))

    def _grouped(self, group: Group) -> list[Offer]:
        return [offer for offer in self._offers if offer.group == group]

    def _buttons(self, group: Group, style: Style) -> list[Button]:
        """Return a group's buttons. Offers that need confirming share the one that asks their question.

        A hint has explained its move already, so that takes the place of the question.
        """
        buttons = []
        for move, _, question in self._grouped(group):
            if question and type(move) is type(self._advised) and not isinstance(move, Pass):
                move, question = self._advised or move, None
            shade: Style = "secondary" if isinstance(move, Pass) else style
            if question is None:
                buttons.append(self._move(move, shade))
            else:
                self.step = self.step if group in ("start", "give_up") else question.code
                asks = self._to(PanelState(asking=question.code))
                if group == "give_up":  # its label has its price
                    label = self._voice("button.asks_first", move=self._move(move, shade).label)
                else:
                    label = self._voice(f"button.{question.code}")
                buttons.append(Button(label, asks, shade))
        return list(dict.fromkeys(buttons))

    def _starts(self) -> None:
        starts = [offer.move for offer in self._grouped("start")]
        if self._view.phase == "offer":
            self.step = "offer"
        elif Draw() in starts:
            self.step = "draw" if any(isinstance(move, Take) for move in starts) else "stock"
        buttons = self._buttons("start", "primary")
        if self._advised and (hinted := self._move(self._advised, "success")).id not in [
            b.id for b in buttons
        ]:
            buttons += [hinted] * (not isinstance(self._advised, Pass))
        why_not = [
            Button(self._voice("button.refused"), self._move(move, "secondary").route)
            for move, _, _ in self._grouped("refused")
        ]
        self.rows.append((*buttons, *why_not, *self._buttons("give_up", "secondary")))
        others = [MenuItem(each.label, each.route) for each in self._buttons("other_start", "secondary")]
        for at in range(0, min(len(others), 3 * OPTIONS), OPTIONS):
            self.rows.append(menu(self._voice("panel.other_starts"), at, others[at:]))

    def _table_moves(self, *groups: Group) -> list[TableMove]:
        return [move for move, group, _ in self._offers if group in groups and isinstance(move, TableMove)]

    def _plays_of_picked(self) -> list[TableMove]:
        picked = self._picked
        plays = self._hand.plays(picked, self._table_moves("play", "other_play"))
        if len(picked) >= 3 and all(len(cards_in(play)) != len(picked) for play in plays):
            self._allows(Meld(picked))
        elif withheld := self._table_moves("refused"):
            for play in self._hand.plays(picked, withheld)[:1]:
                self._allows(play)
        return plays

    def _plays(self) -> None:
        """Offer the plays of the picked cards, or the one that a hint starts with, or else all ready-made."""
        # An opening that takes the whole hand is left to Go out.
        opening = [
            move for move in self._table_moves("opening") if len(cards_in(move)) < len(self._view.hand)
        ]
        if self._advised:
            plays = [self._advised] if isinstance(self._advised, TableMove) else []
        elif self._picked and Meld in self._sight.variant.moves:
            plays = self._plays_of_picked() or opening
        else:
            plays = opening + self._table_moves("play")
        buttons = [button for play in plays if len((button := self._move(play, "success")).id) <= _ID_LIMIT]
        # Discard may need a line of its own.
        spare = self._hand.lines - len(self.rows) - bool(self._to_discard())
        if self._advised:
            self.actions += buttons
        elif len(buttons) > ROW or _lines(buttons) > spare:
            name = self._voice("panel.plays", move=buttons[0].label, count=len(buttons[1:OPTIONS]))
            self.rows.append(menu(name, 0, (MenuItem(each.label, each.route) for each in buttons)))
        elif buttons:
            self.rows.append(tuple(buttons))
        if buttons:
            self.has_plays = True
            self.step = "opening" if plays[0] in opening else "" if self._picked else "meld"

    def _allows(self, move: Move) -> bool:
        """Say whether a move is legal. The first refusal becomes the caution."""
        try:
            self._sight.variant.check(self._view, move)
        except IllegalMove as refusal:
            self.caution = self.caution or self._voice.refusal(refusal)
            return False
        return True

    def _to_discard(self) -> Cards:
        """Return the card picked last, unless so many are picked that they must be meant for a meld."""
        picked = self._panel.picked
        return (self._view.hand[picked[-1]],) if 1 <= len(picked) <= 2 else ()

    def _endings(self) -> None:
        for card in self._to_discard():
            if self._allows(Discard(card)):
                self.actions.append(self._move(Discard(card), "danger"))
                self.step = "confirm" if self._hand.picks_several or not self.has_plays else self.step
            elif self.has_plays:  # the card was picked for that
                self.caution = ""
        if self._out_costs:
            asks = self._to(PanelState(asking=self._out_costs.code))
            self.actions.append(Button(self._voice(f"button.{self._out_costs.code}"), asks))
        elif self._can_go_out:
            self.actions.append(self._go_out("success"))
            self.step = "out"
        self.actions += self._buttons("finish", "success")
        if any(not offer.question for offer in self._grouped("finish")):
            self.step = "finish"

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
        style: Style = (
            "danger" if isinstance(offers[0].move, Pass) or offers[0].group == "give_up" else "success"
        )
        self.actions = [Button(items[0].label, items[0].route, style), self._back()]
