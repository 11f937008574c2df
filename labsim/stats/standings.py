"""Ratings and the equilibrium of one matrix of policies, and how far luck could move them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from labsim.stats.equilibrium import equilibria
from labsim.stats.intervals import wilson
from labsim.stats.ratings import Array, prior_games, rating, strengths
from labsim.stats.unpaired import z_for_all

RESAMPLES = 1000
SMALLEST_SHARE = 0.01
"""A policy counts as in a mix from this share."""


@dataclass(frozen=True)
class Standings:
    """Ratings and equilibrium shares, for each row's policy and then for each column's."""

    rating: Array
    rating_low: Array
    rating_high: Array
    share: Array
    share_low: Array
    share_high: Array
    in_mix: Array
    """The part of the resamples in whose mix the policy is."""
    against_mix: Array
    """The policy's own win rate against the other side's mix."""


@dataclass(frozen=True)
class GameValue:
    """The rows' win rate at the equilibrium."""

    rate: float
    low: float
    high: float


def standings(
    wins: Array, games: Array, anchor: int, seed: int, resamples: int = RESAMPLES
) -> tuple[Standings, GameValue]:
    """Rate the policies and solve the game, from counts indexed by sampling unit, row and column.

    A resample weights whole units (Rubin's Bayesian bootstrap), so what luck the cells share stays
    shared. The added drawn games are resampled too, so that 0% and 100% get a width.
    """
    units, rows, columns = wins.shape
    won, played = wins.sum(0), games.sum(0)
    added = prior_games(rows, columns) / 2
    rng = np.random.default_rng(seed)
    weights = rng.exponential(size=(resamples, units))
    wins_again, losses_again = (
        np.tensordot(weights, counts, 1) + rng.gamma(added, size=(resamples, rows, columns))
        for counts in (wins, games - wins)
    )

    sizes = played + 2 * added
    evened = sizes.mean() / sizes  # each cell counts equally, however many games it has

    def rated(wins: Array, losses: Array) -> Array:
        return rating(np.concatenate(strengths(wins * evened, losses * evened, anchor), axis=-1))

    ratings = rated(wins_again, losses_again)
    shares = np.hstack(equilibria(wins_again / (wins_again + losses_again))[:2])
    rates = won / played
    (row_mix,), (column_mix,), (value,) = equilibria(rates[None])
    found = Standings(
        rated(won + added, played - won + added),
        *_central_95(ratings),
        np.concatenate([row_mix, column_mix]),
        *_central_95(shares),
        in_mix=(shares >= SMALLEST_SHARE).mean(0),
        against_mix=np.concatenate([rates @ column_mix, 1 - row_mix @ rates]),
    )
    return found, GameValue(_rate(value), *value_interval(won, played))


def value_interval(wins: Array, games: Array) -> tuple[float, float]:
    """Bound the equilibrium's value by solving at simultaneous lower and upper bounds of all cells.

    Resampling would not do: the best of several equal policies looks better than it is.
    """
    z = z_for_all(wins.size)
    bounds = np.array([wilson(w, g, z) for w, g in zip(wins.flat, games.flat, strict=True)])
    low, high = equilibria(bounds.T.reshape(2, *wins.shape))[2]
    return _rate(low), _rate(high)


def _central_95(samples: Array) -> tuple[Array, Array]:
    low, high = np.quantile(samples, [0.025, 0.975], axis=0)
    return low, high


def _rate(value: float) -> float:
    return min(max(round(float(value), 12), 0.0), 1.0)
