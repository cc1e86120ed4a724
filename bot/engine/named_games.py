"""The games that are another game with some house rules changed, as set out in docs/games/."""

from typing import NamedTuple

from bot.engine.house_rules import RuleValues


class NamedGame(NamedTuple):
    key: str  # stored, so it never changes
    base: str  # the key of the game that it changes
    seats: range
    rules: RuleValues  # those that differ from the base game's


_ROMME: RuleValues = {
    "target": 500,
    "cards": 13,
    "packs": 2,
    "jokers": 6,
    "joker_points": 20,
    "ace_points": 11,
    "ace": "high",
    "wild_limit": "half",
    "swaps": "any",
    "won_joker": "play",
    "minimum": 40,
    "last_discard": "required",
    "layoff": "after_meld",
    "scoring": "penalty",
}
_KALOOKI: RuleValues = {
    **_ROMME,
    "target": 151,
    "jokers": 2,
    "joker_points": 15,
    "ace": "only_high",
    "wild_limit": "any",
    "take": "opening",
    "rummy_bonus": "none",
}
_LIVERPOOL: RuleValues = {"packs": "ample", "jokers": "per_pack", "joker_points": 25, "twelve_from": 5}
_SHANGHAI: RuleValues = {
    "cards": 11,
    "packs": "ample",
    "jokers": "per_pack",
    "values": "fives",
    "wild_limit": "half",
    "contracts": "ten",
    "extra_buy": 9,
}

NAMED_GAMES = (
    NamedGame("romme", "rummy", range(2, 7), _ROMME),
    NamedGame("kalooki", "rummy", range(2, 6), _KALOOKI),
    NamedGame("liverpool", "contract", range(2, 9), _LIVERPOOL),
    NamedGame("shanghai", "contract", range(3, 9), _SHANGHAI),
    NamedGame("oklahoma", "gin", range(2, 3), {"target": 150, "oklahoma": "yes", "spades": "double"}),
    NamedGame(
        "handfoot",
        "canasta",
        range(2, 7),
        {
            "deals": 4,
            "cards": 11,
            "packs": "extra",
            "foot": 11,
            "draw": 2,
            "pile": 7,
            "frozen": "yes",
            "minimums": 50,
            "wild_limit": "fewer",
            "clean": "usual",
            "dirty": "usual",
            "red_threes": "flat",
            "black_threes": "never",
        },
    ),
)
