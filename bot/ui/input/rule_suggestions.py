"""Suggests how half-typed house rules could go on."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.engine.house_rules import HouseRule, Value
from bot.engine.variants import variant
from bot.ui.input.rule_phrases import EQUALS, NUMBER, phrases, tokens_of
from bot.ui.input.rules import game_named, rules_if_clear
from bot.ui.screens.house_rules import rule_text
from bot.wording import ENGLISH, Voice

CHOICE_LIMIT = 100  # characters in a choice's name or value


class Suggestion(NamedTuple):
    """A choice. Discord sends its name when it is edited after being picked, so both must read alike."""

    name: str
    value: str


def fitting(found: Iterable[Suggestion]) -> list[Suggestion]:
    """Return the suggestions whose values Discord takes. A name that is too long gives way to its value."""
    return [
        Suggestion(name if len(name) <= CHOICE_LIMIT else value, value)
        for name, value in found
        if len(value) <= CHOICE_LIMIT
    ]


def _suggestion(voice: Voice, settings: dict[str, Value], named: bool) -> Suggestion:
    """Write settings out, with the last one explained."""
    key, last = list(settings.items())[-1]
    value = " ".join(f"{key}={value}" for key, value in settings.items())
    if named:
        value = voice("rules.for_game", game=voice("game.name"), rules=value)
    return Suggestion(voice("rules.suggestion", rules=value, meaning=rule_text(voice, key, last)), value)


def _splits(text: str, game: str, language: str) -> Iterator[tuple[dict[str, Value], str]]:
    """Yield each way to take the text as finished rules and the start of another, the longest start first."""
    for at in (0, *(gap.end() for gap in re.finditer(r"[\s,;]+", text))):
        if (done := rules_if_clear(text[:at], game, language)) is not None:
            yield done, text[at:]


def _bare(words: Iterable[str]) -> str:
    return " ".join(word for word in words if word != EQUALS)


@cache
def _ways(language: str, game: str, rule: HouseRule, value: Value) -> list[str]:
    """Return each phrase that gives a rule this value."""
    return [
        _bare(words).replace(NUMBER, str(value))
        for words, _, own, given in phrases(language, game)
        if own == rule and (given == value or (given == NUMBER and isinstance(value, int)))
    ]


def _starting(language: str, game: str, start: str) -> list[tuple[HouseRule, Value]]:
    """Return the settings of the phrases that start this way, with every rule's first before any second."""
    words = (token.word for token in tokens_of(language, start) if not token.filler)
    begun, found = _bare(words) or start.strip().lower(), []
    for rule in variant(game).house_rules:
        # Once a rule is named its standard value is worth offering too, as it undoes a server's own.
        values = [
            value
            for value in sorted(rule.choices, key=lambda value: value == rule.default)
            if (begun or value != rule.default)
            and any(way.startswith(begun) for way in _ways(language, game, rule, value))
        ]
        found += [(place, rule, value) for place, value in enumerate(values)]
    return [(rule, value) for _, rule, value in sorted(found, key=lambda each: each[0])]


def suggestions(text: str, game: str, language: str = ENGLISH) -> list[Suggestion]:
    """Return the text as it reads, if it does, and then the ways to finish it or to add a rule."""
    if len(text) > CHOICE_LIMIT:
        return []
    whole = rules_if_clear(text, game, language)
    found = [] if whole is None else [whole]
    for done, start in _splits(text, game, language):
        begun = _starting(language, game, start) or _starting(ENGLISH, game, start)
        more = [done | {rule.key: value} for rule, value in begun if rule.key not in done]
        if more and (not start or not text[-1].isspace() or not found):
            found += more
            break
    named = game_named(text, language) == game
    offered = (_suggestion(Voice(game, language=language), settings, named) for settings in found if settings)
    return fitting(dict.fromkeys(offered))
