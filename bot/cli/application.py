"""The bot's application in Discord's portal: what would keep it from working, and what its token can set."""

import base64
from typing import Any

import discord
from discord.http import Route

from bot.engine.typed import card
from bot.ui.actions.channel_check import PERMISSIONS
from bot.ui.pictures.emojis import card_emoji_name, emoji_images
from bot.wording import say

PORTAL = "https://discord.com/developers/applications"
_TAGS = ["rummy", "cards", "games"]
_SERVER_INSTALL = "0"


def warnings(application: discord.AppInfo) -> list[str]:
    """Return a sentence, with its fix, for each setting that keeps the bot from working."""
    page, found = f"{PORTAL}/{application.id}", []
    if application.interactions_endpoint_url:
        found.append(say("cli.endpoint_set", url=f"{page}/information"))
    if application.bot_require_code_grant:
        found.append(say("cli.code_grant", url=f"{page}/bot"))
    return found


async def configure(client: discord.Client, application: discord.AppInfo, clear_endpoint: bool) -> None:
    """Make it an application for servers, and add any description, icon or tags that it lacks."""
    install = {"scopes": ["bot", "applications.commands"], "permissions": str(PERMISSIONS.value)}
    # Discord refuses an install link for a private application.
    server_install = {"oauth2_install_params": install} if application.bot_public else {}
    changes: dict[str, Any] = {"integration_types_config": {_SERVER_INSTALL: server_install}}
    if not application.description:
        changes["description"] = say("cli.setup.description")
    if not application.icon:
        image = emoji_images()[card_emoji_name(card("As"), four_colours=False)]
        changes["icon"] = f"data:image/png;base64,{base64.b64encode(image).decode()}"
    if not application.tags:
        changes["tags"] = _TAGS
    if clear_endpoint:
        changes["interactions_endpoint_url"] = None
    # `AppInfo.edit` silently drops the endpoint.
    await client.http.request(Route("PATCH", "/applications/@me"), json=changes)
