"""Confidence intervals for win rates. docs/background/statistics.md states the methods."""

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


def effective_wilson(rate: float, variance: float, fewest: float) -> tuple[float, float]:
    """Wilson's interval at the effective sample size: the games that would give this variance.

    That size is at least `fewest`, the number if games with one id shared all their luck.
    """
    games = max(fewest, rate * (1 - rate) / variance) if 0 < rate < 1 else fewest
    return wilson(rate * games, games)


@dataclass(frozen=True)
class Pool:
    """The sums for a rate clustered by game id: each id has some games, or positions, and wins."""

    ids: int
    games: int
    wins: int
    games_squared: int
    wins_squared: int
    wins_by_games: int

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the rate. With one game for each id, it is Wilson's."""
        rate = self.wins / self.games
        scatter = (
            self.wins_squared * self.games**2
            - 2 * self.wins_by_games * self.wins * self.games
            + self.games_squared * self.wins**2
        ) / self.games**2
        # One more id, as scattered as an id can be: a few that happen to agree prove little.
        scatter += rate * (1 - rate) * self.games_squared / self.ids
        return effective_wilson(rate, scatter / self.games**2, self.games**2 / self.games_squared)
