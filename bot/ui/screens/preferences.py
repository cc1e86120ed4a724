"""The /preferences page."""

from bot.store.preferences import Preferences, Switch
from bot.ui import routes
from bot.ui.screen import (
    Button,
    Screen,
)
from bot.wording import say


def preferences_screen(preferences: Preferences) -> Screen:
    """Each button shows one setting, and sets it to its other value."""
    switches: dict[Switch, bool] = {
        "four_colours": preferences.four_colours,
        "alerts": preferences.alerts,
        "direct_messages": preferences.direct_messages,
        "text_mode": preferences.text_mode,
    }
    sorting = routes.Prefer("sort", "rank" if preferences.sort == "suit" else "suit")
    rows = (
        (Button(say(f"preferences.sort.{preferences.sort}"), sorting),),
        *(
            (
                Button(
                    say(f"preferences.{key}.{'on' if on else 'off'}"),
                    routes.Prefer(key, "off" if on else "on"),
                ),
            )
            for key, on in switches.items()
        ),
    )
    return Screen(say("preferences.text"), rows=rows)
