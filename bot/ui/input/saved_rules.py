"""The names under which a server has saved house rules, as they are typed in `rules:`."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from bot.engine.keyboard import plain
from bot.engine.refusals import Refusal
from bot.engine.variants import GAMES
from bot.store.settings import SavedRules
from bot.ui.input.rule_suggestions import CHOICE_LIMIT, Suggestion, suggestions
from bot.ui.input.rules import game_named, rules_if_clear
from bot.wording import Voice
from bot.wording.escaping import tidy

MOST_SAVED = 25
NAME_LIMIT = 32

_GAP = re.compile(r"[\s,;:，；：]+|$")


class SavedReason(StrEnum):
    SAVED_NAME_EMPTY = auto()
    SAVED_NAME_IS_RULE = auto()
    TOO_MANY_SAVED = auto()
    SAVED_GONE = auto()
    SAVED_FOR_OTHER_GAME = auto()


def folded(name: str) -> str:
    """Return a name without the capitals, accents and punctuation between words that typing may change."""
    return _GAP.sub(" ", plain(name)).strip()


def named(saved: Sequence[SavedRules], name: str) -> SavedRules | None:
    return next((each for each in saved if folded(each.name) == folded(name)), None)


def checked_name(text: str, language: str) -> str:
    """Return a name for a new set, or refuse one that `rules:` would read as a rule or as a game."""
    name = tidy(text, NAME_LIMIT).strip()
    if not folded(name):
        raise Refusal(SavedReason.SAVED_NAME_EMPTY)
    if game_named(name, language) or any(rules_if_clear(name, game, language) for game in GAMES):
        raise Refusal(SavedReason.SAVED_NAME_IS_RULE, text=name)
    return name


def _offered(saved: SavedRules, language: str) -> Suggestion:
    game = Voice(saved.game, language=language)("game.name")
    return Suggestion(f"{saved.name} ({game})", saved.name)


def split(saved: Sequence[SavedRules], text: str, language: str) -> tuple[SavedRules, str] | None:
    """Return the set whose name begins the text, and the rest of the text. The longest name counts.

    Words that belong to a rule are never a name: `no jokers` is a rule, even if a set is called `No`.
    """
    # A suggestion that is edited after being picked is sent by its name, which includes the game.
    by_name = {folded(_offered(each, language).name): each for each in saved}
    by_name |= {folded(each.name): each for each in saved}
    for gap in reversed([*_GAP.finditer(text)] if saved else []):
        if found := by_name.get(folded(text[: gap.start()])):
            rest, whole = text[gap.end() :], rules_if_clear(text, found.game, language)
            if not whole or whole == rules_if_clear(rest, found.game, language):
                return found, rest
    return None


def completions(saved: Sequence[SavedRules], text: str, language: str) -> list[Suggestion]:
    """Return the sets whose names hold the text, and then the ways to add a rule to one that it names."""
    if len(text) > CHOICE_LIMIT:
        return []
    found = [_offered(each, language) for each in saved if folded(text) in folded(each.name)]
    if begun := split(saved, text, language):
        name = begun[0].name
        more = suggestions(begun[1], begun[0].game, language)
        found += [Suggestion(f"{name}, {each.name}", f"{name}, {each.value}") for each in more]
    return found
