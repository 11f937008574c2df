"""Typical and extreme games, to read with `replay`."""

from __future__ import annotations

import polars as pl

from labsim.analysis.chances import Forecast
from labsim.analysis.sample import Sample
from labsim.core.tables import DRAW

TYPICAL_AMONG = 20_000
COLUMNS = ("game_id", "winner", "reason", "turns", "plays")


def notable_games(sample: Sample, forecast: Forecast | None) -> pl.DataFrame:
    """Pick the typical and quickest games, and a comeback if there is a forecast."""
    sides = sample.run.manifest["game"]["sides"]
    winners = [*sides, DRAW] if sample.run.has_draws else sides
    wins = [sample.games.filter(pl.col("winner") == winner) for winner in winners]
    picks = [("typical", typical(sample, games)) for games in wins]
    picks += [("quickest", games.bottom_k(1, by=["plays", "game_id"])) for games in wins]
    if forecast is not None:
        comeback = forecast.greatest_comeback.filter(pl.col("lowest") < 0.5)["game_id"].to_list()
        picks += [("comeback", sample.games.filter(pl.col("game_id").is_in(comeback)))]
    return pl.concat(
        games.select(COLUMNS)
        .collect(engine="streaming")
        .with_columns(kind=pl.lit(kind))
        .select("kind", *COLUMNS)
        for kind, games in picks
    )


def typical(sample: Sample, wins: pl.LazyFrame) -> pl.LazyFrame:
    """Pick the game with the commonest ending that is nearest the median length and tracks."""
    measures = ["plays", *(track.column for track in sample.run.tracks)]
    games = wins.select(*COLUMNS, *measures[1:]).head(TYPICAL_AMONG).collect(engine="streaming")
    usual = games.filter(pl.col("reason") == pl.col("reason").mode().min())
    measure = pl.col(measures)
    distance = pl.sum_horizontal(((measure - measure.median()) / (measure.std(0) + 1e-9)) ** 2)
    return usual.lazy().bottom_k(1, by=[distance, "game_id"])
