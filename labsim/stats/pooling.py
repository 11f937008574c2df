"""Rates over several matchups, which count equally. See docs/background/statistics.md."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import polars as pl

from labsim.stats.intervals import Z95, effective_wilson

ROWS_AT_ONCE = 2_000_000
GAMES, WEIGHT = pl.col("games"), pl.col("weight")
WHOLE = pl.col("whole")
"""Whether a group is made of whole matchups, not of games picked by how they went."""


def pooled(games: pl.LazyFrame, keys: Sequence[str], events: Mapping[str, pl.Expr]) -> pl.DataFrame:
    """For each group its `games`, and for each event `NAME`, `NAME_rate`, `NAME_low`, `NAME_high`.

    `NAME` is the plain count of the games in which the event is true.
    """
    group = [*keys, "all"]
    games = games.select(*dict.fromkeys(["matchup", "game_id", *keys]), **events, all=0)
    cells = _cells(games, group, list(events))
    sizes = cells.group_by(group).agg(
        pl.col("games", *events).sum(),
        pl.col("whole", *(f"{name}_rate" for name in events)).first(),
        *(_extra_variance(name) for name in events),
        total=(WEIGHT * GAMES).sum(),
        one_id=WEIGHT.sum() ** 2,
        harmonic=1 / (1 / GAMES).mean(),
    )
    sums = sizes.join(_scatter(games, cells, group, list(events)), on=group, nulls_equal=True)
    total, squares = pl.col("total"), pl.col("squares")
    one_id = pl.when(WHOLE).then("one_id").otherwise(squares / pl.col("ids"))
    fewest = pl.when(WHOLE).then("harmonic").otherwise(total**2 / squares)
    found = sums.select(*group, "games")
    for name in events:
        rate = pl.col(f"{name}_rate")
        scatter = (
            pl.col(f"{name}_scatter")
            + pl.col(f"{name}_extra_variance")
            + rate * (1 - rate) * one_id
        )
        rows = sums.select(rate, variance=scatter / total**2, fewest=fewest).iter_rows()
        schema = dict.fromkeys((f"{name}_low", f"{name}_high"), pl.Float64)
        # polars sums in any order, which moves the last digit from call to call.
        ends = [[round(end, 12) for end in effective_wilson(*row)] for row in rows]
        intervals = pl.DataFrame(ends, schema, orient="row")
        found = found.hstack(sums.select(name, rate)).hstack(intervals)
    return found.drop("all")


def _cells(games: pl.LazyFrame, group: list[str], events: list[str]) -> pl.DataFrame:
    """Each matchup's part of each group, with the weight of one of its games."""
    cells = (
        games.group_by(*dict.fromkeys(["matchup", *group]))
        .agg(pl.col(events).cast(pl.Int64).sum(), games=pl.len().cast(pl.Int64))
        .collect(engine="streaming")
        .sort("matchup")
        .with_columns(size=GAMES.sum().over("matchup"))
    )
    size = pl.col("size")
    cells = cells.with_columns(weight=size.max() / size, whole=size.eq(GAMES).all().over(group))
    rates = ((WEIGHT * pl.col(name)).sum() / (WEIGHT * GAMES).sum() for name in events)
    return cells.with_columns(
        rate.over(group).alias(f"{name}_rate") for name, rate in zip(events, rates, strict=True)
    )


def _extra_variance(event: str) -> pl.Expr:
    """Extra variance for a small matchup: it weighs much, and its few games may agree by luck."""
    added = (Z95 * (WEIGHT - WEIGHT.min()) * (pl.col(event) / GAMES - 0.5)) ** 2
    return added.sum().alias(f"{event}_extra_variance")


def _scatter(
    games: pl.LazyFrame, cells: pl.DataFrame, group: list[str], events: list[str]
) -> pl.DataFrame:
    """Sums of squares over game ids, taken a chunk of ids at a time to bound memory."""
    cell = list(dict.fromkeys(["matchup", *group]))
    centres = {
        f"{name}_centre": pl.when(WHOLE).then(pl.col(name) / GAMES).otherwise(f"{name}_rate")
        for name in events
    }
    weights = cells.lazy().select(*cell, "weight", **centres)
    misses = {name: (WEIGHT * (pl.col(name) - pl.col(f"{name}_centre"))).sum() for name in events}
    last = games.select(pl.col("game_id").max()).collect(engine="streaming").item() or 0
    chunk = max(1, ROWS_AT_ONCE // max(1, cells["matchup"].n_unique()))
    parts = [
        games.filter(pl.col("game_id").is_between(first, min(first + chunk - 1, last)))
        .join(weights, on=cell, nulls_equal=True)
        .group_by(*group, "game_id")
        .agg(WEIGHT.sum(), **misses)
        .group_by(group)
        .agg(
            (pl.col(events) ** 2).sum().name.suffix("_scatter"),
            squares=(WEIGHT**2).sum(),
            ids=pl.len().cast(pl.Int64),
        )
        .collect(engine="streaming")
        for first in range(0, last + 1, chunk)
    ]
    return pl.concat(parts).group_by(group).sum()
