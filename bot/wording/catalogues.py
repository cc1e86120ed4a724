"""Loads each language's sentences, with English for any that it lacks."""

import tomllib
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, cast

from bot.engine.variants import GAMES

ENGLISH = "en"
_ROOT = resources.files(__package__)

LANGUAGES = (
    ENGLISH,
    *sorted(
        folder.name
        for folder in _ROOT.iterdir()
        if folder.name != ENGLISH and (folder / "language.toml").is_file()
    ),
)
"""The folders' names, which are what preferences and settings store."""


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value


def read_file(file: Traversable) -> dict[str, str]:
    """Return a file's sentences by their dotted keys; none if there is no such file."""
    return dict(_flatten("", tomllib.loads(file.read_text("utf-8-sig")))) if file.is_file() else {}


def _read_all(files: Iterable[Traversable]) -> dict[str, str]:
    return {key: text for file in files for key, text in read_file(file).items()}


@cache
def catalogue(game: str = "", language: str = ENGLISH) -> Mapping[str, str]:
    """Return every sentence by its dotted key, with a game's own on top, and its base game's under those."""
    folders = [_ROOT / each for each in dict.fromkeys((ENGLISH, language))]
    if not game:
        return _read_all(
            file for folder in folders for file in folder.iterdir() if file.name.endswith(".toml")
        )
    base = GAMES[game].base if game in GAMES else game
    own = _read_all(folder / "games" / f"{game}.toml" for folder in folders)
    # Not a copy, as every game's name is read in every language at the start.
    return ChainMap(own, cast(dict[str, str], catalogue("" if base == game else base, language)))


@cache
def discord_locales() -> dict[str, str]:
    """Return the language for each of Discord's locales that we speak."""
    listed = {
        language: read_file(_ROOT / language / "language.toml").get("language.discord", "")
        for language in LANGUAGES
    }
    return {locale: language for language, locales in listed.items() for locale in locales.split()}


def language_of(chosen: str | None, discord_locale: str | None) -> str:
    """Return the language that someone chose or, failing that, the one that their Discord is in."""
    return chosen if chosen in LANGUAGES else discord_locales().get(discord_locale or "", ENGLISH)
