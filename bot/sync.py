"""Sending our commands to Discord only when they differ from the ones it has."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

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
    return essence | {
        key: [_essence(each) for each in command.get(key) or ()] for key in ("options", "choices")
    }


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {command["name"]: _essence(command) for command in commands}


async def sync_commands(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    theirs = await client.http.get_global_commands(client.application_id or 0)
    if _by_name(theirs) != _by_name(command.to_dict(tree) for command in tree.get_commands()):
        await tree.sync()
        log.info("Commands were sent to Discord.")
