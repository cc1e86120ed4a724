"""Sending our commands to Discord only when they differ from the ones it has."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.ui.delivery.faults import FAILURES, Fault, fault_of
from bot.ui.delivery.services import DeliveryServices
from bot.wording import say

FIRST_RETRY, LONGEST_RETRY = 30, 3600  # seconds

# What we set. Discord adds ids and versions, and leaves out whatever is false or empty.
_FIELDS = (
    *("name", "description", "type", "required", "value", "autocomplete", "min_value", "max_value"),
    *(
        "min_length",
        "max_length",
        "channel_types",
        "default_member_permissions",
        "contexts",
        "integration_types",
    ),
)

log = logging.getLogger(__name__)


def _essence(command: Mapping[str, Any]) -> dict[str, object]:
    found = {key: command.get(key) for key in _FIELDS}
    essence: dict[str, object] = {
        key: sorted(value) if isinstance(value, list) else str(value)
        for key, value in found.items()
        if value is not None and value is not False and value != []
    }
    for key in ("name", "description"):
        translations = command.get(f"{key}_localizations") or {}
        essence[f"{key}_localizations"] = {
            code: text for code, text in translations.items() if text != command[key]
        }
    return essence | {
        key: [_essence(each) for each in command.get(key) or ()] for key in ("options", "choices")
    }


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in commands}


async def _ours(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    assert tree.translator
    return [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]


async def sync_commands(client: discord.Client, tree: app_commands.CommandTree[Any], retry: int) -> bool:
    """Try once, and return False if it is worth trying again in `retry` seconds.

    No failure is fatal: the commands Discord has still work, and so do the buttons of games in play.
    """
    try:
        # discord.py's own call does not ask for the translations, so Discord would leave them out.
        route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
        theirs = await client.http.request(route, params={"with_localizations": "true"})
        if not theirs or _by_name(theirs) != _by_name(await _ours(tree)):
            await tree.sync()
            log.info(say("cli.synced"))
    except FAILURES as error:
        if fault_of(error) is Fault.PASSING:
            log.warning(say("cli.sync_later", cause=type(error).__name__, seconds=retry))
            return False
        log.error(say("cli.sync_refused", cause=error))
    return True


async def keep_syncing(
    services: DeliveryServices, tree: app_commands.CommandTree[Any], pause: int = FIRST_RETRY
) -> None:
    """Send the commands if they differ and, while that fails, try again at growing intervals."""
    if not services.tasks.closing and not await sync_commands(services.client, tree, pause):
        longer = min(2 * pause, LONGEST_RETRY)
        services.timers.call_later(pause, lambda: services.tasks.start(keep_syncing(services, tree, longer)))
