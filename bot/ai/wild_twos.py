"""Lets computers and the coach, which know only jokers, play at an open table where twos are wild too.

They are shown every wild card as a joker, and what they choose is then given the real cards.
"""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.ai.judge import Moves
from bot.ai.turns import played
from bot.engine import wilds
from bot.engine.cards import JOKER, Card, Cards, held_as
from bot.engine.match import Sight
from bot.engine.melds import MeldRules
from bot.engine.moves import Discard
from bot.engine.open_rules import OpenView
from bot.engine.open_table import OpenTable
from bot.engine.state import Note

T = TypeVar("T", bound=Struct)

_CARD_FIELDS = ("card", "upcard", "wild")


def _meld_rules(sight: Sight) -> MeldRules | None:
    """Return the table's meld rules if its wild cards need to be shown as jokers."""
    view = sight.view
    has_wild_twos = isinstance(view, OpenView) and view.rules.wild_rank
    return sight.variant.meld_rules(view.rules) if has_wild_twos else None


def pack_with_jokers(sight: Sight) -> Cards:
    """Return the table's pack as a computer is shown it."""
    pack = sight.variant.pack(len(sight.view.hand_sizes), sight.view.rules)
    return wilds.as_jokers(pack, rules) if (rules := _meld_rules(sight)) else pack


def _shown(happening: T, rules: MeldRules) -> T:
    """Return an event or a move with jokers for its wild cards."""
    fields = asdict(happening)
    changes: dict[str, Any] = {
        name: wilds.as_joker(fields[name], rules) for name in _CARD_FIELDS if name in fields
    }
    if "cards" in fields:
        changes["cards"] = wilds.as_jokers(fields["cards"], rules)
    if "melds" in fields:
        changes["melds"] = tuple(wilds.as_jokers(cards, rules) for cards in fields["melds"])
    return replace(happening, **changes)


def with_jokers(sight: Sight) -> Sight:
    if not (rules := _meld_rules(sight)):
        return sight
    view = sight.view_as(OpenView)
    hand = tuple(sorted(wilds.as_jokers(view.hand, rules)))
    barred, duty = (
        None if card is None else wilds.as_joker(card, rules) for card in (view.barred, view.duty)
    )
    if barred == JOKER and (view.barred not in view.hand or hand.count(JOKER) > 1):
        barred = None  # another wild card can be the discard
    shown = replace(
        view,
        hand=hand,
        pile=wilds.as_jokers(view.pile, rules),
        drawn=wilds.as_jokers(view.drawn, rules),
        melds=tuple(wilds.meld_with_jokers(meld, rules) for meld in view.melds),
        barred=barred,
        duty=duty,
    )
    return replace(sight, view=shown, log=tuple(_shown(event, rules) for event in sight.log))


def moves_with_jokers(moves: Moves, sight: Sight) -> Moves:
    return tuple(_shown(move, rules) for move in moves) if (rules := _meld_rules(sight)) else moves


def real_moves(moves: Moves, sight: Sight) -> Moves:
    """Return moves that were chosen from `with_jokers(sight)`, with the cards of the real hand."""
    game = sight.variant
    if not (_meld_rules(sight) and isinstance(game, OpenTable)):
        return moves
    return wilds.with_real_cards(moves, game.own_spot(sight.view), sight.view.barred)


def real_reason(reason: Note, step: Moves, sight: Sight) -> Note:
    """Return the reason for a real step, naming the wild cards that the player can see."""
    if not (rules := _meld_rules(sight)):
        return reason
    view, facts = sight.view, dict(reason.facts)
    used = [*played(step), *(move.card for move in step if isinstance(move, Discard))]
    held = [card for card in view.hand if rules.is_wild(card)]
    in_question = view.pile[-1:] if view.phase != "play" else used
    first = next((card for card in (*in_question, *held, *view.pile[::-1]) if rules.is_wild(card)), JOKER)

    def real(cards: Cards) -> Cards:
        spare: list[Card] = held[::-1]
        return tuple((spare.pop() if spare else first) if card == JOKER else card for card in cards)

    facts |= {name: first for name in ("card", "other") if facts.get(name) == JOKER}
    if "cards" in facts:
        groups = (tuple(map(held_as, group)) for group in sight.variant.groups(view))
        on_panel = (group for group in groups if wilds.as_jokers(group, rules) == facts["cards"])
        facts["cards"] = next(on_panel, real(facts["cards"]))
    if "points" in facts and (down := played(step)):
        values = [sight.variant.value(card, view.rules) for card in (*down, *wilds.as_jokers(down, rules))]
        facts["points"] += sum(values[: len(down)]) - sum(values[len(down) :])
    return Note(reason.code, facts)
