"""The `rummy-bot` command. discord.py is slow to import, so only the commands that need it load it."""

import io
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from bot.cli.arena import arena
from bot.cli.check import report
from bot.cli.process import exit_on_signals
from bot.cli.replay import replay
from bot.engine.refusals import Refusal
from bot.settings import StartupReason, load_settings
from bot.store import backup as backups
from bot.store.refusals import DatabaseReason
from bot.wording import say

_FILE = click.Path(path_type=Path, readable=False)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turn any command's refusal into one sentence and exit status 1."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows has no ♠
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(say.refusal(refusal), err=True)
            ctx.exit(1)


def _mended(ctx: click.Context, refusal: Refusal) -> bool:
    """Ask the host for what would let the bot start, and say whether it is worth another try."""
    # A token in the environment would override a new one.
    if refusal.reason is StartupReason.TOKEN_REJECTED and not os.environ.get("DISCORD_TOKEN"):
        from bot.cli.setup import renew_token

        renew_token()
        return True
    if refusal.reason is DatabaseReason.DATABASE_RESTORABLE:
        source = Path(refusal.facts["source"])
        if click.confirm(say("cli.ask_to_restore", source=source)):
            ctx.invoke(restore, file=source)
            return True
    return False


@click.group(cls=_Commands, commands=[replay, arena], invoke_without_command=True, help=say("cli.help.main"))
@click.version_option(package_name="rummy-bot", message="%(package)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    if ctx.invoked_subcommand:
        return
    at_keyboard = bool(sys.stdin and sys.stdin.isatty())
    if load_settings().token:
        try:
            ctx.invoke(run)
        except Refusal as refusal:
            if not (at_keyboard and _mended(ctx, refusal)):
                raise
            ctx.invoke(run)
    elif at_keyboard:
        choices = click.Choice(["1", "2"])
        chosen = click.prompt(
            say("cli.demo_or_setup"), "1", type=choices, show_choices=False, show_default=False
        )
        ctx.invoke(demo if chosen == "1" else setup)
    else:
        click.echo(say("cli.no_token"))
        ctx.invoke(demo)


@main.command(help=say("cli.help.setup"))
def setup() -> None:
    settings = load_settings()
    from bot.cli.run import run_bot
    from bot.cli.setup import set_up

    run_bot(settings, set_up(), invite=True)


@main.command(help=say("cli.help.run"))
def run() -> None:
    exit_on_signals()
    settings = load_settings()
    if not settings.token:
        raise Refusal(StartupReason.TOKEN_MISSING)
    from bot.cli.run import run_bot

    run_bot(settings, settings.token)


@main.command(help=say("cli.help.demo"))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help=say("cli.help.port"))
@click.option("--no-browser", is_flag=True, help=say("cli.help.no_browser"))
def demo(port: int, no_browser: bool) -> None:
    exit_on_signals()
    if not all(map(find_spec, ("simcord", "linkify_it", "markdown_it", "regex"))):
        raise Refusal(StartupReason.DEMO_MISSING)
    from bot.cli.demo import run_demo

    run_demo(port, open_browser=not no_browser)


@main.command(help=say("cli.help.check"))
def check() -> None:
    for line in report(load_settings()):
        click.echo(line)


@main.command(help=say("cli.help.backup"))
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    backups.back_up(load_settings().database, file)
    click.echo(say("cli.backed_up", path=file))


@main.command(help=say("cli.help.restore"))
@click.argument("file", type=_FILE)
def restore(file: Path) -> None:
    database = load_settings().database
    aside = backups.restore(database, file)
    click.echo(say("cli.restored", path=database, source=file))
    if aside:
        click.echo(say("cli.set_aside", path=aside))
