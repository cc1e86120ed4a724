"""`hard` at every table size, and in the biggest positions: `python -m tools.benchmarks.computers`."""

import time
from random import Random

import click

from bot.ai import choose
from bot.ai.arena import Thinking, interval
from bot.engine import DEALER, new_match
from tests.support.computers import crowded

TABLES = (
    ("rummy", 2, {"ace": "wrap", "last_discard": "required"}),
    ("rummy", 3, {}),
    ("rummy", 4, {}),
    ("rummy", 6, {}),
    ("gin", 2, {"oklahoma": "yes"}),
    ("500", 4, {}),
    ("500", 8, {"jokers": "yes"}),
)


def turn(match, level, rng):
    """Return the match after the awaited seat's turn, and the thinking it took."""
    seat, spent = match.awaited[0], 0.0
    while seat in match.awaited:
        sight, began = match.sight(seat), time.process_time()
        moves = choose(level, sight, rng.getrandbits(32))
        spent += time.process_time() - began
        match = match.play_all(seat, moves, rng.shuffle)[0]
    return match, Thinking(1, spent, spent)


def times(thinking):
    return f"mean {thinking.mean * 1000:.1f} ms, longest {thinking.longest * 1000:.0f} ms"


@click.command()
@click.option("--matches", default=400, help="At each table.")
@click.option("--seed", default=0)
def main(matches, seed):
    """Seat one hard player among normal ones."""
    rng = Random(seed)
    for game, seats, rules in TABLES:
        wins, thinking = 0, Thinking()
        for number in range(matches):
            match, own = new_match(game, seats, rules), number % seats
            while not match.outcome:
                if not match.awaited:
                    match = match.play(DEALER, match.shuffled_deal(rng.shuffle))[0]
                elif own in match.awaited:
                    match, spent = turn(match, "hard", rng)
                    thinking = thinking.plus(spent)
                else:
                    match = turn(match, "normal", rng)[0]
            wins += match.outcome.winners == (own,)
        share = "{:.1%} ({:.1%} to {:.1%})".format(wins / matches, *interval(wins, matches))
        click.echo(f"{game}, {seats} seats, {rules}: wins {share}; {times(thinking)}")
    thinking = Thinking()
    for _ in range(matches):
        match = crowded(new_match("500", 8, {"jokers": "yes"}), rng, hand=30, pile=50)
        thinking = thinking.plus(turn(match, "hard", rng)[1])
    click.echo(f"500, 8 seats, jokers, 30 cards in hand and 50 in the pile: {times(thinking)}")


if __name__ == "__main__":
    main()
