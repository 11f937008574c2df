"""How the variance of a result divides between two sources of luck whose seeds are crossed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Component:
    variance: float
    """Unbiased, and so now and then below 0."""
    share: float
    """Of the three variances, with any below 0 taken as 0."""
    low: float
    high: float


def components(results: NDArray[np.float64]) -> list[Component] | None:
    """The first source alone, the second alone and both together; None if nothing varies.

    `results` has independent blocks, each a square with a row for each seed of the first source and
    a column for each of the second. A block's two-way analysis of variance gives its own estimates.
    """
    from scipy.stats import t

    blocks, size, _ = results.shape
    rows, columns = results.mean(axis=2), results.mean(axis=1)
    means = rows.mean(axis=1)[:, None, None]
    residuals = results - rows[:, :, None] - columns[:, None, :] + means
    both = (residuals**2).sum(axis=(1, 2)) / (size - 1) ** 2
    parts = np.stack([*(each.var(axis=1, ddof=1) - both / size for each in (rows, columns)), both])
    totals = parts.sum(axis=0)
    varying = int(np.count_nonzero(np.ptp(results, axis=(1, 2))))
    if not varying:
        return None
    ratios = parts.sum(axis=1) / totals.sum()
    # One more block, as far off as a usual one can be: a few that happen to agree prove little.
    scatter = ((parts - ratios[:, None] * totals) ** 2).sum(axis=1) + (totals.sum() / varying) ** 2
    halves = t.ppf(0.975, max(varying - 1, 1)) * np.sqrt(scatter) / totals.sum()
    shares = np.maximum(ratios, 0) / np.maximum(ratios, 0).sum()
    lows = np.clip(np.minimum(ratios - halves, shares), 0, 1)
    highs = np.clip(np.maximum(ratios, shares) + halves, 0, 1)
    found = np.column_stack([parts.sum(axis=1) / blocks, shares, lows, highs])
    return [Component(*row) for row in found.tolist()]
