"""Skill from finishing order, by openskill."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL = 5  # a rating from fewer matches than this
START = 1000
_SCALE = 20

# This model scores every pair at the table, so beating five counts for more than beating one; under
# openskill's usual Plackett-Luce it counts for less.
_MODEL = BradleyTerryFull(limit_sigma=True)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        """The rating that people see. It leaves sigma out, or a newcomer would gain just by playing."""
        return max(1, round(START + _SCALE * (self.mu - _MODEL.mu)))


def rate(skills: Sequence[Skill], finishes: Sequence[tuple[int, int]]) -> list[Skill]:
    """Return each seat's skill after a match, given its skill before and its (place, side).

    The model takes a tie with a stronger player for good news, and one with a weaker player for bad. Here
    last place never gains and first place never loses, whoever shares it.
    """
    teams: dict[tuple[int, int], list[int]] = {}
    for seat, finish in enumerate(finishes):
        teams.setdefault(finish, []).append(seat)
    rated = _MODEL.rate(
        [[_MODEL.rating(*skills[seat]) for seat in team] for team in teams.values()],
        ranks=[place for place, _ in teams],
    )
    first, last = min(teams)[0], max(teams)[0]
    after = list(skills)
    for ((place, _), team), players in zip(teams.items(), rated, strict=True):
        for seat, player in zip(team, players, strict=True):
            least = skills[seat].mu if place == first else -inf
            most = skills[seat].mu if place == last else inf
            after[seat] = Skill(min(max(player.mu, least), most), player.sigma)
    return after
