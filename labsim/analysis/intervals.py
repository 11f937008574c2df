"""Confidence intervals for win rates. docs/statistics.md states the methods."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


def wilson(wins: float, games: float, z: float = Z95) -> tuple[float, float]:
    """Wilson's score interval. With no games it is the whole range."""
    if games <= 0:
        return 0.0, 1.0
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(max(wins * (games - wins), 0) / games + z * z / 4) / (games + z * z)
    return (0.0 if wins <= 0 else centre - half), (1.0 if wins >= games else centre + half)


@dataclass(frozen=True)
class Pool:
    """Sums over game ids, each of which has some games (one a matchup) and some wins."""

    ids: int
    games: int
    wins: int
    games_squared: int
    wins_squared: int
    wins_by_games: int

    @property
    def effective_games(self) -> float:
        """How many independent games would give the pooled rate the variance that it has."""
        if_luck_is_all_shared = self.games**2 / self.games_squared
        if self.wins in (0, self.games):
            return if_luck_is_all_shared
        rate = self.wins / self.games
        scatter = (
            self.wins_squared * self.games**2
            - 2 * self.wins_by_games * self.wins * self.games
            + self.games_squared * self.wins**2
        ) / self.games**2
        # One more id, as scattered as an id can be: a few that happen to agree prove little.
        scatter += rate * (1 - rate) * self.games_squared / self.ids
        return max(if_luck_is_all_shared, rate * (1 - rate) * self.games**2 / scatter)

    def interval(self, z: float = Z95) -> tuple[float, float]:
        """Wilson's interval at the effective number of games; for one matchup, Wilson's own."""
        games = self.effective_games
        return wilson(self.wins / self.games * games, games, z)
