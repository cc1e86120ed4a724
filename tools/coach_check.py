"""Checks hints and reviews over seeded deals: `python -m tools.coach_check --game gin`."""

import sys
from collections import Counter
from itertools import combinations
from random import Random
from typing import Self

import click

from bot.ai import Hint, Moment, hint, review
from bot.ai.arena import Entrant, play_decision
from bot.ai.judge import Moves
from bot.engine import DEALER, new_match
from bot.engine.match import AnyMatch, Sight
from bot.engine.moves import Discard, Step
from bot.engine.variants import VARIANTS
from bot.ui.screens import story
from bot.ui.screens.review import moment_text, position_text, reasons_text, step_label
from bot.wording import Voice
from tests.support.positions import random_match
from tools.games import module_for
from tools.games.facts import Claim

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
TWO_LINES = 76  # letters, on a phone
ABOUT_MELDS = ("breaks", "breaks_many", "meld_stands")
FOLLOWER, BEGINNER = 0, 1  # seats: one follows every hint, and `easy` plays the other


class Check:
    """Plays a game's deals, and keeps what was counted, what was wrong and what there is to read."""

    def __init__(self, game: str) -> None:
        self.game, self.voice, self.facts = game, Voice(game, NAMES), module_for(game).FACTS
        self.feeds = getattr(module_for(game), "feeds", Claim.feeds)
        self.counts: Counter[str] = Counter()
        self.codes: Counter[str] = Counter()
        self.faults: list[str] = []
        self.hints: list[tuple[Sight, str]] = []
        self.reviews: list[list[Moment]] = []

    def position(self, sight: Sight) -> str:
        recent = story.tell(self.voice, story.turns_of(sight.log)[-6:])
        return "\n".join([*recent, position_text(self.voice, sight, "suit").replace("\n\n", "\n")])

    def broken_rules(self, sight: Sight, advice: Hint, made: Moves | None = None) -> list[str]:
        """Return the rules that a hint breaks or, given the step that was `made`, that a review does."""
        claim, (step, reasons) = Claim(sight, advice.moves, made), advice
        codes = {code for code, _ in reasons}
        broken = [
            f"{code} is untrue, or as true of the other step"
            for code, facts in reasons
            if code not in self.facts or not claim.bears_out(self.facts[code], facts)
        ]
        if len(step) > 1 and not claim.empties_hand():
            broken.append("more than one step")
        if step == made or (made and any(code.startswith("close_") for code in codes)):
            broken.append("no difference from the turn played")
        told = (facts.get("count", 1) for code, facts in reasons if code in ABOUT_MELDS)
        if claim.spoiled_melds() > sum(told):
            broken.append("a meld is broken in silence")
        if step and isinstance(step[0], Discard) and not claim.empties_hand():
            card = step[0].card
            if any(facts.get("card", card) != card or facts.get("other") == card for _, facts in reasons):
                broken.append("a reason is about another card")
            if self.feeds(claim, claim.thrown) and not any(code.startswith("risk_") for code in codes):
                broken.append("a risk is run in silence")
        return broken

    def verify(self, sight: Sight, advice: Hint, made: Moves | None, text: str) -> None:
        self.codes.update(code for code, _ in advice.reasons)
        for rule in self.broken_rules(sight, advice, made):
            self.fault(rule, f"{self.position(sight)}\n{text}")

    def fault(self, rule: str, shown: str) -> None:
        self.counts["faults"] += 1
        self.faults.append(f"FAULT: {rule}\n{shown}")

    def follow(self, sight: Sight) -> Moves:
        advice = hint(sight)
        step = step_label(self.voice, sight, advice.moves)
        text = f"💡 {step}. {reasons_text(self.voice, advice.reasons)}"
        close = advice.reasons[0].code.startswith("close_")
        self.counts.update({"hints": 1, "close calls": close, "long hints": len(text) > TWO_LINES})
        self.verify(sight, advice, None, text)
        self.hints.append((sight, text))
        return advice.moves

    def deal(self, match: AnyMatch, rng: Random) -> AnyMatch:
        """Play and review one deal, and return the match after it."""
        steps: list[Step] = [(DEALER, match.shuffled_deal(rng.shuffle))]
        earlier = match.results
        match = match.play(*steps[0])[0]
        seated = [Entrant(level) for level in ("hard", "easy", *["normal"] * (match.seats - 2))]
        while match.awaited:
            sight = match.sight(seat := match.awaited[0])
            moves = (
                self.follow(sight) if seat == FOLLOWER else seated[seat].choose(sight, rng.getrandbits(32))
            )
            match, made = play_decision(match, moves, seated, rng.shuffle)
            steps += made
        blamed, moments = (
            review(self.game, match.rules, match.seats, steps, seat, earlier) for seat in (FOLLOWER, BEGINNER)
        )
        self.counts.update({"deals": 1, "easy deals with a moment": bool(moments)})
        for moment in blamed:
            self.fault("the review faults a move that a hint advised", self.told(moment))
        for pair in combinations(moments, 2):
            if (
                pair[0].better.moves == pair[1].better.moves
                or len({m.better.reasons[0].code for m in pair}) < 2
            ):
                self.fault("advice is given twice", "\n\n".join(map(self.told, pair)))
        for moment in moments:
            self.verify(moment.sight, moment.better, moment.made, moment_text(self.voice, moment))
        self.reviews.append(moments)
        return match

    def told(self, moment: Moment) -> str:
        return f"{self.position(moment.sight)}\n{moment_text(self.voice, moment)}"

    def run(self, deals: int, seed: int) -> Self:
        """Play matches, by turns two-seat ones under the standard rules and ones of any size and rules."""
        rng, plain = Random(f"{seed} {self.game}"), False
        while self.counts["deals"] < deals:
            plain = not plain
            match = new_match(self.game, 2) if plain else random_match(self.game, rng)
            while not match.outcome and len(match.results) < 6 and self.counts["deals"] < deals:
                match = self.deal(match, rng)
        return self


@click.command()
@click.option("--game", "games", type=click.Choice(list(VARIANTS)), multiple=True, help="By default, all.")
@click.option("--deals", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=0)
@click.option("--hints", default=0, help="Print this many hints, with the cards.")
@click.option("--reviews", default=0, help="Print this many reviews of `easy`, with the cards.")
def main(games: tuple[str, ...], deals: int, seed: int, hints: int, reviews: int) -> None:
    """Exit with 1 if a hint or a review breaks one of the rules in docs/computers.md."""
    failed, rng = False, Random(seed)
    for game in games or VARIANTS:
        check = Check(game).run(deals, seed)
        for sight, text in rng.sample(check.hints, min(hints, len(check.hints))):
            click.echo(f"HINT\n{check.position(sight)}\n{text}\n")
        for moments in check.reviews[:reviews]:
            click.echo("REVIEW\n" + "\n\n".join(map(check.told, moments)) + "\n")
        click.echo("".join(f"{fault}\n\n" for fault in check.faults[:10]), nl=False)
        names = ("deals", "hints", "faults", "close calls", "long hints", "easy deals with a moment")
        click.echo(f"{game}: " + ", ".join(f"{check.counts[name]:,} {name}" for name in names))
        click.echo("  " + ", ".join(f"{code} {count}" for code, count in check.codes.most_common()))
        failed |= bool(check.faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
