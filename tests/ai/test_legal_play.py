"""Every computer player, at any table, under any house rules, from any point of a turn."""

import string
import tomllib
from pathlib import Path
from random import Random

import pytest

from bot.ai import LEVELS, choose, hint, review
from bot.engine import DEALER, new_match
from bot.engine.variants import VARIANTS

WORDING = tomllib.loads((Path(__file__).parents[2] / "bot/ui/wording/en/coach.toml").read_text("utf-8"))


def assert_worded(section, note):
    fields = {field for _, field, _, _ in string.Formatter().parse(WORDING[section][note.code]) if field}
    assert fields <= set(note.facts), note


def play_a_random_deal(game, seed):
    """Mix the players with a person who stops anywhere in a turn. The engine refuses any illegal move."""
    rng, variant = Random(seed), VARIANTS[game]
    rules = {rule.key: rng.choice(rule.choices) for rule in variant.house_rules}
    match = new_match(game, variant.seats[seed % len(variant.seats)], rules)
    steps = [(DEALER, match.shuffled_deal(rng.shuffle))]
    match = match.play(*steps[0])[0]
    while match.awaited:
        seat = match.awaited[0]
        sight = match.sight(seat)
        player = rng.choice((*LEVELS, "baseline", "hint", "person", "person"))
        if player == "person":
            moves = (rng.choice(variant.options(sight.view)),)
        elif player == "hint":
            moves, note = hint(sight)
            assert_worded("hint", note)
        else:
            moves = choose(player, sight, seed)
        after, made, _ = match.play_all(seat, moves, rng.shuffle)
        if player != "person":
            assert seat not in after.awaited if sight.view.phase == "play" else len(moves) == 1
        if len(moves) > 1 and rng.random() < 0.3:
            after, made, _ = match.play_all(seat, moves[: rng.randrange(1, len(moves))], rng.shuffle)
        match, steps = after, steps + made
    return match, steps


@pytest.mark.parametrize("game", VARIANTS)
@pytest.mark.parametrize("seed", range(14))
def test_no_player_or_hint_is_illegal_and_every_note_has_words(game, seed):
    match, steps = play_a_random_deal(game, seed)
    notes = review(game, match.rules, match.seats, steps, seed % match.seats)
    assert len(notes) <= 3
    for note in notes:
        assert_worded("review", note)
        assert 1 <= note.facts["turn"] <= match.deal.turns + 1
