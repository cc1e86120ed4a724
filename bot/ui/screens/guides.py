"""The rules, the help page and a member's preferences."""

from bot.engine.house_rules import Rules
from bot.engine.typed import cards
from bot.engine.variants import VARIANTS
from bot.store.preferences import Preferences
from bot.ui.pictures import ExampleScene
from bot.ui.screen import Box, Button, Picture, Screen, button_id, button_rows, lines, paragraphs
from bot.ui.screens import house_rules
from bot.ui.wording import Voice, game_name, say


def rules_screen(game: str, liked: Preferences) -> Screen:
    voice, spelled = Voice(game, spelled=liked.text_mode), Voice(game, spelled=True)
    examples = {name: cards(voice(f"example.{name}")) for name in ("set", "run", "wrong")}
    scene = ExampleScene(
        tuple((group, name != "wrong") for name, group in examples.items()), liked.four_colours
    )
    text = paragraphs(voice("game.rules").strip(), voice("example.caption", **examples))
    buttons = [Button(game_name(other), button_id("rules", other)) for other in VARIANTS if other != game]
    box = Box(voice("rules.title", game=voice("game.name")), text)
    picture = Picture(scene, spelled("example.caption", **examples))
    return Screen("", box, picture, button_rows(buttons), four_colours=liked.four_colours)


def in_force(game: str, rules: Rules, pace: str) -> str:
    voice = Voice(game)
    paced = voice("rule.standard", text=voice(f"pace.{pace}"))
    return lines(voice("rules.in_force"), house_rules.in_force(voice, game, rules), paced)


def help_screen() -> Screen:
    buttons = (
        Button(say("button.practice"), button_id("practice"), "success"),
        Button(say("button.how_to_play"), button_id("rules")),
    )
    return Screen(box=Box(say("help.title"), say("help.text").strip()), rows=(buttons,))


def preferences_screen(liked: Preferences) -> Screen:
    """Each button shows one setting, and sets it to its other value."""
    now = {
        "sort": (liked.sort, "rank" if liked.sort == "suit" else "suit"),
        **{
            key: ("on", "off") if getattr(liked, key) else ("off", "on")
            for key in ("four_colours", "alerts", "text_mode")
        },
    }
    rows = tuple(
        (Button(say(f"preferences.{key}.{value}"), button_id("prefer", key, other)),)
        for key, (value, other) in now.items()
    )
    return Screen(say("preferences.text"), rows=rows)
