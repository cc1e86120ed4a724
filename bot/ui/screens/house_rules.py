"""House rules in words and as menus, all from each game's declaration."""

import re

from bot.engine.house_rules import HouseRule, Rules, Value
from bot.engine.refusals import Reason, Refusal
from bot.engine.variants import VARIANTS, variant
from bot.ui.screen import Option, Select, lines
from bot.ui.wording import Voice

_MAX_TEXT = 300


def read_rules(text: str) -> dict[str, Value]:
    """Read settings as people type them, `ace high, target: 50, jokers`. The game then checks them."""
    if len(text) > _MAX_TEXT:
        raise Refusal(Reason.TEXT_TOO_LONG, limit=_MAX_TEXT)
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()).replace("-", "_")
    words = re.findall(r"[^\s,;=:]+", plain)
    keys = {rule.key for game in VARIANTS.values() for rule in game.house_rules}
    found: dict[str, Value] = {}
    while words:
        key = words.pop(0)
        found[key] = words.pop(0) if words and words[0] not in keys else "yes"
    return found


def rule_text(voice: Voice, key: str, value: Value) -> str:
    """Say what a rule's value means, such as "Aces are low"."""
    exact = f"rule.{key}.is.{value}"
    return voice(exact if voice.knows(exact) else f"rule.{key}.is.number", value=value)


def goal(voice: Voice, rules: Rules) -> str:
    key = "deals" if rules["deals"] else "target"
    return rule_text(voice, key, rules[key])


def departures(voice: Voice, game: str, rules: Rules) -> list[str]:
    """Return the rules that differ from the standard ones, the match's length aside."""
    return [
        rule_text(voice, rule.key, rules[rule.key])
        for rule in variant(game).house_rules
        if rules[rule.key] != rule.default and rule.key not in ("target", "deals")
    ]


def in_force(voice: Voice, game: str, rules: Rules) -> str:
    unused = "target" if rules["deals"] else "deals"
    return lines(
        *(
            voice(
                "rule.standard" if rules[rule.key] == rule.default else "rule.changed",
                text=rule_text(voice, rule.key, rules[rule.key]),
            )
            for rule in variant(game).house_rules
            if rule.key != unused
        )
    )


def rule_menu(voice: Voice, game: str, select_id: str, chosen: str) -> Select:
    """Return a select of the game's rules, whose values are their keys."""
    options = tuple(
        Option(voice(f"rule.{rule.key}.name"), rule.key, voice(f"rule.{rule.key}.about"), rule.key == chosen)
        for rule in variant(game).house_rules
    )
    return Select(voice("setup.which_rule"), select_id, options)


def value_menu(voice: Voice, rule: HouseRule, current: Value, select_id: str) -> Select:
    options = tuple(
        Option(
            rule_text(voice, rule.key, value),
            str(value),
            voice("setup.standard") * (value == rule.default),
            value == current,
        )
        for value in dict.fromkeys((*rule.choices, current))
    )
    return Select(voice(f"rule.{rule.key}.name"), select_id, options)
