"""`rummy-bot setup`: walks a person through Discord's portal, one step at a time, and saves the token."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import click
import discord

from bot.cli import application
from bot.cli.browser import open_page
from bot.engine.refusals import Refusal
from bot.settings import StartupReason, read_token, save_token
from bot.ui.delivery.faults import FAILURES
from bot.wording import say

T = TypeVar("T")

# What else the portal offers to copy, by its shape.
_CLIENT_SECRET, _APPLICATION_ID, _PUBLIC_KEY = r"[\w-]{32}", r"\d{17,20}", r"[0-9a-f]{64}"


def _as_bot(token: str, work: Callable[[discord.Client, discord.AppInfo], Awaitable[T]]) -> T:
    """Do something with the token and its application. This opens no gateway, so it spends no login."""

    async def logged_in() -> T:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            assert client.application
            return await work(client, client.application)

    return asyncio.run(logged_in())


def _application_of(token: str) -> discord.AppInfo:
    return _as_bot(token, lambda _, found: asyncio.sleep(0, found))


def _wait(text: str) -> None:
    click.prompt(text, default="", show_default=False, prompt_suffix=" ")


def _mistaken_for_a_token(text: str) -> str | None:
    if re.fullmatch(_CLIENT_SECRET, text):
        return say("cli.setup.client_secret")
    return say("cli.setup.other_code") if re.fullmatch(f"{_APPLICATION_ID}|{_PUBLIC_KEY}", text) else None


def _ask_for_token() -> tuple[str, discord.AppInfo]:
    """Ask until Discord accepts what is pasted, and save that."""
    while True:
        pasted = click.prompt(say("cli.setup.paste"), hide_input=True).strip()
        try:
            token = read_token(re.sub(r"^(.{20,}?)\1+$", r"\1", pasted))  # unseen, it is often pasted twice
            if not (trouble := _mistaken_for_a_token(token)):
                found = _application_of(token)
                break
        except ValueError:
            trouble = say("cli.setup.not_a_token")
        except discord.LoginFailure:
            trouble = say("cli.setup.rejected")
        except aiohttp.ClientSSLError:
            raise Refusal(StartupReason.BAD_CERTIFICATE) from None
        except FAILURES:
            trouble = say("cli.setup.unreachable")
        click.echo(trouble)
    click.echo(say("cli.setup.saved", name=found.name, path=save_token(token)))
    return token, found


def renew_token() -> None:
    """Replace a token that has been reset in the portal."""
    click.echo(say("cli.setup.renew", url=application.PORTAL))
    _ask_for_token()


def set_up() -> str:
    """Return a token that Discord has accepted, once it is saved."""
    click.echo(say("cli.setup.create", url=application.PORTAL))
    open_page(application.PORTAL)
    _wait(say("cli.setup.when_done"))
    click.echo(say("cli.setup.token"))
    token, found = _ask_for_token()
    clear = bool(found.interactions_endpoint_url) and click.confirm(say("cli.setup.endpoint"), default=True)
    try:
        _as_bot(token, lambda client, fresh: application.configure(client, fresh, clear))
    except FAILURES:
        click.echo(say("cli.setup.not_configured"))
    if found.bot_require_code_grant:
        click.echo(say("cli.code_grant", url=f"{application.PORTAL}/{found.id}/bot"))
        _wait(say("cli.setup.when_done"))
    click.echo(say("cli.setup.invite"))
    return token
