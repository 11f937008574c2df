"""A side's chance to win after a turn. docs/reference/analysis.md states the method."""

from __future__ import annotations

import functools
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import polars as pl
from threadpoolctl import ThreadpoolController

from labsim.analysis.sample import Sample

Floats: TypeAlias = npt.NDArray[np.float64]

FOLDS = 3
FITTED_GAMES = 30_000
RIDGE = 10.0
"""The penalty on each standardised weight."""
SLOPE_RIDGE = 4.0
SHIFT_RIDGE = 4.0
LEVEL_RIDGE = 0.05
"""Just enough to keep the odds finite when one side never wins."""


@dataclass(frozen=True)
class LogOdds:
    """Log odds as a linear function of a position's features."""

    weights: Floats
    level: float

    def __call__(self, features: Floats) -> Floats:
        return np.asarray(np.einsum("ij,j->i", features, self.weights) + self.level)


class ChanceModel:
    """A cross-validated logistic model of a side's chance to win, with a fit for each turn.

    With `side` 1 it is the second side's chance given that the first does not win: what is left of
    that is a draw's.
    """

    def __init__(self, sample: Sample, side: int = 0) -> None:
        manifest = sample.run.manifest
        self._winner: str = manifest["game"]["sides"][side]
        unused = {"game_id", "turn", *sample.board.all_columns}
        unused |= {use.column for use in sample.run.game.uses}
        unused |= {column.name for column in sample.run.game.columns["turns"] if column.history}
        metrics = [each for each in manifest["columns"]["turns"] if each["name"] not in unused]
        self._numbers = [each["name"] for each in metrics if each["type"].startswith("int")]
        self._labels = [(each["name"], label) for each in metrics for label in each["labels"][1:]]
        self._flags = [each["name"] for each in metrics if each["type"] == "bool"]
        self._labels += [(name, True) for name in self._flags]
        self.columns = list(dict.fromkeys([*self._numbers, *(name for name, _ in self._labels)]))

        turns = next(sample.turns(self.columns))
        # The same games however the run was cut into shards.
        turns = turns.filter(pl.col("game_id").rle_id() < FITTED_GAMES)
        self._lines: dict[int, list[LogOdds]] = {}
        seen = []
        going = turns.filter(pl.col("turn") < pl.col("turns"))
        for (turn,), rows in going.group_by("turn", maintain_order=True):
            rows = rows.filter(~pl.col("us_won")) if side else rows
            features, won = self._features(rows), self._won(rows)
            fold = rows["game_id"].to_numpy() % FOLDS
            parts = [(features[fold == each], won[fold == each]) for each in range(FOLDS)]
            with _one_thread():
                self._lines[turn] = [
                    calibrated(fit(*parts[each - 1]), *parts[each - 2]) for each in range(FOLDS)
                ]
            odds = np.column_stack([line(features) for line in self._lines[turn]])
            seen.append((self._flag_values(rows), won, odds, fold))
        self._shifts = [LogOdds(np.zeros(len(self._flags)), 0.0)] * FOLDS
        if self._flags and seen:
            flags, won, odds, fold = map(np.concatenate, zip(*seen, strict=True))
            with _one_thread():
                self._shifts = [
                    shift(flags[fold != each], won[fold != each], odds[fold != each, each])
                    for each in range(FOLDS)
                ]

    def chances(self, turns: pl.DataFrame) -> pl.Series:
        """The chance in each row of `Sample.turns(self.columns)`; 0 or 1 in a game's last row."""
        chances = self._won(turns)
        rows = turns.with_row_index("row").filter(pl.col("turn") < pl.col("turns"))
        for (turn,), part in rows.group_by("turn"):
            # A turn later than any that was fitted takes the last that was.
            lines = self._lines[min(turn, max(self._lines))]
            features, fold = self._features(part), part["game_id"].to_numpy() % FOLDS
            flags, pairs = self._flag_values(part), zip(lines, self._shifts, strict=True)
            odds = np.choose(fold, [line(features) + moved(flags) for line, moved in pairs])
            chances[part["row"].to_numpy()] = _logistic(odds)
        return pl.Series("chance", chances)

    def _won(self, rows: pl.DataFrame) -> Floats:
        return (rows["winner"] == self._winner).to_numpy().astype(np.float64)

    def _flag_values(self, rows: pl.DataFrame) -> Floats:
        flags = [rows[name].to_numpy() for name in self._flags]
        return np.array(flags, np.float64).reshape(len(flags), len(rows)).T

    def _features(self, rows: pl.DataFrame) -> Floats:
        """The numbers, their squares, an indicator for each label or flag, and those products."""
        numbers = rows.select(self._numbers).to_numpy().astype(np.float64)
        flags = [(rows[name] == label).to_numpy()[:, None] for name, label in self._labels]
        return np.hstack([numbers, numbers * numbers, *flags, *(f * numbers for f in flags)])


