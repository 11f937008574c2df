"""The difference of two win rates from different games. paired.py has it for the same games."""

from __future__ import annotations

import math
from statistics import NormalDist

from labsim.stats.intervals import Z95, wilson


def unpaired_interval(
    wins_a: int, games_a: int, wins_b: int, games_b: int, z: float = Z95
) -> tuple[float, float]:
    """Newcombe's interval for B's rate less A's."""
    if not (games_a and games_b):
        return -1.0, 1.0
    a, b = wins_a / games_a, wins_b / games_b
    (low_a, high_a), (low_b, high_b) = wilson(wins_a, games_a, z), wilson(wins_b, games_b, z)
    return b - a - math.hypot(b - low_b, high_a - a), b - a + math.hypot(high_b - b, a - low_a)


def z_for_all(intervals: int) -> float:
    """The z at which so many intervals all hold at once with 95% confidence, by Bonferroni."""
    return NormalDist().inv_cdf(1 - 0.025 / max(intervals, 1))
