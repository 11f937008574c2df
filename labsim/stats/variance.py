"""The variance of many noisy win rates: taking out the noise, and sharing out the rest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from labsim.stats.intervals import Z95

Array: TypeAlias = NDArray[np.float64]

FOLDS = 20
ROWS_A_TERM = 1.5
"""With fewer rates than this for each term of the fit, no shares are given."""


def noise_of(rates: Array, games: int) -> float:
    """The variance that the dice alone give rates of so many games each. Unbiased."""
    return float(np.mean(rates * (1 - rates))) / max(games - 1, 1)


def without_noise(rates: Array, noise: float) -> Array:
    """The rates drawn towards their mean until their variance is less by `noise` (Louis, 1984)."""
    variance, mean = float(rates.var(ddof=1)), float(rates.mean())
    kept = math.sqrt(1 - noise / variance) if variance > noise else 0.0
    return mean + kept * (rates - mean)


def quantile_margin(values: Array, quantiles: Sequence[float]) -> float:
    """The widest half-width of these quantiles' 95% intervals, from the order statistics."""
    middle = np.array(quantiles)
    reach = Z95 * np.sqrt(middle * (1 - middle) / len(values))
    low, high = np.quantile(values, np.clip([middle - reach, middle + reach], 0, 1))
    return float(np.max(high - low)) / 2


def variance_shares(
    rates: Array, noise: float, inputs: Sequence[Array]
) -> list[tuple[float, float, float]] | None:
    """The share of the rates' true variance that each input explains alone, with a 95% interval.

    These are first-order Sobol indices, from one least-squares fit that is quadratic in each
    column of each input. An input has a row for each rate, and is independent of the others. The
    intervals are the jackknife's. Gives None if the rates are too few, or differ only by luck.
    """
    terms = [_terms(columns) for columns in inputs]
    rows, width = len(rates), 1 + sum(each.shape[1] for each in terms)
    if rows < max(ROWS_A_TERM * width, 2 * FOLDS) or rates.var(ddof=1) <= 2 * noise:
        return None
    folds = np.arange(rows) % FOLDS
    with threadpool_limits(1):  # threads make such small matrices far slower on a busy machine
        shares = _shares(rates, noise, terms)
        again = [
            _shares(rates[folds != k], noise, [t[folds != k] for t in terms]) for k in range(FOLDS)
        ]
    margins = Z95 * np.sqrt((FOLDS - 1) * np.var(again, axis=0))
    found = np.clip([shares, shares - margins, shares + margins], 0, 1)
    return [(share, low, high) for share, low, high in found.T.tolist()]


def _terms(columns: Array) -> Array:
    """An orthonormal basis of the columns and their squares, without the constant."""
    centred = columns - columns.mean(axis=0)
    both = np.hstack([centred, centred**2 - np.mean(centred**2, axis=0)])
    basis, sizes, _ = np.linalg.svd(both, full_matrices=False)
    return np.asarray(basis[:, sizes > 1e-8 * max(sizes[0], 1)])


def _shares(rates: Array, noise: float, terms: Sequence[Array]) -> Array:
    """What the fit loses without each input, less what so many terms would explain by luck."""
    design = np.hstack([*terms, np.full((len(rates), 1), len(rates) ** -0.5)])
    inverse = np.linalg.pinv(design.T @ design, rtol=1e-10, hermitian=True)
    fitted, spare = inverse @ design.T @ rates, len(rates) - design.shape[1]
    residual = np.sum((rates - design @ fitted) ** 2) / spare
    explained, start = [], 0
    for width in (each.shape[1] for each in terms):
        own, start = slice(start, start + width), start + width
        lost = fitted[own] @ np.linalg.pinv(inverse[own, own], hermitian=True) @ fitted[own]
        explained.append((lost - width * residual) / (spare + width))
    return np.array(explained, dtype=np.float64) / max(float(rates.var(ddof=1)) - noise, 1e-12)
