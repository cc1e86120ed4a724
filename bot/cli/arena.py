"""`rummy-bot arena`."""

import json
import sys

import click

from bot.ai.arena import Tally, add_up, interval, play_matches
from bot.ai.players import BASELINE, LEVELS
from bot.ai.search.pool import cores
from bot.engine.variants import DEFAULT_GAME, GAMES

_PLAYER = click.Choice((*LEVELS, BASELINE), case_sensitive=False)


class _Terse(click.Command):
    """Reports a bad argument in one line."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(" ".join(error.format_message().split())) from None


@click.command(cls=_Terse)
@click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default=DEFAULT_GAME,
    show_default=True,
    help="The game, under its default rules.",
)
@click.option(
    "--matches", type=click.IntRange(1, 1_000_000), default=100, show_default=True, help="How many to play."
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same results.")
@click.option(
    "--workers", type=click.IntRange(1, 256), help="Processes to play in.  [default: one for each core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.argument("a", type=_PLAYER, metavar="A")
@click.argument("b", type=_PLAYER, metavar="B")
def arena(game: str, matches: int, seed: int, workers: int | None, as_json: bool, a: str, b: str) -> None:
    """Play two computer players against each other.

    A and B are each easy, normal, hard or baseline. They swap seats after every match.
    """
    players = (a, b) if 2 in GAMES[game].seats else (a, b, a, b)
    results = play_matches(game, players, seed, matches, workers or cores())
    with click.progressbar(results, matches, f"{a} v {b}", show_pos=True, file=sys.stderr) as shown:
        tally = _of_two(add_up(shown))
    click.echo((_as_json if as_json else _as_text)(game, seed, (a, b), tally))


def _of_two(tally: Tally) -> Tally:
    """Put together the results of each player's seats."""
    starts = range(0, len(tally.wins), 2)
    pairs = add_up(Tally(0, tally.wins[at : at + 2], tally.thinking[at : at + 2]) for at in starts)
    return pairs._replace(matches=tally.matches)


def _as_json(game: str, seed: int, players: tuple[str, str], tally: Tally) -> str:
    return json.dumps(
        {
            "game": game,
            "seed": seed,
            "players": players,
            "matches": tally.matches,
            "wins": tally.wins,
            "shares": [round(wins / tally.matches, 4) for wins in tally.wins],
            "intervals": [[round(end, 4) for end in interval(wins, tally.matches)] for wins in tally.wins],
            "think_seconds": [
                {"mean": round(each.mean, 5), "max": round(each.longest, 5)} for each in tally.thinking
            ],
        }
    )


def _as_text(game: str, seed: int, players: tuple[str, str], tally: Tally) -> str:
    lines = [
        f"Game: {game}   Matches: {tally.matches}   Seed: {seed}",
        f"{'Player':<9}{'Wins':>7}{'Share':>8}{'95% interval':>17}{'Mean turn':>12}{'Longest':>12}",
    ]
    for player, wins, thinking in zip(players, tally.wins, tally.thinking, strict=True):
        span = "{:.1%} to {:.1%}".format(*interval(wins, tally.matches))
        times = f"{thinking.mean * 1000:>9.1f} ms{thinking.longest * 1000:>9.1f} ms"
        lines.append(f"{player:<9}{wins:>7}{wins / tally.matches:>8.1%}{span:>17}{times}")
    return "\n".join(lines)
