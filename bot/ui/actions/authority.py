"""Who may run a server's tables and scores."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord

from bot.engine.refusals import Refusal
from bot.ui.actions.refusals import Objection
from bot.ui.call import Call

P = ParamSpec("P")


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def for_admins(
    action: Callable[Concatenate[Call, P], Awaitable[None]],
) -> Callable[Concatenate[Call, P], Coroutine[Any, Any, None]]:
    """Check Manage Server at each use: a server can open a command to all, and a button outlives a role."""

    @wraps(action)
    async def checked(call: Call, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not is_admin(call.interaction):
            raise Refusal(Objection.ADMINS_ONLY)
        await action(call, *args, **kwargs)

    return checked
