"""What each step up in difficulty does to the win rate."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

import polars as pl

from labsim.runs.store.reader import StoredRun
from labsim.stats.paired import Pairs
from labsim.stats.unpaired import z_for_all

SMALL_STEP = 0.05
SCHEMA = {
    **dict.fromkeys(("matchup", "easier_matchup", "easier", "harder"), pl.String),
    "games": pl.Int64,
    **dict.fromkeys(("easier_win_rate", "harder_win_rate", "difference"), pl.Float64),
    **dict.fromkeys(("ci_low", "ci_high"), pl.Float64),
    "verdict": pl.String,
    "clear": pl.Boolean,
}


def difficulty_steps(run: StoredRun) -> pl.DataFrame:
    pairs, rows = list(_neighbours(run)), []
    for easier, harder in pairs:
        both, only_easier, only_harder, _ = cells = _paired_counts(run, easier, harder)
        if games := sum(cells):
            rates = both + only_easier, both + only_harder, only_harder - only_easier
            flips = Pairs(games, only_easier, only_harder)
            low, high = flips.interval(z_for_all(len(pairs)))
            rows.append(
                (
                    *(harder["matchup"], easier["matchup"]),
                    *(easier["difficulty"], harder["difficulty"], games),
                    *(wins / games for wins in rates),
                    *flips.interval(),
                    verdict(low, high),
                    low > 0 or high < 0,
                )
            )
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def verdict(low: float, high: float) -> str:
    """Classify a step by its interval: `unclear` unless the whole interval is in one class."""
    if low >= -SMALL_STEP and high <= SMALL_STEP:
        return "small"
    return "harder" if high < -SMALL_STEP else "easier" if low > SMALL_STEP else "unclear"


def _neighbours(run: StoredRun) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Pairs of matchups that differ only in difficulty, with no other of the run's between."""
    order = run.manifest["game"]["difficulties"]
    ranked = run.matchups.filter(pl.col("difficulty").is_not_null(), pl.col("games") > 0)
    alike = ranked.drop("matchup", "difficulty", "games", "planned").columns
    for ladder in ranked.partition_by(alike, maintain_order=True):
        rungs = sorted(ladder.to_dicts(), key=lambda rung: order.index(rung["difficulty"]))
        yield from itertools.pairwise(rungs)


def _paired_counts(run: StoredRun, *pair: dict[str, Any]) -> tuple[int, int, int, int]:
    first, second = (run.table("games", m["matchup"]).select("game_id", "us_won") for m in pair)
    a, b = pl.col("us_won"), pl.col("us_won_right")
    cells = {"both": a & b, "a": a & ~b, "b": ~a & b, "neither": ~a & ~b}
    joined = first.join(second, on="game_id").select(**cells).sum()
    both, only_a, only_b, neither = joined.collect(engine="streaming").row(0)
    return both, only_a, only_b, neither