def fit(features: Floats, won: Floats) -> LogOdds:
    """Ridge logistic regression."""
    weights = np.zeros(features.shape[1])
    if not len(won):
        return LogOdds(weights, 0.0)
    centre, spread = features.mean(axis=0), features.std(axis=0)
    varied = spread > 0
    # The metrics are whole numbers: a spread below 1 is a rare value, not a fine scale.
    scale = np.maximum(spread[varied], 1)
    standard = (features[:, varied] - centre[varied]) / scale
    start = np.zeros(len(scale) + 1)
    start[0] = np.log((won.sum() + 0.5) / (len(won) - won.sum() + 0.5))
    found = _newton(standard, won, RIDGE, np.zeros_like(start), start)
    weights[varied] = found[1:] / scale
    return LogOdds(weights, float(found[0] - centre @ weights))


def calibrated(line: LogOdds, features: Floats, won: Floats) -> LogOdds:
    """Platt's scaling: stretch and shift the odds to suit games that the line was not fitted to."""
    odds = line(features)
    centre = float(odds.mean()) if len(odds) else 0.0
    unchanged = np.array([centre, 1.0])
    level, slope = _newton((odds - centre)[:, None], won, SLOPE_RIDGE, unchanged, unchanged)
    return LogOdds(line.weights * slope, float((line.level - centre) * slope + level))


def shift(flags: Floats, won: Floats, odds: Floats) -> LogOdds:
    """Fit what each flag adds to the odds over all turns: one turn has too few of a rare flag."""
    none = np.zeros(flags.shape[1] + 1)
    found = _newton(flags, won, SHIFT_RIDGE, none, none, odds)
    return LogOdds(found[1:], float(found[0]))


def _newton(
    features: Floats,
    won: Floats,
    ridge: float,
    prior: Floats,
    start: Floats,
    offset: Floats | float = 0.0,
) -> Floats:
    """Fit a logistic regression on top of the odds `offset`, with a ridge towards `prior`."""
    design = np.hstack([np.ones((len(won), 1)), features])
    penalty = np.array([LEVEL_RIDGE, *[ridge] * features.shape[1]])

    def loss(weights: Floats) -> float:
        odds = design @ weights + offset
        misfit = np.maximum(odds, 0).sum() + np.log1p(np.exp(-np.abs(odds))).sum() - won @ odds
        return float(misfit + penalty @ (weights - prior) ** 2 / 2)

    weights, least = start, loss(start)
    for _ in range(50):
        chance = _logistic(design @ weights + offset)
        slope = design.T @ (chance - won) + penalty * (weights - prior)
        weighted = design * np.sqrt(chance * (1 - chance))[:, None]
        step = np.linalg.solve(weighted.T @ weighted + np.diag(penalty), slope)
        if slope @ step < 0.01:
            return np.asarray(weights - step)
        while (tried := loss(weights - step)) > least:
            step /= 2
        weights, least = weights - step, tried
    return weights


def _one_thread() -> AbstractContextManager[Any]:
    """On matrices this small, more threads only wait for each other."""
    limit: AbstractContextManager[Any] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


_thread_pools = functools.cache(ThreadpoolController)


def _logistic(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances
