"""Intervals for the difference of two win rates, both Newcombe's from Wilson's."""

from __future__ import annotations

import math
from statistics import NormalDist

from labsim.analysis.intervals import Z95, wilson


def unpaired_interval(
    wins_a: int, games_a: int, wins_b: int, games_b: int, z: float = Z95
) -> tuple[float, float]:
    """For B's rate less A's, where they are different games."""
    return _combined(wins_a, games_a, wins_b, games_b, 0.0, z)


def paired_interval(
    both: int, only_a: int, only_b: int, neither: int, z: float = Z95
) -> tuple[float, float]:
    """For B's rate less A's, from the game ids that were won in both, in one and in neither."""
    games, wins_a, wins_b = both + only_a + only_b + neither, both + only_a, both + only_b
    margins = wins_a * (games - wins_a) * wins_b * (games - wins_b)
    agreement: float = both * neither - only_a * only_b
    if agreement > 0:
        agreement = max(agreement - games / 2, 0)
    correlation = agreement / math.sqrt(margins) if margins else 0.0
    return _combined(wins_a, games, wins_b, games, correlation, z)


def z_for_all(intervals: int) -> float:
    """Bonferroni's: at this z, so many intervals all hold at once 95 times in 100 or more."""
    return NormalDist().inv_cdf(1 - 0.025 / max(intervals, 1))


def _combined(
    wins_a: int, games_a: int, wins_b: int, games_b: int, correlation: float, z: float
) -> tuple[float, float]:
    if not (games_a and games_b):
        return -1.0, 1.0
    a, b = wins_a / games_a, wins_b / games_b
    (low_a, high_a), (low_b, high_b) = wilson(wins_a, games_a, z), wilson(wins_b, games_b, z)

    def reach(first: float, second: float) -> float:
        return math.sqrt(max(first**2 - 2 * correlation * first * second + second**2, 0))

    return b - a - reach(b - low_b, high_a - a), b - a + reach(high_b - b, a - low_a)
