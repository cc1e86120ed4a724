"""House rules as data. The lobby, `/rules`, server defaults and records all read these declarations."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.engine.refusals import Reason, Refusal

Value = int | str
Rules = dict[str, Value]


class HouseRule(Struct, frozen=True):
    """One rule. Its one-line explanation is in the wording, under its key."""

    key: str
    default: Value
    choices: tuple[Value, ...]  # what menus offer
    span: tuple[int, int] | None = None  # any number in here is allowed too

    def read(self, given: Value) -> Value:
        """Return the value in its stored form, or refuse it."""
        text = str(given).strip().lower()
        digits = text.replace(",", "")
        value: Value = int(digits) if digits.isdecimal() and len(digits) < 10 else text
        if value in self.choices or (
            self.span and isinstance(value, int) and self.span[0] <= value <= self.span[1]
        ):
            return value
        allowed = [str(choice) for choice in self.choices if not (self.span and isinstance(choice, int))]
        if self.span:
            allowed.append(f"{self.span[0]}–{self.span[1]}")
        raise Refusal(Reason.BAD_RULE_VALUE, key=self.key, text=str(given), allowed=allowed)


def target(default: int, *choices: int) -> HouseRule:
    return HouseRule("target", default, tuple(sorted((default, *choices))), (1, 10_000))


DEALS = HouseRule("deals", 0, (0, 1, 2, 3, 5, 7, 10), (0, 50))
LAST_DISCARD = HouseRule("last_discard", "optional", ("optional", "required"))


def amended(rules: Mapping[str, Value], changes: Mapping[str, Value]) -> Rules:
    """Return the rules with some changed. Choosing a target means playing to it, not for set deals."""
    return {**rules, **({"deals": 0} if "target" in changes else {}), **changes}


def settle(declared: Iterable[HouseRule], given: Mapping[str, Value]) -> Rules:
    """Return every rule's value: the given ones checked, the rest at their defaults."""
    by_key = {rule.key: rule for rule in declared}
    rules = {key: rule.default for key, rule in by_key.items()}
    for key, value in given.items():
        if key not in by_key:
            raise Refusal(Reason.UNKNOWN_RULE, text=key, allowed=list(by_key))
        rules[key] = by_key[key].read(value)
    return rules
