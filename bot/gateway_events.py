"""Spares discord.py from building objects for the parts of Discord's events that the bot never reads."""

from typing import Any

import discord


def skip_unread_parts(client: discord.Client) -> None:
    """Ignore the echo of every edit, and the buttons of a message that was tapped."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_buttons(event: dict[str, Any]) -> None:
        if message := event.get("message"):
            event = event | {"message": message | {"components": []}}
        parse_interaction(event)

    parsers["INTERACTION_CREATE"] = without_buttons
    parsers["MESSAGE_UPDATE"] = lambda event: None
