"""The /rules and /help pages."""

from bot.engine.house_rules import HouseRules
from bot.engine.typed import cards
from bot.engine.variants import VARIANTS
from bot.store.preferences import Preferences
from bot.ui import routes
from bot.ui.pictures import ExampleScene
from bot.ui.screen import (
    Button,
    Embed,
    Picture,
    Screen,
    button_rows,
    lines,
    paragraphs,
)
from bot.ui.screens import house_rules
from bot.wording import Voice, game_name, say


def rules_screen(game: str, preferences: Preferences) -> Screen:
    voice, spelled = Voice(game, spelled=preferences.text_mode), Voice(game, spelled=True)
    examples = {name: cards(voice(f"example.{name}")) for name in ("set", "run", "wrong")}
    scene = ExampleScene(
        tuple((group, name != "wrong") for name, group in examples.items()), preferences.four_colours
    )
    text = paragraphs(voice("game.rules").strip(), voice("example.caption", **examples))
    buttons = [Button(game_name(other), routes.Rules(other)) for other in VARIANTS if other != game]
    embed = Embed(voice("rules.title", game=voice("game.name")), text)
    picture = Picture(scene, spelled("example.caption", **examples))
    return Screen("", embed, picture, button_rows(buttons), four_colours=preferences.four_colours)


def in_force(game: str, rules: HouseRules, pace: str) -> str:
    voice = Voice(game)
    paced = voice("rule.standard", text=voice(f"pace.{pace}"))
    return lines(voice("rules.in_force"), house_rules.in_force(voice, game, rules), paced)


def help_screen() -> Screen:
    buttons = (
        Button(say("button.practice"), routes.Practice(), "success"),
        Button(say("button.how_to_play"), routes.Rules()),
    )
    return Screen(embed=Embed(say("help.title"), say("help.text").strip()), rows=(buttons,))
