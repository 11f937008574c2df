"""Means of rows that come in clusters, one for each game id. See docs/background/statistics.md."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labsim.stats.intervals import Pool
from labsim.stats.paired import Pairs

Interval = tuple[float, float] | tuple[None, None]


@dataclass(frozen=True)
class Clusters:
    """For each game id, how many rows it has and their total."""

    sizes: NDArray[np.int64]
    totals: NDArray[np.float64]
    yes_or_no: bool
    """Whether every row is 0 or 1."""

    @property
    def rows(self) -> int:
        return int(self.sizes.sum())

    @property
    def mean(self) -> float:
        return float(self.totals.sum()) / self.rows

    @property
    def effective(self) -> float:
        """How many clusters of equal size these are worth."""
        return self.rows**2 / float(np.square(self.sizes, dtype=float).sum())

    def misses(self) -> NDArray[np.float64]:
        """Each cluster's part in the mean's error, scaled up for its own pull on the mean (CR2)."""
        pull = self.sizes / self.rows
        return (self.totals - self.mean * self.sizes) / self.rows / np.sqrt(1 - pull)

    def interval(self) -> Interval:
        """The mean's 95% interval. A single cluster of numbers has none."""
        if self.yes_or_no:
            games, wins = self.sizes, self.totals.astype(np.int64)
            sums = games.sum(), wins.sum(), games @ games, wins @ wins, wins @ games
            return Pool(len(games), *map(int, sums)).interval()
        if len(self.sizes) < 2:
            return None, None
        return _student(self.mean, float(np.square(self.misses()).sum()), self.effective)


def paired_interval(a: Clusters, b: Clusters) -> Interval:
    """The 95% interval of B's mean less A's, where both have the same game ids in order."""
    ids, rates = len(a.sizes), a.yes_or_no and b.yes_or_no
    if rates and a.rows == b.rows == ids:
        return Pairs.of(a.totals > 0, b.totals > 0).interval()
    if ids < 2:
        return (-1.0, 1.0) if rates else (None, None)
    variance = float(np.square(b.misses() - a.misses()).sum())
    effective = min(a.effective, b.effective)
    if not rates:
        return _student(b.mean - a.mean, variance, effective)
    # Two more ids, one won by each arm alone: a few that happen to agree prove little.
    low, high = _student(b.mean - a.mean, variance + 2 / effective**2, effective)
    return max(low, -1.0), min(high, 1.0)


def _student(centre: float, variance: float, clusters: float) -> tuple[float, float]:
    from scipy.special import stdtrit

    half = float(stdtrit(max(clusters - 1, 1), 0.975)) * math.sqrt(variance)
    return centre - half, centre + half
