"""The hand panel's buttons for a player whose turn it is."""

from collections import Counter
from typing import NamedTuple

from bot.engine.cards import JOKER, Card, Cards, held_as, rank, suit
from bot.engine.match import Sight
from bot.engine.melds import without
from bot.engine.moves import Discard, Draw, Knock, LayOff, Meld, Move, Pass, Take
from bot.engine.notation import write_move
from bot.engine.refusals import IllegalMove
from bot.ui import meanings
from bot.ui.screen import OPTIONS, Button, Option, Row, Select, Style, button_id, button_rows, lines, menu
from bot.ui.screens.story import move_label
from bot.ui.wording import Voice

CARD_BUTTONS = 15
PLAY_BUTTONS = 4
MOST_PICKED = 14
_ID_LIMIT = 100


class Look(NamedTuple):
    """How a panel is being looked at. It lives in the button ids, so the bot keeps nothing."""

    picked: tuple[int, ...] = ()  # places in the sorted hand, the latest last
    cards: int = 0  # the page of a long hand's select
    text: int = 0  # the page of a long text panel
    asking: str = ""  # "knock" or "pass", which take a second tap

    def encode(self) -> str:
        return f"{bytes(self.picked).hex()}.{self.cards}.{self.text}.{self.asking}"

    @classmethod
    def decode(cls, code: str) -> "Look":
        picked, cards, text, asking = code.split(".")
        return cls(tuple(bytes.fromhex(picked)), int(cards), int(text), asking)


PLAIN = Look()


class Controls:
    """`rows` go above the last row, and `actions` start it. `text` explains a question being asked."""

    def __init__(self, voice: Voice, sight: Sight, order: Cards, ids: tuple[int, int], look: Look) -> None:
        self._voice, self._sight, self._view, self._ids = voice, sight, sight.view, ids
        self._look = look._replace(picked=tuple(at for at in look.picked if at < len(sight.view.hand)))
        self._options = sight.variant.options(sight.view)
        self.rows: list[Row] = []
        self.actions: list[Button] = []
        self.text = ""
        self.caution = ""  # why the picked card has no Discard button
        self.step: str = self._view.phase if self._view.phase != "play" else "discard"
        knocks = [move for move in self._options if isinstance(move, Knock)]
        if look.asking == "knock" and knocks:
            self._ask_knock(knocks)
        elif look.asking == "pass" and Pass() in self._options:
            self.text = voice("ask.pass.text")
            self.actions = [self._move(Pass(), "danger", voice("ask.pass.yes")), self._back()]
        elif self._view.phase == "play":
            self._hand(order)
            self._plays()
            self._endings(bool(knocks))
        else:
            self._draws()

    def _look_id(self, look: Look) -> str:
        return button_id("look", *self._ids, look.encode())

    def _back(self) -> Button:
        return Button(self._voice("button.go_back"), self._look_id(PLAIN))

    def _move(self, move: Move, style: Style, label: str = "") -> Button:
        label = label or move_label(self._voice, self._view, move)
        return Button(label, button_id("move", *self._ids, write_move(move)), style)

    def _draws(self) -> None:
        buttons, digs = [], []
        for move in self._options:
            if isinstance(move, Take) and move.count > 1:
                digs.append(self._move(move, "secondary"))
            elif isinstance(move, Pass) and not self._view.stock:  # this pass ends the deal
                buttons.append(Button(self._voice("button.pass"), self._look_id(Look(asking="pass"))))
                self.step = "last"
            else:
                buttons.append(self._move(move, "primary" if isinstance(move, (Draw, Take)) else "secondary"))
        self.rows.append(tuple(buttons))
        for at in range(0, min(len(digs), 3 * OPTIONS), OPTIONS):
            self.rows.append(
                menu(self._voice("panel.dig"), at, (Option(dig.label, dig.id) for dig in digs[at:]))
            )

    def _toggled(self, place: int) -> Look:
        """A card that could not be played with those already picked replaces them."""
        picked = self._look.picked
        if place in picked:
            return Look(tuple(at for at in picked if at != place), text=self._look.text)
        cards = [card for at in (*picked, place) if (card := self._view.hand[at]) != JOKER]
        together = len(set(map(rank, cards))) <= 1 or len(set(map(suit, cards))) <= 1
        keep = together and Meld in self._sight.variant.moves and len(picked) < MOST_PICKED
        return Look((*picked, place) if keep else (place,), text=self._look.text)

    def _hand(self, order: Cards) -> None:
        voice, hand, look = self._voice, self._view.hand, self._look
        places = [hand.index(card) + order[:at].count(card) for at, card in enumerate(order)]
        if len(hand) <= CARD_BUTTONS:
            buttons = [
                Button(
                    voice.card(hand[at]),
                    self._look_id(self._toggled(at)),
                    "primary" if at in look.picked else "secondary",
                )
                for at in places
            ]
            self.rows += button_rows(buttons)
            return
        count = -(-len(places) // OPTIONS)
        page = look.cards % count
        shown = places[page * OPTIONS : (page + 1) * OPTIONS]
        elsewhere = look._replace(picked=tuple(at for at in look.picked if at not in shown), cards=page)
        options = tuple(Option(voice.card(hand[at]), str(at), chosen=at in look.picked) for at in shown)
        placeholder = voice("panel.pick", first=hand[shown[0]], last=hand[shown[-1]])
        self.rows.append(
            Select(placeholder, button_id("look", *self._ids, elsewhere.encode()), options, many=True)
        )
        if count > 1:
            turned = look._replace(cards=page + 1)
            self.rows.append(
                (Button(voice("button.more_cards", page=page + 1, count=count), self._look_id(turned)),)
            )

    def _plays(self) -> None:
        picked = tuple(sorted(self._view.hand[at] for at in self._look.picked))
        plays = [move for move in self._options if isinstance(move, (Meld, LayOff))]
        if picked and Meld in self._sight.variant.moves:
            exact = meanings.plays_of(self._sight, picked)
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
                menu(self._voice("panel.plays"), 0, (Option(each.label, each.id) for each in buttons))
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

    def _endings(self, can_knock: bool) -> None:
        voice, picked = self._voice, self._look.picked
        if 1 <= len(picked) <= 2:
            self._discard(self._view.hand[picked[-1]])
        if self._sight.variant.go_out(self._view):
            self.actions.append(Button(voice("button.go_out"), button_id("out", *self._ids), "success"))
            self.step = "out"
        if can_knock:
            self.actions.append(Button(voice("button.knock"), self._look_id(Look(asking="knock")), "success"))
            self.step = "knock"

    def _ask_knock(self, knocks: list[Knock]) -> None:
        voice, view, options = self._voice, self._view, []
        for knock in knocks[:OPTIONS]:
            down = [card for meld in knock.melds or () for card in meld]
            loose = without(view.hand, down if knock.card is None else [*down, knock.card])
            count = sum(self._sight.variant.value(card, view.rules) for card in loose)
            label = voice("move.knock_with", move=move_label(voice, view, knock), count=count)
            melds = " / ".join(map(voice.cards, knock.melds or ()))
            options.append(Option(label, self._move(knock, "success").id, melds))
        self.text = lines(voice("ask.knock.text"), voice("ask.knock.best", melds=options[0].description))
        if len(options) > 1:
            self.rows.append(menu(voice("ask.knock.others"), 0, options))
        self.actions = [Button(options[0].label, options[0].value, "success"), self._back()]
