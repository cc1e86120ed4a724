"""Reading the bot's messages as a player does, and choosing the next tap from a hand panel alone."""

import re
from functools import cache
from typing import NamedTuple

from bot.engine import typed
from bot.engine.cards import JOKER, rank, suit
from bot.engine.notation import write_move
from bot.ui.move_codes import decode
from bot.wording import say
from tests.support.wire.messages import Message

card = cache(typed.card)  # a player weighs the same few names again and again

_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]|Joker")
RANK_BUTTON = re.compile(r"(?:10|[2-9AJQK]|Joker)(?: ×\d+)?|[A-Z][a-z]+ (?:×\d+|of \w+)")
_EMOJI = re.compile(r"<:([a-z_]+)4?:\d+>")
_MOVE = re.compile(r"rummy:(?:move|out|undo):(\d+):(\d+):?(.*)")
GO_OUT, UNDO = "", "undo"
FIRST_CHOICES = (
    "Next deal",
    "Go out",
    "Declare",
    "Knock,",
    "Big gin",
    "Knock…",
    "Pass and",
    "Go down",
    "Lay your first",
    "Take the pile",
    "Swap",
    "Meld",
    "Lay off",
    "Add",
    "Discard",
)


class Claim(NamedTuple):
    """What a move button asks for."""

    table: int
    plays: int
    move: str  # As a record writes it, or GO_OUT or UNDO.


class Tap(NamedTuple):
    """A button, or one option of a select, on one copy of a message."""

    message: Message
    control: str
    value: str | None
    label: str

    @property
    def id(self):
        """The id that the bot acts on: a menu's options are button ids themselves."""
        return self.value if self.control.startswith("rummy:menu:") else self.control

    @property
    def claim(self):
        found = _MOVE.fullmatch(self.id)
        if not found:
            return None
        move = UNDO if self.id.startswith("rummy:undo") else found[3] and write_move(decode(found[3]))
        return Claim(int(found[1]), int(found[2]), move)

    def by(self, user):
        """Make the tap, and return its `Interaction`."""
        if self.value is None:
            return user.click(self.message, self.control)
        return user.select(self.message, self.control, self.value)


def label_with_suit(label, emoji_name):
    """Return a control's label as it reads: a lone rank takes its suit from the emoji beside it."""
    label = label.replace("\N{VARIATION SELECTOR-15}", "")
    return label + _SIGNS[emoji_name.rstrip("4")] if emoji_name and len(label) <= 2 else label


def _label(part):
    return label_with_suit(part["label"], part.get("emoji", {}).get("name"))


def taps(message):
    return [
        Tap(message, control["custom_id"], part.get("value"), _label(part))
        for control in message.controls
        for part in control.get("options") or [control]
    ]


def offer(message, start):
    """The first tap whose label or id starts this way, or None."""
    return next(
        (tap for tap in taps(message) if tap.label.startswith(start) or tap.id.startswith(start)), None
    )


def plain(text):
    """Return text with our emojis as Unicode suits and cards."""
    return _EMOJI.sub(lambda found: _SIGNS.get(found[1]) or say.card(card(found[1].replace("_", " "))), text)


def text_of(message):
    """All that a message says."""
    return plain(message.text)


def refused(message):
    return "⚠️" in message.content


def my_turn(panel):
    return panel is not None and "Your turn" in panel.content


def panel_of(user, channel):
    """The newest private message with buttons that this user sees, or None."""
    shelf = channel.shelves.get(user.id, {}).values()
    return max((each for each in shelf if each.data["components"]), key=lambda each: each.id, default=None)


def next_tap(panel, rng):
    """A sensible tap for a panel that says it is its owner's turn."""
    offered = taps(panel)
    if (undo := offer(panel, "Undo")) and rng.random() < 0.15:
        return undo
    if (drop := offer(panel, "Drop")) and (not drop.label.endswith("…") or rng.random() < 0.05):
        return drop
    for start in FIRST_CHOICES:
        if tap := next((tap for tap in offered if tap.label.startswith(start)), None):
            return tap
    if ranks := rank_buttons([tap.label for tap in offered]):
        return rng.choice([tap for tap in offered if tap.label in ranks])
    if cards := [tap for tap in offered if _CARD.fullmatch(tap.label)]:
        if "You just took" in panel.content:
            return rng.choice(cards)
        return min(cards, key=lambda c: promise(c.label, [each.label for each in cards]) + rng.random() * 2.5)
    # Before the draw the hand is only in the picture, which these players cannot read.
    take = next((tap for tap in offered if tap.label.startswith("Take")), None)
    other = next((tap for tap in offered if tap.label.startswith(("Draw", "Pass"))), take)
    return take if take and rng.random() < 0.1 else other


def rank_buttons(labels):
    """The labels of the ranks that are best to tap, on a panel that plays by rank. Else nothing."""
    ranks = [label for label in labels if RANK_BUTTON.fullmatch(label)]
    if set(ranks) <= {"Joker"}:
        return []
    return [label for label in ranks if "×" not in label] or ranks


def promise(name, others):
    """Score a card by its neighbours among the others; 4 or more is near a meld."""
    if (own := card(name)) == JOKER:
        return 9
    rest = [each for each in map(card, others) if each not in (own, JOKER)]
    return sum(2 * (rank(c) == rank(own) or (suit(c) == suit(own) and abs(c - own) == 1)) for c in rest)
