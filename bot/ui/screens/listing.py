"""Paging and fitting, shared by the lists of members, matches and tables."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from bot.engine.variants import VARIANTS
from bot.ui.routes import Route
from bot.ui.screen import CONTENT_LIMIT, Button, MenuItem, Row, Screen, Select, button_rows, length, menu
from bot.wording import Voice
from bot.wording.escaping import NAME_LENGTH

T = TypeVar("T")


def fitted(build: Callable[[int], Screen]) -> Screen:
    """Build a screen with the longest limit on names that lets it fit one message in text mode."""
    for limit in (NAME_LENGTH, 20, 12, 8, 4):
        if length((screen := build(limit)).as_text().content) <= CONTENT_LIMIT:
            break
    return screen


def turn_buttons(voice: Voice, number: int, more: bool, page_route: Callable[[int], Route]) -> list[Button]:
    """Return Previous and Next, where there is such a page."""
    previous = [Button(voice("scores.previous"), page_route(number - 1))] if number > 1 else []
    return previous + ([Button(voice("scores.next"), page_route(number + 1))] if more else [])


def page_of(
    voice: Voice, items: Sequence[T], size: int, number: int, page_route: Callable[[int], Route]
) -> tuple[Sequence[T], tuple[Row, ...]]:
    """Return the items of the page that is nearest to this number, and any row of buttons that turn it."""
    last = max(1, ceil(len(items) / size))
    number = min(max(1, number), last)
    buttons = turn_buttons(voice, number, number < last, page_route)
    return items[(number - 1) * size : number * size], button_rows(buttons)


def game_menu(voice: Voice, chosen: str, game_route: Callable[[str], Route]) -> Select:
    options = (MenuItem(voice.game_name(game), game_route(game), chosen=game == chosen) for game in VARIANTS)
    return menu(voice("scores.which_game"), 0, options)
