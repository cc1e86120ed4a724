"""The `game:` and `rules:` options of a command, read together."""

from bot.engine.house_rules import RuleValues
from bot.engine.refusals import Refusal
from bot.engine.variants import DEFAULT_GAME, variant
from bot.store.settings import SavedRules
from bot.tables import length
from bot.ui.context import Context
from bot.ui.input import saved_rules
from bot.ui.input.rules import game_named, read_rules

_LENGTH = ("target", "deals")


def _under(saved: SavedRules, further: RuleValues) -> RuleValues:
    """Return a saved set with further rules on top.

    It gives every rule, so that a server's defaults cannot change it. A length is given only if one was
    saved and no other is chosen.
    """
    standard = variant(saved.game).rules().by_key()
    whole = {key: value for key, value in standard.items() if key not in _LENGTH} | saved.rules
    if length.is_chosen(further):
        whole = {key: value for key, value in whole.items() if key not in _LENGTH}
    return {**whole, **further}


async def game_and_rules(
    ctx: Context, game: str | None, text: str, *, usual_game: str = "", **options: int | None
) -> tuple[str, RuleValues]:
    """Read the text for the game chosen, or else the one that it names, or else the usual one.

    The text may begin with the name of a saved set. `options` are rules that the command gave apart from it.
    """
    apart = {key: value for key, value in options.items() if value is not None}
    language, settings = ctx.voice.language, await ctx.store.settings.of(ctx.guild_id)
    if found := saved_rules.split(settings.saved, text, language):
        saved, rest = found
        if game not in (None, saved.game):
            raise Refusal(saved_rules.SavedReason.SAVED_FOR_OTHER_GAME, text=saved.name, name=saved.game)
        return saved.game, _under(saved, {**apart, **read_rules(rest, saved.game, language)})
    game = game or game_named(text, language) or usual_game or settings.game or DEFAULT_GAME
    return game, {**apart, **read_rules(text, game, language)}
