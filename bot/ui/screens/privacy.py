"""What is stored about a member, and what they can do about it."""

from bot.ui.screen import GREY, Box, Button, Screen, button_id
from bot.ui.wording import say


def privacy_screen() -> Screen:
    buttons = (
        Button(say("privacy.export"), button_id("privacy_export"), "primary"),
        Button(say("privacy.erase"), button_id("privacy_erase")),
    )
    return Screen(box=Box(say("privacy.title"), say("privacy.text").strip(), GREY), rows=(buttons,))
