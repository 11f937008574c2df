"""Win rates with intervals, for each matchup or pooled over any columns."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from labsim.analysis.intervals import Pool
from labsim.analysis.scores import DRAWN
from labsim.engine.errors import BadInput
from labsim.runs.features import RECONSTRUCTION
from labsim.runs.stored import StoredRun, known_columns

ROWS_AT_ONCE = 2_000_000
SUMS = ("ids", "games", "wins", "games_squared", "wins_squared", "wins_by_games")


def win_rates(run: StoredRun, by: str | Sequence[str] | None = None) -> pl.DataFrame:
    """`games`, `us_wins`, `us_win_rate` and its 95% interval, in the order of the matchups.

    Draws and losses follow for a game that has draws, and last the mark of a reconstruction.
    """
    matchups = run.matchups
    described = matchups.drop("games", "planned")
    keys = described.columns if by is None else known_columns(run.games, by)
    if "game_id" in keys:
        raise BadInput("by: game_id is the sampling unit; group by other columns")
    if by is None or keys == ["matchup"]:
        sums = described.select(keys).join(_single(run.games), on="matchup", maintain_order="left")
    else:
        sums = _in_order(_pooled(run.games, keys, matchups), keys, described)
    intervals = [Pool(*row).interval() for row in sums.select(SUMS).iter_rows()]
    rates = sums.select(*keys, "games", us_wins="wins").with_columns(
        us_win_rate=pl.col("us_wins") / pl.col("games"),
        ci_low=pl.Series([low for low, _ in intervals], dtype=pl.Float64),
        ci_high=pl.Series([high for _, high in intervals], dtype=pl.Float64),
    )
    if run.has_draws:
        games, draws = sums["games"], sums["draws"]
        losses = games - sums["wins"] - draws
        rates = rates.with_columns(
            draws=draws, draw_rate=draws / games, losses=losses, loss_rate=losses / games
        )
    if run.notice:
        rates = rates.with_columns(pl.lit(True).alias(RECONSTRUCTION))
    return rates


def _tally(games: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
    return games.group_by(keys).agg(
        games=pl.len().cast(pl.Int64),
        wins=pl.col("us_won").cast(pl.Int64).sum(),
        draws=DRAWN.cast(pl.Int64).sum(),
    )


def _single(games: pl.LazyFrame) -> pl.DataFrame:
    """Within a matchup each game id has one game."""
    return (
        _tally(games, ["matchup"])
        .with_columns(ids="games", games_squared="games", wins_squared="wins", wins_by_games="wins")
        .collect(engine="streaming")
    )


def _pooled(games: pl.LazyFrame, keys: list[str], matchups: pl.DataFrame) -> pl.DataFrame:
    """The sums of `Pool`, taken over a stretch of game ids at a time to bound memory."""
    played, wins = pl.col("games"), pl.col("wins")
    groups: list[str | pl.Expr] = [*keys] or [pl.lit(0).alias("all")]
    last = games.select(pl.col("game_id").max()).collect(engine="streaming").item() or 0
    stretch = max(1, ROWS_AT_ONCE // len(matchups))
    parts = [
        _tally(
            games.filter(pl.col("game_id").is_between(first, min(first + stretch - 1, last))),
            [*keys, "game_id"],
        )
        .group_by(groups)
        .agg(
            played.sum(),
            wins.sum(),
            pl.col("draws").sum(),
            ids=pl.len().cast(pl.Int64),
            games_squared=(played * played).sum(),
            wins_squared=(wins * wins).sum(),
            wins_by_games=(wins * played).sum(),
        )
        .collect(engine="streaming")
        for first in range(0, last + 1, stretch)
    ]
    return pl.concat(parts).group_by(groups).agg(pl.col(*SUMS, "draws").sum())


def _in_order(sums: pl.DataFrame, keys: list[str], matchups: pl.DataFrame) -> pl.DataFrame:
    """Difficulties and the like keep the study's order; other columns are sorted."""
    if not keys:
        return sums
    ranks = [
        pl.col(key).cast(pl.Enum(matchups[key].drop_nulls().unique(maintain_order=True)))
        if matchups.schema.get(key) == pl.String
        else pl.col(key)
        for key in keys
    ]
    return sums.sort(ranks, nulls_last=True)
