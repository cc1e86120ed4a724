"""Skill from finishing order, by openskill."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL = 5  # a rating from fewer matches than this
_START, _SCALE = 1000, 20

# This model scores every pair at the table, so beating five counts for more than beating one; under
# openskill's usual Plackett-Luce it counts for less. `limit_sigma` keeps a win from lowering a rating.
_MODEL = BradleyTerryFull(limit_sigma=True)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        """The rating that people see: a cautious estimate, so that one lucky match tops no board."""
        return max(1, round(_START + _SCALE * (self.mu - 3 * self.sigma)))


def rate(skills: Sequence[Skill], finishes: Sequence[tuple[int, int]]) -> list[Skill]:
    """Return each seat's skill after a match, given its skill before and its (place, side)."""
    teams: dict[tuple[int, int], list[int]] = {}
    for seat, finish in enumerate(finishes):
        teams.setdefault(finish, []).append(seat)
    rated = _MODEL.rate(
        [[_MODEL.rating(*skills[seat]) for seat in team] for team in teams.values()],
        ranks=[place for place, _ in teams],
    )
    after = {
        seat: Skill(player.mu, player.sigma)
        for team, players in zip(teams.values(), rated, strict=True)
        for seat, player in zip(team, players, strict=True)
    }
    return [after[seat] for seat in range(len(skills))]
