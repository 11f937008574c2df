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
MOST_STEPS = 100
LONGEST_STEP = 2.0
CLOSE_ENOUGH = 1e-7
RIDGE = 1e-6
"""Keeps Newton's steps defined. It does not move the point that they lead to."""


def prior_games(rows: int, columns: int) -> float:
    """The games, half won and half lost, to add to each cell so that every strength is finite.

    In all they come to one for each free strength, which for a single cell is Jeffreys' prior.
    """
    return (rows + columns - 1) / (rows * columns)


def strengths(wins: Array, losses: Array, anchor: int) -> tuple[Array, Array]:
    """The likeliest `a` and `b` where row i beats column j at log odds `a[i] - b[j]`.

    Only differences can be known, so `b[anchor]` is 0. A stack of matrices is fitted at once.
    """
    *stack, rows, columns = wins.shape
    design = np.hstack([np.repeat(np.eye(rows), columns, 0), -np.tile(np.eye(columns), (rows, 1))])
    free = np.flatnonzero(np.arange(rows + columns) != rows + anchor)
    both = np.zeros((*stack, rows + columns))
    for _ in range(MOST_STEPS):
        odds = both[..., :rows, None] - both[..., None, rows:]
        win, lose = expit(odds), expit(-odds)
        surprise, weight = wins * lose - losses * win, (wins + losses) * win * lose
        slope = surprise.reshape(*stack, -1) @ design
        curve = np.eye(rows + columns) * (weight.reshape(*stack, -1) @ design**2 + RIDGE)[..., None]
        curve[..., :rows, rows:], curve[..., rows:, :rows] = -weight, -weight.swapaxes(-1, -2)
        step = np.linalg.solve(curve[..., free[:, None], free], slope[..., free, None])[..., 0]
        longest = np.abs(step).max(-1, keepdims=True)
        both[..., free] += step / np.maximum(1.0, longest / LONGEST_STEP)
        if longest.max() < CLOSE_ENOUGH:
            break
    return both[..., :rows], both[..., rows:]


def rating(strength: Array) -> Array:
    return ANCHOR + POINTS * strength
