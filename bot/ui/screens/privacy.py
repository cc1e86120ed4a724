"""The /privacy page."""

from bot.ui import routes
from bot.ui.screen import GREY, Button, Embed, Screen
from bot.wording import say


def privacy_screen() -> Screen:
    buttons = (
        Button(say("privacy.export"), routes.ExportData(), "primary"),
        Button(say("privacy.erase"), routes.AskToErase()),
    )
    return Screen(embed=Embed(say("privacy.title"), say("privacy.text").strip(), GREY), rows=(buttons,))
