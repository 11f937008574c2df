"""Bradley-Terry strengths for two sides that only ever meet each other."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Array: TypeAlias = NDArray[np.float64]

POINTS = 400 / math.log(10)
"""Elo's scale: 400 points more mean odds ten times as good."""
ANCHOR = 1500.0
MOST_STEPS = 200
LONGEST_STEP = 2.0
CLOSE_ENOUGH = 1e-9


def drawn_games(rows: int, columns: int) -> float:
    """The games, half won and half lost, to add to each cell so that every strength is finite.

    In all they come to one for each free strength, which for a single cell is Jeffreys' prior.
    """
    return (rows + columns - 1) / (rows * columns)


def strengths(wins: Array, losses: Array, anchor: int) -> tuple[Array, Array]:
    """The likeliest `a` and `b` where row i beats column j at log odds `a[i] - b[j]`.

    Only differences can be known, so `b[anchor]` is 0.
    """
    rows, columns = wins.shape
    both = np.zeros(rows + columns)
    free = np.arange(rows + columns) != rows + anchor
    for _ in range(MOST_STEPS):
        odds = both[:rows, None] - both[None, rows:]
        win, lose = expit(odds), expit(-odds)
        surprise, weight = wins * lose - losses * win, (wins + losses) * win * lose
        slope = np.concatenate([surprise.sum(1), -surprise.sum(0)])
        curve = np.block([[np.diag(weight.sum(1)), -weight], [-weight.T, np.diag(weight.sum(0))]])
        step = np.linalg.lstsq(curve[np.ix_(free, free)], slope[free])[0]
        longest = np.abs(step).max()
        both[free] += step / max(1.0, longest / LONGEST_STEP)
        if longest < CLOSE_ENOUGH:
            break
    return both[:rows], both[rows:]


def rating(strength: Array) -> Array:
    return ANCHOR + POINTS * strength
