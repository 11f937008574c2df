"""Differences between two matchups over the same game ids."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from labsim.stats.intervals import Z95

HALVINGS = 50

LEVEL = 0.05
"""The false discovery rate at which a difference is called clear."""


@dataclass(frozen=True)
class Pairs:
    """Paired results: the games, and those where something happened only in A or only in B."""

    games: int
    only_a: int
    only_b: int

    @classmethod
    def of(cls, a: NDArray[np.bool_], b: NDArray[np.bool_]) -> Pairs:
        return cls(len(a), int((a & ~b).sum()), int((b & ~a).sum()))

    @property
    def difference(self) -> float:
        """B's rate less A's."""
        return (self.only_b - self.only_a) / self.games

    @property
    def variance(self) -> float:
        """The variance of the difference in a single game id."""
        return (self.only_a + self.only_b) / self.games - self.difference**2

    @property
    def p_value(self) -> float:
        """McNemar's score test, which is below 0.05 just when `interval` leaves out 0."""
        flipped = self.only_a + self.only_b
        score = abs(self.only_b - self.only_a) / math.sqrt(flipped) if flipped else 0.0
        return 2 * NormalDist().cdf(-score)

    def interval(self, z: float = Z95) -> tuple[float, float]:
        """Tango's score interval for the difference."""
        return -Pairs(self.games, self.only_b, self.only_a)._highest(z), self._highest(z)

    def _highest(self, z: float) -> float:
        inside, outside = self.difference, 1.0
        for _ in range(HALVINGS):
            middle = (inside + outside) / 2
            if self.games * (middle - self.difference) ** 2 <= z * z * self._variance_if(middle):
                inside = middle
            else:
                outside = middle
        return inside

    def _variance_if(self, difference: float) -> float:
        """That variance if this is the true difference, at the likeliest chance of `only_a`."""
        a, b, spread = self.only_a, self.only_b, difference * (1 - difference)
        linear = (2 * self.games + a - b) * difference - a - b
        root = math.sqrt(max(linear**2 + 8 * self.games * a * spread, 0))
        return (root - linear) / (2 * self.games) + spread


def count_interval(counts: NDArray[np.int64]) -> tuple[float, float]:
    """A 95% interval for the mean of a small whole number that each game id gives.

    Z squared is added to the squares, as in Wilson's interval, so that all 0 is no certainty.
    """
    mean, games = float(counts.mean()), len(counts)
    half = Z95 * math.sqrt(games * float(counts.var()) + Z95**2) / games
    return mean - half, mean + half


def q_values(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's q-values: the lowest false discovery rate that passes each test."""
    if len(p_values) < 2:
        return list(p_values)
    from scipy.stats import false_discovery_control

    return [float(q) for q in false_discovery_control(p_values)]
