"""The spread of each track, turn by turn."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from labsim.analysis.sample import Sample, summed, tally
from labsim.runs.optional_parts import inapplicable
from labsim.runs.store.reader import known_columns

PERCENTILES = {"p10": 10, "p25": 25, "median": 50, "p75": 75, "p90": 90}


def tracks_by_turn(
    sample: Sample, tracks: str | Sequence[str] | None = None, by_winner: bool = True
) -> pl.DataFrame:
    """Each track's mean and exact percentiles by turn, from tallies of its whole values."""
    columns = _columns(sample, tracks)
    keys = ["track", "winner", "turn"] if by_winner else ["track", "turn"]
    going = (pl.col("turn") < pl.col("turns")).sum().cast(pl.Int64)
    tallies = (
        turns.group_by(*keys[1:], value=pl.col(column).cast(pl.Int64))
        .agg(tally(), still_going=going)
        .with_columns(track=pl.lit(column, pl.Enum(columns)))
        for turns in sample.turns(columns)
        for column in columns
    )
    games, value = pl.col("games"), pl.col("value")
    return (
        summed(tallies, *keys, "value")
        .group_by(keys, maintain_order=True)
        .agg(
            games.sum(),
            pl.col("still_going").sum(),
            mean=(value * games).sum() / games.sum(),
            **{name: percentile("value", percent) for name, percent in PERCENTILES.items()},
        )
        .with_columns(pl.col("track").cast(pl.String))
    )


def percentile(value: str, percent: int) -> pl.Expr:
    """The least `value` that `percent` of the `games` do not exceed, in rows sorted by it."""
    games = pl.col("games")
    return pl.col(value).filter(100 * games.cum_sum() >= percent * games.sum()).first()


def _columns(sample: Sample, tracks: str | Sequence[str] | None) -> list[str]:
    turns = sample.run.table("turns", sample.id)
    if tracks is None:
        if not sample.run.tracks:
            raise inapplicable("an analysis of tracks", sample.run.game, "it has none")
        return [track.column for track in sample.run.tracks]
    metrics = turns.select(pl.selectors.integer()).drop(
        "game_id", "turn", *sample.board.all_columns
    )
    return known_columns(metrics, tracks)
