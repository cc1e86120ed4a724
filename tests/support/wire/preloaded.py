"""Imported once by the fork server, to do the work that all starts of a bot share."""

import gc

import bot.cli  # noqa: F401
import tests.support.wire.forked  # noqa: F401
from bot.engine.variants import GAMES
from bot.ui import pictures
from bot.wording import LANGUAGES, catalogue

pictures.warm()
pictures.emoji_images()
for language in LANGUAGES:
    for game in GAMES:
        catalogue(game, language)
gc.freeze()  # or each fork's first collection would walk all of this, and so copy it
