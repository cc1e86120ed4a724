"""The /rules and /help pages."""

from bot.engine.cards import Cards
from bot.engine.house_rules import HouseRules, RuleValues
from bot.engine.refusals import IllegalMove
from bot.engine.typed import cards
from bot.engine.variants import GAMES, VARIANTS, variant
from bot.store.preferences import Preferences
from bot.store.settings import Pace
from bot.ui import routes
from bot.ui.pictures import ExampleScene
from bot.ui.screen import (
    OPTION_LIMIT,
    Button,
    Embed,
    MenuItem,
    Picture,
    Screen,
    clip,
    lines,
    menu,
    paragraphs,
)
from bot.ui.screens import house_rules
from bot.wording import Voice

_IF_UNUSUAL = "if_unusual"  # a passage: the rule's own sentence, or nothing if it is as in the base game


class _RuleFact:
    """A house rule in a game's explanation: `{ace}` gives its value, and `{ace:NAME}` a passage about it."""

    def __init__(self, voice: Voice, rules: HouseRules, key: str, told: set[str]) -> None:
        self._voice, self._rules, self._key, self._value, self._told = voice, rules, key, rules[key], told

    def __str__(self) -> str:
        self._told.add(self._key)
        return str(self._value)

    def __format__(self, passage: str) -> str:
        self._told.add(self._key)
        if passage == _IF_UNUSUAL:
            return self._sentence() if self._is_unusual() else ""
        exact = f"teach.{passage}.{self._value}"
        key = exact if self._voice.knows(exact) else f"teach.{passage}.number"
        return _taught(self._voice, key, self._rules, self._told, value=self._value)

    def _is_unusual(self) -> bool:
        return self._key in variant(variant(self._voice.game).base).departures(self._rules)

    def _sentence(self) -> str:
        return self._voice("rules.sentence", text=house_rules.rule_text(self._voice, self._key, self._value))


def _taught(voice: Voice, key: str, rules: HouseRules, told: set[str], **facts: object) -> str:
    """Return a passage under these rules, and add the keys of those that it speaks of to `told`."""
    return voice(key, **{name: _RuleFact(voice, rules, name, told) for name in rules.by_key()}, **facts)


def _explanation(voice: Voice, game: str, rules: HouseRules) -> str:
    """Return the game's explanation, and then any rule of a named game that it does not speak of.

    House rules are left out of that list, as `in_force` or `on_server` has them above.
    """
    told = {"target", "deals", *variant(game).departures(rules)}
    text = _taught(voice, "game.rules", rules, told).strip()
    others = [
        voice("rule.standard", text=house_rules.rule_text(voice, key, value))
        for key, value in variant(variant(game).base).departures(rules).items()
        if key not in told
    ]
    return paragraphs(text, lines(voice("rules.also"), *others) if others else "")


def _examples(voice: Voice, game: str, rules: HouseRules) -> list[tuple[Cards, bool, str]]:
    """Return the game's examples as the engine judges them: the cards, whether they meld, and as what."""
    judged = []
    for group in map(cards, _taught(voice.about(game), "game.examples", rules, set()).split("/")):
        try:
            meld = variant(game).lay(group, rules)
        except IllegalMove as refusal:
            judged.append((group, False, refusal.reason.value))
        else:
            judged.append((meld.cards, True, "run" if meld.low else "set"))
    return judged


def _who_plays(voice: Voice, game: str) -> str:
    seats, base = variant(game).seats, variant(game).base
    players = voice(f"rules.seats.{'some' if len(seats) > 1 else 'fixed'}", least=seats[0], most=seats[-1])
    return players if base == game else voice("rules.named", players=players, base=base)


def _practice_button(voice: Voice, game: str) -> Button:
    return Button(voice("button.practice"), routes.Practice(game), "success")


def rules_screen(voice: Voice, game: str, rules: HouseRules, preferences: Preferences) -> Screen:
    """Explain a game as it is played under these rules."""
    voice, examples = voice.about(game), _examples(voice, game, rules)

    def told(voice: Voice) -> list[str]:
        return [voice(f"example.{code}", cards=group) for group, _, code in examples]

    scene = ExampleScene(tuple((group, melds) for group, melds, _ in examples), preferences.four_colours)
    has_legend = voice.knows("game.legend") and not preferences.text_mode  # it explains the pictures
    text = paragraphs(
        _explanation(voice, game, rules),
        _taught(voice, "game.legend", rules, set()) if has_legend else "",
        lines(voice("example.caption"), *told(voice)),
    )
    others = [
        MenuItem(
            voice.game_name(other), routes.Rules(other), clip(voice.about(other)("game.aim"), OPTION_LIMIT)
        )
        for base in VARIANTS
        for other in GAMES
        if GAMES[other].base == base and other != game
    ]
    embed = Embed(voice("rules.title", game=voice("game.name")), text, footer=_who_plays(voice, game))
    picture = Picture(scene, "; ".join(told(voice.spelling())))
    rows = ((_practice_button(voice, game),), menu(voice("rules.another_game"), 0, others))
    return Screen("", embed, picture, rows, four_colours=preferences.four_colours)


def in_force(voice: Voice, game: str, rules: HouseRules, pace: Pace | None) -> str:
    """List a table's length and house rules, and its pace unless it has no clock."""
    voice = voice.about(game)
    paced = voice("rule.standard", text=voice(f"pace.{pace}")) if pace else ""
    return lines(voice("rules.in_force"), house_rules.summary(voice, game, rules), paced)


def on_server(voice: Voice, game: str, usual: RuleValues | None) -> str:
    """List what a server's tables start with, unless that is just the standard game."""
    voice, told = voice.about(game), house_rules.usual_terms(voice, game, usual)
    listed = (voice("rule.standard", text=each) for each in told)
    return (
        lines(voice("rules.on_server"), *listed)
        if told != [house_rules.goal(voice, variant(game).rules())]
        else ""
    )


def help_screen(voice: Voice, game: str) -> Screen:
    """Introduce the bot through one game, in plain content, which shows even with embeds turned off."""
    voice = voice.about(game)
    buttons = (_practice_button(voice, game), Button(voice("button.how_to_play"), routes.Rules(game)))
    games = voice.join(
        [*map(voice.game_name, VARIANTS), voice("help.more", count=len(GAMES) - len(VARIANTS))]
    )
    text = voice("help.text", game=voice("game.name"), aim=voice("game.aim"), games=games)
    return Screen(text.strip(), rows=(buttons,))
