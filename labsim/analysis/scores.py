"""Results with a draw as part of a win, and policies ranked by them on the same game ids."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from labsim.core.tables import DRAW
from labsim.stats.intervals import Z95

Scores: TypeAlias = NDArray[np.float64]

DRAW_WORTH = 0.5
SCORING = "A score counts a draw as half a win."
DRAWN = pl.col("winner") == DRAW


def score(side: str) -> pl.Expr:
    """What each row of a `games` table is worth to a side."""
    return ((pl.col("winner") == side) + DRAW_WORTH * DRAWN).alias("score")


def scores(games: pl.LazyFrame, side: str) -> Scores:
    return games.select(score(side)).collect().to_series().to_numpy()


def draw_keys(games: int, wins: int, draws: int) -> dict[str, Any]:
    """The columns that a row of a win rate gains where games can be drawn."""
    losses = games - wins - draws
    return {
        "draws": draws,
        "draw_rate": draws / games,
        "losses": losses,
        "loss_rate": losses / games,
    }


def lead(ahead: Scores, behind: Scores, z: float = Z95) -> tuple[float, float, float]:
    """The difference of two mean scores over the game ids that both have, and its interval.

    The interval is Bonett and Price's: one more id goes each way, so it has a width even where no
    game differs.
    """
    shared = min(len(ahead), len(behind))
    gaps = ahead[:shared] - behind[:shared]
    padded = np.append(gaps, (-1.0, 1.0))
    centre, half = float(padded.mean()), z * math.sqrt(padded.var() / len(padded))
    return float(gaps.mean()), max(centre - half, -1.0), min(centre + half, 1.0)


def ranks(policies: Sequence[Scores]) -> list[int]:
    """Each policy's rank by mean score, from 1 for the highest. Equal scores share a rank."""
    means = [float(each.mean()) for each in policies]
    return [1 + sum(other > mean for other in means) for mean in means]
